//! What saved games add up to. Nothing here reads a clock, a file or a terminal.

mod costs;
mod holding;
mod standings;
mod summary;

pub use costs::{Cost, Costs, habits_by_seat};
pub use holding::Holding;
pub use standings::{PlayerStats, Standings};
pub use summary::{History, Mark, PlayerSummary, Summary, marked};
