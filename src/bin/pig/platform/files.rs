//! Private files and folders, locks, and making sure that a write is on the disk.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::time::Duration;

use super::system::files as system;
#[cfg(feature = "serve")]
pub use super::system::files::{allow_many_open_files, give_to_owner_of_folder};
pub use system::{KeptFile, Lock, is_process_running};

/// Makes a folder that only its owner can open, and any that are missing above it.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    let Some(parent) = path.parent().filter(|_| !path.is_dir()) else {
        return Ok(());
    };
    create_private_folder(parent)?;
    system::private_folder().recursive(true).create(path)?;
    sync_folder(parent);
    Ok(())
}

/// Waits until a file is on the disk. A file system that cannot promise that is still written to,
/// but one that reports a lost write has failed.
pub fn sync(file: &File) -> io::Result<()> {
    match system::sync(file) {
        Err(error) if system::is_unsupported(&error) => Ok(()),
        outcome => outcome,
    }
}

/// Makes the names in a folder survive a power cut, on the file systems that can.
fn sync_folder(path: &Path) {
    if let Ok(folder) = File::open(path) {
        let _ = sync(&folder);
    }
}

/// Opens a file to read and write. If it is new, only its owner can read it.
pub fn open_private(path: &Path) -> io::Result<File> {
    refuse_special(path)?;
    system::private_file()
        .read(true)
        .write(true)
        .create(true)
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
        publish(&file, draft, path)
    };
    if let Err(error) = write() {
        let _ = fs::remove_file(draft);
        return Err(error);
    }
    Ok(file)
}

/// Gives a `draft` its name, once the file is on the disk.
pub fn publish(file: &File, draft: &Path, path: &Path) -> io::Result<()> {
    sync(file)?;
    system::rename(draft, path)?;
    path.parent().into_iter().for_each(sync_folder);
    Ok(())
}

pub fn open_to_read(path: &Path) -> io::Result<File> {
    refuse_special(path)?;
    File::open(path)
}

/// Opens and locks whichever file has this name, among processes that [`replace`] it.
pub fn open_locked(path: &Path, patience: Duration) -> io::Result<(KeptFile, Lock)> {
    refuse_special(path)?;
    loop {
        // On NFS a lock needs the file open for writing too.
        let for_writing = OpenOptions::new().read(true).write(true).open(path);
        let file = KeptFile::new(for_writing.or_else(|_| File::open(path))?, path)?;
        let lock = file.lock(patience);

        // It may have been replaced while we waited.
        if !matches!(file.length(), Ok(None)) {
            return Ok((file, lock));
        }
    }
}

/// Opening a named pipe would wait for ever, so look first.
fn refuse_special(path: &Path) -> io::Result<()> {
    match path.metadata() {
        Ok(metadata) if !metadata.is_file() => Err(io::Error::other("not a file")),
        _ => Ok(()),
    }
}

/// Makes a file start with these bytes. Looking first is much quicker than writing them again.
pub fn set_start(mut file: &File, bytes: &[u8]) -> io::Result<()> {
    let mut found = vec![0; bytes.len()];
    file.rewind()?;
    if file.read_exact(&mut found).is_ok() && found == bytes {
        return Ok(());
    }
    file.rewind()?;
    file.write_all(bytes)
}

#[cfg(all(test, unix))]
mod tests {
    use rustix::io::Errno;

    use super::*;

    #[test]
    fn what_cannot_be_synced_is_no_failure_and_a_lost_write_is() {
        let (_reader, writer) = io::pipe().unwrap();
        let pipe = File::from(std::os::fd::OwnedFd::from(writer));
        if cfg!(target_os = "linux") {
            assert!(pipe.sync_all().is_err() && sync(&pipe).is_ok());
        }
        assert!(system::is_unsupported(&Errno::NOTSUP.into()));
        for errno in [Errno::IO, Errno::NOSPC, Errno::DQUOT] {
            assert!(!system::is_unsupported(&errno.into()));
        }
    }
}
