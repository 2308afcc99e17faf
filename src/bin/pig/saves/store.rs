//! The folder of saved games, and reading from it.

use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io::{self, Read};
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rand::seq::IndexedRandom;

use super::format;
use crate::table::Record;
use crate::text;
use crate::text::cause;

/// A move is about 35 bytes, so this is room for nearly a million.
pub const MAX_BYTES: u64 = 32 << 20;

const EXTENSION: &str = "jsonl";

#[derive(Debug, Clone)]
pub struct Store {
    folder: PathBuf,
}

pub struct Saved {
    pub id: String,
    pub record: Record,
    /// When the file last changed.
    pub played: SystemTime,
}

impl Store {
    /// The user's own store, where the XDG base directories put it.
    pub fn find() -> Result<Store, String> {
        let folder = |name| {
            std::env::var_os(name)
                .map(PathBuf::from)
                .filter(|path| path.is_absolute())
        };
        let data = folder("XDG_DATA_HOME").or_else(|| Some(folder("HOME")?.join(".local/share")));
        let data = data.ok_or("there is no home folder (neither HOME nor XDG_DATA_HOME is set)")?;
        Ok(Store::at(data.join("pig")))
    }

    pub fn at(folder: PathBuf) -> Store {
        Store { folder }
    }

    /// The game with this ID.
    pub fn load(&self, id: &str) -> Result<Saved, String> {
        self.read(id, &self.open(id)?)
    }

    /// Every saved game in no order, read one at a time. One that is unreadable gives its cause.
    pub fn games(&self) -> Result<impl Iterator<Item = Result<Saved, String>>, String> {
        Ok(self.ids()?.into_iter().map(|id| self.load(&id)))
    }

    /// The ID of the game played last, as it was noted. This takes no longer with more games.
    pub fn noted_last(&self) -> Option<String> {
        let mut note = String::new();
        open_plain_file(&self.last_path())
            .ok()?
            .take(100)
            .read_to_string(&mut note)
            .ok()?;
        let id = note.lines().next()?;
        self.path(id).ok()?.exists().then(|| id.to_string())
    }

    /// The ID of the game played last. Without a note, it is the file that changed last.
    pub fn last(&self) -> Result<String, String> {
        if let Some(id) = self.noted_last() {
            return Ok(id);
        }
        let changed = |id: &String| self.path(id).ok()?.metadata().ok()?.modified().ok();
        let newest = self.ids()?.into_iter().max_by_key(changed);
        newest.ok_or_else(|| "There is no saved game yet. Start one with: pig".to_string())
    }

    fn ids(&self) -> Result<Vec<String>, String> {
        let entries = match fs::read_dir(&self.folder) {
            Ok(entries) => entries,
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            Err(error) => return Err(unreadable(&self.folder, &error)),
        };
        let paths = entries.flatten().map(|entry| entry.path());
        let games = paths.filter(|path| path.extension().is_some_and(|end| end == EXTENSION));
        Ok(games
            .filter_map(|path| Some(path.file_stem()?.to_string_lossy().into()))
            .collect())
    }

    /// The only way from an ID to a path, so that an ID can never leave the folder.
    pub(super) fn path(&self, id: &str) -> Result<PathBuf, String> {
        let allowed = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
        if id.is_empty() || id.len() > 64 || !id.chars().all(allowed) {
            let id = text::quote(id);
            return Err(format!(
                "{id} is not a game's ID, which is letters, digits, - and _ only."
            ));
        }
        Ok(self.folder.join(format!("{id}.{EXTENSION}")))
    }

    pub(super) fn last_path(&self) -> PathBuf {
        self.folder.join("last")
    }

    /// Makes the folder if need be, and picks an ID that is free in it.
    pub(super) fn new_id(&self) -> io::Result<String> {
        DirBuilder::new()
            .recursive(true)
            .mode(0o700)
            .create(&self.folder)?;
        loop {
            // No vowels, so no words; nothing that looks like another character.
            let letters = b"23456789bcdfghjkmnpqrstvwxz";
            let pick = |_| {
                letters
                    .choose(&mut rand::rng())
                    .map(|&letter| char::from(letter))
            };
            let id: String = (0..6).filter_map(pick).collect();
            if !self.path(&id).is_ok_and(|path| path.exists()) {
                return Ok(id);
            }
        }
    }

    pub(super) fn open(&self, id: &str) -> Result<File, String> {
        let path = self.path(id)?;
        open_plain_file(&path).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => format!("There is no saved game {id}. See: pig history"),
            _ => unreadable(&path, &error),
        })
    }

    pub(super) fn read(&self, id: &str, file: &File) -> Result<Saved, String> {
        let path = self.path(id)?;
        let facts = file.metadata().map_err(|error| unreadable(&path, &error))?;
        if facts.len() > MAX_BYTES {
            let most = MAX_BYTES >> 20;
            return Err(format!(
                "{} is too large: a saved game is {most} MiB at most.",
                text::escape_path(&path)
            ));
        }
        let mut bytes = Vec::with_capacity(facts.len() as usize + 1);
        file.take(MAX_BYTES)
            .read_to_end(&mut bytes)
            .map_err(|error| unreadable(&path, &error))?;
        let record = format::read_game(&bytes)
            .map_err(|why| format!("{} {why}", text::escape_path(&path)))?;
        Ok(Saved {
            id: id.to_string(),
            record,
            played: facts.modified().unwrap_or(SystemTime::now()),
        })
    }
}

/// Options for a file that only its owner can read.
pub(super) fn private_file() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.write(true).create(true).mode(0o600);
    options
}

/// Opening a named pipe would wait for ever, so look first.
fn open_plain_file(path: &Path) -> io::Result<File> {
    if path.metadata()?.is_file() {
        File::open(path)
    } else {
        Err(io::Error::other("not a file"))
    }
}

fn unreadable(path: &Path, error: &io::Error) -> String {
    format!("Cannot read {}: {}.", text::escape_path(path), cause(error))
}
