//! Why the host on this machine could not do what was asked.

use crate::play::{Computer, Refusal};
use crate::saves::StoreError;
use crate::strategy_file::BadFile;
use crate::text;
use crate::view::wording;

/// Each message is a whole sentence, for a `Reply::Refused`.
#[derive(Debug, thiserror::Error)]
pub enum CommandError {
    #[error("There is no game.")]
    NoGame,
    #[error("{}", wording::not_understood(.0, "Give a player's name."))]
    NoSuchPlayer(String),
    #[error("{}", text::sentence(.0))]
    Refused(#[from] Refusal),
    #[error("{0} is not a file.")]
    NotAFile(Computer),
    #[error(transparent)]
    Strategy(#[from] BadFile),
    #[error(transparent)]
    Store(#[from] StoreError),
}
