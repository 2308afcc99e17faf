//! What a visitor is shown and offered at a table: before its first game, and in a game.

use std::sync::Arc;

use pig_dice::Bot;

use super::lobby::keep_name;
use super::room::{Refusal, RoomView};
use crate::play::{Preferences, Record, Role, STAND_IN, Settings};
use crate::text;
use crate::view::offers::{self, Situation};
use crate::view::{
    Banner, Block, Cell, Column, Key, Layout, Offer, Page, Place, Question, QuestionKind, Request,
    Row, Table, Tone, Width, wording,
};

pub const SEEDED: [&str; 2] = [
    "The host has seeded the dice on this server.",
    "The host has seeded the dice.",
];
const NO_COACH: &str = "The coach is not allowed at this table.";

/// "first to 100, even turns, match to 3 wins".
pub fn rules(settings: &Settings) -> String {
    let mut parts = wording::rules_in_brief(settings.choices.rules());
    if settings.choices.fair_start {
        parts.push("fair start".to_string());
    }
    if let Some(wins) = settings.wins_needed {
        parts.push(format!("match to {}", text::count(wins.into(), "win")));
    }
    parts.join(", ")
}

/// Who is there, and a guest's ticket until their first move.
pub fn banner(room: &RoomView, record: Option<&Record>, is_seeded: bool) -> Banner {
    let [named, counted, fewest] = company(room);
    let ticket = room.ticket.as_ref().filter(|_| room.shows_ticket);
    let talk = if room.allows_talk {
        "say WORDS, mute, "
    } else {
        ""
    };

    let mut facts = vec![format!(
        "Table {}: {}.",
        room.code,
        rules(&room.options.settings)
    )];
    facts.extend(
        ticket.map(|ticket| format!("If your link drops, come back with your ticket {ticket}")),
    );
    facts.push(format!(
        "\tAt any time: {talk}score, ticket, coach, tutor, review, lobby, give up, or quit."
    ));
    if let Some(record) = record {
        facts.push(format!("At the table: {named}."));
        facts.extend(wording::stand_ins(record));
        if room.wants_rematch {
            facts.push(format!(
                "Waiting for {} to agree.",
                text::list(&room.awaited)
            ));
        }
        facts.extend(ready_for_rematch(room));
    }
    facts.extend(room.trouble.clone());
    if is_seeded {
        facts.push(SEEDED[0].to_string());
    }
    Banner {
        left: vec![
            format!("Table {}: {named}", room.code),
            named,
            counted,
            fewest,
        ],
        right: ticket.map_or(String::new(), |ticket| format!("ticket {ticket}")),
        facts,
    }
}

/// Who is here, who is away and how many watch: with names, with numbers, and in the fewest words.
fn company(room: &RoomView) -> [String; 3] {
    let (mut here, mut away) = (Vec::new(), Vec::new());
    for player in room.players.iter().filter(|player| !player.is_bot) {
        let list = if player.is_away { &mut away } else { &mut here };
        list.push(player.name.clone());
    }
    let (mut named, mut counted) = (Vec::new(), Vec::new());
    for (names, state) in [(here, "here"), (away, "away")] {
        if !names.is_empty() {
            named.push(format!("{} {state}", text::list(&names)));
            counted.push(format!("{} {state}", names.len()));
        }
    }
    if room.watchers > 0 {
        named.push(format!("{} watching", room.watchers));
        counted.push(format!("{} watching", room.watchers));
    }
    let fewest = counted.last().cloned().unwrap_or_default();
    [named.join(", "), counted.join(", "), fewest]
}

fn ready_for_rematch(room: &RoomView) -> Option<String> {
    let verb = if room.ready.len() == 1 {
        "wants"
    } else {
        "want"
    };
    let is_news = !room.ready.is_empty() && !room.wants_rematch;
    is_news.then(|| format!("{} {verb} to play again.", text::list(&room.ready)))
}

/// A table that is waiting for its players.
pub fn waiting_page(room: &RoomView) -> Page {
    let mut page = Page::new(Layout::Sidebar);
    page.title = format!("Friends type: join {}", room.code);
    page.rules = Some(room.options.settings.clone());
    page.footer = match room.options.seats_wanted {
        _ if let Some(trouble) = &room.trouble => trouble.clone(),
        _ if room.is_starting => "Working out a fair start...".to_string(),
        _ if !room.absent.is_empty() => {
            format!("Waiting for {} to come back.", text::list(&room.absent))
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

/// `game` is there once the table has started.
pub fn list_offers(
    room: &RoomView,
    game: Option<(&Record, &Role)>,
    preferences: Preferences,
    for_menu: Vec<Offer>,
) -> Vec<Offer> {
    let mut offers = match game {
        Some((record, role)) => in_game(room, record, role),
        None => before_game(room),
    };
    offers.push(
        Offer::command(
            "say",
            if room.allows_talk {
                "Talk to the table"
            } else {
                ""
            },
        )
        .takes("WORDS")
        .key(Key::Char('t'))
        .shown(Place::KeyBarIfRoom, "talk")
        .unless(!room.allows_talk, Refusal::NoTalk)
        .unless(room.own_name.is_none(), "Spectators cannot talk."),
    );
    let no_coach = (!room.allows_coach).then_some(NO_COACH);
    offers.extend(offers::menu(Situation {
        preferences,
        game,
        rules: None,
        no_saved_games: None,
        no_coach,
    }));

    let mut talk = offers::on_or_off("Talk", |is_on| Preferences {
        is_muted: !is_on,
        ..preferences
    });
    (talk[0].name, talk[1].name) = ("muted", "shown");
    let mute = Offer::choice(
        "mute",
        "Table talk",
        talk,
        usize::from(!preferences.is_muted),
    );
    offers.push(
        mute.help("Shows or hides what the players say.")
            .in_menu()
            .unless(!room.allows_talk, Refusal::NoTalk),
    );

    offers.extend(for_menu);
    let ticket = Offer::command(
        "ticket",
        format!("Your ticket {}", room.ticket.as_deref().unwrap_or_default()),
    );
    let mut own = vec![
        ticket
            .help("With your name, it opens your seat from anywhere.")
            .in_menu()
            .unless(
                room.own_name.is_some() && room.ticket.is_none(),
                Refusal::NoTicket,
            ),
        Offer::command("give up", "Give up your seat...")
            .help("The medium bot takes your seat for good.")
            .in_menu(),
    ];
    if game.is_none() {
        own[1].place = Place::Nowhere;
    }
    offers.extend(
        own.into_iter()
            .map(|offer| offer.unless(room.own_name.is_none(), Refusal::NoSeat)),
    );
    if game.is_some() {
        offers.push(
            Offer::command("lobby", "Back to the lobby")
                .help("Back to the lobby. A seat in an unfinished game is kept.")
                .in_menu(),
        );
    }
    offers
}

fn before_game(room: &RoomView) -> Vec<Offer> {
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

fn in_game(room: &RoomView, record: &Record, role: &Role) -> Vec<Offer> {
    let mut back = Offer::command("back", "Take your seat back from a bot");
    if has_stand_in(record, role) {
        back = back.key(Key::Enter).shown(Place::Button, "I'm back");
    }
    let place = if room.late.is_empty() {
        Place::Nowhere
    } else {
        Place::KeyBar
    };
    let call_bot = Offer::new("bot", "A bot for who is late", Request::command("call bot"))
        .help("Let a bot play for whoever is holding up the game.");
    let mut offers = vec![
        back,
        call_bot
            .takes("[medium]")
            .key(Key::Char('b'))
            .shown(place, "call bot"),
        Offer::command("undo", "")
            .key(Key::Char('u'))
            .unless(true, Refusal::NoTakingBack),
    ];
    offers.extend(offers::after_game(record, role));
    if record.is_over() && room.ticket.is_some() {
        offers.push(keep_name().shown(Place::KeyBar, "keep name"));
    }
    offers
}

fn has_stand_in(record: &Record, role: &Role) -> bool {
    !record.is_over()
        && role
            .seat(record)
            .is_some_and(|seat| record.stand_in(seat).is_some())
}

/// What the game is waiting for, if that is not the usual, in a long wording and a short one.
pub fn status(room: &RoomView, record: &Record, role: &Role) -> Vec<String> {
    if let Some(trouble) = room.trouble.as_ref().filter(|_| !record.is_over()) {
        vec![
            trouble.clone(),
            "Waiting: the server cannot save.".to_string(),
        ]
    } else if has_stand_in(record, role) {
        vec![
            "A bot is playing for you. Press Enter to take your seat back.".to_string(),
            "A bot has your seat. Enter ends that.".to_string(),
        ]
    } else if !room.late.is_empty() {
        let late = text::list(&room.late);
        vec![
            format!("Waiting for {late}. Press B to let a bot play for them."),
            format!("B lets a bot play for {late}."),
        ]
    } else if record.is_over() && !room.can_play_again && room.own_name.is_some() {
        let gone = text::list(&room.absent);
        vec![
            format!("{gone} left. Wait for them, or find the lobby in the menu."),
            format!("{gone} left."),
        ]
    } else if record.is_over() && (room.wants_rematch || room.own_name.is_none()) {
        let awaited = if room.awaited.is_empty() {
            "the players".to_string()
        } else {
            text::list(&room.awaited)
        };
        vec![
            format!("Waiting for {awaited} to play again..."),
            "Waiting for the others...".to_string(),
        ]
    } else if let Some(ready) = ready_for_rematch(room) {
        vec![
            format!("{ready} Press P to agree."),
            format!("P agrees: {ready}"),
        ]
    } else if !record.is_undecided() && !room.absent.is_empty() {
        let gone = text::list(&room.absent);
        vec![
            format!("{gone} left. P plays on without them."),
            format!("{gone} left."),
        ]
    } else {
        Vec::new()
    }
}

/// What line mode asks, if anything.
pub fn question(room: &RoomView, game: Option<(&Record, &Role)>) -> Option<Question> {
    room.own_name.as_ref()?;
    let Some((record, role)) = game else {
        let is_ready = room.can_start
            && room.players.len() >= 2
            && !room.is_starting
            && room.options.seats_wanted.is_none();
        let mut start = Question::new(
            QuestionKind::Ready,
            "Start the game?",
            Request::command("start"),
        );
        // A script's answers must not go to a question that it cannot foresee.
        start.is_for_terminal =
            !room.is_maker || room.players.iter().filter(|player| !player.is_away).count() < 2;
        return is_ready.then_some(start);
    };

    if record.is_over() && !room.wants_rematch {
        let words = if record.is_undecided() {
            "Go on to the next game?"
        } else {
            "Play again?"
        };
        Some(Question::new(QuestionKind::Again, words, Request::Rematch))
    } else if has_stand_in(record, role) {
        Some(Question::new(
            QuestionKind::Present,
            "A bot is playing for you. Take your seat back?",
            Request::command("back"),
        ))
    } else if !room.late.is_empty() {
        let words = format!(
            "Let the {STAND_IN} bot play for {} until they are back?",
            text::list(&room.late)
        );
        Some(Question::new(
            QuestionKind::Optional,
            words,
            Request::command("call bot"),
        ))
    } else {
        None
    }
}
