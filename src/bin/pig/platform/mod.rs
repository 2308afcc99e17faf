//! Everything that differs by operating system: the terminal, signals, and how files are kept.
//!
//! `unix/` and `windows/` offer the same items. What both share is out here.

// Only Windows needs it, but it is tested on every system.
#[cfg(any(windows, test))]
mod console_keys;
pub mod files;
mod folders;
pub mod signals;
pub mod terminal;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::io::Write;

#[cfg(unix)]
use unix as system;
#[cfg(windows)]
use windows as system;

pub use folders::games_folder;
pub use system::events::Events;
pub use system::input::Input;
pub use system::is_utf8;
#[cfg(feature = "serve")]
pub use system::signals::on_request_to_stop;
pub use system::stdio::{Stderr, Stdout};
#[cfg(feature = "serve")]
pub use system::{REUSES_ADDRESS, host_name};

/// Writes a line to standard error. If that fails, there is nobody left to tell.
pub fn warn(message: impl std::fmt::Display) {
    let _ = Stderr.write_all(format!("pig: {message}\n").as_bytes());
}

/// What ended a wait for input.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(windows, allow(dead_code, reason = "nothing is suspended there"))]
pub enum Wakeup {
    /// Standard input has bytes to read, or has ended.
    Readable,
    Resized,
    /// The program is asked to stop until `fg`.
    Suspended,
    /// The program goes on after being stopped.
    Continued,
    /// The deadline passed, or another thread has used the waker.
    Woken,
}
