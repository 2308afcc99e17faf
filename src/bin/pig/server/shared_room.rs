//! One room as the server keeps it: under a lock of its own, and with its files.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard};

use jiff::Timestamp;

use super::kept::KeptGames;
use super::room::Room;
use super::storage::{Storage, TableFile};
use super::visitor::VisitorId;
use crate::jobs::Wake;
use crate::jobs::lock;
use crate::play::{Moment, Record};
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
    /// Then everybody has to leave at once.
    pub was_closed_by_moderator: bool,
    /// It has a game, which is not in memory.
    pub is_unloaded: bool,
    /// The address that made it.
    pub address: IpAddr,
    /// When a player was last there.
    pub visited: Timestamp,
    /// What the table's file holds.
    pub file: Option<TableFile>,
    /// Which game is on the disk, and with how many entries.
    saved: Option<(u32, usize)>,
    autosave: Autosave,
}

impl SharedRoom {
    pub fn new(room: Room, address: IpAddr, visited: Timestamp) -> Arc<SharedRoom> {
        Arc::new(SharedRoom(Mutex::new(RoomState {
            room: Arc::new(room),
            listeners: HashMap::new(),
            is_deleted: false,
            was_closed_by_moderator: false,
            address,
            visited,
            file: None,
            is_unloaded: false,
            saved: None,
            autosave: Autosave::new(None),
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

    pub fn save_game(&mut self, storage: &Storage) -> Result<(), StoreError> {
        let Some(record) = self.room.record() else {
            return Ok(());
        };
        let (game, entries) = progress(record);
        if self.saved == Some((game, entries)) && storage.store.size(&self.room.code).is_some() {
            return Ok(());
        }
        // After a failure, or if the file was closed or replaced, it is written whole.
        let has_grown = self
            .saved
            .take()
            .is_some_and(|(old_game, old)| old_game == game && old < entries);
        if !(has_grown && self.autosave.save(record).is_ok() && self.autosave.saved_id().is_some())
        {
            self.autosave = Autosave::begin(&storage.store, &self.room.code, record)?;
        }
        self.saved = Some((game, entries));
        Ok(())
    }

    /// Keeps the game if it is over. The table is saved first, since it has the ID.
    pub fn keep_game(&mut self, kept: &KeptGames) -> Result<(), StoreError> {
        let Some(record) = self.room.record().filter(|record| record.is_over()) else {
            return Ok(());
        };
        let number = u64::from(record.start.serial()) + 1;
        if number != self.room.last_kept {
            let id = format!("{}-{number}", self.room.id);
            kept.keep(&id, record, &self.room.members, self.address)?;
            self.room_mut().last_kept = number;
        }
        Ok(())
    }

    /// Writes whatever is not on the disk, and returns whether all of it is now.
    pub fn save_all(&mut self, storage: &Storage) -> bool {
        let is_lost = self.is_unloaded && storage.store.size(&self.room.code).is_none();
        !is_lost && self.save_game(storage).is_ok() && self.save_table(storage).is_ok()
    }

    /// With nobody here, the game is only on the disk: it holds no file open, and no solver.
    pub fn unload(&mut self, storage: &Storage) {
        if self.room.record().is_some() && self.save_game(storage).is_ok() {
            self.room_mut().unload_game();
            self.autosave = Autosave::new(None);
            self.is_unloaded = true;
        }
    }

    /// Reads the game, if there is one, at a restart or when somebody comes back.
    pub fn reload(&mut self, storage: &Storage, now: Moment) -> Result<(), StoreError> {
        if let Some(record) = storage.load_game(&self.room.code)? {
            self.saved = Some(progress(&record));
            self.room_mut().resume(record, now);
        } else if self.is_unloaded {
            return Err(StoreError::NoSuchGame(self.room.code.clone()));
        }
        self.is_unloaded = false;
        Ok(())
    }

    pub fn delete(&mut self, storage: &Storage) {
        self.is_deleted = true;
        self.autosave = Autosave::new(None);
        storage.delete(&self.room.code);
    }
}

fn progress(record: &Record) -> (u32, usize) {
    (record.start.serial(), record.entries().len())
}
