//! Files as Windows has them. A lock there keeps readers out too, and a file that is open cannot
//! always be replaced. So a game's file is never locked, and is open only for a moment at a time.

use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io::{self, Write};
use std::os::windows::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
const ERROR_INVALID_FUNCTION: i32 = 1;
const ERROR_SHARING_VIOLATION: i32 = 32;
const ERROR_NOT_SUPPORTED: i32 = 50;
/// A virus scanner or an indexer has a new file open for less time than this.
const PATIENCE: Duration = Duration::from_secs(1);

/// A file that can tell whether its name has been given to another.
pub struct KeptFile {
    path: PathBuf,
    identity: u64,
}

/// Keeps other processes from locking a file, until it is dropped. It is a second file beside the
/// first, which one process can open at a time. Windows deletes it, even after a kill.
pub struct Lock {
    _file: Option<File>,
}

impl KeptFile {
    pub fn new(file: File, path: &Path) -> io::Result<KeptFile> {
        Ok(KeptFile {
            path: path.into(),
            identity: identity(&file)?,
        })
    }

    /// Its length, or `None` if another file has its name.
    pub fn length(&self) -> io::Result<Option<u64>> {
        let named = self.to_read()?;
        let length = named.metadata()?.len();
        Ok((identity(&named)? == self.identity).then_some(length))
    }

    /// Whoever keeps the lock beyond our `patience` is frozen, and is not waited for.
    pub fn lock(&self, patience: Duration) -> Lock {
        let mut options = OpenOptions::new();
        options
            .write(true)
            .create(true)
            .share_mode(0)
            .custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
        let path = self.path.with_extension("lock");
        Lock {
            _file: once_free(patience, || options.open(&path)).ok(),
        }
    }

    pub fn to_read(&self) -> io::Result<File> {
        once_free(PATIENCE, || File::open(&self.path))
    }

    pub fn append(&self, bytes: &[u8]) -> io::Result<()> {
        once_free(PATIENCE, || {
            OpenOptions::new().append(true).open(&self.path)
        })?
        .write_all(bytes)
    }
}

/// One name is always on one volume, so the file's number is enough. Wine loses the volume's in a rename.
fn identity(file: &File) -> io::Result<u64> {
    Ok(winapi_util::file::information(file)?.file_index())
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    once_free(PATIENCE, || fs::rename(from, to))
}

/// Tries again for as long as another process is in the way.
fn once_free<T>(patience: Duration, attempt: impl Fn() -> io::Result<T>) -> io::Result<T> {
    let is_busy = |error: &io::Error| {
        error.kind() == io::ErrorKind::PermissionDenied
            || error.raw_os_error() == Some(ERROR_SHARING_VIOLATION)
    };
    let start = Instant::now();
    loop {
        match attempt() {
            Err(error) if is_busy(&error) && start.elapsed() < patience => {
                thread::sleep(Duration::from_millis(2))
            }
            outcome => return outcome,
        }
    }
}

pub fn sync(file: &File) -> io::Result<()> {
    file.sync_all()
}

/// Whether a file system has said that it has no such operation.
pub fn is_unsupported(error: &io::Error) -> bool {
    matches!(
        error.raw_os_error(),
        Some(ERROR_INVALID_FUNCTION | ERROR_NOT_SUPPORTED)
    )
}

/// What is in a user's profile is private already.
pub fn private_folder() -> DirBuilder {
    DirBuilder::new()
}

pub fn private_file() -> OpenOptions {
    OpenOptions::new()
}

/// There is no limit to raise.
#[cfg(feature = "serve")]
pub fn allow_many_open_files() {}

/// Asking takes `unsafe`, so a draft is known to be left over by its age alone.
pub fn is_process_running(_id: i32) -> bool {
    true
}

/// Here a new file takes its rights from its folder.
#[cfg(feature = "serve")]
pub fn give_to_owner_of_folder(_: &Path) {}
