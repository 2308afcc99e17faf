//! The file `practice`, beside the saved games. It has a line for each person: their name, a tab, and
//! their progress.

use std::io::{self, Read};
use std::path::PathBuf;
use std::time::Duration;

use super::store::MAX_BYTES;
use super::{Store, StoreError};
use crate::platform::files::{self, Lock};
use crate::play::names;

const NAME: &str = "practice";

impl Store {
    /// Keeps other processes from changing the file, until it has been written once or the lock is
    /// dropped. If there is no lock to be had, writing fails too, and says why.
    pub fn lock_practice(&self) -> Option<Lock> {
        self.create_folder().ok()?;
        let path = self.practice_path().ok()?;
        // Only a file that exists can be locked.
        files::open_private(&path).ok()?;
        let (_file, lock) = files::open_locked(&path, Duration::from_secs(5)).ok()?;
        Some(lock)
    }

    /// What is on somebody's line. If they have none but a line has lost its name, that may be theirs.
    pub fn read_practice(&self, name: &str) -> Result<Option<String>, StoreError> {
        let (text, start) = (self.practice_lines()?, line_start(name));
        let own = text.lines().find_map(|line| line.strip_prefix(&start));
        let nameless = || {
            text.lines()
                .find(|line| !line.contains('\t') && !line.trim().is_empty())
        };
        Ok(own.or_else(nameless).map(String::from))
    }

    /// [Lock](Store::lock_practice) the file first, before reading what is to be changed.
    pub fn write_practice(&self, name: &str, progress: &str) -> Result<(), StoreError> {
        let (old, start) = (self.practice_lines()?, line_start(name));
        let mut text = format!("{start}{progress}\n");
        for line in old
            .lines()
            .filter(|line| line.contains('\t') && !line.starts_with(&start))
        {
            text += &format!("{line}\n");
        }
        self.replace_practice(&text)
    }

    /// Gives somebody's line to another name, unless that has one.
    pub fn rename_practice(&self, old: &str, new: &str) -> Result<(), StoreError> {
        if self.read_practice(old)?.is_none() {
            return Ok(());
        }
        let _lock = self.lock_practice();
        let (lines, old, new) = (self.practice_lines()?, line_start(old), line_start(new));
        let mut text = String::new();
        for line in lines.lines() {
            match line.strip_prefix(&old) {
                _ if line.starts_with(&new) => return Ok(()),
                Some(progress) => text += &format!("{new}{progress}\n"),
                None => text += &format!("{line}\n"),
            }
        }
        self.replace_practice(&text)
    }

    fn replace_practice(&self, text: &str) -> Result<(), StoreError> {
        self.create_folder()?;
        let path = self.practice_path()?;
        match files::replace(&path, &self.draft_path(NAME)?, text.as_bytes()) {
            Ok(_) => Ok(()),
            Err(error) => Err(StoreError::Write(path, error)),
        }
    }

    fn practice_path(&self) -> Result<PathBuf, StoreError> {
        Ok(self.folder()?.join(NAME))
    }

    fn practice_lines(&self) -> Result<String, StoreError> {
        let (path, mut bytes) = (self.practice_path()?, Vec::new());
        match files::open_to_read(&path)
            .and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes))
        {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                Err(StoreError::Read(path, error))
            }
            _ => Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned()),
        }
    }
}

fn line_start(name: &str) -> String {
    names::identity(name) + "\t"
}
