//! The commands. All but `play` print and end.

pub mod completions;

pub mod man;
pub mod odds;
pub mod play;
pub mod policy;
mod progress;
pub mod saved;
pub mod simulate;
pub mod tournament;

use crate::platform;

/// The width to draw a chart at.
fn columns() -> u16 {
    crate::reports::chart_columns(platform::terminal::size().0)
}
