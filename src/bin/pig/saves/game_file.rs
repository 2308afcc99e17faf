//! The file of a game in play.
//!
//! Only one process may add to a game. Resuming replaces the file with a fresh copy, which also mends
//! a torn last line. Before a process writes, it [`look`](GameFile::look)s at what has its game's name,
//! and it never writes over a move that it does not have.
//!
//! The code allows for NFS, but has not been run there.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::time::Duration;

use super::error::FormatError;
use super::store::MAX_BYTES;
use super::{SavedGame, Store, StoreError, TakenOver, format};
use crate::platform::files::{self, KeptFile, Lock};
use crate::play::Record;

/// A file that has the first so many entries of a game.
pub struct GameFile {
    pub id: String,
    store: Store,
    file: KeptFile,
    length: u64,
    pub entries: usize,
    /// The players, as the file has them.
    pub names: Vec<String>,
    /// Whether this process wrote the file, and so may add to it. Otherwise it has only read it.
    pub is_own_copy: bool,
    /// The store's note of which game was played last.
    note: Option<File>,
}

/// What was found under the name of a game that has not been taken over.
#[derive(Debug, PartialEq, Eq)]
pub enum Found {
    /// The file, as we left it.
    Unchanged,
    /// The file was deleted, moved, cut short or damaged. Writing it again loses nothing.
    Lost,
    /// A file that lacks some of our moves, and may have others. Both have to be kept.
    Another,
}

impl GameFile {
    /// Writes the whole game.
    pub fn create(store: &Store, id: &str, record: &Record) -> Result<GameFile, StoreError> {
        let (file, length) = write(store, id, record)?;
        let path = store.path(id)?;
        let file = KeptFile::new(file, &path).map_err(|error| StoreError::Write(path, error))?;
        let game_file = GameFile {
            id: id.to_string(),
            store: store.clone(),
            file,
            length,
            entries: record.entries().len(),
            names: record.names(),
            is_own_copy: true,
            note: store
                .note_path()
                .and_then(|path| files::open_private(&path).ok()),
        };
        game_file.note_as_last();
        Ok(game_file)
    }

    /// Reads a game. Until the lock is dropped, no other process can add a move to it.
    pub fn open(store: &Store, id: &str) -> Result<(SavedGame, GameFile, Lock), StoreError> {
        let cannot_open = |error| store.cannot_open(id, error);
        let patience = Duration::from_millis(500);
        let (file, lock) = files::open_locked(&store.path(id)?, patience).map_err(cannot_open)?;
        let to_read = file.to_read().map_err(cannot_open)?;
        let length = to_read.metadata().map_err(cannot_open)?.len();
        let saved = store.read(id, &to_read)?;
        let game_file = GameFile {
            id: id.to_string(),
            store: store.clone(),
            file,
            length,
            entries: saved.record.entries().len(),
            names: saved.record.names(),
            is_own_copy: false,
            note: None,
        };
        Ok((saved, game_file, lock))
    }

    pub fn has_all_of(&self, record: &Record) -> bool {
        self.entries == record.entries().len()
    }

    pub fn lock(&self) -> Lock {
        // Whoever has the lock is resuming the game, and may be waiting for a slow disk.
        self.file.lock(Duration::from_secs(5))
    }

    /// `record` is the game as this process has it.
    pub fn look(&self, record: &Record) -> Result<Found, TakenOver> {
        let is_same_file = match self.file.length() {
            Ok(Some(length)) if length == self.length => return Ok(Found::Unchanged),
            Ok(length) => length.is_some(),
            Err(error) if is_stale(&error) => return Err(self.taken_over()),
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Found::Lost),
            Err(_) => return Ok(Found::Another),
        };
        let theirs = match self.store.load(&self.id) {
            Ok(found) => found.record,
            Err(StoreError::Format(_, FormatError::Empty | FormatError::Line(..)))
                if is_same_file =>
            {
                return Ok(Found::Lost);
            }
            Err(_) => return Err(self.taken_over()),
        };
        let (ours, theirs) = (record.entries(), theirs.entries());
        if is_same_file && self.is_own_copy && ours.starts_with(theirs) {
            Ok(Found::Lost)
        } else if theirs.starts_with(&ours[..self.entries]) {
            Err(self.taken_over())
        } else {
            Ok(Found::Another)
        }
    }

    fn taken_over(&self) -> TakenOver {
        TakenOver(self.id.clone())
    }

    /// Adds the entries that the file lacks.
    pub fn append(&mut self, record: &Record) -> Result<(), StoreError> {
        let lines = format::write_entries(record, self.entries);
        if self.length + lines.len() as u64 > MAX_BYTES {
            return Err(StoreError::TooLarge(self.store.path(&self.id)?, MAX_BYTES));
        }
        match self.file.append(lines.as_bytes()) {
            Ok(()) => {}
            Err(error) if is_stale(&error) => return Err(self.taken_over().into()),
            Err(error) => return Err(StoreError::Write(self.store.path(&self.id)?, error)),
        }
        self.length += lines.len() as u64;
        self.entries = record.entries().len();
        self.note_as_last();
        Ok(())
    }

    /// The note only saves a search, so it is no failure to be without it.
    pub fn note_as_last(&self) {
        if let Some(note) = &self.note {
            let _ = files::set_start(note, format!("{}\n", self.id).as_bytes());
        }
    }
}

/// Gives a person another name in a saved game. The file is whole under one name or the other,
/// whatever happens.
pub fn rename(store: &Store, id: &str, old: &str, new: &str) -> Result<(), StoreError> {
    let (saved, _, _lock) = GameFile::open(store, id)?;
    if let Some(record) = saved.record.renamed(old, new) {
        let (file, _) = write(store, id, &record)?;
        // The newest games are found by this time.
        let _ = file.set_modified(saved.modified);
    }
    Ok(())
}

/// Returns the file, and its length.
fn write(store: &Store, id: &str, record: &Record) -> Result<(File, u64), StoreError> {
    let (path, draft) = (store.path(id)?, store.draft_path(id)?);
    let text = format::write_game(record);
    if text.len() as u64 > MAX_BYTES {
        return Err(StoreError::TooLarge(path, MAX_BYTES));
    }
    store.create_folder()?;
    let file = files::replace(&path, &draft, text.as_bytes());
    Ok((
        file.map_err(|error| StoreError::Write(path, error))?,
        text.len() as u64,
    ))
}

/// On NFS, this is how a file that another machine has replaced shows it.
fn is_stale(error: &io::Error) -> bool {
    error.kind() == ErrorKind::StaleNetworkFileHandle
}
