//! Saving a room, in one transaction, and loading it again.

use std::sync::atomic::Ordering;

use super::Registry;
use super::index::Entry;
use super::shared_room::{RoomState, SharedRoom};
use crate::play::{Moment, Record};
use crate::server::database::{self, DatabaseError, Sql, Stored, Survives, games, tables};
use crate::server::refusal::Refusal;
use crate::server::room::Room;
use crate::stats::Summary;
use crate::text;

/// With `--keep-games`, no ending deletes more, so that none holds up the other tables for long.
const MAX_DELETED_AT_ONCE: u64 = 200;

/// What came of keeping a game.
#[derive(Default)]
struct Keeping {
    deleted: usize,
    had_no_room: bool,
}

impl Registry {
    /// A query, whose failure is logged.
    pub fn read<T>(&self, query: impl FnOnce(&Sql) -> Stored<T>) -> Result<T, Refusal> {
        self.database.read(query).map_err(|error| {
            self.log
                .write_about("failures", &format!("Cannot read the database: {error}"));
            Refusal::CannotLoad
        })
    }

    /// A transaction, whose failure is logged.
    pub fn write<T>(
        &self,
        survives: Survives,
        change: impl FnOnce(&Sql) -> Stored<T>,
    ) -> Result<T, Refusal> {
        self.database.write(survives, change).map_err(|error| {
            self.log
                .write_about("failures", &format!("Cannot write the database: {error}"));
            Refusal::CannotSave(error.to_string())
        })
    }

    /// Puts a stored table into the index.
    pub(super) fn load(&self, code: &str, now: Moment) -> Stored<()> {
        let table = self.database.read(|sql| tables::load(sql, code))?;
        let unfit = || DatabaseError::Invalid("its seats do not fit its rules".to_string());
        let room = SharedRoom::new(
            Room::from_stored(code, &table, self.options.pace, now).ok_or_else(unfit)?,
        );
        let mut state = room.lock();
        state.stored_table = Some(table);
        self.load_game(&mut state, now)?;
        self.index().insert(Entry::new(&room, &state));
        state.room_mut().unload_game();
        Ok(())
    }

    /// Does nothing unless the room has a game that is not in memory.
    pub(super) fn load_game(&self, state: &mut RoomState, now: Moment) -> Stored<()> {
        if !state.room.is_unloaded() {
            return Ok(());
        }
        let record = self
            .database
            .read(|sql| tables::load_game(sql, &state.room.code))?;
        let record = record.ok_or(DatabaseError::Invalid("its game is missing".to_string()))?;
        state.stored_game = Some((state.room.games, record.entries().len()));
        state.room_mut().resume(record, now);
        Ok(())
    }

    /// Stores whatever is new in a room.
    pub(super) fn store(&self, state: &mut RoomState) -> Result<(), Refusal> {
        self.store_and(state, Survives::Kill, |_, _, _| Ok(None))
    }

    /// The same for one whose game has just ended, which is kept too. If a power cut could reopen
    /// that game, its seed would be known.
    pub(super) fn store_ended(&self, state: &mut RoomState) -> Result<(), Refusal> {
        self.store_and(state, Survives::PowerCut, |sql, room, record| {
            self.keep(sql, room, record).map(Some)
        })
    }

    fn store_and(
        &self,
        state: &mut RoomState,
        survives: Survives,
        keep: impl FnOnce(&Sql, &Room, &Record) -> Stored<Option<Keeping>>,
    ) -> Result<(), Refusal> {
        let room = &state.room;
        let table = room.stored();
        let game = room
            .record()
            .map(|record| (room.games, record.entries().len()));
        let has_new_table = state.stored_table.as_ref() != Some(&table);
        let new_record = room.record().filter(|_| state.stored_game != game);
        if !has_new_table && new_record.is_none() {
            return Ok(());
        }

        let keeping = self.write(survives, |sql| {
            if has_new_table {
                tables::save(sql, &room.code, &table)?;
            }
            let Some(record) = new_record else {
                return Ok(None);
            };
            match state.stored_game {
                Some((number, entries)) if number == room.games => {
                    tables::add_moves(sql, &room.code, record, entries)?
                }
                _ => tables::begin_game(sql, &room.code, record)?,
            }
            keep(sql, room, record)
        })?;
        if let (Some(keeping), Some(record)) = (keeping, new_record) {
            self.note_guests_game(room, record);
            self.note_keeping(&keeping, &room.code);
        }
        state.stored_table = Some(table);
        state.stored_game = game.or(state.stored_game);
        Ok(())
    }

    fn keep(&self, sql: &Sql, room: &Room, record: &Record) -> Stored<Keeping> {
        let mut keeping = Keeping::default();
        match self.options.max_kept_games {
            Some(0) => return Ok(keeping),
            Some(most) => {
                let excess = (games::count_all(sql)? + 1).saturating_sub(most);
                keeping.deleted = games::delete_oldest(sql, excess.min(MAX_DELETED_AT_ONCE))?;
            }
            None => {}
        }
        keeping.had_no_room = database::bytes_used(sql)? >= self.options.max_bytes;
        if !keeping.had_no_room {
            let mut game = Summary::new(&room.game_id(), record);
            // The next game of a match can begin and end without somebody who is away.
            let absent = room.absent();
            for player in &mut game.players {
                player.was_stood_in_for |= player.turns == 0 && absent.contains(&player.name);
            }
            game.finished = games::after_the_last(sql, game.finished)?;
            games::keep(sql, &game, record, &room.members_by_seat(record))?;
        }
        Ok(keeping)
    }

    fn note_keeping(&self, keeping: &Keeping, code: &str) {
        self.is_full.store(keeping.had_no_room, Ordering::SeqCst);
        if keeping.deleted > 0 {
            let games = text::count(keeping.deleted as u64, "old game");
            self.log.write_about(
                "deleted games",
                &format!("Deleted {games}, for --keep-games."),
            );
        }
        if keeping.had_no_room {
            let words = format!("Table {code}: its game is not kept. {}", self.no_room());
            self.log.write_about("games that are not kept", &words);
        }
    }

    /// What the host has to know about kept games when the server starts.
    pub fn warnings(&self) -> Stored<Vec<String>> {
        let mut warnings = Vec::new();
        if let Some(most @ 1..) = self.options.max_kept_games {
            let kept = self.database.read(games::count_all)?;
            if kept > most {
                warnings.push(format!(
                    "With --keep-games {most}, the oldest {} of the {kept} kept games will be deleted as games end.",
                    kept - most
                ));
            }
        }
        if self.is_full.load(Ordering::SeqCst) {
            warnings.push(format!("No more games are kept. {}", self.no_room()));
        }
        Ok(warnings)
    }

    fn no_room(&self) -> String {
        let megabytes = self.options.max_bytes >> 20;
        format!(
            "The database is at its size limit of {megabytes} MiB: --keep-games deletes the oldest."
        )
    }

    /// What players have to know if finished games are not kept.
    pub fn why_not_keeping(&self) -> Option<&'static str> {
        if self.options.max_kept_games == Some(0) {
            Some("This server does not keep finished games.")
        } else if self.is_full.load(Ordering::SeqCst) {
            Some(FULL)
        } else {
            None
        }
    }
}

pub const FULL: &str = "The server is full, so new games are not kept. Tell its host.";
