//! Saved games: their format, the folder that they are in, and saving as you play.

mod archive;
mod autosave;
mod error;
mod format;
mod game_file;
mod repair;
mod store;
#[cfg(test)]
mod tests;

pub use archive::Scan;
pub use autosave::Autosave;
pub use error::{StoreError, TakenOver};
pub use repair::to_utf8;
pub use store::{SavedGame, Store};
