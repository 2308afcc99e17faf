//! What a list of games needs to know about each.

use jiff::Timestamp;

use super::Standings;
use crate::play::Record;

/// What all the saved games come to.
#[derive(Debug, Clone, Default)]
pub struct History {
    /// The newest first.
    pub games: Vec<Summary>,
    /// False while only the newest games have been read.
    pub is_complete: bool,

    pub standings: Standings,
    /// A sentence about each file that could not be read.
    pub problems: Vec<String>,
}

/// A saved game without its moves, so that a great many fit in memory.
#[derive(Debug, Clone, PartialEq)]
pub struct Summary {
    pub id: String,
    pub started: Timestamp,
    pub players: Vec<PlayerSummary>,
    pub winner: Option<usize>,
    pub turn_total: u32,
    pub wins_needed: Option<u32>,
}

/// One seat of a [`Summary`].
#[derive(Debug, Clone, PartialEq)]
pub struct PlayerSummary {
    pub name: String,
    pub score: u32,
    pub games_won: u32,
}

impl Summary {
    pub fn new(id: &str, record: &Record) -> Summary {
        let game = record.game();
        let mut players = Vec::with_capacity(game.players().len());
        for seat in record.seats() {
            players.push(PlayerSummary {
                name: record.name(seat).to_string(),
                score: record.score(seat),
                games_won: record.games_won(seat),
            });
        }
        Summary {
            id: id.to_string(),
            started: record.start.time,
            players,
            winner: game.winner(),
            turn_total: game.turn_total(),
            wins_needed: record.start.settings.wins_needed,
        }
    }

    pub fn winner_name(&self) -> Option<&str> {
        Some(&self.players[self.winner?].name)
    }
}

pub fn sort_newest_first(games: &mut [Summary]) {
    games.sort_unstable_by(|a, b| (b.started, &b.id).cmp(&(a.started, &a.id)));
}
