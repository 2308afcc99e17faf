//! One room as the server keeps it: under a lock of its own, and with its files.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard};

use jiff::Timestamp;

use super::limits::lock;
use super::room::{Room, VisitorId};
use super::storage::{Storage, TableFile};
use crate::cache::Wake;
use crate::saves::{Autosave, StoreError};

/// A room that any number of visitors share.
pub struct SharedRoom(Mutex<RoomState>);

/// A room, its files, and who is looking at it.
pub struct RoomState {
    /// Visitors draw from a copy of this pointer, so that none holds the lock meanwhile.
    pub room: Arc<Room>,
    pub listeners: HashMap<VisitorId, Wake>,
    /// It is in no list and has no files, but whoever is watching may finish looking.
    pub is_deleted: bool,
    /// The address that made it.
    pub address: IpAddr,
    /// When a player was last there.
    pub visited: Timestamp,
    /// What the table's file holds.
    file: Option<TableFile>,
    autosave: Autosave,
}

impl SharedRoom {
    pub fn new(
        room: Room,
        address: IpAddr,
        visited: Timestamp,
        autosave: Autosave,
    ) -> Arc<SharedRoom> {
        Arc::new(SharedRoom(Mutex::new(RoomState {
            room: Arc::new(room),
            listeners: HashMap::new(),
            is_deleted: false,
            address,
            visited,
            file: None,
            autosave,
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

    pub fn save_table(&mut self, storage: &Storage) -> Result<(), StoreError> {
        let file = TableFile::new(&self.room, self.address, self.visited);
        if self.file.as_ref() != Some(&file) || !storage.has(&self.room.code) {
            storage.save(&self.room.code, &file)?;
            self.file = Some(file);
        }
        Ok(())
    }

    pub fn save_game(&mut self, before: &Room, storage: &Storage) -> Result<(), StoreError> {
        let Some(record) = self.room.record() else {
            return Ok(());
        };
        let is_same_game = before
            .record()
            .is_some_and(|old| old.start.rematches == record.start.rematches);
        // After a failure, or if the file was replaced behind our back, it is written whole.
        let is_up_to_date = is_same_game
            && self.autosave.save(record).is_ok()
            && self.autosave.saved_id().is_some();
        if !is_up_to_date {
            self.autosave = Autosave::begin(&storage.store, &self.room.code, record)?;
        }
        Ok(())
    }

    pub fn delete(&mut self, storage: &Storage) {
        self.is_deleted = true;
        self.autosave = Autosave::new(None);
        storage.delete(&self.room.code);
    }
}
