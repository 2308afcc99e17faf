//! What is said about scores, results and saved games.

use std::cmp::Reverse;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::table::{Record, Summary};
use crate::text;

/// "Ann 41, Bob 49".
pub fn scores(record: &Record) -> String {
    let score = |seat| format!("{} {}", record.name(seat), record.score(seat));
    record.seats().map(score).collect::<Vec<_>>().join(", ")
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

pub fn date(time: Timestamp, zone: &TimeZone) -> String {
    zone.to_datetime(time)
        .strftime("%Y-%m-%d %H:%M")
        .to_string()
}

/// "Ann 41, Bob 49", with as many players as fit.
pub fn scores_within(game: &Summary, columns: usize) -> String {
    let mut scores = Vec::new();
    for player in &game.players {
        scores.push(format!("{} {}", player.name, player.score));
    }
    text::clip(&scores.join(", "), columns)
}

pub fn result(game: &Summary) -> String {
    match game.winner_name() {
        Some(name) => format!("{name} wins"),
        None => "unfinished".to_string(),
    }
}

pub fn champion(name: &str) -> String {
    format!("{name} is the champion!")
}
