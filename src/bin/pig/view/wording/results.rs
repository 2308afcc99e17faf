//! What is said about scores, results and saved games.

use std::cmp::Reverse;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::play::Record;
use crate::stats::{History, PlayerSummary, Summary};
use crate::text;

pub const NO_SAVING: &str = "With --no-save, no saved game is read.";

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

pub fn date(time: Timestamp, zone: &TimeZone) -> String {
    zone.to_datetime(time)
        .strftime("%Y-%m-%d %H:%M")
        .to_string()
}

/// "Ann 41, Bob 49". If that does not fit, the leaders come first and names are shortened.
pub fn scores_within(game: &Summary, columns: usize) -> String {
    let mut players: Vec<&PlayerSummary> = game.players.iter().collect();
    let list = |players: &[&PlayerSummary], name_width| {
        let mut scores = Vec::new();
        for player in players {
            scores.push(format!(
                "{} {}",
                text::shorten(&player.name, name_width),
                player.score
            ));
        }
        scores.join(", ")
    };
    let whole = list(&players, usize::MAX);
    if text::width(&whole) <= columns {
        return whole;
    }
    players.sort_by_key(|player| Reverse(player.score));
    text::clip(
        &list(&players, (columns / 2).saturating_sub(5).max(6)),
        columns,
    )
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

/// Why a page about the saved games is empty.
pub fn nothing_to_list(history: Option<&History>, usual_reason: &str) -> String {
    match history {
        None => "Reading the saved games...".to_string(),
        Some(history) if history.games.is_empty() && !history.problems.is_empty() => {
            history.problems[0].clone()
        }
        Some(_) => usual_reason.to_string(),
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
