//! Who may log in and who moderates, by the files of `--keys` and `--moderators` as they are now.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use russh::keys::PublicKey;

use super::error::ServeError;
use super::keys;
use super::log::Log;
use crate::jobs::lock;
use crate::saves::StoreError;
use crate::server::options::ServeOptions;
use crate::text::escape_path;

const TOPIC: &str = "changes to key files";

/// The key files that the server was given.
pub struct Access {
    friends: Option<Mutex<KeyFile>>,
    moderators: Option<Mutex<KeyFile>>,
}

/// What a key makes of its holder.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum AccessLevel {
    Refused,
    Visitor,
    Moderator,
}

/// A file of keys, which the operator may change while the server runs.
struct KeyFile {
    path: PathBuf,
    /// What it held at the last look, or `None` if it could not be read.
    bytes: Option<Vec<u8>>,
    /// The keys of its last good version.
    keys: Vec<PublicKey>,
}

impl Access {
    pub fn open(options: &ServeOptions) -> Result<Access, ServeError> {
        let open = |path: &Option<PathBuf>| match path {
            Some(path) => KeyFile::open(path).map(|file| Some(Mutex::new(file))),
            None => Ok(None),
        };
        Ok(Access {
            friends: open(&options.keys)?,
            moderators: open(&options.moderators)?,
        })
    }

    pub fn needs_key(&self) -> bool {
        self.friends.is_some()
    }

    /// This reads the files, so it may wait for the disk.
    pub fn level(&self, key: &PublicKey, log: &Log) -> AccessLevel {
        if let Some(moderators) = &self.moderators
            && lock(moderators).has(key, log)
        {
            return AccessLevel::Moderator;
        }
        if let Some(friends) = &self.friends
            && !lock(friends).has(key, log)
        {
            return AccessLevel::Refused;
        }
        AccessLevel::Visitor
    }
}

impl KeyFile {
    fn open(path: &Path) -> Result<KeyFile, ServeError> {
        let bytes = keys::read(path).map_err(|error| StoreError::Read(path.into(), error))?;
        let keys = keys::parse(path, &bytes)?;
        if keys.is_empty() {
            return Err(ServeError::NoKeys(path.into()));
        }
        Ok(KeyFile {
            path: path.into(),
            bytes: Some(bytes),
            keys,
        })
    }

    fn has(&mut self, key: &PublicKey, log: &Log) -> bool {
        if let Err(error) = self.read_again(log) {
            log.write_about(TOPIC, &format!("The last good keys stay in force. {error}"));
        }
        self.keys
            .iter()
            .any(|listed| listed.key_data() == key.key_data())
    }

    /// The bytes are compared, because a file can change and keep its size and time. An error is
    /// returned only when it is new.
    fn read_again(&mut self, log: &Log) -> Result<(), ServeError> {
        let bytes = match keys::read(&self.path) {
            Ok(bytes) => bytes,
            Err(_) if self.bytes.is_none() => return Ok(()),
            Err(error) => {
                self.bytes = None;
                return Err(StoreError::Read(self.path.clone(), error).into());
            }
        };
        if self.bytes.as_ref() == Some(&bytes) {
            return Ok(());
        }
        let parsed = keys::parse(&self.path, &bytes);
        self.bytes = Some(bytes);
        // An empty file is good here, or the last key could never be taken out.
        self.keys = parsed?;
        let (path, count) = (escape_path(&self.path), self.keys.len());
        log.write_about(TOPIC, &format!("Read {path} again. Keys in it: {count}."));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::{fs, io};

    use russh::keys::{Algorithm, PrivateKey};

    use super::*;

    #[test]
    fn only_a_key_in_the_moderators_file_moderates() {
        let folder = tempfile::tempdir().unwrap();
        let new_key = || {
            let key = PrivateKey::random(&mut rand::rng(), Algorithm::Ed25519).unwrap();
            key.public_key().clone()
        };
        let file_with = |name: &str, key: &PublicKey| {
            let path = folder.path().join(name);
            fs::write(&path, key.to_openssh().unwrap()).unwrap();
            Some(Mutex::new(KeyFile::open(&path).unwrap()))
        };
        let (friend, moderator, stranger) = (new_key(), new_key(), new_key());
        let log = Log::to(io::sink()).unwrap();
        let mut access = Access {
            friends: file_with("friends", &friend),
            moderators: file_with("moderators", &moderator),
        };
        assert_eq!(access.level(&moderator, &log), AccessLevel::Moderator);
        assert_eq!(access.level(&friend, &log), AccessLevel::Visitor);
        assert_eq!(access.level(&stranger, &log), AccessLevel::Refused);
        access.friends = None;
        assert_eq!(access.level(&moderator, &log), AccessLevel::Moderator);
        assert_eq!(access.level(&stranger, &log), AccessLevel::Visitor);
    }
}
