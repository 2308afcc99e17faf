//! The file of a game in play.
//!
//! Only one process may add to a game. Resuming replaces the file with a fresh copy, and a process
//! that finds another file under its game's name knows that it has been taken over.
//!
//! That also mends a torn last line. The code allows for NFS, but has not been run there.

use std::fs::File;
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use super::store::MAX_BYTES;
use super::{SavedGame, Store, StoreError, format};
use crate::platform::files::{self, KeptFile, Lock};
use crate::play::Record;

/// A file that has the first so many entries of a game.
pub struct GameFile {
    pub id: String,
    path: PathBuf,
    file: KeptFile,
    length: u64,
    entries: usize,
    /// The store's note of which game was played last.
    note: Option<File>,
}

/// What was found under the game's name.
#[derive(Debug, PartialEq, Eq)]
pub enum Found {
    Ours,
    /// Another process has resumed the game.
    Replaced,
    /// The file was deleted, moved or changed behind our back.
    Lost,
}

impl GameFile {
    /// Writes the whole game.
    pub fn create(store: &Store, id: &str, record: &Record) -> Result<GameFile, StoreError> {
        let (file, length) = write(store, id, record)?;
        let path = store.path(id)?;
        let file =
            KeptFile::new(file, &path).map_err(|error| StoreError::Write(path.clone(), error))?;
        let game_file = GameFile {
            id: id.to_string(),
            path,
            file,
            length,
            entries: record.entries().len(),
            note: store
                .note_path()
                .and_then(|path| files::open_private(&path).ok()),
        };
        game_file.note_as_last();
        Ok(game_file)
    }

    pub fn has_all_of(&self, record: &Record) -> bool {
        self.entries == record.entries().len()
    }

    /// Adds the moves that the file lacks, if it is still ours.
    pub fn update(&mut self, record: &Record) -> Result<Found, StoreError> {
        if self.has_all_of(record) {
            return Ok(self.look());
        }
        let _lock = self.lock();
        match self.look() {
            Found::Ours => self.append(record),
            other => Ok(other),
        }
    }

    pub fn lock(&self) -> Lock {
        // Whoever has the lock is resuming the game, and may be waiting for a slow disk.
        self.file.lock(Duration::from_secs(5))
    }

    pub fn look(&self) -> Found {
        match self.file.length() {
            Ok(None) => Found::Replaced,
            Ok(Some(length)) if length == self.length => Found::Ours,
            Err(error) if is_stale(&error) => Found::Replaced,
            _ => Found::Lost,
        }
    }

    fn append(&mut self, record: &Record) -> Result<Found, StoreError> {
        let lines = format::write_entries(record, self.entries);
        if self.length + lines.len() as u64 > MAX_BYTES {
            return Err(StoreError::TooLarge(self.path.clone(), MAX_BYTES));
        }
        match self.file.append(lines.as_bytes()) {
            Ok(()) => {}
            Err(error) if is_stale(&error) => return Ok(Found::Replaced),
            Err(error) => return Err(StoreError::Write(self.path.clone(), error)),
        }
        self.length += lines.len() as u64;
        self.entries = record.entries().len();
        self.note_as_last();
        Ok(Found::Ours)
    }

    /// The note only saves a search, so it is no failure to be without it.
    pub fn note_as_last(&self) {
        if let Some(note) = &self.note {
            let _ = files::set_start(note, format!("{}\n", self.id).as_bytes());
        }
    }
}

/// Reads a game to resume it. Until the lock that is returned is dropped, the game's old process
/// cannot add a move.
pub fn read_locked(store: &Store, id: &str) -> Result<(SavedGame, Lock), StoreError> {
    let path = store.path(id)?;
    loop {
        let cannot_open = |error| store.cannot_open(id, error);
        let file = files::open_to_lock(&path).map_err(cannot_open)?;
        let file = KeptFile::new(file, &path).map_err(cannot_open)?;
        let lock = file.lock(Duration::from_millis(500));

        // A third process may have resumed it while we waited.
        if !matches!(file.length(), Ok(None)) {
            let saved = store.read(id, &file.to_read().map_err(cannot_open)?)?;
            return Ok((saved, lock));
        }
    }
}

/// Gives a person another name in a saved game. The file is whole under one name or the other,
/// whatever happens.
pub fn rename(store: &Store, id: &str, old: &str, new: &str) -> Result<(), StoreError> {
    let (saved, _lock) = read_locked(store, id)?;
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
    error.kind() == io::ErrorKind::StaleNetworkFileHandle
}
