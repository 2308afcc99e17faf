//! Everything that differs by operating system: the terminal, signals, and how files are kept.

pub mod files;
mod input;
mod locale;
pub mod signals;
mod stdio;
pub mod terminal;

pub use input::{Event, Input};
pub use locale::is_utf8;
pub use stdio::{Stderr, Stdout, warn};

use crate::table::Moment;

/// The one place where the time of day is read.
pub fn now() -> Moment {
    Moment {
        instant: std::time::Instant::now(),
        timestamp: jiff::Timestamp::now(),
    }
}

pub fn host_name() -> String {
    crate::text::escape(&rustix::system::uname().nodename().to_string_lossy())
}
