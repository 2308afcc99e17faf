//! Saved games: their format, where they are kept, and saving as you play.

mod format;
mod live;
mod store;
#[cfg(test)]
mod tests;

pub use live::LiveGame;
pub use store::{Saved, Store};

/// Whether games are being saved, and where.
pub enum Saves {
    In(Store),
    /// `--no-save`: nothing is written, and nothing is read.
    Unwanted,
    Impossible(String),
}

impl Saves {
    pub fn new(wanted: bool) -> Saves {
        if wanted {
            Store::find().map_or_else(Saves::Impossible, Saves::In)
        } else {
            Saves::Unwanted
        }
    }

    /// The game played last, or why it cannot be read, found without a search.
    pub fn last(&self) -> Option<Result<Saved, String>> {
        let Saves::In(store) = self else { return None };
        Some(store.load(&store.noted_last()?))
    }
}
