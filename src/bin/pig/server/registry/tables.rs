//! Making a table, and closing one that is still wanted: for its age, to make room, or at a moderator's word.

use std::sync::Arc;
use std::time::Instant;

use jiff::SignedDuration;

use super::Registry;
use super::index::Entry;
use super::shared_room::{RoomState, SharedRoom};
use crate::play::Moment;
use crate::server::people::visitor::Visitor;
use crate::server::refusal::Refusal;
use crate::server::room::{Room, TableOptions};
use crate::server::{database, log};
use crate::text;

/// How long a game is kept without a player's visit.
pub const TABLE_LIFE: SignedDuration = SignedDuration::from_hours(30 * 24);

/// A visit's time is saved to the hour.
const ROUNDING: SignedDuration = SignedDuration::from_hours(1);

const MAX_CLOCK_ERROR: SignedDuration = SignedDuration::from_hours(366 * 24);

/// No vowels, so no words; nothing that looks like another character.
const CODE_LETTERS: &[u8] = b"34679CDFHJKMNPRTWXY";
/// Nothing that is a key in the lobby, so that a code can simply be typed there.
const FIRST_LETTERS: &[u8] = b"34679CDFHKRTXY";

const OPEN_CODE_LENGTH: usize = 4;
const PRIVATE_CODE_LENGTH: usize = 10;

impl Registry {
    /// A room with nobody in it, which is in no list until somebody is.
    pub fn create(
        &self,
        options: TableOptions,
        visitor: &Visitor,
        now: Moment,
    ) -> Result<Arc<SharedRoom>, Refusal> {
        let mut code = random_code(if options.is_private {
            PRIVATE_CODE_LENGTH
        } else {
            OPEN_CODE_LENGTH
        });
        while self.read(|sql| database::tables::has(sql, &code))? {
            code += &text::random_code(CODE_LETTERS, 1);
        }

        let mut index = self.index();
        let from_address = index
            .entries
            .values()
            .filter(|entry| entry.address == visitor.address)
            .count();
        if from_address >= self.options.max_tables_per_address {
            return Err(Refusal::TooManyOwnTables);
        }
        if index.entries.len() >= self.options.max_tables {
            return Err(Refusal::TooManyTables);
        }
        while index.entries.contains_key(&code) {
            code += &text::random_code(CODE_LETTERS, 1);
        }
        let mut room = Room::new(code, options, visitor.address, self.options.pace, now);
        // If the clock is slow just now, the table must not look old once it has been put right.
        let visits = index.entries.values().map(|entry| entry.visited);
        let believable =
            visits.filter(|&visit| visit.duration_since(now.timestamp) < MAX_CLOCK_ERROR);
        room.note_visit(believable.max().unwrap_or(now.timestamp));
        let room = SharedRoom::new(room);
        index.insert(Entry::new(&room, &room.lock()));
        Ok(room)
    }

    /// Visitors call this as they arrive and from the lobby, so that an idle server needs no timer.
    /// Returns when the next seat is to be freed.
    pub fn close_old_tables(&self, now: Moment) -> Option<Instant> {
        let is_old = |visited| now.timestamp.duration_since(visited) > TABLE_LIFE + ROUNDING;
        let (mut due, mut later) = (Vec::new(), Vec::new());
        for entry in self.index().entries.values() {
            let has_old_seat = entry.seat_kept_until.is_some_and(|end| end <= now.instant);
            if entry.is_empty && (has_old_seat || is_old(entry.visited)) {
                due.push(Arc::clone(&entry.room));
            } else if entry.is_empty {
                later.extend(entry.seat_kept_until);
            }
        }
        for room in due {
            let mut state = room.lock();
            if state.is_deleted || !state.listeners.is_empty() {
                continue;
            }
            if is_old(state.room.visited) {
                let _ = self.close_room(&mut state, Refusal::Expired, "has expired");
            } else if !state.room.is_unloaded() {
                self.free_old_seats(&room, &mut state, now);
            }
        }
        later.into_iter().min()
    }

    fn free_old_seats(&self, room: &Arc<SharedRoom>, state: &mut RoomState, now: Moment) {
        state.room_mut().free_old_seats(now.instant);
        if state.room.is_finished() {
            self.log_closing(state, "has expired");
        } else {
            let _ = self.store(state);
        }
        self.publish(room, state);
    }

    /// Ends a table for a moderator. Its game is not kept.
    pub fn close_table(&self, code: &str, visitor: &Visitor) -> Result<(), Refusal> {
        let room = self.index().room(code)?;
        let mut state = room.lock();
        if state.is_deleted {
            return Err(Refusal::JustClosed);
        }
        let words = format!("was closed by {}", log::quoted(&visitor.user));
        self.close_room(&mut state, Refusal::ClosedByModerator, &words)?;
        state.was_closed_by_moderator = true;
        Ok(())
    }

    /// Closes one of a visitor's own tables, unless anybody has come to it meanwhile. Returns its code.
    pub fn close_spare_table(&self, room: &SharedRoom) -> Option<String> {
        let mut state = room.lock();
        let mut seated = state
            .room
            .members
            .iter()
            .filter(|member| !member.has_given_up);
        let is_spare = seated.next()?.visitor.is_none() && seated.next().is_none();
        if state.is_deleted || !is_spare {
            return None;
        }
        self.delete_stored(&state).ok()?;
        self.forget(&mut state);
        self.log_closing(&state, "was closed to make room for its player's next");
        state.wake_all();
        Some(state.room.code.clone())
    }

    /// Those who are away from a game will be told `why` when they next come.
    fn close_room(
        &self,
        state: &mut RoomState,
        why: Refusal,
        for_the_log: &str,
    ) -> Result<(), Refusal> {
        self.delete_stored(state)?;
        self.forget(state);
        self.log_closing(state, for_the_log);
        for member in &state.room.members {
            if member.visitor.is_none() && !member.has_given_up && !member.has_seen_result {
                self.index().leave_notice(member.clone(), why.clone());
            }
        }
        state.wake_all();
        Ok(())
    }

    fn log_closing(&self, state: &RoomState, words: &str) {
        self.log.write_about(
            "closed tables",
            &format!("Table {} {words}.", state.room.code),
        );
    }
}

fn random_code(length: usize) -> String {
    text::random_code(FIRST_LETTERS, 1) + &text::random_code(CODE_LETTERS, length - 1)
}
