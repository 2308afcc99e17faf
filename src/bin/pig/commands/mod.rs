//! The commands. All but `play` print and end.

pub mod completions;
pub mod history;
pub mod man;
pub mod odds;
pub mod play;
pub mod policy;
mod progress;
pub mod review;
pub mod simulate;
pub mod stats;

use crate::platform;
use crate::saves::{self, Store, StoreError};
use crate::stats::History;

/// Every game that can be read. The others are named on standard error.
fn read_history(store: &Store) -> Result<History, StoreError> {
    let history = saves::read_history(store)?;
    history.problems.iter().for_each(platform::warn);
    Ok(history)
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
