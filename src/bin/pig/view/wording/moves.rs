//! What is said about a move.

use pig_dice::{Action, Event, Throw};

use super::results::state;
use crate::play::Record;
use crate::text;

/// A sentence or two about an event.
pub fn event(event: Event, record: &Record) -> String {
    match event.as_move() {
        Some((seat, _)) => format!("{} {}", record.name(seat), deed(event)),
        None if event == Event::LastRound => {
            "The target is reached: this is the last round.".to_string()
        }
        None if event == Event::Tied => {
            "A tie at the top: everybody plays another round.".to_string()
        }
        None => format!("{}!", state(record)),
    }
}

/// What is said about a move, after the name of whoever made it.
pub fn deed(event: Event) -> String {
    let dice = event.throw().map(faces).unwrap_or_default();
    match event {
        Event::Rolled {
            throw,
            points,
            turn_total,
            ..
        } => match why(throw, points) {
            Some(why) => format!("rolls {dice}: {why}. Turn total: {turn_total}."),
            None => format!("rolls {dice}. Turn total: {turn_total}."),
        },
        Event::Pig { lost: 0, .. } => format!("rolls {dice}. Pig! No points lost."),
        Event::Pig { lost, .. } => format!("rolls {dice}. Pig! {lost} points lost."),
        Event::Wipeout { .. } => format!(
            "rolls {dice}. Wipeout! {} points lost. Score: 0.",
            points_lost(event)
        ),
        Event::Held {
            banked: 0, score, ..
        } => format!("passes. Score: {score}."),
        Event::Held { banked, score, .. } => format!("holds and banks {banked}. Score: {score}."),
        _ => String::new(),
    }
}

/// What is said about a move that has been taken back, after the name of whoever made it.
pub fn taking_back(event: Event) -> String {
    let what = event.throw().map_or("hold".to_string(), faces);
    format!("takes back the {what}.")
}

/// All that a pig or a wipeout took.
pub fn points_lost(event: Event) -> u32 {
    match event {
        Event::Pig { lost, .. } => lost,
        Event::Wipeout {
            lost, score_lost, ..
        } => lost + score_lost,
        _ => 0,
    }
}

/// "5", or "3 and 4".
pub fn faces(throw: Throw) -> String {
    let faces: Vec<String> = throw.dice().iter().map(u32::to_string).collect();
    text::list(&faces)
}

/// Why two dice scored what they did. One die needs no explaining.
pub fn why(throw: Throw, points: u32) -> Option<String> {
    match *throw.dice() {
        [a, b] if a + b == points => Some(format!("the sum is {points}")),
        [1, 1] => Some(format!("two 1s add {points}")),
        [_, _] => Some(format!("a double pays {points}")),
        _ => None,
    }
}

pub fn action(action: Action) -> &'static str {
    if action == Action::Roll {
        "roll"
    } else {
        "hold"
    }
}

/// What goes between a name and the turn total, as in "Ann held 12".
pub fn did(action: Action) -> &'static str {
    if action == Action::Roll {
        "rolled on"
    } else {
        "held"
    }
}

/// What to say about a mistake that gave away so much.
pub fn better_move(played: Action, cost: f64) -> String {
    let better = if played == Action::Roll {
        "Holding"
    } else {
        "Rolling"
    };
    format!("{better} was {} better.", text::percent(cost))
}
