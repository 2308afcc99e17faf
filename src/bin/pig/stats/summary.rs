//! What a list of games needs to know about each.

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::Standings;
use crate::play::Record;

/// What all the saved games come to.
#[derive(Debug, Clone)]
pub struct History {
    pub games: Vec<Summary>,
    pub standings: Standings,
    /// A sentence about each file that could not be read.
    pub problems: Vec<String>,
    /// The zone to give their dates in.
    pub zone: TimeZone,
}

/// A saved game without its moves, so that a great many fit in memory.
#[derive(Debug, Clone, PartialEq)]
pub struct Summary {
    pub id: String,
    pub started: Timestamp,
    pub finished: Timestamp,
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
            finished: record.finished(),
            players,
            winner: game.winner(),
            turn_total: game.turn_total(),
            wins_needed: record.start.settings.wins_needed,
        }
    }

    pub fn scores(&self) -> Vec<(String, u32)> {
        self.players
            .iter()
            .map(|player| (player.name.clone(), player.score))
            .collect()
    }

    pub fn winner_name(&self) -> Option<&str> {
        Some(&self.players[self.winner?].name)
    }
}

impl History {
    pub fn new(zone: TimeZone) -> History {
        History {
            games: Vec::new(),
            standings: Standings::default(),
            problems: Vec::new(),
            zone,
        }
    }

    pub fn add(&mut self, id: &str, record: &Record) {
        self.standings.add(id, record);
        self.games.push(Summary::new(id, record));
    }

    pub fn sort_newest_first(&mut self) {
        self.games
            .sort_unstable_by(|a, b| (b.started, &b.id).cmp(&(a.started, &a.id)));
    }
}
