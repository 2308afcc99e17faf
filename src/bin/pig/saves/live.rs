//! A game in play, which saves each move before anybody sees it.
//!
//! Only one process may add to a game. Resuming replaces the file with a fresh copy, and a process
//! that finds another file under its game's name knows that it has been taken over.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::os::unix::fs::{FileExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::time::Duration;

use pig_dice::{Action, Event};

use super::store::{self, MAX_BYTES, Store};
use super::{Saves, format};
use crate::failure::Failure;
use crate::table::Record;
use crate::text;
use crate::text::cause;

pub struct LiveGame {
    record: Record,
    saving: Saving,
    /// Why saving stopped, until that has been said.
    warning: Option<String>,
}

enum Saving {
    Off,
    /// There is nothing to save before the first move.
    NotYet(Store),
    On(GameFile),
}

impl LiveGame {
    pub fn new(record: Record, saves: &Saves) -> LiveGame {
        let mut live = LiveGame {
            record,
            saving: Saving::Off,
            warning: None,
        };
        match saves {
            Saves::In(store) => live.saving = Saving::NotYet(store.clone()),
            Saves::Impossible(why) => live.stop_saving(why),
            Saves::Unwanted => {}
        }
        live
    }

    /// Opens a saved game, and takes it over from any process that still has it.
    pub fn resume(store: &Store, id: &str) -> Result<LiveGame, String> {
        let path = store.path(id)?;
        // The lock keeps the old process from adding a move between the reading and the replacing.
        let old = loop {
            let old = store.open(id)?;
            lock(&old, Duration::from_millis(500));
            if !is_replaced(&old, &path) {
                break old;
            }
        };
        let mut live = LiveGame::new(store.read(id, &old)?.record, &Saves::Unwanted);
        if !live.record.is_over() {
            match GameFile::write(store, id.to_string(), &live.record) {
                Ok(file) => live.saving = Saving::On(file),
                Err(error) => live.stop_saving(&cause(&error)),
            }
        }
        Ok(live)
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    /// Makes a move and saves it. If saving fails, the game goes on with a warning.
    pub fn play(&mut self, action: Action) -> Result<Vec<Event>, Failure> {
        if let Saving::On(saved) = &self.saving {
            // Whoever has the lock is resuming the game, and may be waiting for a slow disk.
            lock(&saved.file, Duration::from_secs(5));
        }
        self.check_still_ours()?;
        let events = self.record.play(action)?;
        if let Err(error) = self.save(&events) {
            self.stop_saving(&cause(&error));
        }
        Ok(events)
    }

    fn save(&mut self, events: &[Event]) -> io::Result<()> {
        match &mut self.saving {
            Saving::Off => {}
            Saving::NotYet(store) => {
                self.saving = Saving::On(GameFile::write(store, store.new_id()?, &self.record)?);
            }
            Saving::On(saved) => {
                saved.append(events)?;
                let _ = saved.file.unlock();
            }
        }
        Ok(())
    }

    /// A file with a move missing would be an impossible game, so one failure ends the saving.
    fn stop_saving(&mut self, why: &str) {
        self.saving = Saving::Off;
        self.warning = Some(format!(
            "This game is not being saved. {}",
            text::sentence(why)
        ));
    }

    /// Fails if the game has been resumed by another process.
    pub fn check_still_ours(&self) -> Result<(), Failure> {
        match &self.saving {
            Saving::On(saved) if is_replaced(&saved.file, &saved.path) => {
                Err(Failure::Trouble(format!(
                    "This game went on elsewhere. To bring it back here: pig resume {}",
                    saved.id
                )))
            }
            _ => Ok(()),
        }
    }

    pub fn take_warning(&mut self) -> Option<String> {
        self.warning.take()
    }

    /// The command that reopens this game, if it is saved and unfinished.
    pub fn resume_command(&self) -> Option<String> {
        match &self.saving {
            Saving::On(saved) if !self.record.is_over() => Some(format!("pig resume {}", saved.id)),
            _ => None,
        }
    }

    pub fn would_be_lost(&self) -> bool {
        let under_way = !self.record.events().is_empty() && !self.record.is_over();
        under_way && self.resume_command().is_none()
    }
}

struct GameFile {
    id: String,
    path: PathBuf,
    file: File,
    /// The store's note of which game was played last.
    last: Option<File>,
}

impl GameFile {
    /// Writes the whole game. It gets its name only once it is on the disk, so that neither a kill
    /// nor a power cut can leave half of it.
    fn write(store: &Store, id: String, record: &Record) -> io::Result<GameFile> {
        let path = store.path(&id).map_err(io::Error::other)?;
        let draft = path.with_extension(format!("{}.tmp", std::process::id()));
        let mut file = store::private_file().truncate(true).open(&draft)?;
        let written = file.write_all(format::write_game(record)?.as_bytes());
        if let Err(error) = written
            .and_then(|()| file.sync_all())
            .and_then(|()| fs::rename(&draft, &path))
        {
            let _ = fs::remove_file(&draft);
            return Err(error);
        }
        // Not every file system can sync a folder, and the game is saved without it.
        let _ = path.parent().map(|folder| File::open(folder)?.sync_all());

        let last = store::private_file().open(store.last_path()).ok();
        let saved = GameFile {
            id,
            path,
            file,
            last,
        };
        saved.note_as_last();
        Ok(saved)
    }

    fn append(&mut self, events: &[Event]) -> io::Result<()> {
        let (line, facts) = (format::write_moves(events)?, self.file.metadata()?);
        if facts.nlink() == 0 {
            return Err(io::Error::other("its file was deleted"));
        }
        if facts.len() + line.len() as u64 > MAX_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.file.write_all(line.as_bytes())?;
        self.note_as_last();
        Ok(())
    }

    /// The note only saves a search, so it is no failure to be without it.
    fn note_as_last(&self) {
        if let Some(last) = &self.last {
            let _ = last.write_all_at(format!("{}\n", self.id).as_bytes(), 0);
        }
    }
}

/// Whoever keeps the lock beyond our `patience` is frozen, and is not waited for.
fn lock(file: &File, patience: Duration) {
    for _ in 0..patience.as_millis() / 2 {
        if !matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            return;
        }
        std::thread::sleep(Duration::from_millis(2));
    }
}

fn is_replaced(file: &File, path: &Path) -> bool {
    match (file.metadata(), path.metadata()) {
        (Ok(ours), Ok(named)) => ours.ino() != named.ino(),
        _ => false,
    }
}
