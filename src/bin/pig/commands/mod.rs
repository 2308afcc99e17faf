//! The commands that print and end.

pub mod completions;
pub mod history;
pub mod man;
pub mod odds;
pub mod policy;
mod progress;
pub mod review;
pub mod simulate;
pub mod stats;

use crate::platform;
use crate::saves::{SavedGame, Store, StoreError};

/// Every game that can be read. The others are named on standard error.
fn readable_games(store: &Store) -> Result<impl Iterator<Item = SavedGame>, StoreError> {
    let games = store.games()?;
    Ok(games.filter_map(|game| game.map_err(platform::warn).ok()))
}

/// The width to draw a chart at.
fn columns() -> u16 {
    match platform::terminal::size() {
        (0, _) => 80,
        (columns, _) => columns.clamp(40, 80),
    }
}

fn headings(headings: &[&str]) -> Vec<String> {
    headings.iter().map(|heading| heading.to_string()).collect()
}
