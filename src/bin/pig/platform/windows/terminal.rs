//! The Windows console, which has neither hang-ups nor job control.

use std::io;

use crate::platform::terminal::is_output;

pub const WHY_NO_SUSPENDING: &str = "Windows cannot suspend a game.";

/// Turns on virtual terminal processing. A console from before Windows 10 has none.
pub fn turn_on_codes() -> bool {
    crossterm::ansi_support::supports_ansi()
}

/// Windows ends a program whose console has gone.
pub fn is_gone() -> bool {
    false
}

/// Columns and rows. A pipe gives 0.
pub fn size() -> (u16, u16) {
    crossterm::terminal::size()
        .ok()
        .filter(|_| is_output())
        .unwrap_or_default()
}

pub fn can_suspend() -> bool {
    false
}

pub fn suspend() -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

pub use suspend as suspend_job;

pub fn wait_for_foreground() -> io::Result<()> {
    Ok(())
}

pub fn take_again() -> io::Result<()> {
    Ok(())
}
