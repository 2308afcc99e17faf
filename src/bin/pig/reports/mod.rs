//! What `history`, `stats` and `review` print, on this machine and for a server's visitors.

pub mod history;
mod pending;
pub mod review;
pub mod stats;
mod style;

pub use pending::PendingReport;
pub use style::{Style, chart_columns};
