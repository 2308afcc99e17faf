//! The folder of saved games.

use std::fs::{self, DirEntry, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, SystemTime};

use super::StoreError;
use super::format::{self, Opening};
use crate::platform::{self, files};
use crate::play::Record;
use crate::text;

/// A move is about 35 bytes, so this is room for nearly a million.
pub const MAX_BYTES: u64 = 32 << 20;

/// No vowels, so no words; nothing that looks like another character.
pub const ID_LETTERS: &[u8] = b"23456789bcdfghjkmnpqrstvwxz";

const GAME_ENDING: &str = ".jsonl";
const DRAFT_ENDING: &str = ".tmp";

/// Room for the first line of most games.
const OPENING_BYTES: u64 = 1024;

const MAX_READERS: usize = 4;
/// Games are handed from thread to thread so many at a time.
const BATCH: usize = 16;
/// No draft takes this long to write.
const DRAFT_LIFE: Duration = Duration::from_secs(60);

/// A folder with a file for each game. It is made when the first game is saved.
#[derive(Debug, Clone, PartialEq)]
pub struct Store {
    /// `None` for a user with no home folder.
    folder: Option<PathBuf>,
}

/// A game as it was read from its file.
pub struct SavedGame {
    pub id: String,
    pub record: Record,
    /// When the file last changed.
    pub modified: SystemTime,
}

impl Store {
    pub fn of_user() -> Store {
        let folder = platform::games_folder();
        Store { folder }
    }

    #[cfg(any(test, feature = "serve"))]
    pub fn at(folder: impl Into<PathBuf>) -> Store {
        let folder = Some(folder.into());
        Store { folder }
    }

    pub fn load(&self, id: &str) -> Result<SavedGame, StoreError> {
        let file = files::open_to_read(&self.path(id)?);
        self.read(id, &file.map_err(|error| self.cannot_open(id, error))?)
    }

    /// Every saved game in no order. One that is unreadable gives its cause.
    pub fn games(
        &self,
    ) -> Result<impl Iterator<Item = Result<SavedGame, StoreError>> + use<>, StoreError> {
        self.read_each(Store::load)
    }

    /// The games that can be read, by ID, and the one that began last first. A file's own time
    /// would be quicker to get, but copying changes it.
    pub fn newest_first(&self) -> Vec<(String, Opening)> {
        let Ok(games) = self.read_each(Store::opening) else {
            return Vec::new();
        };
        let mut games: Vec<_> = games.flatten().collect();
        games.sort_unstable_by(|a, b| (b.1.started, &b.0).cmp(&(a.1.started, &a.0)));
        games
    }

    fn opening(&self, id: &str) -> Option<(String, Opening)> {
        let mut file = files::open_to_read(&self.path(id).ok()?).ok()?;
        let mut bytes = Vec::with_capacity(OPENING_BYTES as usize);
        for most in [OPENING_BYTES, MAX_BYTES] {
            file.by_ref().take(most).read_to_end(&mut bytes).ok()?;
            if let Some(opening) = format::read_opening(&bytes) {
                return Some((id.to_string(), opening));
            }
        }
        None
    }

    /// Calls `read` with each ID, on a few threads.
    fn read_each<T: Send + 'static>(
        &self,
        read: fn(&Store, &str) -> T,
    ) -> Result<impl Iterator<Item = T> + use<T>, StoreError> {
        let ids = self.ids()?;
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let share = ids.len().div_ceil(cores.min(MAX_READERS)).max(BATCH);
        let (sender, batches) = mpsc::sync_channel(MAX_READERS);
        for part in ids.chunks(share) {
            let (store, part, sender) = (self.clone(), part.to_vec(), sender.clone());
            let read_part = move || {
                for batch in part.chunks(BATCH) {
                    let games: Vec<_> = batch.iter().map(|id| read(&store, id)).collect();
                    let _ = sender.send(games);
                }
            };
            if let Err(error) = thread::Builder::new().spawn(read_part) {
                return Err(StoreError::Read(self.folder()?.into(), error));
            }
        }
        Ok(batches.into_iter().flatten())
    }

    /// The ID of the game played last, as it was noted. This takes no longer with more games.
    fn noted_last(&self) -> Option<String> {
        let file = files::open_to_read(&self.note_path()?).ok()?;
        let note = io::read_to_string(file.take(100)).ok()?;
        let id = note.lines().next()?;
        self.path(id).ok()?.exists().then(|| id.to_string())
    }

    /// The game played last, if it can be found without a search.
    pub fn load_noted_last(&self) -> Option<Result<SavedGame, StoreError>> {
        Some(self.load(&self.noted_last()?))
    }

    /// The ID of the game played last. Without a note, it is the file that changed last.
    pub fn last(&self) -> Result<String, StoreError> {
        if let Some(id) = self.noted_last() {
            return Ok(id);
        }
        let newest = self.ids()?.into_iter().max_by_key(|id| self.modified(id));
        newest.ok_or(StoreError::NoGames)
    }

    pub fn delete(&self, id: &str) -> Result<(), StoreError> {
        let path = self.path(id)?;
        match fs::remove_file(&path) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                Err(StoreError::Delete(path, error))
            }
            _ => Ok(()),
        }
    }

    fn modified(&self, id: &str) -> Option<SystemTime> {
        let metadata = self.path(id).ok()?.metadata().ok()?;
        metadata.modified().ok()
    }

    /// Deletes the drafts of processes that were killed while they wrote one.
    pub fn clear_old_drafts(&self) {
        // Listing the games does it on the way.
        let _ = self.ids();
    }

    pub fn ids(&self) -> Result<Vec<String>, StoreError> {
        let folder = self.folder()?;
        let entries = match fs::read_dir(folder) {
            Ok(entries) => entries,
            Err(error) => {
                self.check_folder()?;
                if error.kind() == io::ErrorKind::NotFound {
                    return Ok(Vec::new());
                }
                return Err(StoreError::Read(folder.into(), error));
            }
        };
        let mut ids = Vec::new();
        for entry in entries.flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            if let Some(id) = name.strip_suffix(GAME_ENDING) {
                ids.push(id.to_string());
            } else if is_old_draft(&name, &entry) {
                let _ = fs::remove_file(entry.path());
            }
        }
        Ok(ids)
    }

    pub fn folder(&self) -> Result<&Path, StoreError> {
        self.folder.as_deref().ok_or(StoreError::NoHome)
    }

    /// Names what stands in the folder's way, which the system's own errors do not.
    fn check_folder(&self) -> Result<(), StoreError> {
        for path in self.folder()?.ancestors() {
            match (path.metadata(), path.read_link()) {
                (Ok(found), _) if !found.is_dir() => {
                    return Err(StoreError::NotAFolder(path.into()));
                }
                (Err(error), Ok(target)) if error.kind() == io::ErrorKind::NotFound => {
                    return Err(StoreError::BrokenLink(path.into(), target));
                }
                _ => {}
            }
        }
        Ok(())
    }

    pub fn create_folder(&self) -> Result<(), StoreError> {
        let folder = self.folder()?;
        if let Err(error) = files::create_private_folder(folder) {
            self.check_folder()?;
            return Err(StoreError::Write(folder.into(), error));
        }
        Ok(())
    }

    /// The only way from an ID to a path, so that an ID can never leave the folder.
    pub(super) fn path(&self, id: &str) -> Result<PathBuf, StoreError> {
        if !is_id(id) {
            return Err(StoreError::BadId(id.to_string()));
        }
        Ok(self.folder()?.join(format!("{id}{GAME_ENDING}")))
    }

    /// Where this process writes a game before it gets its name.
    pub fn draft_path(&self, id: &str) -> Result<PathBuf, StoreError> {
        let name = format!("{id}.{}{DRAFT_ENDING}", std::process::id());
        Ok(self.path(id)?.with_file_name(name))
    }

    /// The note of which game was played last.
    pub(super) fn note_path(&self) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join("last"))
    }

    /// The note of the latest time at which a game ended.
    pub(super) fn end_note_path(&self) -> Option<PathBuf> {
        Some(self.note_path()?.with_file_name("last-ended"))
    }

    /// An ID that no game has: the `wanted` one, if that will do.
    pub(super) fn new_id(&self, wanted: Option<&str>) -> Result<String, StoreError> {
        if let Some(id) = wanted
            && self.path(id).is_ok_and(|path| !path.exists())
        {
            return Ok(id.to_string());
        }
        loop {
            let id = text::random_code(ID_LETTERS, 6);
            if !self.path(&id)?.exists() {
                return Ok(id);
            }
        }
    }

    pub(super) fn cannot_open(&self, id: &str, error: io::Error) -> StoreError {
        match self.check_folder().and_then(|()| self.path(id)) {
            Err(obstacle) => obstacle,
            Ok(_) if error.kind() == io::ErrorKind::NotFound => StoreError::NoSuchGame(id.into()),
            Ok(path) => StoreError::Read(path, error),
        }
    }

    pub(super) fn read(&self, id: &str, file: &File) -> Result<SavedGame, StoreError> {
        let path = self.path(id)?;
        let cannot_read = |error| StoreError::Read(path.clone(), error);
        let metadata = file.metadata().map_err(cannot_read)?;
        if metadata.len() > MAX_BYTES {
            return Err(StoreError::TooLarge(path, MAX_BYTES));
        }
        let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
        file.take(MAX_BYTES)
            .read_to_end(&mut bytes)
            .map_err(cannot_read)?;
        Ok(SavedGame {
            id: id.to_string(),
            record: format::read_game(&bytes).map_err(|error| StoreError::Format(path, error))?,
            modified: metadata.modified().unwrap_or(SystemTime::UNIX_EPOCH),
        })
    }
}

fn is_id(text: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    (1..=64).contains(&text.len()) && text.chars().all(is_allowed)
}

/// Whether this is `ID.PROCESS.tmp`, and nobody is writing it any more.
fn is_old_draft(name: &str, entry: &DirEntry) -> bool {
    let stem = name.strip_suffix(DRAFT_ENDING).unwrap_or_default();
    let (id, process) = stem.split_once('.').unwrap_or_default();
    let Ok(process) = process.parse() else {
        return false;
    };
    // A process's number is used again in time, so the age counts as well.
    let modified = entry.metadata().and_then(|metadata| metadata.modified());
    let is_old = modified.is_ok_and(|time| time.elapsed().unwrap_or_default() > DRAFT_LIFE);
    is_id(id) && (is_old || !files::is_process_running(process))
}
