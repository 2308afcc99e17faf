//! What is said about tables on a server.

use crate::play::Settings;
use crate::text;
use crate::view::{Listing, Remark, RoomView, Stage};

pub const ASK_FOR_TICKET: &str =
    "A seat is waiting under your name. Its ticket, or Enter for the lobby:";
pub const ASK_FOR_CODE: &str = "A table's code, or your ticket:";
pub const ASK_FOR_NAME: &str = "Name to be shown:";
pub const NO_COACH: &str = "The coach is not allowed at this table.";
pub const NO_TALK: &str = "There is no talk on this server.";
pub const ANYBODY_CAN_START: &str = "The table is held up, so you can start.";
pub const LOST_TICKET: &str = "If you have lost it, the server's host can look it up.";
pub const NO_KEY: &str =
    "With an SSH key, your games would be kept for you. To make one: ssh-keygen";
pub const NOT_KEEPING: &str = "This server does not keep finished games.";
pub const SEEDED: &str = "The host has seeded the dice on this server.";

/// "first to 100, even turns, match to 3 wins".
pub fn table_rules(settings: &Settings) -> String {
    let mut parts = super::rules_in_brief(settings.choices.rules());
    if settings.choices.fair_start {
        parts.push("fair start".to_string());
    }
    if let Some(wins) = settings.wins_needed {
        parts.push(format!("match to {}", text::count(wins.into(), "win")));
    }
    parts.join(", ")
}

/// What a table in the lobby is waiting for. `own_name` is that of the reader's seat there.
pub fn table_state(table: &Listing, own_name: Option<&str>) -> String {
    let away: Vec<&String> = table
        .away
        .iter()
        .filter(|name| Some(name.as_str()) != own_name)
        .collect();
    let filled = table.players.len();
    let missing = table.seats_wanted.unwrap_or(2).saturating_sub(filled);
    match (table.winner.as_deref(), table.to_move.as_deref()) {
        (Some(_), _) if table.stage == Stage::Over && own_name.is_some() => {
            "see the result".to_string()
        }
        (Some(name), _) => format!("{name} won"),
        (_, Some(name)) if Some(name) == own_name => "your turn".to_string(),
        (_, Some(_)) if let [name] = away[..] => format!("{name} is away"),
        (_, Some(_)) if !away.is_empty() => format!("{} are away", away.len()),
        (_, Some(name)) => format!("{name} to move"),
        _ if !table.is_attended && own_name.is_none() => "nobody is there".to_string(),
        _ if missing == 0 => "waiting to start".to_string(),
        _ if missing == 1 => "waiting for a player".to_string(),
        _ => format!("waiting for {missing} players"),
    }
}

/// Who is here, who is away and how many watch: with names, with numbers, and in the fewest words.
pub fn company(room: &RoomView) -> [String; 3] {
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

pub fn ready_for_rematch(room: &RoomView) -> Option<String> {
    let verb = if room.ready.len() == 1 {
        "wants"
    } else {
        "want"
    };
    let is_news = !room.ready.is_empty() && !room.wants_rematch;
    is_news.then(|| format!("{} {verb} to play again.", text::list(&room.ready)))
}

pub fn remark(remark: &Remark) -> String {
    format!("{} says: {}", remark.name, remark.words)
}

/// What a table that has not started is waiting for.
pub fn waiting_for_start(room: &RoomView) -> String {
    let filled = room.players.len();
    match room.options.seats_wanted {
        _ if room.is_starting => "Working out a fair start...".to_string(),
        Some(wanted) => format!("The game starts when {wanted} seats are filled."),
        None if filled < 2 => "Waiting for another player.".to_string(),
        None if room.is_maker => "Start when everybody is here.".to_string(),
        None => "Waiting for the table's maker to start.".to_string(),
    }
}

pub fn people_here(count: usize) -> String {
    match count {
        1 => "Only you are here".to_string(),
        _ => format!("{count} people here"),
    }
}
