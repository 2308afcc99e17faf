//! What lists and standings need to know about each game.

use jiff::Timestamp;
use pig_dice::Event;

use super::Standings;
use crate::play::{GameKind, Record, names};

/// What all the saved games come to.
#[derive(Debug, Clone, Default)]
pub struct History {
    pub games: Vec<Summary>,
    pub standings: Standings,
    /// A sentence about each game that could not be read.
    pub problems: Vec<String>,
}

/// A saved game without its moves, so that a great many fit in memory.
#[derive(Debug, Clone, PartialEq)]
pub struct Summary {
    pub id: String,
    pub kind: GameKind,
    pub started: Timestamp,
    pub finished: Timestamp,
    pub players: Vec<PlayerSummary>,
    pub winner: Option<usize>,
    pub turn_total: u32,
    pub wins_needed: Option<u32>,
}

/// One seat of a [`Summary`].
#[derive(Debug, Clone, Default, PartialEq)]
pub struct PlayerSummary {
    pub name: String,
    pub mark: Option<Mark>,
    pub is_bot: bool,
    pub score: u32,
    pub head_start: u32,
    pub games_won: u32,
    /// The most points banked in one turn.
    pub best_turn: u32,
    pub turns: u32,
    pub pigs: u32,
    /// A bot made most of this person's moves, so the game is not in their record.
    pub was_stood_in_for: bool,
}

/// Sets somebody apart from the owner of their name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(feature = "serve"), expect(dead_code))]
pub enum Mark {
    Guest,
    /// They owned it once.
    Removed,
}

/// "Ann", or "Ann (guest)".
pub fn marked(name: &str, mark: Option<Mark>) -> String {
    match mark {
        Some(Mark::Guest) => format!("{name} (guest)"),
        Some(Mark::Removed) => format!("{name} (removed)"),
        None => name.to_string(),
    }
}

impl PlayerSummary {
    /// Whether the result belongs in anybody's record.
    pub fn counts(&self) -> bool {
        !self.was_stood_in_for && !names::is_default(&self.name)
    }

    pub fn label(&self) -> String {
        marked(&self.name, self.mark)
    }
}

impl Summary {
    pub fn new(id: &str, record: &Record) -> Summary {
        let mut players = Vec::with_capacity(record.seats().len());
        for seat in record.seats() {
            players.push(PlayerSummary {
                name: record.name(seat).to_string(),
                is_bot: !record.is_person(seat),
                score: record.score(seat),
                head_start: record.start.head_start(seat),
                games_won: record.games_won(seat),
                was_stood_in_for: record.was_mostly_stand_in(seat),
                ..PlayerSummary::default()
            });
        }
        for &event in record.events() {
            match event {
                Event::Held { seat, banked, .. } => {
                    players[seat].turns += 1;
                    players[seat].best_turn = players[seat].best_turn.max(banked);
                }
                Event::Pig { seat, .. } | Event::Wipeout { seat, .. } => {
                    players[seat].turns += 1;
                    players[seat].pigs += 1;
                }
                _ => {}
            }
        }
        Summary {
            id: id.to_string(),
            kind: record.kind(),
            started: record.start.time,
            finished: record.finished(),
            players,
            winner: record.game().winner(),
            turn_total: record.game().turn_total(),
            wins_needed: record.start.settings.wins_needed,
        }
    }

    pub fn scores(&self) -> Vec<(String, u32)> {
        self.players
            .iter()
            .map(|player| (player.label(), player.score))
            .collect()
    }

    /// The seat of the person with this name.
    pub fn seat_of(&self, name: &str) -> Option<usize> {
        self.players
            .iter()
            .position(|player| !player.is_bot && names::are_same(&player.name, name))
    }

    /// The same, if the game is in their record.
    pub fn counted_seat_of(&self, name: &str) -> Option<usize> {
        self.seat_of(name)
            .filter(|&seat| self.players[seat].counts())
    }

    pub fn winner(&self) -> Option<&PlayerSummary> {
        self.players.get(self.winner?)
    }
}

impl History {
    pub fn add(&mut self, game: Summary) {
        self.standings.add(&game);
        self.games.push(game);
    }

    pub fn sort_newest_first(&mut self) {
        self.games
            .sort_unstable_by(|a, b| (b.started, &b.id).cmp(&(a.started, &a.id)));
    }
}
