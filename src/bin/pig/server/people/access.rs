//! The files of `--keys`, `--moderators` and `--password-file`.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::jobs::lock;
use crate::saves::{self, StoreError};
use crate::server::error::ServeError;
use crate::server::log::Log;
use crate::server::people::{keys, passwords};
use crate::text::escape_path;

const TOPIC: &str = "changes to key files";

/// Who may log in, and who moderates.
#[derive(Default)]
pub struct Access {
    friends: Option<Mutex<KeyFile>>,
    moderators: Option<Mutex<KeyFile>>,
    password: Option<String>,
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
    /// The fingerprints in its last good version.
    keys: Vec<String>,
}

impl Access {
    pub fn open(
        keys: Option<&Path>,
        moderators: Option<&Path>,
        password: Option<&Path>,
    ) -> Result<Access, ServeError> {
        let open = |path: Option<&Path>| match path {
            Some(path) => KeyFile::open(path).map(|file| Some(Mutex::new(file))),
            None => Ok(None),
        };
        Ok(Access {
            friends: open(keys)?,
            moderators: open(moderators)?,
            password: password.map(read_password).transpose()?,
        })
    }

    pub fn needs_key(&self) -> bool {
        self.friends.is_some()
    }

    pub fn has_moderators(&self) -> bool {
        self.moderators.is_some()
    }

    pub fn has_password(&self) -> bool {
        self.password.is_some()
    }

    pub fn is_server_password(&self, typed: &str) -> bool {
        self.password == Some(passwords::normalised(typed))
    }

    /// Follows any change to the files of keys. This may wait for the disk.
    pub fn read_again(&self, log: &Log) {
        for file in self.friends.iter().chain(&self.moderators) {
            if let Err(error) = lock(file).read_again(log) {
                log.write_about(TOPIC, &format!("The last good keys stay in force. {error}"));
            }
        }
    }

    /// By a key's fingerprint.
    pub fn level(&self, key: &str) -> AccessLevel {
        let has_key = |file: &Mutex<KeyFile>| lock(file).keys.iter().any(|listed| listed == key);
        if self.moderators.as_ref().is_some_and(has_key) {
            AccessLevel::Moderator
        } else if self.friends.as_ref().is_none_or(has_key) {
            AccessLevel::Visitor
        } else {
            AccessLevel::Refused
        }
    }
}

impl KeyFile {
    fn open(path: &Path) -> Result<KeyFile, ServeError> {
        let bytes = keys::read(path).map_err(|error| StoreError::Read(path.into(), error))?;
        let keys = parse(path, &bytes)?;
        if keys.is_empty() {
            return Err(ServeError::NoKeys(path.into()));
        }
        Ok(KeyFile {
            path: path.into(),
            bytes: Some(bytes),
            keys,
        })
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
        let parsed = parse(&self.path, &bytes);
        self.bytes = Some(bytes);
        // An empty file is good here, or the last key could never be taken out.
        self.keys = parsed?;
        let (path, count) = (escape_path(&self.path), self.keys.len());
        log.write_about(TOPIC, &format!("Read {path} again. Keys in it: {count}."));
        Ok(())
    }
}

fn parse(path: &Path, bytes: &[u8]) -> Result<Vec<String>, ServeError> {
    keys::parse(&saves::to_text(bytes))
        .map_err(|(line, why)| ServeError::KeyLine(path.into(), line, why))
}

/// It is the file's one line.
fn read_password(path: &Path) -> Result<String, ServeError> {
    let bytes = keys::read(path).map_err(|error| StoreError::Read(path.into(), error))?;
    let password = passwords::normalised(&saves::to_text(&bytes));
    if password.contains(['\n', '\r']) {
        return Err(ServeError::PasswordFile(
            path.into(),
            "It has more than one line.".to_string(),
        ));
    }
    passwords::check(&password)
        .map_err(|why| ServeError::PasswordFile(path.into(), why.to_string()))?;
    Ok(password)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use russh::keys::{Algorithm, PrivateKey, PublicKey};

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

        let mut access = Access {
            friends: file_with("friends", &friend),
            moderators: file_with("moderators", &moderator),
            password: None,
        };
        assert_eq!(
            access.level(&keys::fingerprint(&moderator)),
            AccessLevel::Moderator
        );
        assert_eq!(
            access.level(&keys::fingerprint(&friend)),
            AccessLevel::Visitor
        );
        assert_eq!(
            access.level(&keys::fingerprint(&stranger)),
            AccessLevel::Refused
        );
        access.friends = None;
        assert_eq!(
            access.level(&keys::fingerprint(&moderator)),
            AccessLevel::Moderator
        );
        assert_eq!(
            access.level(&keys::fingerprint(&stranger)),
            AccessLevel::Visitor
        );
    }
}
