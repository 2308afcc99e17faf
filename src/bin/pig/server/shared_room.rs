//! One table as the server keeps it: changed under its own lock, and saved before anybody is told.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard};

use jiff::Timestamp;

use super::limits::lock;
use super::registry::{IndexEntry, Registry, Visitor};
use super::storage::TableFile;
use crate::cache::Wake;
use crate::lobby::{Refusal, Room, VisitorId};
use crate::play::{Moment, Record};
use crate::saves::{Autosave, StoreError};
use crate::wording;

/// A table that any number of visitors share.
pub struct SharedRoom(Mutex<State>);

/// A room, its files, and who is looking at it.
pub struct State {
    /// Visitors draw from a copy of this pointer, so that none holds the lock meanwhile.
    pub room: Arc<Room>,
    pub listeners: HashMap<VisitorId, Wake>,
    /// It is in no list and has no files, but whoever is watching may finish looking.
    pub is_deleted: bool,
    address: IpAddr,
    visited: Timestamp,
    /// What the table's file holds, and what the registry was last told.
    file: Option<TableFile>,
    entry: Option<IndexEntry>,
    autosave: Autosave,
}

impl SharedRoom {
    pub fn new(
        room: Room,
        address: IpAddr,
        visited: Timestamp,
        autosave: Autosave,
    ) -> Arc<SharedRoom> {
        Arc::new(SharedRoom(Mutex::new(State {
            room: Arc::new(room),
            listeners: HashMap::new(),
            is_deleted: false,
            address,
            visited,
            file: None,
            entry: None,
            autosave,
        })))
    }

    pub fn lock(&self) -> MutexGuard<'_, State> {
        lock(&self.0)
    }

    /// Makes a change and all that follows from it. If that cannot be saved, none of it happened.
    pub fn change(
        &self,
        registry: &Registry,
        visitor: &Visitor,
        now: Moment,
        change: impl FnOnce(&mut Room) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let mut state = self.lock();
        if state.is_deleted {
            return Err(Refusal::NoSuchCode);
        }
        let before = Arc::clone(&state.room);
        let outcome = change(state.room_mut()).and_then(|()| {
            state.room_mut().revision += 1;
            state.advance(&before, registry, visitor, now)
        });
        if outcome.is_err() {
            state.room = before;
        }
        state.publish(registry);
        outcome
    }

    /// Lets the bots move. Visitors call this, so a table that nobody is at costs nothing.
    pub fn tick(&self, registry: &Registry, visitor: &Visitor, now: Moment) {
        let mut state = self.lock();
        if state.is_deleted || !state.room.is_due(now.instant) {
            return;
        }
        let before = Arc::clone(&state.room);
        if state.advance(&before, registry, visitor, now).is_err() {
            state.room = before;
            state.room_mut().wait_afresh(now);
        } else if state.room.revision != before.revision {
            state.publish(registry);
        }
    }

    /// Leaving cannot be refused, even if the disk is full.
    pub fn leave(&self, registry: &Registry, visitor: &Visitor, is_watcher: bool, now: Moment) {
        let mut state = self.lock();
        state.listeners.remove(&visitor.id);
        if is_watcher {
            state.room_mut().watchers -= 1;
        } else {
            state.room_mut().leave(visitor.id);
            state.visited = now.timestamp;
        }
        if !state.is_deleted && !state.room.is_finished() {
            let _ = state.save_table(registry);
        }
        state.publish(registry);
    }
}

impl State {
    /// The room is copied first if anybody else is holding it.
    fn room_mut(&mut self) -> &mut Room {
        Arc::make_mut(&mut self.room)
    }

    fn advance(
        &mut self,
        before: &Room,
        registry: &Registry,
        visitor: &Visitor,
        now: Moment,
    ) -> Result<(), Refusal> {
        let solver = self
            .room
            .solver_wanted()
            .and_then(|kind| registry.solver(kind, visitor));
        self.room_mut()
            .advance(solver, |start| registry.seed(start), now);
        if self.room.member(visitor.id).is_some() {
            self.visited = now.timestamp;
        }
        if let Err(error) = self
            .save_table(registry)
            .and_then(|()| self.save_game(before, registry))
        {
            registry.log.write(&error.to_string());
            return Err(Refusal::CannotSave);
        }
        if let Some(record) = self.room.record()
            && record.is_over()
            && !before.record().is_some_and(Record::is_over)
        {
            registry.log.write(&format!(
                "Table {}: {}",
                self.room.code,
                wording::summary(record)
            ));
        }
        Ok(())
    }

    fn save_table(&mut self, registry: &Registry) -> Result<(), StoreError> {
        let file = TableFile::new(&self.room, self.address, self.visited);
        if self.file.as_ref() != Some(&file) || !registry.storage.has(&self.room.code) {
            registry.storage.save(&self.room.code, &file)?;
            self.file = Some(file);
        }
        Ok(())
    }

    fn save_game(&mut self, before: &Room, registry: &Registry) -> Result<(), StoreError> {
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
            self.autosave = Autosave::begin(&registry.storage.store, &self.room.code, record)?;
        }
        Ok(())
    }

    /// Tells the registry and every visitor here what the table has come to.
    pub fn publish(&mut self, registry: &Registry) {
        if !self.is_deleted && self.room.is_finished() {
            self.delete(registry);
        }
        let entry = IndexEntry::new(&self.room, self.address, self.visited);
        if !self.is_deleted && self.entry.as_ref() != Some(&entry) {
            registry.update_entry(entry.clone());
            self.entry = Some(entry);
        }
        self.listeners.values().for_each(|wake| wake());
    }

    pub fn delete(&mut self, registry: &Registry) {
        self.is_deleted = true;
        self.autosave = Autosave::new(None);
        registry.storage.delete(&self.room.code);
        registry.remove(&self.room.code);
    }
}
