//! What one visitor is told about a table. Other people's tickets and keys never get this far.

use std::sync::Arc;
use std::time::Instant;

use super::{Remark, Room, TableOptions, VisitorId};
use crate::play::{Role, Settings};

/// How far a table has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Waiting,
    Playing,
    Over,
}

/// A table as the lobby lists it.
#[derive(Debug, Clone, PartialEq)]
pub struct Listing {
    pub code: String,
    pub stage: Stage,
    pub players: Vec<String>,
    /// The rules, without the seats.
    pub settings: Settings,
}

/// A table as one of the visitors at it sees it.
#[derive(Debug, Clone)]
pub struct RoomView {
    pub code: String,
    pub options: TableOptions,
    pub players: Vec<Player>,
    pub watchers: usize,
    pub talk: Arc<Vec<Remark>>,
    /// The name of the visitor's own seat. A spectator has none.
    pub own_name: Option<String>,
    pub ticket: Option<String>,
    /// Whether the ticket is the visitor's only way back to the seat.
    pub needs_ticket: bool,
    pub is_maker: bool,
    pub is_starting: bool,
    pub wants_rematch: bool,
    pub allows_coach: bool,
    /// Whom the table is waiting for, and for which of them this visitor may call a bot.
    pub awaited: Vec<String>,
    pub late: Vec<String>,
}

/// One seat of a [`RoomView`].
#[derive(Debug, Clone, PartialEq)]
pub struct Player {
    pub name: String,
    pub is_bot: bool,
    pub is_away: bool,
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

impl RoomView {
    pub fn role(&self) -> Role {
        Role::Named(self.own_name.clone())
    }

    pub fn is_away(&self, name: &str) -> bool {
        self.players
            .iter()
            .any(|player| player.is_away && player.name == name)
    }
}

impl Room {
    pub fn listing(&self) -> Listing {
        let stage = match self.record() {
            None => Stage::Waiting,
            Some(record) if record.is_undecided() => Stage::Playing,
            Some(_) => Stage::Over,
        };
        Listing {
            code: self.code.clone(),
            stage,
            players: self
                .named_seats()
                .into_iter()
                .map(|seat| seat.name)
                .collect(),
            settings: Settings {
                seats: Vec::new(),
                ..self.options.settings
            },
        }
    }

    /// `key` is the one that the visitor came with this time.
    pub fn view(&self, visitor: VisitorId, key: Option<&str>, now: Instant) -> RoomView {
        let own = self.member(visitor);
        let mut players = Vec::new();
        for seat in self.named_seats() {
            let member = self.members.iter().find(|member| member.name == seat.name);
            let is_away = member.is_some_and(|member| member.visitor.is_none());
            players.push(Player {
                name: seat.name,
                is_bot: seat.bot.is_some(),
                is_away,
            });
        }
        let names = |members: Vec<usize>| {
            members
                .into_iter()
                .map(|index| self.members[index].name.clone())
                .collect()
        };
        let is_over = self.record().is_some_and(|record| record.is_over());
        RoomView {
            code: self.code.clone(),
            options: self.options.clone(),
            players,
            watchers: self.watchers,
            talk: Arc::clone(&self.talk),
            own_name: own.map(|own| own.name.clone()),
            ticket: own.map(|own| own.ticket.clone()),
            needs_ticket: own.is_some_and(|own| key.is_none() || own.key.as_deref() != key),
            is_maker: self.table.is_none() && self.maker() == Some(visitor),
            is_starting: self.is_starting,
            wants_rematch: own.is_some_and(|own| own.wants_rematch),
            allows_coach: self.options.allows_coach || self.members.len() == 1 || is_over,
            awaited: names(self.awaited()),
            late: names(own.map(|own| self.late_for(own, now)).unwrap_or_default()),
        }
    }
}
