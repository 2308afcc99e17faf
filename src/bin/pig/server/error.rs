//! Why a server cannot start or go on, or one of its host's commands has failed.

use std::io;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use super::refusal::KeyError;
use crate::error::Error;
use crate::saves::StoreError;
use crate::text::{cause, escape_path, quote};

/// Each of these names its cause in a sentence.
#[derive(Debug, thiserror::Error)]
pub enum ServeError {
    #[error("Cannot listen on {}: {}.", .0, cause(.1))]
    Listen(SocketAddr, io::Error),
    #[error("On Windows the server needs a console that takes escape codes, or TERM set to xterm.")]
    NoEscapeCodes,
    #[error("Another `pig serve` is already using {}.", escape_path(.0))]
    AlreadyRunning(PathBuf),
    #[error("The host key {} is damaged. Delete it, and a new one is made.", escape_path(.0))]
    HostKey(PathBuf),
    #[error("{} has no keys in it.", escape_path(.0))]
    NoKeys(PathBuf),
    #[error("No player is called {}. See: pig players", quote(.0))]
    NoSuchPlayer(String),
    #[error("No player is called {}. Do you mean {}?", quote(.0), quote(.1))]
    NearName(String, String),
    #[error("{} is not the log of the pig.db beside it. If you have restored a backup, or mean to start afresh, delete it. Otherwise put back the pig.db that it belongs to.", escape_path(.0))]
    StrayLog(PathBuf),
    #[error("{} has the files of an older Pig, and a backup upgrades nothing. Copy that folder instead.", escape_path(.0))]
    OldFiles(PathBuf),

    #[error("{} is there already. A backup replaces no file.", escape_path(.0))]
    BackupExists(PathBuf),
    #[error("There is nothing to back up: `pig serve` has not run here.")]
    NeverRun,
    #[error("{} will not do as a password. {}", escape_path(.0), .1)]
    PasswordFile(PathBuf, String),
    #[error("{}, line {}: {}", escape_path(.0), .1, .2)]
    KeyLine(PathBuf, usize, KeyError),
    #[error("Cannot use the database {}: {}. It is left as it is.", escape_path(.0), .1)]
    Database(PathBuf, DatabaseError),
    #[error("Cannot write {}: {}.", escape_path(.0), .1)]
    Copy(PathBuf, DatabaseError),
    #[error("The `pig serve` that is using {} is an older one, or is still starting. Restart it, and try again.", escape_path(.0))]
    NotUpgraded(PathBuf),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("Cannot start the server: {}.", cause(.0))]
    Io(#[from] io::Error),
}

/// Why a query has failed.
#[derive(Debug, thiserror::Error)]
pub enum DatabaseError {
    #[error(transparent)]
    Sql(#[from] rusqlite::Error),
    /// A value that Pig would not have written.
    #[error("{0}")]
    Invalid(String),
    /// What SQLite's own check has found.
    #[error("it is damaged ({0})")]
    Damaged(String),
    #[error("it is damaged, or is not Pig's")]
    NotOurs,
    #[error("it is from a newer version of Pig (format {0})")]
    Newer(i64),
    #[error("it cannot be written: see its owner and permissions")]
    ReadOnly,
    #[error("another program is writing to the database")]
    Locked,
}

impl From<ServeError> for Error {
    fn from(error: ServeError) -> Error {
        Error::Serve(error.into())
    }
}

/// A link to something missing, such as a disk that is not mounted, must not be replaced by a new file.
pub fn check_link(path: &Path) -> Result<(), StoreError> {
    match path.read_link() {
        Ok(target) if !path.exists() => Err(StoreError::BrokenLink(path.into(), target)),
        _ => Ok(()),
    }
}
