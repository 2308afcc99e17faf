//! Why a server cannot start.

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;

use crate::saves::StoreError;
use crate::text::{cause, escape_path};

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
    ServerKey(PathBuf),
    #[error("{} has no keys in it.", escape_path(.0))]
    NoKeys(PathBuf),
    #[error("{}, line {}: {}", escape_path(.0), .1, .2)]
    KeyLine(PathBuf, usize, String),
    #[error("{} is damaged, or from a newer version of Pig.", escape_path(.0))]
    Table(PathBuf),
    #[error("{} is from a newer version of Pig: upgrade to use it.", escape_path(.0))]
    NewerIndex(PathBuf),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("Cannot start the server: {}.", cause(.0))]
    Io(#[from] io::Error),
}
