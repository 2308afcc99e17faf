//! All that the visitors of one server share. A room is changed under its own lock, and saved before
//! anybody is told. Whoever needs the index's lock too takes the room's first.

mod bans;
pub mod guesses;
mod index;
pub mod listing;
mod names;
mod news;
pub mod shared_room;
mod storing;
mod tables;
mod visitors;

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use super::database::{self, Database, DatabaseError, Survives};
use super::error::ServeError;
use super::log::Log;
use super::people::access::Access;
use super::people::address::PublicAddress;
use super::people::visitor::{Visitor, VisitorId};
use super::refusal::Refusal;
use super::room::{Room, TableOptions};
use guesses::Guesses;
use index::{Entry, Index};
use shared_room::{RoomState, SharedRoom};

use crate::jobs::{Pool, lock};
use crate::play::{DiceSource, Moment, Pace};

use crate::solvers::Solvers;

pub use storing::FULL;
pub use tables::TABLE_LIFE;

/// How long a bot or a script waits after its move could not be saved.
pub const RETRY: Duration = Duration::from_secs(1);

/// What the operator has chosen.
pub struct RegistryOptions {
    pub access: Access,
    pub max_tables: usize,
    pub max_tables_per_address: usize,
    /// With none, no game is deleted.
    pub max_kept_games: Option<u64>,
    /// No game is kept once the database is this large.
    pub max_bytes: u64,
    pub max_names: u64,
    /// In a day.
    pub max_new_names_per_address: u64,
    /// The table that Enter makes in the lobby.
    pub usual_table: TableOptions,
    pub address: Option<PublicAddress>,
    pub allows_talk: bool,
    pub first_seed: Option<i64>,
    pub pace: Pace,
    pub pool: Pool,
}

/// The server's rooms.
pub struct Registry {
    pub database: Arc<Database>,
    pub log: Log,
    pub options: RegistryOptions,
    /// Of codes.
    pub guesses: Mutex<Guesses>,
    pub solvers: Solvers,
    /// Those who take any seat take it one at a time, or all of a class would make a table.
    pub seating: Mutex<()>,
    index: Mutex<Index>,
    visitors: Mutex<HashMap<VisitorId, Visitor>>,
    /// For each guest who is here, the games that have ended during their visit, and their seat in each.
    guests_games: Mutex<HashMap<VisitorId, Vec<(String, usize)>>>,
    last_visitor_id: AtomicU64,
    games: AtomicI64,
    is_closed: AtomicBool,
    /// The database is at its size limit.
    is_full: AtomicBool,
}

impl Registry {
    /// Loads the rooms of the last run. One that cannot be read is named, and left as it is.
    pub fn open(
        database: Database,
        options: RegistryOptions,
        log: Log,
        now: Moment,
    ) -> Result<Registry, ServeError> {
        let read =
            database.read(|sql| Ok((database::tables::codes(sql)?, database::bytes_used(sql)?)));
        let (codes, bytes) = read.map_err(|error| database.error(error))?;
        let registry = Registry {
            database: Arc::new(database),
            solvers: Solvers::new(options.pool.clone()),
            is_full: AtomicBool::new(bytes >= options.max_bytes),
            log,
            options,
            guesses: Mutex::default(),
            seating: Mutex::default(),
            index: Mutex::default(),
            visitors: Mutex::default(),
            guests_games: Mutex::default(),
            last_visitor_id: AtomicU64::new(0),
            games: AtomicI64::new(0),
            is_closed: AtomicBool::new(false),
        };
        for code in codes {
            match registry.load(&code, now) {
                Ok(()) => {}
                Err(DatabaseError::Invalid(why)) => {
                    crate::platform::warn(format!("Table {code} is left as it is: {why}"))
                }
                Err(error) => return Err(registry.database.error(error)),
            }
        }
        registry.close_old_tables(now);

        Ok(registry)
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
        self.last_visitor_id.fetch_add(1, Ordering::SeqCst)
    }

    /// Makes a change and all that follows from it. If that cannot be saved, none of it happened.
    /// Whoever is `arriving` is in the room from then on.
    pub fn change(
        &self,
        room: &Arc<SharedRoom>,
        arriving: Option<&Visitor>,
        now: Moment,
        change: impl FnOnce(&mut Room) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let mut state = room.lock();
        if state.is_deleted {
            return Err(Refusal::JustClosed);
        }
        if let Err(error) = self.load_game(&mut state, now) {
            self.log.write_about(
                "failures",
                &format!("Cannot read table {}: {error}", state.room.code),
            );
            return Err(Refusal::CannotLoad);
        }
        let before = Arc::clone(&state.room);
        let outcome =
            change(state.room_mut()).and_then(|()| self.advance(&mut state, &before, now));
        if outcome.is_err() {
            state.room = before;
        } else if let Some(visitor) = arriving {
            state
                .listeners
                .insert(visitor.id, Arc::clone(&visitor.wake));
        }
        self.publish(room, &mut state);
        outcome
    }

    /// Lets the bots move. Visitors call this, so a room that nobody is in costs nothing.
    pub fn tick(&self, room: &Arc<SharedRoom>, now: Moment) {
        let mut state = room.lock();
        let is_resting = state
            .trouble
            .as_ref()
            .is_some_and(|(_, retry)| now.instant < *retry);
        if state.is_deleted || is_resting || !state.room.is_due(now.instant) {
            return;
        }
        let before = Arc::clone(&state.room);
        if self.advance(&mut state, &before, now).is_err() {
            state.room = before;
            state.wake_all();
        } else if state.room.revision != before.revision {
            self.publish(room, &mut state);
        }
    }

    /// Leaving cannot be refused, even if the disk is full. `go` takes the visitor out of the room.
    pub fn leave(&self, room: &Arc<SharedRoom>, visitor: &Visitor, go: impl FnOnce(&mut Room)) {
        let mut state = room.lock();
        state.listeners.remove(&visitor.id);
        go(state.room_mut());
        if !state.is_deleted && !state.room.is_finished() {
            let _ = self.store(&mut state);
        }
        self.publish(room, &mut state);
    }

    fn advance(&self, state: &mut RoomState, before: &Room, now: Moment) -> Result<(), Refusal> {
        let solver = state
            .room
            .solver_wanted()
            .and_then(|kind| self.solvers.ready(kind));
        let room = state.room_mut();
        room.advance(solver, || self.next_dice(), now);
        if room.members.iter().any(|member| member.visitor.is_some()) {
            room.note_visit(now.timestamp);
        }
        let has_started = room.games != before.games;
        let has_ended = room.is_over() && (has_started || !before.is_over());

        let stored = if has_ended {
            self.store_ended(state)
        } else {
            self.store(state)
        };
        state.trouble = stored.clone().err().map(|why| (why, now.instant + RETRY));
        stored?;
        if let Some(record) = state.room.record() {
            if has_started {
                news::write_start(&self.log, &state.room.code, record);
            }
            if let Some(winner) = record.game().winner().filter(|_| has_ended) {
                news::write_result(&self.log, &state.room, record, winner);
            }
        }
        Ok(())
    }

    /// Tells the index and everybody in the room what it has come to.
    fn publish(&self, room: &Arc<SharedRoom>, state: &mut RoomState) {
        if !state.is_deleted && state.room.is_finished() {
            // If this fails, the table is back after a restart, and goes when it is old.
            let _ = self.delete_stored(state);
            self.forget(state);
        } else if !state.is_deleted {
            let entry = Entry::new(room, state);
            self.index().insert(entry);
            if state.listeners.is_empty() {
                state.room_mut().unload_game();
            }
        }
        state.wake_all();
    }

    fn delete_stored(&self, state: &RoomState) -> Result<(), Refusal> {
        self.write(Survives::Kill, |sql| {
            database::tables::delete(sql, &state.room.code)
        })
    }

    fn forget(&self, state: &mut RoomState) {
        state.is_deleted = true;
        self.index().remove(&state.room.code);
    }

    /// The seeds that the local game draws are short enough to be guessed.
    fn next_dice(&self) -> DiceSource {
        let earlier = self.games.fetch_add(1, Ordering::SeqCst);
        match self.options.first_seed {
            Some(first) => DiceSource::Given(first.wrapping_add(earlier)),
            None => DiceSource::Drawn(rand::random_range(0..=i64::MAX)),
        }
    }
}
