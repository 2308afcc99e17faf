//! The server's own key, by which visitors' clients know it again.

use std::io;
use std::path::{Path, PathBuf};

use russh::keys::ssh_key::LineEnding;
use russh::keys::{Algorithm, PrivateKey};

use crate::platform::files;
use crate::saves::StoreError;
use crate::server::error::{ServeError, check_link};
use crate::server::people::keys;

/// The key, and the file that it is kept in.
pub struct HostKey {
    pub key: PrivateKey,
    path: PathBuf,
}

impl HostKey {
    /// The key is made on the first run.
    pub fn open(path: PathBuf) -> Result<HostKey, ServeError> {
        check_link(&path)?;
        let key = match keys::read(&path) {
            Ok(bytes) => PrivateKey::from_openssh(bytes),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                PrivateKey::random(&mut rand::rng(), Algorithm::Ed25519)
            }
            Err(error) => return Err(StoreError::Read(path, error).into()),
        };
        let Ok(key) = key else {
            return Err(ServeError::HostKey(path));
        };
        let host_key = HostKey { key, path };
        host_key.save_if_missing()?;
        Ok(host_key)
    }

    /// A file that is there is left alone: the operator may have put another key in it.
    pub fn save_if_missing(&self) -> Result<(), StoreError> {
        if self.path.symlink_metadata().is_ok() {
            return Ok(());
        }
        write(&self.key, &self.path).map_err(|error| StoreError::Write(self.path.clone(), error))
    }
}

fn write(key: &PrivateKey, path: &Path) -> io::Result<()> {
    let text = key.to_openssh(LineEnding::LF).map_err(io::Error::other)?;
    if let Some(folder) = path.parent() {
        files::create_private_folder(folder)?;
    }
    files::replace(path, &path.with_extension("tmp"), text.as_bytes())?;
    Ok(())
}
