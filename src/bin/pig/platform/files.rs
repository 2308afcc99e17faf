//! Private files and folders, locks, and making sure that a write is on the disk.

use std::fs::{self, DirBuilder, File, Metadata, OpenOptions, TryLockError};
use std::io::Write;
use std::os::unix::fs::{DirBuilderExt, FileExt, MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, io, thread};

use rustix::io::Errno;
use rustix::process::{Pid, Resource, getrlimit, setrlimit, test_kill_process};

/// Where the user's programs keep their data, by the XDG base directories.
pub fn data_folder() -> Option<PathBuf> {
    let folder_in = |variable| {
        let path = PathBuf::from(env::var_os(variable)?);
        path.is_absolute().then_some(path)
    };
    match folder_in("XDG_DATA_HOME") {
        Some(folder) => Some(folder),
        None => Some(folder_in("HOME")?.join(".local/share")),
    }
}

/// Makes a folder that only its owner can open, and any that are missing above it.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    let Some(parent) = path.parent().filter(|_| !path.is_dir()) else {
        return Ok(());
    };
    create_private_folder(parent)?;
    DirBuilder::new().recursive(true).mode(0o700).create(path)?;
    sync_folder(parent);
    Ok(())
}

/// Makes the names in a folder survive a power cut, on the file systems that can.
fn sync_folder(path: &Path) {
    if let Ok(folder) = File::open(path) {
        let _ = folder.sync_all();
    }
}

/// Opens a file to read and write. If it is new, only its owner can read it.
pub fn open_private(path: &Path) -> io::Result<File> {
    refuse_special(path)?;
    let mut options = OpenOptions::new();
    options
        .read(true)
        .write(true)
        .create(true)
        .mode(0o600)
        .open(path)
}

/// Writes a `draft`, and gives it the name `path` only once it is on the disk. So neither a kill nor a
/// power cut can leave half a file. Returns the file, open at its end.
pub fn replace(path: &Path, draft: &Path, bytes: &[u8]) -> io::Result<File> {
    let mut file = open_private(draft)?;
    let mut write = || {
        if file.metadata()?.len() > 0 {
            file.set_len(0)?;
        }
        file.write_all(bytes)?;
        file.sync_all()?;
        fs::rename(draft, path)
    };
    if let Err(error) = write() {
        let _ = fs::remove_file(draft);
        return Err(error);
    }
    path.parent().into_iter().for_each(sync_folder);
    Ok(file)
}

/// A server has a descriptor for each visitor and each table, and the usual limit is 1,024.
pub fn allow_many_open_files() {
    let mut limit = getrlimit(Resource::Nofile);
    limit.current = limit.maximum.or(limit.current);
    let _ = setrlimit(Resource::Nofile, limit);
}

pub fn open_to_read(path: &Path) -> io::Result<File> {
    refuse_special(path)?;
    File::open(path)
}

/// Opens a file to read and to [`lock`]. On NFS a lock needs the file open for writing too.
pub fn open_to_lock(path: &Path) -> io::Result<File> {
    refuse_special(path)?;
    let for_writing = OpenOptions::new().read(true).write(true).open(path);
    for_writing.or_else(|_| File::open(path))
}

/// Opening a named pipe would wait for ever, so look first.
fn refuse_special(path: &Path) -> io::Result<()> {
    match path.metadata() {
        Ok(metadata) if !metadata.is_file() => Err(io::Error::other("not a file")),
        _ => Ok(()),
    }
}

/// Whoever keeps the lock beyond our `patience` is frozen, and is not waited for.
pub fn lock(file: &File, patience: Duration) {
    let start = Instant::now();
    while matches!(file.try_lock(), Err(TryLockError::WouldBlock)) && start.elapsed() < patience {
        thread::sleep(Duration::from_millis(2));
    }
}

pub fn is_same_file(one: &Metadata, other: &Metadata) -> bool {
    one.dev() == other.dev() && one.ino() == other.ino()
}

/// Makes a file start with these bytes. Looking first is much quicker than writing them again.
pub fn set_start(file: &File, bytes: &[u8]) -> io::Result<()> {
    let mut found = vec![0; bytes.len()];
    if file.read_exact_at(&mut found, 0).is_ok() && found == bytes {
        return Ok(());
    }
    file.write_all_at(bytes, 0)
}

pub fn is_process_running(id: i32) -> bool {
    match Pid::from_raw(id.max(0)) {
        Some(pid) => test_kill_process(pid) != Err(Errno::SRCH),
        None => false,
    }
}
