//! Saving a game as it is played.

use jiff::Timestamp;

use super::game_file::{self, Found, GameFile};
use super::{SavedGame, Store, StoreError, TakenOver, clock};
use crate::platform::files::Lock;
use crate::play::Record;

/// Keeps one game's file up to date. If it cannot, it warns once and the game goes on.
pub struct Autosave {
    /// `None` when saving is turned off.
    store: Option<Store>,
    /// There is none before the first move.
    file: Option<GameFile>,
    /// The ID of a resumed game, whether or not its file was written again.
    resumed_id: Option<String>,
    /// The ID that a later game of a match gets, if it is free.
    wanted_id: Option<String>,
    /// How many entries a resumed game had, if it was decided and so left as it was.
    entries_left_alone: usize,
    has_failed: bool,
    warning: Option<StoreError>,
}

impl Autosave {
    pub fn new(store: Option<Store>) -> Autosave {
        Autosave {
            store,
            file: None,
            resumed_id: None,
            wanted_id: None,
            entries_left_alone: 0,
            has_failed: false,
            warning: None,
        }
    }

    /// For the game that follows this one, which is `finished`.
    pub fn for_game_after(&self, finished: &Record) -> Autosave {
        let mut next = Autosave::new(self.store.clone());
        if finished.is_undecided() {
            next.wanted_id = self.id().map(id_after);
        }
        next
    }

    /// Opens a saved game, and takes it over from any process that still has it. If it is from a
    /// match that has gone on since, the match's latest game is opened instead.
    pub fn resume(store: &Store, id: &str) -> Result<(Record, Autosave), StoreError> {
        // The game played last is about to be another, so its time is noted first.
        clock::latest(store);
        let (mut saved, mut _lock) = game_file::read_locked(store, id)?;
        while let Some(next) = next_in_match(store, &saved) {
            (saved, _lock) = game_file::read_locked(store, &next)?;
        }
        let mut autosave = Autosave::new(Some(store.clone()));
        autosave.resumed_id = Some(saved.id);
        if !saved.record.is_undecided() {
            autosave.entries_left_alone = saved.record.entries().len();
        } else if let Err(error) = autosave.write_whole(&saved.record) {
            autosave.fail(error);
        }
        Ok((saved.record, autosave))
    }

    /// The start to save for a new game: `time`, unless the clock has been set back.
    pub fn start_time(&self, time: Timestamp) -> Timestamp {
        match &self.store {
            Some(store) => clock::start_time(store, time),
            None => time,
        }
    }

    /// Likewise for the end of a game.
    pub fn end_time(&self, time: Timestamp) -> Timestamp {
        match &self.store {
            Some(store) => clock::end_time(store, time),
            None => time,
        }
    }

    /// Writes what is new. Call it after every move, and before anybody sees the move.
    pub fn save(&mut self, record: &Record) -> Result<(), TakenOver> {
        if self.has_failed {
            return Ok(());
        }
        match self.update(record) {
            Ok(Found::Replaced) => return Err(TakenOver(self.id().unwrap_or_default().into())),
            Ok(_) => {}
            Err(error) => self.fail(error),
        }
        Ok(())
    }

    /// Keeps any other process from resuming the game, or fails if one has.
    pub fn lock(&self) -> Result<Option<Lock>, TakenOver> {
        let Some(file) = &self.file else {
            return Ok(None);
        };
        let lock = file.lock();
        match file.look() {
            Found::Replaced => Err(TakenOver(file.id.clone())),
            Found::Ours | Found::Lost => Ok(Some(lock)),
        }
    }

    /// Writes the whole game again, after a name in it has changed.
    pub fn rewrite(&mut self, record: &Record) -> Result<(), String> {
        let _lock = self.lock().map_err(|why| why.to_string())?;
        self.write_whole(record).map_err(|why| why.to_string())
    }

    /// Like [`save`](Autosave::save), and tries again after a failure: there may be room by now.
    pub fn save_before_leaving(&mut self, record: &Record) -> Result<(), TakenOver> {
        let had_failed = std::mem::take(&mut self.has_failed);
        self.save(record)?;
        if had_failed {
            self.warning = None;
        }
        Ok(())
    }

    fn update(&mut self, record: &Record) -> Result<Found, StoreError> {
        let Some(store) = &self.store else {
            return Ok(Found::Ours);
        };
        // Having no folder is worth saying before the first move.
        store.folder()?;
        let needs_writing = match &mut self.file {
            None => record.entries().len() > self.entries_left_alone,
            Some(file) => {
                // A decided game that was saved whole is the user's to delete.
                let is_done = file.has_all_of(record) && !record.is_undecided();
                match file.update(record)? {
                    Found::Lost => !is_done,
                    found => return Ok(found),
                }
            }
        };
        if needs_writing {
            self.write_whole(record)?;
        }
        Ok(Found::Ours)
    }

    fn write_whole(&mut self, record: &Record) -> Result<(), StoreError> {
        if let Some(store) = &self.store {
            let id = match self.id() {
                Some(id) => id.to_string(),
                None => store.new_id(self.wanted_id.as_deref())?,
            };
            self.file = Some(GameFile::create(store, &id, record)?);
        }
        Ok(())
    }

    /// Trying again at every move would make each one wait for a failing disk.
    fn fail(&mut self, error: StoreError) {
        self.has_failed = true;
        self.warning = Some(error);
    }

    /// Why saving has stopped, once.
    pub fn take_warning(&mut self) -> Option<StoreError> {
        self.warning.take()
    }

    /// Whether the last save failed.
    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    /// Whether the game has been written, or has failed to be.
    pub fn has_tried(&self) -> bool {
        self.id().is_some() || self.has_failed
    }

    /// Makes this the game that `pig resume` opens, after another was saved late.
    pub fn note_as_last(&self) {
        if let Some(file) = &self.file {
            file.note_as_last();
        }
    }

    /// The game's ID, if any of it was ever saved.
    pub fn id(&self) -> Option<&str> {
        match &self.file {
            Some(file) => Some(&file.id),
            None => self.resumed_id.as_deref(),
        }
    }

    /// The game's ID, if the last save left it whole on the disk.
    pub fn saved_id(&self) -> Option<&str> {
        self.id().filter(|_| !self.has_failed)
    }
}

/// The games of a match are `ID`, `ID-2`, `ID-3` and so on.
fn id_after(id: &str) -> String {
    let (first, number) = id.rsplit_once('-').unwrap_or_default();
    match number.parse::<u32>() {
        Ok(number) => format!("{first}-{}", u64::from(number) + 1),
        Err(_) => format!("{id}-2"),
    }
}

/// The ID of the game that a match went on with after this one, if it did.
fn next_in_match(store: &Store, saved: &SavedGame) -> Option<String> {
    let record = &saved.record;
    if !record.is_over() || !record.is_undecided() {
        return None;
    }
    let next = store.load(&id_after(&saved.id)).ok()?;
    // A user may have given that name to a copy, or to some other game.
    let (start, next_start) = (&record.start, &next.record.start);
    let follows = next_start.time > start.time
        && next_start.settings.wins_needed == start.settings.wins_needed;
    follows.then_some(next.id)
}
