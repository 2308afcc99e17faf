//! The server's folder, which has its database and its host key.

use std::fs::{File, TryLockError};
use std::path::PathBuf;

use super::{Database, upgrade};
use crate::platform::files;
use crate::saves::{Store, StoreError};
use crate::server::error::ServeError;

const DATABASE: &str = "pig.db";

/// The folder, locked so that only one server uses it at a time.
pub struct Folder {
    path: PathBuf,
    _lock: File,
}

impl Folder {
    pub fn of_user() -> Result<Folder, ServeError> {
        Folder::lock(usual_path()?)
    }

    pub fn lock(path: PathBuf) -> Result<Folder, ServeError> {
        Store::at(&path).create_folder()?;
        let lock_path = path.join("lock");
        let cannot_write = |error| StoreError::Write(lock_path.clone(), error);
        let lock = files::open_private(&lock_path).map_err(cannot_write)?;
        match lock.try_lock() {
            Ok(()) => Ok(Folder { path, _lock: lock }),
            Err(TryLockError::WouldBlock) => Err(ServeError::AlreadyRunning(path)),
            Err(TryLockError::Error(error)) => Err(cannot_write(error).into()),
        }
    }

    pub fn host_key_path(&self) -> PathBuf {
        self.path.join("host_key")
    }

    /// The database is made if need be, and the files of an earlier release are brought into it.
    pub fn open_database(&self) -> Result<Database, ServeError> {
        let database = Database::open(&self.path.join(DATABASE))?;
        if upgrade::is_needed(&self.path) {
            upgrade::run(&self.path, &database)?;
        }
        Ok(database)
    }
}

/// The database for one of the host's commands, whether the server is running or not. There is none
/// if no server has ever run.
pub fn database_for_host() -> Result<Option<Database>, ServeError> {
    let path = usual_path()?;
    if upgrade::is_needed(&path) {
        return match Folder::lock(path) {
            Ok(folder) => folder.open_database().map(Some),
            Err(ServeError::AlreadyRunning(path)) => Err(ServeError::NotUpgraded(path)),
            Err(error) => Err(error),
        };
    }
    let path = path.join(DATABASE);
    match path.try_exists() {
        Ok(true) => Database::open(&path).map(Some),
        Ok(false) => Ok(None),
        Err(error) => Err(StoreError::Read(path, error).into()),
    }
}

fn usual_path() -> Result<PathBuf, StoreError> {
    Ok(Store::of_user().folder()?.join("server"))
}
