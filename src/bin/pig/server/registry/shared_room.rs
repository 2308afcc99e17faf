//! One room as the server holds it, under a lock of its own.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Instant;

use crate::jobs::{Wake, lock};
use crate::server::people::visitor::VisitorId;
use crate::server::refusal::Refusal;
use crate::server::room::{Room, StoredTable};

/// A room that any number of visitors share.
pub struct SharedRoom(Mutex<RoomState>);

/// A room, how much of it is stored, and who is looking at it.
pub struct RoomState {
    /// Visitors draw from a copy of this pointer, so that none holds the lock meanwhile.
    pub room: Arc<Room>,
    pub listeners: HashMap<VisitorId, Wake>,
    /// It is in no list and no longer stored, but whoever is watching may finish looking.
    pub is_deleted: bool,
    /// Then everybody has to leave at once.
    pub was_closed_by_moderator: bool,
    /// Why its last change could not be saved, and when time may next try one.
    pub trouble: Option<(Refusal, Instant)>,
    pub stored_table: Option<StoredTable>,
    /// Which of the room's games is stored, and with how many entries.
    pub stored_game: Option<(u32, usize)>,
}

impl SharedRoom {
    pub fn new(room: Room) -> Arc<SharedRoom> {
        Arc::new(SharedRoom(Mutex::new(RoomState {
            room: Arc::new(room),
            listeners: HashMap::new(),
            is_deleted: false,
            was_closed_by_moderator: false,
            trouble: None,
            stored_table: None,
            stored_game: None,
        })))
    }

    pub fn lock(&self) -> MutexGuard<'_, RoomState> {
        lock(&self.0)
    }
}

impl RoomState {
    /// The room is copied first if anybody else is holding it.
    pub fn room_mut(&mut self) -> &mut Room {
        Arc::make_mut(&mut self.room)
    }

    pub fn wake_all(&self) {
        self.listeners.values().for_each(|wake| wake());
    }
}
