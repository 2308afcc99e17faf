//! The Windows console, which has neither hang-ups nor job control.

use std::io::{self, IsTerminal};

use winapi_util::console;

pub const WHY_NO_SUSPENDING: &str = "Windows cannot suspend a game.";

/// Whether there is a real console that takes escape codes. One from before Windows 10 does not.
pub fn can_draw() -> bool {
    // `is_terminal` is true for the pipes of Git Bash and mintty too, and no keys come through those.
    let is_console = console::mode(io::stdin()).is_ok() && console::mode(io::stdout()).is_ok();
    is_console && can_write_codes()
}

/// Turns escape codes on in this console. If that fails and `TERM` is not set, crossterm writes no
/// codes to any writer, and acts on the console instead.
pub fn can_write_codes() -> bool {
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

/// A console reports the mouse by a mode of its own, and not for a code.
pub fn capture_mouse(is_on: bool) -> std::io::Result<()> {
    use crossterm::event::{DisableMouseCapture, EnableMouseCapture};

    if is_on {
        crossterm::execute!(std::io::stdout(), EnableMouseCapture)
    } else {
        crossterm::execute!(std::io::stdout(), DisableMouseCapture)
    }
}
