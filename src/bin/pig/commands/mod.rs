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

use crate::saves::{self, Store, StoreError};
use crate::stats::History;
use crate::{platform, text};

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

/// The terminal's width, if these lines would wrap in it. What is piped has no width.
fn too_narrow_for(lines: &[String]) -> Option<usize> {
    let columns = usize::from(platform::terminal::size().0);
    let would_wrap = columns > 0 && lines.iter().any(|line| text::width(line) > columns);
    would_wrap.then_some(columns)
}

fn headings(headings: &[&str]) -> Vec<String> {
    headings.iter().map(|heading| heading.to_string()).collect()
}
