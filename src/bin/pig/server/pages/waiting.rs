//! A table before its first game.

use std::sync::Arc;

use pig_dice::Bot;

use super::table::rules;
use crate::play::SettingsError;
use crate::server::room::RoomView;
use crate::text;
use crate::view::{
    Block, Cell, Column, Key, Layout, Offer, Page, Place, Request, Row, Table, TableCommand, Tone,
    Width,
};

/// A table that is waiting for its players.
pub fn waiting_page(room: &RoomView) -> Page {
    let mut page = Page::new(Layout::Sidebar);
    page.title = format!("Friends type: join {}", room.code);
    page.rules = Some(room.options.settings.clone());
    page.footer = match room.options.seats_wanted {
        _ if let Some(guest) = &room.returning => {
            format!("{guest} is back, and waits to be let in.")
        }
        _ if let Some(trouble) = &room.trouble => trouble.clone(),
        _ if room.is_starting => "Working out a fair start...".to_string(),
        _ if !room.absent.is_empty() => {
            format!("Waiting for {} to come back.", text::list(&room.absent))
        }
        _ if let Err(SettingsError::HeadStart(why)) = room.options.settings.clone().checked()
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
    page.add("Or from their own terminal:", Tone::Quiet);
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
    let remove = Request::Table(TableCommand::Remove(String::new()));
    let remove = Offer::new("remove", "Turn a player out", remove)
        .takes("N")
        .key(Key::Remove)
        .shown(Place::KeyBar("remove"));
    Table {
        title: "Players",
        columns: vec![
            Column::words(["", ""], Width::Rest),
            Column::number(["", ""], Width::Fixed(4, 4)),
        ],
        arrows: (room.is_maker && rows.len() > 1).then_some("pick a player"),
        rows,
        suggested: room.own_name.clone(),
        offers: vec![if room.is_maker {
            remove
        } else {
            remove.unlisted().key(Key::Remove)
        }],
        words: Some(vec![format!("Seats: {}", seats.join(", "))]),
        ..Table::default()
    }
}

pub fn before_game(room: &RoomView) -> Vec<Offer> {
    // Somebody who is alone is offered a bot.
    let is_alone = room.is_maker && room.players.len() == 1;
    let command = if is_alone {
        TableCommand::PickOpponent
    } else {
        TableCommand::Start
    };
    let mut start = Offer::new("start", "Start the game", Request::Table(command))
        .when_typed(Request::Table(TableCommand::Start))
        .key(Key::Enter);
    if room.can_start {
        start = start.shown(Place::List("start"));
    }
    let mut offers = vec![start];

    let mut coach = [
        Offer::new(
            "allow",
            "Allow the coach",
            Request::Table(TableCommand::AllowCoach),
        )
        .takes("coach"),
        Offer::new(
            "forbid",
            "Forbid the coach",
            Request::Table(TableCommand::ForbidCoach),
        )
        .takes("coach"),
    ];
    if room.options.allows_coach {
        coach.reverse();
    }
    let [change_coach, other] = coach;
    let makers = [
        Offer::new("bot", "Add a bot", Request::Table(TableCommand::PickBot))
            .when_typed(Request::Table(TableCommand::AddBot(Bot::Medium)))
            .takes("[KIND]")
            .key(Key::Char('b'))
            .shown(Place::List("add a bot")),
        Offer::new(
            "rules",
            "Set the rules",
            Request::Table(TableCommand::SetRules(None)),
        )
        .takes("[OPTIONS]")
        .key(Key::Char('s'))
        .shown(Place::List("rules")),
        change_coach.key(Key::Char('c')).shown(Place::List("coach")),
        other.unlisted(),
    ];
    for offer in makers {
        offers.push(if room.is_maker {
            offer
        } else {
            offer.unlisted()
        });
    }
    offers
}
