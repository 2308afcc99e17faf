//! The server's folder, which has its database and its host key.

use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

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
        files::give_to_owner_of_folder(&lock_path);
        match lock.try_lock() {
            Ok(()) => Ok(Folder { path, _lock: lock }),
            Err(TryLockError::WouldBlock) => Err(ServeError::AlreadyRunning(path)),
            Err(TryLockError::Error(error)) => Err(cannot_write(error).into()),
        }
    }

    pub fn host_key_path(&self) -> PathBuf {
        self.path.join("host_key")
    }

    /// The database is made if need be, and brought up to date.
    pub fn open_database(&self) -> Result<Database, ServeError> {
        let database = Database::open(&self.path.join(DATABASE))?;
        database.start_log()?;
        upgrade::run(&self.path, &database)?;
        Ok(database)
    }
}

/// The database for one of the host's commands, whether the server is running or not. It is
/// upgraded only if not. It is empty if no server has ever run.
pub fn database_for_host() -> Result<Database, ServeError> {
    let path = usual_path()?;
    if !has_database(&path)? && !upgrade::has_old_files(&path) {
        return Database::empty();
    }
    let folder = lock_if_free(&path)?;
    if folder.is_none() && upgrade::has_old_files(&path) {
        return Err(ServeError::NotUpgraded(path));
    }
    let database = Database::open(&path.join(DATABASE))?;
    match (&folder, upgrade::is_needed(&path, &database)?) {
        (None, false) => return Ok(database),
        (None, true) => return Err(ServeError::NotUpgraded(path)),
        (Some(_), false) => {}
        (Some(_), true) => {
            database.start_log()?;
            upgrade::run(&path, &database)?;
        }
    }
    database.finish()?;
    Ok(database)
}

/// The database as it is, of whatever version.
pub fn database_to_back_up() -> Result<Database, ServeError> {
    let path = usual_path()?;
    if upgrade::has_old_files(&path) {
        return Err(ServeError::OldFiles(path));
    }
    if !has_database(&path)? {
        return Err(ServeError::NeverRun);
    }
    let folder = lock_if_free(&path)?;
    let database = Database::open(&path.join(DATABASE))?;
    if folder.is_some() {
        database.finish()?;
    }
    Ok(database)
}

pub fn is_server_running() -> bool {
    usual_path().is_ok_and(|path| matches!(lock_if_free(&path), Ok(None)))
}

fn lock_if_free(path: &Path) -> Result<Option<Folder>, ServeError> {
    match Folder::lock(path.into()) {
        Err(ServeError::AlreadyRunning(_)) => Ok(None),
        outcome => outcome.map(Some),
    }
}

/// A link to nothing counts, so that it is named.
fn has_database(folder: &Path) -> Result<bool, StoreError> {
    let path = folder.join(DATABASE);
    match path.symlink_metadata() {
        Ok(_) => Ok(true),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(false),
        Err(error) => Err(StoreError::Read(path, error)),
    }
}

fn usual_path() -> Result<PathBuf, StoreError> {
    Ok(Store::of_user().folder()?.join("server"))
}
