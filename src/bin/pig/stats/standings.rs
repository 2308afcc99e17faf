//! Each player's record over finished games.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use jiff::Timestamp;
use pig_dice::Event;

use crate::play::{GameKind, Record, names};

/// How many of a player's games count as recent.
const RECENT: usize = 20;

/// The record of every named player.
#[derive(Debug, Clone, Default)]
pub struct Standings {
    /// By [`names::identity`].
    players: HashMap<String, PlayerStats>,
}

/// One player's record.
#[derive(Debug, Clone, Default)]
pub struct PlayerStats {
    /// The name as it was spelled in the newest game.
    pub name: String,
    newest: Option<Timestamp>,
    pub games: u64,
    pub wins: u64,
    /// The most points banked in one turn.
    pub best_turn: u32,
    turns: u64,
    pigs: u64,
    /// Games won and games lost, by the opponent's identity.
    against: BTreeMap<String, (u64, u64)>,
    /// The last games that they finished, oldest first.
    pub recent: Vec<RecentGame>,
}

/// One of a player's last games.
#[derive(Debug, Clone)]
pub struct RecentGame {
    pub id: String,
    pub kind: GameKind,
    pub seat: usize,
    pub has_won: bool,
    finished: Timestamp,
}

impl Standings {
    /// Counts a game, if it is finished.
    pub fn add(&mut self, id: &str, record: &Record) {
        let Some(winner) = record.game().winner() else {
            return;
        };
        let identity = |name: &String| (!names::is_default(name)).then(|| names::identity(name));
        let identities: Vec<_> = record.names().iter().map(identity).collect();

        for (seat, identity) in identities.iter().enumerate() {
            let Some(identity) = identity else { continue };
            let stats = self.players.entry(identity.clone()).or_default();
            stats.add_game(record, seat);
            stats.add_to_recent(id, record, seat);
            stats.wins += u64::from(seat == winner);
            for (other, opponent) in identities.iter().enumerate() {
                if let Some(opponent) = opponent.as_ref().filter(|_| other != seat) {
                    let (won, lost) = stats.against.entry(opponent.clone()).or_default();
                    *won += u64::from(seat == winner);
                    *lost += u64::from(other == winner);
                }
            }
        }
    }

    /// The player with this name, however it is spelled.
    pub fn player(&self, name: &str) -> Option<&PlayerStats> {
        self.players.get(&names::identity(name))
    }

    /// Everybody, with the most wins first.
    pub fn ranked(&self) -> Vec<&PlayerStats> {
        let mut ranked: Vec<_> = self.players.values().collect();
        ranked.sort_by_key(|stats| (Reverse(stats.wins), stats.games, &stats.name));
        ranked
    }

    /// Each opponent's name, with the games won against them and lost to them.
    pub fn opponents(&self, stats: &PlayerStats) -> Vec<(&str, u64, u64)> {
        let named =
            |(identity, &(won, lost))| Some((&*self.players.get(identity)?.name, won, lost));
        stats
            .against
            .iter()
            .filter(|(_, record)| **record != (0, 0))
            .filter_map(named)
            .collect()
    }

    /// How often `name` has won against `opponent`, and lost to them.
    pub fn head_to_head(&self, name: &str, opponent: &str) -> Option<(u64, u64)> {
        self.player(name)?
            .against
            .get(&names::identity(opponent))
            .copied()
    }
}

impl PlayerStats {
    pub fn win_rate(&self) -> f64 {
        self.wins as f64 / self.games.max(1) as f64
    }

    /// The share of turns that ended in a pig.
    pub fn pig_rate(&self) -> f64 {
        self.pigs as f64 / self.turns.max(1) as f64
    }

    fn add_to_recent(&mut self, id: &str, record: &Record, seat: usize) {
        let finished = record.finished();
        let place = self
            .recent
            .partition_point(|game| (game.finished, game.id.as_str()) < (finished, id));
        let has_won = record.game().winner() == Some(seat);
        self.recent.insert(
            place,
            RecentGame {
                id: id.to_string(),
                kind: record.kind(),
                seat,
                has_won,
                finished,
            },
        );
        if self.recent.len() > RECENT {
            self.recent.remove(0);
        }
    }

    fn add_game(&mut self, record: &Record, own_seat: usize) {
        self.games += 1;
        if self.newest < Some(record.start.time) {
            self.newest = Some(record.start.time);
            self.name = record.name(own_seat).to_string();
        }
        for &event in record.events() {
            match event {
                Event::Held { seat, banked, .. } if seat == own_seat => {
                    self.turns += 1;
                    self.best_turn = self.best_turn.max(banked);
                }
                Event::Pig { seat, .. } | Event::Wipeout { seat, .. } if seat == own_seat => {
                    self.turns += 1;
                    self.pigs += 1;
                }
                _ => {}
            }
        }
    }
}
