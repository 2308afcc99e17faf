//! The real terminal: taking it over, and putting it back whatever happens.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{env, panic, process, thread};

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::queue;
use crossterm::style::ResetColor;
use crossterm::terminal::{
    Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Signal, getpgrp, getpid, getsid, kill_current_process_group, kill_process};
use rustix::stdio::{stdin, stdout};
use rustix::termios::{LocalModes, tcgetattr, tcgetpgrp, tcgetwinsize};
use signal_hook::consts::SIGTSTP;

use super::{Stdout, signals};

// crossterm has these two only together with its reader of keys.
const MARK_PASTES: &[u8] = b"\x1b[?2004h";
const STOP_MARKING_PASTES: &[u8] = b"\x1b[?2004l";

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
    !is_dumb && is_input() && is_output()
}

/// Whether the terminal has hung up, which it can do with no SIGHUP.
pub fn is_gone() -> bool {
    let stdin = stdin();
    let mut watched = [PollFd::new(&stdin, PollFlags::empty())];
    let _ = poll(&mut watched, Some(&Timespec::default()));
    watched[0]
        .revents()
        .intersects(PollFlags::HUP | PollFlags::ERR)
}

/// Columns and rows. Pipes, serial lines and some SSH clients give 0.
pub fn size() -> (u16, u16) {
    match tcgetwinsize(stdout()) {
        Ok(size) => (size.ws_col, size.ws_row),
        Err(_) => (0, 0),
    }
}

pub fn take() -> io::Result<()> {
    wait_for_foreground()?;
    IS_TAKEN.store(true, Ordering::SeqCst);
    enable_raw_mode()?;
    Stdout.write_all(&taking_codes())
}

/// What any terminal is sent before the first frame.
pub fn taking_codes() -> Vec<u8> {
    let mut codes = MARK_PASTES.to_vec();
    let _ = queue!(codes, EnterAlternateScreen, Hide);
    codes
}

/// What puts it back.
pub fn restoring_codes() -> Vec<u8> {
    let mut codes = STOP_MARKING_PASTES.to_vec();
    // With no alternate screen, as in GNU screen, the last frame would stay under the prompt.
    let _ = queue!(
        codes,
        ResetColor,
        MoveTo(0, 0),
        Clear(ClearType::FromCursorDown)
    );
    let _ = queue!(codes, LeaveAlternateScreen, Show);
    codes
}

/// After `pig &` or `bg`, waits for `fg`.
fn wait_for_foreground() -> io::Result<()> {
    let is_in_background = || tcgetpgrp(stdin()).is_ok_and(|front| front != getpgrp());
    while is_in_background() {
        // A `kill` wakes us too, and needs a moment to be noted.
        thread::sleep(Duration::from_millis(100));
        signals::check()?;
        if is_in_background() {
            kill_process(getpid(), Signal::STOP)?;
        }
    }
    Ok(())
}

/// After a SIGSTOP, which cannot be caught, the shell may have put its own settings back.
pub fn take_again() -> io::Result<()> {
    if tcgetattr(stdin())?.local_modes.contains(LocalModes::ICANON) {
        disable_raw_mode()?;
        take()?;
    }
    Ok(())
}

/// Errors are ignored: they mean that the terminal is gone, and there is nowhere to report them.
pub fn restore() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        leave_raw_mode();
        let _ = Stdout.write_all(&restoring_codes());
    }
}

/// The part of [`restore`] that needs no writing, and so works on a link that has stalled.
pub(super) fn leave_raw_mode() {
    let _ = disable_raw_mode();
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

/// Whether a shell is there to bring us back. Under `ssh -t host pig` there is none.
pub fn can_suspend() -> bool {
    let has_shell = getsid(None).is_ok_and(|leader| leader != getpgrp());
    has_shell && !signals::was_ignored(SIGTSTP)
}

/// Does what Ctrl-Z does outside raw mode: stops the whole job, a script that started us included.
pub fn suspend_job() -> io::Result<()> {
    restore();
    kill_current_process_group(Signal::STOP)?;
    take()
}

pub fn suspend() -> io::Result<()> {
    restore();
    kill_process(getpid(), Signal::STOP)?;
    take()
}
