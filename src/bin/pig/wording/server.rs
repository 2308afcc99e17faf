//! What is said about tables on a server.

use crate::host::{Remark, RoomView};
use crate::play::Settings;
use crate::text;

pub const ASK_FOR_TICKET: &str =
    "A seat is waiting under your name. Its ticket, or Enter for the lobby:";
pub const ASK_FOR_CODE: &str = "A table's code, or your ticket:";
pub const ASK_FOR_NAME: &str = "Name to be shown:";
pub const NO_COACH: &str = "The coach is not allowed at this table.";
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
