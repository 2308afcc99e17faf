//! Files as Unix has them: with modes, inode numbers and advisory locks.

use std::fs::{DirBuilder, File, Metadata, OpenOptions, TryLockError};
use std::io::{self, Write};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use rustix::io::Errno;
use rustix::process::{Pid, test_kill_process};

pub use std::fs::rename;

/// A file that can tell whether its name has been given to another. It stays open, so that its inode
/// number is not used again.
pub struct KeptFile {
    file: Arc<File>,
    path: PathBuf,
    identity: (u64, u64),
}

/// Keeps other processes from locking a file, until it is dropped.
pub struct Lock(Arc<File>);

impl KeptFile {
    pub fn new(file: File, path: &Path) -> io::Result<KeptFile> {
        Ok(KeptFile {
            identity: identity(&file.metadata()?),
            file: Arc::new(file),
            path: path.into(),
        })
    }

    /// Its length, or `None` if another file has its name.
    pub fn length(&self) -> io::Result<Option<u64>> {
        let named = self.path.metadata()?;
        Ok((identity(&named) == self.identity).then_some(named.len()))
    }

    /// Whoever keeps the lock beyond our `patience` is frozen, and is not waited for.
    pub fn lock(&self, patience: Duration) -> Lock {
        let start = Instant::now();
        while matches!(self.file.try_lock(), Err(TryLockError::WouldBlock))
            && start.elapsed() < patience
        {
            thread::sleep(Duration::from_millis(2));
        }
        Lock(Arc::clone(&self.file))
    }

    pub fn to_read(&self) -> io::Result<File> {
        self.file.try_clone()
    }

    pub fn append(&self, bytes: &[u8]) -> io::Result<()> {
        self.file.as_ref().write_all(bytes)
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}

fn identity(metadata: &Metadata) -> (u64, u64) {
    (metadata.dev(), metadata.ino())
}

#[cfg(not(target_os = "macos"))]
pub fn sync(file: &File) -> io::Result<()> {
    file.sync_all()
}

/// `sync_all` is `F_FULLFSYNC` on macOS, which SMB refuses. A plain `fsync` is the next best.
#[cfg(target_os = "macos")]
pub fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        Err(error) if is_unsupported(&error) => Ok(rustix::fs::fsync(file)?),
        outcome => outcome,
    }
}

/// Whether a file system has said that it has no such operation.
pub fn is_unsupported(error: &io::Error) -> bool {
    let refusals = [
        Errno::NOTSUP,
        Errno::OPNOTSUPP,
        Errno::NOSYS,
        Errno::INVAL,
        Errno::NOTTY,
    ];
    Errno::from_io_error(error).is_some_and(|errno| refusals.contains(&errno))
}

pub fn private_folder() -> DirBuilder {
    let mut builder = DirBuilder::new();
    builder.mode(0o700);
    builder
}

pub fn private_file() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.mode(0o600);
    options
}

/// A server has a descriptor for each visitor and each table, and the usual limit is 1,024 or less.
#[cfg(feature = "serve")]
pub fn allow_many_open_files() {
    use rustix::process::{Resource, getrlimit, setrlimit};

    let mut limit = getrlimit(Resource::Nofile);
    // macOS says that there is no maximum, and refuses more than this.
    limit.current = limit
        .maximum
        .or(limit.current.map(|current| current.max(10_240)));
    let _ = setrlimit(Resource::Nofile, limit);
}

pub fn is_process_running(id: i32) -> bool {
    match Pid::from_raw(id.max(0)) {
        Some(pid) => test_kill_process(pid) != Err(Errno::SRCH),
        None => false,
    }
}

/// What root makes in a service's folder has to be the service's, or it could not open it.
#[cfg(feature = "serve")]
pub fn give_to_owner_of_folder(path: &Path) {
    use std::os::unix::fs::{MetadataExt, lchown};

    if rustix::process::geteuid().is_root()
        && let Some(Ok(folder)) = path.parent().map(Path::metadata)
        // A second name could be that of a file which is not the service's to have.
        && path.symlink_metadata().is_ok_and(|file| file.nlink() == 1)
    {
        let _ = lchown(path, Some(folder.uid()), Some(folder.gid()));
    }
}
