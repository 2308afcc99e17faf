//! What a visitor is shown and offered at a table, before its first game and in any game alike.

use super::playing::{in_game, is_back, ready_for_rematch};
use super::waiting::before_game;
use crate::play::{Preferences, Record, Role, Settings};
use crate::server::refusal::Refusal;
use crate::server::room::RoomView;
use crate::text;
use crate::view::offers::{self, Situation};
use crate::view::{Banner, Key, LobbyCommand, Offer, Place, Request, TableCommand, wording};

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
    parts.extend(wording::who_starts_ahead(settings));
    if let Some(wins) = settings.wins_needed {
        parts.push(format!("match to {}", text::count(wins.into(), "win")));
    }
    parts.join(", ")
}

/// Who is there.
pub fn banner(room: &RoomView, record: Option<&Record>) -> Banner {
    let [named, counted, fewest] = who_is_here(room);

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
    facts.push(format!(
        "\tAt any time: {talk}score, coach, review, lobby, give up, or quit."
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
    if let Some(guest) = &room.returning {
        facts.push(format!("{guest} is back. To let them in, type: let in"));
    }
    facts.extend(room.trouble.clone());
    if room.is_seeded {
        facts.push(SEEDED[0].to_string());
    }

    let who = vec![
        format!("Table {}: {named}", room.code),
        named,
        counted,
        fewest,
    ];
    Banner {
        words: room.returning.as_deref().map_or(who, is_back),

        facts,
    }
}

/// Who is here, who is away and how many watch: with names, with numbers, and in the fewest words.
fn who_is_here(room: &RoomView) -> [String; 3] {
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

/// `game` is there once the table has started.
pub fn list_offers(
    room: &RoomView,
    game: Option<(&Record, &Role)>,
    preferences: Preferences,
    for_menu: Vec<Offer>,
) -> Vec<Offer> {
    let mut offers = vec![let_in(room)];
    offers.extend(match game {
        Some((record, role)) => in_game(room, record, role),
        None => before_game(room),
    });
    let say = Offer::new(
        "say",
        "Talk to the table",
        Request::Table(TableCommand::Say(None)),
    );
    let say = if room.allows_talk {
        say
    } else {
        say.unlisted()
    };
    offers.push(
        say.takes("WORDS")
            .key(Key::Char('t'))
            .shown(Place::KeyBar("talk"))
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
    let mute = Offer::choice("Table talk", talk, usize::from(!preferences.is_muted));
    offers.push(
        mute.word("mute")
            .help("Shows or hides what the players say.")
            .in_menu()
            .unless(!room.allows_talk, Refusal::NoTalk),
    );

    offers.extend(for_menu);
    let mut give_up = Offer::new(
        "give up",
        "Give up your seat...",
        Request::Table(TableCommand::AskToGiveUp),
    );
    if game.is_some() {
        give_up = give_up.in_menu();
    }
    offers.push(
        give_up
            .help("You lose this game, and the medium bot takes your seat for good.")
            .unless(room.own_name.is_none(), Refusal::NoSeat),
    );
    offers.push(
        Offer::new(
            "lobby",
            "Back to the lobby",
            Request::Lobby(LobbyCommand::Open),
        )
        .help("Back to the lobby. A seat in an unfinished game is kept.")
        .in_menu(),
    );
    offers
}

/// It has its key only while somebody is waiting.
fn let_in(room: &RoomView) -> Offer {
    let request = Request::Table(TableCommand::LetIn(room.returning.clone()));
    let offer = Offer::new("let in", "Let a guest back into their seat", request);
    match room.returning {
        Some(_) => offer.key(Key::Char('l')).shown(Place::KeyBar("let in")),
        None => offer.unless(true, Refusal::NobodyIsWaiting),
    }
}
