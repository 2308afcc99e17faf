//! All that the visitors of one server share. A room is changed under its own lock, and saved before
//! anybody is told. Whoever needs the index's lock too takes the room's first.

mod tables;

use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

use super::error::ServeError;
use super::index::{Entry, Index};
use super::kept::{self, KeptGames};
use super::limits::Guesses;
use super::log::{self, Log};
use super::room::{Leaving, Refusal, Room};
use super::shared_room::{RoomState, SharedRoom};
use super::storage::Storage;
use super::visitor::{Visitor, VisitorId};
use crate::jobs::{Pool, lock};
use crate::play::{Moment, Pace, Seed};
use crate::saves::StoreError;
use crate::server::options::ServeOptions;
use crate::solvers::Solvers;
use crate::text;
use crate::view::wording;
pub use tables::TABLE_LIFE;

/// What the operator has chosen.
pub struct RegistryOptions {
    pub max_tables: usize,
    pub max_tables_per_address: usize,
    pub max_kept_games: usize,
    pub seats: Option<usize>,
    pub allows_talk: bool,
    pub first_seed: Option<i64>,
    pub pace: Pace,
    pub pool: Pool,
}

/// The server's rooms.
pub struct Registry {
    pub storage: Storage,
    pub kept: KeptGames,
    pub log: Log,
    pub options: RegistryOptions,
    pub guesses: Mutex<Guesses>,
    pub solvers: Solvers,
    /// Those who take any seat take it one at a time, or all of a class would make a table.
    pub seating: Mutex<()>,
    index: Mutex<Index>,
    visitors: AtomicU64,
    games: AtomicI64,
    is_closed: AtomicBool,
}

impl RegistryOptions {
    pub fn new(options: &ServeOptions, pace: Pace) -> RegistryOptions {
        // Unfinished games outlast their connections, so there is room for more tables than visitors.
        RegistryOptions {
            max_tables: 2 * options.max_connections.max(1000) as usize,
            max_tables_per_address: 2 * options.max_per_address.max(100) as usize,
            max_kept_games: options.keep_games as usize,
            seats: options.seats.map(|seats| seats as usize),
            allows_talk: !options.no_talk,
            first_seed: options.seed,
            pace,
            pool: Pool::default(),
        }
    }
}

impl Registry {
    /// Loads the rooms of the last run. One that cannot be read is named, and left as it is.
    pub fn open(
        storage: Storage,
        options: RegistryOptions,
        log: Log,
        now: Moment,
    ) -> Result<Registry, ServeError> {
        let codes = storage.codes()?;
        let registry = Registry {
            kept: KeptGames::open(&storage.path, options.max_kept_games, kept::MAX_BYTES)?,
            solvers: Solvers::new(options.pool.clone()),
            storage,
            log,
            options,
            guesses: Mutex::default(),
            seating: Mutex::default(),
            index: Mutex::default(),

            visitors: AtomicU64::new(0),
            games: AtomicI64::new(0),
            is_closed: AtomicBool::new(false),
        };
        for code in codes {
            if let Err(error) = registry.load(&code, now) {
                crate::platform::warn(error);
            }
        }
        registry.close_old_tables(now);
        Ok(registry)
    }

    fn load(&self, code: &str, now: Moment) -> Result<(), ServeError> {
        let (room, file) = self.storage.load(code, self.options.pace, now)?;
        let room = SharedRoom::new(room, file.address, file.visited);
        let mut state = room.lock();
        state.file = Some(file);
        state.reload(&self.storage, now)?;
        // The server may have been killed between the last move and the keeping of the game.
        let mut kept = Ok(());
        if state.room.is_over() {
            kept = state
                .save_table(&self.storage)
                .and_then(|()| state.keep_game(&self.kept))
                .and_then(|()| state.save_table(&self.storage));
        }
        self.index().insert(Entry::new(&room, &state));
        state.unload(&self.storage);
        Ok(kept?)
    }

    /// For when the server stops. Returns how many rooms could not be saved.
    pub fn save_all(&self) -> usize {
        let rooms: Vec<_> = self
            .index()
            .entries
            .values()
            .map(|entry| Arc::clone(&entry.room))
            .collect();
        rooms.iter().filter(|room| !self.save(room)).count()
    }

    pub fn save(&self, room: &SharedRoom) -> bool {
        let mut state = room.lock();
        state.is_deleted || state.save_all(&self.storage)
    }

    pub fn index(&self) -> MutexGuard<'_, Index> {
        lock(&self.index)
    }

    /// From now on nobody counts as leaving, so that every room is there after a restart.
    pub fn close(&self) {
        self.is_closed.store(true, Ordering::SeqCst);
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed.load(Ordering::SeqCst)
    }

    pub fn next_visitor_id(&self) -> VisitorId {
        self.visitors.fetch_add(1, Ordering::SeqCst)
    }

    /// Makes a change and all that follows from it, and counts the visitor as in the room. If that
    /// cannot be saved, none of it happened.
    pub fn change(
        &self,
        room: &Arc<SharedRoom>,
        visitor: &Visitor,
        now: Moment,
        change: impl FnOnce(&mut Room) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let mut state = room.lock();
        if state.is_deleted {
            return Err(Refusal::JustClosed);
        }
        if state.is_unloaded
            && let Err(error) = state.reload(&self.storage, now)
        {
            self.log.write_about("failures", &error.to_string());
            return Err(Refusal::CannotLoad);
        }
        let before = Arc::clone(&state.room);
        let outcome =
            change(state.room_mut()).and_then(|()| self.advance(&mut state, &before, visitor, now));
        if outcome.is_err() {
            state.room = before;
        } else {
            state
                .listeners
                .insert(visitor.id, Arc::clone(&visitor.wake));
        }
        self.publish(room, &mut state);
        outcome
    }

    /// Lets the bots move. Visitors call this, so a room that nobody is in costs nothing.
    pub fn tick(&self, room: &Arc<SharedRoom>, visitor: &Visitor, now: Moment) {
        let mut state = room.lock();
        if state.is_deleted || !state.room.is_due(now.instant) {
            return;
        }
        let before = Arc::clone(&state.room);
        if self.advance(&mut state, &before, visitor, now).is_err() {
            state.room = before;
            state.room_mut().restart_timers(now);
        } else if state.room.revision != before.revision {
            self.publish(room, &mut state);
        }
    }

    /// Leaving cannot be refused, even if the disk is full.
    pub fn leave(
        &self,
        room: &Arc<SharedRoom>,
        visitor: &Visitor,
        how: Leaving,
        is_watcher: bool,
        now: Moment,
    ) {
        let mut state = room.lock();
        state.listeners.remove(&visitor.id);
        if is_watcher {
            state.room_mut().watchers -= 1;
        } else {
            state.room_mut().leave(visitor.id, how, now.instant);
            state.visited = now.timestamp;
        }
        if !state.is_deleted && !state.room.is_finished() {
            let _ = state.save_table(&self.storage);
        }
        self.publish(room, &mut state);
    }

    fn advance(
        &self,
        state: &mut RoomState,
        before: &Room,
        visitor: &Visitor,
        now: Moment,
    ) -> Result<(), Refusal> {
        let solver = state
            .room
            .solver_wanted()
            .and_then(|kind| self.solvers.ready(kind));
        state.room_mut().advance(solver, || self.next_seed(), now);
        if state.room.member(visitor.id).is_some() {
            state.visited = now.timestamp;
        }
        let has_ended = state.room.is_over() && !before.is_over();
        if let Err(error) = self.save_change(state, has_ended) {
            self.log.write_about("failures", &error.to_string());
            return Err(Refusal::CannotSave);
        }
        self.log_change(&state.room, before);
        Ok(())
    }

    fn save_change(&self, state: &mut RoomState, has_ended: bool) -> Result<(), StoreError> {
        state.save_table(&self.storage)?;
        state.save_game(&self.storage)?;
        if has_ended {
            state.keep_game(&self.kept)?;
        }
        Ok(())
    }

    fn log_change(&self, room: &Room, before: &Room) {
        let Some(record) = room.record() else { return };
        let log = |topic, words: String| {
            self.log
                .write_about(topic, &format!("Table {}: {words}", room.code))
        };
        let names = || Vec::from_iter(record.seats().map(|seat| log::seat_name(record, seat)));
        if before
            .record()
            .is_none_or(|old| old.start.serial() != record.start.serial())
        {
            log(
                "starts",
                format!("{} started a game.", text::list(&names())),
            );
        }
        if let Some(winner) = record.game().winner().filter(|_| !before.is_over()) {
            let names = names();
            let score = |seat: usize| format!("{} {}", names[seat], record.score(seat));
            let scores = Vec::from_iter(record.seats().map(score)).join(", ");
            log(
                "results",
                format!("{} wins. Scores: {scores}.", names[winner]),
            );
            if let Some(seat) = record.champion() {
                log("champions", wording::champion(&names[seat]));
            }
        }
    }

    /// Tells the index and everybody in the room what it has come to.
    fn publish(&self, room: &Arc<SharedRoom>, state: &mut RoomState) {
        if !state.is_deleted && state.room.is_finished() {
            self.delete(state);
        } else if !state.is_deleted {
            let entry = Entry::new(room, state);
            self.index().insert(entry);
            if state.listeners.is_empty() {
                state.unload(&self.storage);
            }
        }
        state.listeners.values().for_each(|wake| wake());
    }

    fn delete(&self, state: &mut RoomState) {
        state.delete(&self.storage);
        self.index().remove(&state.room.code);
    }

    /// The seeds that the local game draws are short enough to be guessed.
    fn next_seed(&self) -> Seed {
        let earlier = self.games.fetch_add(1, Ordering::SeqCst);
        match self.options.first_seed {
            Some(first) => Seed::Given(first.wrapping_add(earlier)),
            None => Seed::Drawn(rand::random_range(0..=i64::MAX)),
        }
    }
}
