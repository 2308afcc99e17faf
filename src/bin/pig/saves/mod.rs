//! Saved games: their format, the folder that they are in, and saving as you play.

mod autosave;
mod clock;
mod error;
mod format;
mod game_file;

mod repair;
mod store;
#[cfg(test)]
mod tests;

pub use autosave::Autosave;
pub use error::{StoreError, TakenOver};

#[cfg(feature = "serve")]
pub use repair::to_text;
#[cfg(feature = "serve")]
pub use store::ID_LETTERS;
pub use store::{SavedGame, Store};
