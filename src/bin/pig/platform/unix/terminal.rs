//! What only a Unix terminal has: hanging up, job control, and a locale.

use std::time::Duration;
use std::{env, io, thread};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Signal, getpgrp, getpid, getsid, kill_current_process_group, kill_process};
use rustix::stdio::{stdin, stdout};
use rustix::termios::{InputModes, isatty, tcgetattr, tcgetpgrp, tcgetwinsize};
use signal_hook::consts::SIGTSTP;

use super::signals::was_ignored;
use crate::platform::signals;
use crate::text;

pub const WHY_NO_SUSPENDING: &str = "There is no shell here to go back to.";

/// Any terminal sends keys and takes escape codes.
pub fn can_draw() -> bool {
    true
}

/// crossterm always writes escape codes here.
#[cfg(feature = "serve")]
pub fn can_write_codes() -> bool {
    true
}

/// Whether the terminal has hung up, which it can do with no SIGHUP.
pub fn is_gone() -> bool {
    let stdin = stdin();
    // macOS reports a hang-up only if something is asked for, and cannot poll `/dev/tty` at all.
    let mut watched = [PollFd::new(&stdin, PollFlags::IN)];
    let _ = poll(&mut watched, Some(&Timespec::default()));
    watched[0]
        .revents()
        .intersects(PollFlags::HUP | PollFlags::ERR)
        || !isatty(stdin)
}

/// Columns and rows. Pipes, serial lines and some SSH clients give 0.
pub fn size() -> (u16, u16) {
    match tcgetwinsize(stdout()) {
        Ok(size) => (size.ws_col, size.ws_row),
        Err(_) => (0, 0),
    }
}

/// After `pig &` or `bg`, waits for `fg`.
pub fn wait_for_foreground() -> io::Result<()> {
    let is_in_background = || tcgetpgrp(stdin()).is_ok_and(|front| front != getpgrp());
    while is_in_background() {
        // A `kill` wakes us too, and needs a moment to be noted.
        thread::sleep(Duration::from_millis(100));
        signals::check()?;
        if is_in_background() {
            stop_process()?;
        }
    }
    Ok(())
}

/// Whether a shell is there to bring us back. Under `ssh -t host pig` there is none.
pub fn can_suspend() -> bool {
    let has_shell = getsid(None).is_ok_and(|leader| leader != getpgrp());
    has_shell && !was_ignored(SIGTSTP)
}

/// Returns after `fg`.
pub fn stop_job() -> io::Result<()> {
    Ok(kill_current_process_group(Signal::STOP)?)
}

/// Returns after `fg`.
pub fn stop_process() -> io::Result<()> {
    Ok(kill_process(getpid(), Signal::STOP)?)
}

/// The codes are all that it takes.
pub fn capture_mouse(_is_on: bool) -> io::Result<()> {
    Ok(())
}

/// Whether the terminal can be expected to show UTF-8.
pub fn is_utf8() -> bool {
    text::names_utf8(&locale()).unwrap_or_else(terminal_says_utf8)
}

/// The locale that decides the encoding, or nothing.
fn locale() -> String {
    for name in ["LC_ALL", "LC_CTYPE", "LANG"] {
        let value = env::var_os(name).unwrap_or_default();
        if !value.is_empty() {
            return value.to_string_lossy().into_owned();
        }
    }
    String::new()
}

/// Terminal emulators set this flag, and SSH passes it on even where it drops the locale.
fn terminal_says_utf8() -> bool {
    let modes = tcgetattr(stdout());
    modes.is_ok_and(|modes| modes.input_modes.contains(InputModes::IUTF8))
}
