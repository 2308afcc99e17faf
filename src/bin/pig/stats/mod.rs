//! What saved games add up to. Nothing here reads a clock, a file or a terminal.

mod costs;
mod grade;
mod holding;
mod standings;
mod style;
mod summary;

pub use costs::{Cost, Costs, Slip, habits_by_seat};
pub use grade::{GAMES_TO_GRADE, Grade, TurnCosts};
pub use holding::Holding;
pub use standings::{PlayerStats, Standings};
pub use style::Fit;
pub use summary::{History, Mark, PlayerSummary, Summary, marked};
