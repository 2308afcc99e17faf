//! Saved games: their format, the folder that they are in, and saving as you play.

mod autosave;
mod clock;
mod error;
mod format;
mod game_file;

mod practice_file;
mod repair;
mod store;
#[cfg(test)]
mod tests;

pub use autosave::Autosave;
pub use error::{StoreError, TakenOver};
pub use game_file::rename;

#[cfg(feature = "serve")]
pub use store::ID_LETTERS;
pub use store::{SavedGame, Store};
#[cfg(feature = "serve")]
pub use {
    error::FormatError,
    format::{read_game, write_entries, write_game},
    repair::to_text,
};
