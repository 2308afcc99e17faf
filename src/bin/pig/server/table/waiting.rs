//! A table before its first game.

use std::sync::Arc;

use pig_dice::Bot;

use super::rules;
use crate::play::Seat;
use crate::server::room::RoomView;
use crate::text;
use crate::view::{
    Block, Cell, Column, Key, Layout, Offer, Page, Place, Request, Row, Table, Tone, Width,
};

/// A table that is waiting for its players.
pub fn waiting_page(room: &RoomView) -> Page {
    let mut page = Page::new(Layout::Sidebar);
    page.title = format!("Friends type: join {}", room.code);
    page.rules = Some(room.options.settings.clone());
    let head_starts = &room.options.settings.head_starts;
    let seats: Vec<Seat> = room
        .players
        .iter()
        .map(|player| Seat::person(&player.name))
        .collect();
    page.footer = match room.options.seats_wanted {
        _ if let Some(trouble) = &room.trouble => trouble.clone(),
        _ if room.is_starting => "Working out a fair start...".to_string(),
        _ if !room.absent.is_empty() => {
            format!("Waiting for {} to come back.", text::list(&room.absent))
        }
        _ if let Err(why) = head_starts.check_names(&seats)
            && room.players.len() >= room.options.seats_wanted.unwrap_or(2) =>
        {
            why.to_string()
        }
        _ if room.can_start && !room.is_maker => {
            "The table is held up, so you can start.".to_string()
        }
        Some(wanted) => format!("The game starts when {wanted} seats are filled."),
        None if room.players.len() < 2 => "Waiting for another player.".to_string(),
        None if room.is_maker => "Start when everybody is here.".to_string(),
        None => "Waiting for the table's maker to start.".to_string(),
    };

    page.blocks.push(Block::Gap);
    page.add(
        "From their own terminal, under their own name:",
        Tone::Quiet,
    );
    page.add(&room.invitation, Tone::Strong);
    page.blocks.push(Block::Gap);
    let coach = if room.options.allows_coach {
        ", coach allowed"
    } else {
        ""
    };
    page.blocks.push(Block::ScreenOnly(
        text::sentence(rules(&room.options.settings) + coach),
        Tone::Plain,
    ));
    if room.is_maker {
        let help = "\tYou can type: bot KIND, remove N, rules OPTIONS (such as --target 50), allow coach, or start.";
        page.blocks.push(Block::PrintedOnly(help.to_string()));
    }
    if room.options.allows_coach {
        page.blocks
            .push(Block::PrintedOnly("The coach is allowed.".to_string()));
    }
    page.blocks.push(Block::Table(players(room)));
    if room.is_maker && room.players.len() == 1 {
        page.blocks.push(Block::PrintedOnly(
            "To play the computer instead, type: bot".to_string(),
        ));
    }
    page
}

fn players(room: &RoomView) -> Table {
    let (mut rows, mut seats) = (Vec::new(), Vec::new());
    for (number, player) in (1..).zip(&room.players) {
        let is_own = room.own_name.as_ref() == Some(&player.name);
        let note = if is_own {
            "you"
        } else if player.is_away {
            "away"
        } else {
            ""
        };
        let mut row = Row::new(
            &player.name,
            vec![
                Cell::new(format!("{number}  {}", player.name)),
                Cell::new(note),
            ],
        );
        row.hides_offers = is_own || !room.is_maker;
        rows.push(Arc::new(row));
        seats.push(format!(
            "{number}. {}{}",
            player.name,
            if player.is_away { " (away)" } else { "" }
        ));
    }
    let label = if room.is_maker {
        "Turn a player out"
    } else {
        ""
    };
    Table {
        title: "Players",
        columns: vec![
            Column::words(["", ""], Width::Rest),
            Column::number(["", ""], Width::Fixed(4, 4)),
        ],
        arrows: (room.is_maker && rows.len() > 1).then_some("pick a player"),
        rows,
        suggested: room.own_name.clone(),
        offers: vec![
            Offer::command("remove", label)
                .takes("N")
                .key(Key::Remove)
                .shown(Place::KeyBar, "remove"),
        ],
        words: Some(vec![format!("Seats: {}", seats.join(", "))]),
        ..Table::default()
    }
}

pub fn before_game(room: &RoomView) -> Vec<Offer> {
    let start = Offer::new(
        "start",
        "Start the game",
        Request::command("start or pick bot"),
    )
    .when_typed(Request::command("start"));
    let place = if room.can_start {
        Place::ListOrKeyBar
    } else {
        Place::Nowhere
    };
    let mut offers = vec![start.key(Key::Enter).shown(place, "start")];

    let bot = Offer::new("bot", "Add a bot", Request::command("add"))
        .when_typed(Request::Command("add", Bot::Medium.to_string()));
    let mut coach = [
        Offer::command("allow", "Allow the coach").takes("coach"),
        Offer::command("forbid", "Forbid the coach").takes("coach"),
    ];
    if room.options.allows_coach {
        coach.reverse();
    }
    let [change_coach, other] = coach;
    let makers = [
        bot.takes("[KIND]")
            .key(Key::Char('b'))
            .shown(Place::List, "add a bot"),
        Offer::command("rules", "Set the rules")
            .takes("[OPTIONS]")
            .key(Key::Char('s'))
            .shown(Place::List, "rules"),
        change_coach.key(Key::Char('c')).shown(Place::List, "coach"),
        Offer {
            label: String::new(),
            ..other
        },
    ];
    for offer in makers {
        // Anybody else who types one is told whose it is.
        offers.push(if room.is_maker {
            offer
        } else {
            Offer {
                label: String::new(),
                key: None,
                place: Place::Nowhere,
                ..offer
            }
        });
    }
    offers.push(
        Offer::command("lobby", "Back to the lobby")
            .key(Key::Char('l'))
            .shown(Place::ListOrKeyBar, "lobby"),
    );
    offers
}
