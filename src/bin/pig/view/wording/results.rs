//! What is said about scores, results and saved games.

use std::cmp::Reverse;

use crate::play::Record;
use crate::view::Remark;

/// "Ann 41, Bob 49".
pub fn scores(record: &Record) -> String {
    let score = |seat| format!("{} {}", record.name(seat), record.score(seat));
    record.seats().map(score).collect::<Vec<_>>().join(", ")
}

/// "Lily (+20)", or with no head start just the name.
pub fn with_head_start(name: &str, points: u32) -> String {
    match points {
        0 => name.to_string(),
        _ => format!("{name} (+{points})"),
    }
}

/// "Ann 2, Bob 1": the games that each has won, the most first.
pub fn tally(record: &Record) -> String {
    let mut seats: Vec<usize> = record.seats().collect();
    seats.sort_by_key(|&seat| Reverse(record.games_won(seat)));
    let wins = |seat| format!("{} {}", record.name(seat), record.games_won(seat));
    seats.into_iter().map(wins).collect::<Vec<_>>().join(", ")
}

/// "Ann wins. Scores: Ann 102, Bob 49."
pub fn summary(record: &Record) -> String {
    format!("{}. Scores: {}.", state(record), scores(record))
}

/// The answer to `score` in line mode, with the games won if there have been others.
pub fn standing(record: &Record) -> String {
    if record.start.game_number() == 1 {
        return summary(record);
    }
    format!("{} Games won: {}.", summary(record), tally(record))
}

/// "Ann wins", or whose turn it is and what they have in hand.
pub fn state(record: &Record) -> String {
    let game = record.game();
    match (game.winner(), game.turn_total()) {
        (Some(winner), _) => format!("{} wins", record.name(winner)),
        (None, 0) => format!("{} to play", game.current_player().name()),
        (None, total) => format!(
            "{} to play, turn total {total}",
            game.current_player().name()
        ),
    }
}

pub fn how_to_resume(id: &str) -> String {
    format!("The game is saved. To go on: pig resume {id}")
}

pub fn not_saved(why: &impl std::fmt::Display) -> String {
    format!("This game is not being saved. {why}")
}

pub fn champion(name: &str) -> String {
    format!("{name} is the champion!")
}

pub fn guests(names: &[String]) -> Option<String> {
    match names {
        [] => None,
        [name] => Some(format!("{name} played as a guest.")),
        _ => Some(format!("{} played as guests.", crate::text::list(names))),
    }
}

/// A winner does not get all the credit for a bot's moves.
pub fn winner_had_help(record: &Record) -> Option<String> {
    let winner = record
        .game()
        .winner()
        .filter(|&seat| record.was_played_by_bot(seat))?;
    Some(format!("A bot played for {}.", record.name(winner)))
}

pub fn remark(remark: &Remark) -> String {
    format!("{} says: {}", remark.name, remark.words)
}

pub fn not_understood(typed: &str, advice: &str) -> String {
    format!("I don't understand: {} {advice}", crate::text::quote(typed))
}
