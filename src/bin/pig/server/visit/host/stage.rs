//! The stages of a visit, each with what it needs.

use std::sync::Arc;
use std::time::Instant;

use super::returning::{Probe, Returning};
use crate::play::Role;
use crate::server::registry::shared_room::SharedRoom;
use crate::server::room::{Room, RoomView, TableOptions};

/// Where a visitor is. Until the last two stages, they see the lobby.
pub enum Stage {
    InLobby,
    /// They go on to here once they have given a name that will do.
    Naming(Destination),
    /// Their address has given wrong codes, so this one is not tried until then.
    Delayed(Instant, Destination),
    /// A guest's seat has another connection, which is being pinged.
    Probing(Probe, Destination),
    Returning(Returning),
    AtTable(Box<AtTable>),
}

/// Where a visitor can ask to go.
#[derive(Debug, Clone)]
pub enum Destination {
    /// Their unfinished game, or else the lobby.
    Back,
    Lobby,
    /// The open table that has waited longest, or else a new one.
    AnySeat,
    NewTable(TableOptions),
    /// A seat at the table with this code: their own, or else a new one.
    Join(String),
    Watch(String),
}

/// A visitor at a table.
pub struct AtTable {
    pub shared: Arc<SharedRoom>,
    pub seat: Seating,
    /// The room at the last update. It is a copy, so that drawing holds no lock.
    pub room: Arc<Room>,
    pub view: RoomView,
    pub role: Role,
    /// The game that was under way when they came.
    pub joined_game: u32,
    /// The last game whose result they were sent, and until it is answered, the ping that followed it.
    pub result: Option<(u32, Option<u64>)>,
    /// They are playing bots alone, and a person is waiting for a game.
    pub is_wanted: bool,
    /// The last game in which they were told so.
    pub told_wanted_in: Option<u32>,
}

/// Whether a visitor plays or watches.
#[derive(Clone, PartialEq)]
pub enum Seating {
    /// With the name of their seat.
    Seated(String),
    Watching,
}

impl Stage {
    pub fn at_table(&self) -> Option<&AtTable> {
        match self {
            Stage::AtTable(table) => Some(table),
            Stage::InLobby
            | Stage::Naming(_)
            | Stage::Delayed(..)
            | Stage::Probing(..)
            | Stage::Returning(_) => None,
        }
    }

    /// When to try again, if the visitor is being kept waiting. Until then they can ask for nothing.
    pub fn next_try(&self) -> Option<Instant> {
        match self {
            Stage::Delayed(due, _) => Some(*due),
            Stage::Probing(probe, _) => Some(probe.next_look),
            Stage::InLobby | Stage::Naming(_) | Stage::Returning(_) | Stage::AtTable(_) => None,
        }
    }
}
