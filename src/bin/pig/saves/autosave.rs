//! Saving a game as it is played.

use super::game_file::{self, Found, GameFile};
use super::{Store, StoreError, TakenOver};
use crate::play::Record;

/// Keeps one game's file up to date. If it cannot, it warns once and the game goes on.
pub struct Autosave {
    /// `None` when saving is turned off.
    store: Option<Store>,
    /// There is none before the first move.
    file: Option<GameFile>,
    /// The ID of a resumed game, whether or not its file was written again.
    resumed_id: Option<String>,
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
            entries_left_alone: 0,
            has_failed: false,
            warning: None,
        }
    }

    /// Saves a game at once under this ID, in place of any other that had it.
    pub fn begin(store: &Store, id: &str, record: &Record) -> Result<Autosave, StoreError> {
        let mut autosave = Autosave::new(Some(store.clone()));
        autosave.file = Some(GameFile::create(store, id, record)?);
        Ok(autosave)
    }

    pub fn for_next_game(&self) -> Autosave {
        Autosave::new(self.store.clone())
    }

    /// Opens a saved game, and takes it over from any process that still has it.
    pub fn resume(store: &Store, id: &str) -> Result<(Record, Autosave), StoreError> {
        let (saved, _lock) = game_file::read_locked(store, id)?;
        let mut autosave = Autosave::new(Some(store.clone()));
        autosave.resumed_id = Some(saved.id);
        if !saved.record.is_undecided() {
            autosave.entries_left_alone = saved.record.entries().len();
        } else if let Err(error) = autosave.write_whole(&saved.record) {
            autosave.fail(error);
        }
        Ok((saved.record, autosave))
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
                None => store.new_id()?,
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
        self.file.is_some() || self.has_failed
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
