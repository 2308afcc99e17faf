//! The Windows console, which has neither hang-ups nor job control.

use std::io::{self, IsTerminal};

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
        .filter(|_| io::stdout().is_terminal())
        .unwrap_or_default()
}

pub fn can_suspend() -> bool {
    false
}

pub fn stop_job() -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn wait_for_foreground() -> io::Result<()> {
    Ok(())
}
