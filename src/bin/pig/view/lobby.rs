//! What a visitor is told in a server's lobby.

use std::sync::Arc;

use crate::play::Settings;

/// The lobby as one visitor sees it.
#[derive(Debug, Clone)]
pub struct LobbyView {
    pub name: String,
    pub is_moderator: bool,
    /// How many visitors the server has.
    pub people: usize,
    /// How many of their games are kept, or why none can be.
    pub kept_games: Result<usize, &'static str>,
    /// The visitor's own tables, each with the name of their seat.
    pub own: Vec<(Arc<Listing>, String)>,
    /// Every open table. Those that a newcomer would join come first.
    pub open: Arc<Vec<Arc<Listing>>>,
}

/// A table as the lobby lists it.
#[derive(Debug, Clone, PartialEq)]
pub struct Listing {
    pub code: String,
    pub stage: Stage,
    pub players: Vec<String>,
    /// In the order of `players`. There are none before the game.
    pub scores: Vec<u32>,
    pub to_move: Option<String>,
    pub winner: Option<String>,
    pub away: Vec<String>,
    /// At least one of its players is there.
    pub is_attended: bool,
    pub seats_wanted: Option<usize>,
    /// The rules, without the seats.
    pub settings: Settings,
}

/// How far a table has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Waiting,
    Playing,
    Over,
}

impl LobbyView {
    /// The visitor's own tables, and then the other open ones.
    pub fn tables(&self) -> impl Iterator<Item = &Arc<Listing>> {
        let others = self
            .open
            .iter()
            .filter(|table| self.own_name(&table.code).is_none());
        self.own.iter().map(|(table, _)| table).chain(others)
    }

    /// The name of the visitor's seat at this table, if they have one.
    pub fn own_name(&self, code: &str) -> Option<&str> {
        let (_, name) = self.own.iter().find(|(table, _)| table.code == code)?;
        Some(name)
    }

    /// The table that Enter goes back to.
    pub fn own_table(&self) -> Option<&Arc<Listing>> {
        self.own.first().map(|(table, _)| table)
    }
}

impl Listing {
    /// Whether a newcomer who picks no table may be seated here.
    pub fn welcomes_newcomers(&self) -> bool {
        self.stage == Stage::Waiting && self.is_attended
    }
}

impl Stage {
    pub fn name(self) -> &'static str {
        match self {
            Stage::Waiting => "waiting",
            Stage::Playing => "playing",
            Stage::Over => "over",
        }
    }
}
