//! Everything that differs by operating system: the terminal, signals, and how files are kept.

mod input;
mod locale;
pub mod signals;
mod stdio;
pub mod terminal;

pub use input::{Event, Input};
pub use locale::is_utf8;
pub use stdio::{Stdout, warn};
