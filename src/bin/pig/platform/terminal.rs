//! The real terminal: taking it over, and putting it back whatever happens.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, panic, process};

use super::Stdout;
use super::system::terminal as system;
use crossterm::Command;
use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::style::ResetColor;
use crossterm::terminal::{
    Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
#[cfg(feature = "serve")]
pub use system::can_write_codes;
pub use system::{WHY_NO_SUSPENDING, can_suspend, is_gone, size};

// crossterm has these two only together with its reader of keys.
const MARK_PASTES: &str = "\x1b[?2004h";
const STOP_MARKING_PASTES: &str = "\x1b[?2004l";

// crossterm's own codes also ask for every movement of the mouse, which would wake an idle game.
const REPORT_CLICKS: &str = "\x1b[?1000h\x1b[?1006h";
const STOP_REPORTING_CLICKS: &str = "\x1b[?1000l\x1b[?1006l";

static IS_MOUSE_ON: AtomicBool = AtomicBool::new(false);

/// Whether the terminal has to be put back. A panic on any thread may have to do it.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

pub fn is_input() -> bool {
    io::stdin().is_terminal()
}

pub fn is_output() -> bool {
    io::stdout().is_terminal()
}

pub fn can_draw() -> bool {
    let is_dumb = env::var_os("TERM").is_some_and(|term| term == "dumb");
    !is_dumb && is_input() && is_output() && system::can_draw()
}

pub fn take() -> io::Result<()> {
    system::wait_for_foreground()?;
    IS_TAKEN.store(true, Ordering::SeqCst);
    enable_raw_mode()?;
    Stdout.write_all(&taking_codes())
}

/// Sets the terminal's modes again, in case something else has reset them.
pub fn set_modes_again() -> io::Result<()> {
    disable_raw_mode()?;
    take()?;
    Stdout.write_all(mouse_codes(IS_MOUSE_ON.load(Ordering::SeqCst)).as_bytes())
}

pub fn is_over_ssh() -> bool {
    ["SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY"]
        .iter()
        .any(|name| env::var_os(name).is_some())
}

/// Has the terminal report clicks and the wheel, or stop.
pub fn set_mouse(is_on: bool) -> io::Result<()> {
    if IS_MOUSE_ON.swap(is_on, Ordering::SeqCst) == is_on {
        return Ok(());
    }
    system::capture_mouse(is_on)?;
    Stdout.write_all(mouse_codes(is_on).as_bytes())
}

pub fn mouse_codes(is_on: bool) -> &'static str {
    if is_on {
        REPORT_CLICKS
    } else {
        STOP_REPORTING_CLICKS
    }
}

/// What any terminal is sent before the first frame.
pub fn taking_codes() -> Vec<u8> {
    let mut codes = MARK_PASTES.to_string();
    // crossterm's `queue!` would act on this machine's console on Windows, and these may be a visitor's.
    let _ = EnterAlternateScreen.write_ansi(&mut codes);
    let _ = Hide.write_ansi(&mut codes);
    codes.into_bytes()
}

/// What puts it back.
pub fn restoring_codes() -> Vec<u8> {
    let mut codes = format!("{STOP_REPORTING_CLICKS}{STOP_MARKING_PASTES}");
    let _ = ResetColor.write_ansi(&mut codes);
    // With no alternate screen, as in GNU screen, the last frame would stay under the prompt.
    let _ = MoveTo(0, 0).write_ansi(&mut codes);
    let _ = Clear(ClearType::FromCursorDown).write_ansi(&mut codes);
    let _ = LeaveAlternateScreen.write_ansi(&mut codes);
    let _ = Show.write_ansi(&mut codes);
    codes.into_bytes()
}

/// Errors are ignored: they mean that the terminal is gone, and there is nowhere to report them.
pub fn restore() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        if IS_MOUSE_ON.swap(false, Ordering::SeqCst) {
            let _ = system::capture_mouse(false);
        }
        let _ = disable_raw_mode();
        let _ = Stdout.write_all(&restoring_codes());
    }
}

/// Does what Ctrl-Z does outside raw mode: stops the whole job, a script that started us included.
pub fn suspend_job() -> io::Result<()> {
    restore();
    system::stop_job()?;
    take()
}

/// Stops this process alone, as a signal has asked.
#[cfg(unix)]
pub fn suspend() -> io::Result<()> {
    restore();
    system::stop_process()?;
    take()
}

/// Puts the terminal back before color-eyre reports a panic, on whichever thread it happens.
pub fn restore_on_panic() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        restore();
        report(panic);
        process::exit(1);
    }));
}
