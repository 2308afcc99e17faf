//! Keeping saved games in the order that they were played, when the clock is set back.
//!
//! Games are sorted by the times inside their files, because copying changes a file's own time. So
//! each time that is saved has to be later than those before it.

use std::io::{self, Read};

use jiff::{SignedDuration, Timestamp};

use super::Store;
use crate::platform::files;

const STEP: SignedDuration = SignedDuration::from_millis(1);

/// More than any mistake of time zone. A start is shown as the game's date, and one game from a
/// clock that was years fast must not put its date on all that follow.
const MOST_DELAY_OF_START: SignedDuration = SignedDuration::from_hours(48);

/// The time to save for a game that started at `time` by the clock.
pub fn start_time(store: &Store, time: Timestamp) -> Timestamp {
    let in_order = after_latest(store, time);
    if in_order.duration_since(time) <= MOST_DELAY_OF_START {
        in_order
    } else {
        time
    }
}

/// The time to save for a game that ended at `time` by the clock.
pub fn end_time(store: &Store, time: Timestamp) -> Timestamp {
    let in_order = after_latest(store, time);
    note_end(store, in_order);
    in_order
}

fn after_latest(store: &Store, time: Timestamp) -> Timestamp {
    let next = latest(store).and_then(|latest| latest.checked_add(STEP).ok());
    next.map_or(time, |next| next.max(time))
}

/// The latest time in the store, without a search. The game played last may be an old one that was
/// resumed, so the latest end has a note of its own, which this brings up to date.
pub fn latest(store: &Store) -> Option<Timestamp> {
    let noted = noted_end(store);
    let Ok(last) = store.last().and_then(|id| store.load(&id)) else {
        return noted;
    };
    let time = last.record.finished();
    if last.record.is_over() && Some(time) > noted {
        note_end(store, time);
    }
    noted.max(Some(time))
}

fn noted_end(store: &Store) -> Option<Timestamp> {
    let file = files::open_to_read(&store.end_note_path()?).ok()?;
    let note = io::read_to_string(file.take(100)).ok()?;
    note.lines().next()?.parse().ok()
}

/// The note matters only if the clock is set back, so it is no failure to be without it.
fn note_end(store: &Store, time: Timestamp) {
    if let Some(path) = store.end_note_path()
        && let Ok(file) = files::open_private(&path)
    {
        let _ = files::set_start(&file, format!("{time}\n").as_bytes());
    }
}
