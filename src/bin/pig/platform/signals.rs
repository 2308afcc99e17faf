//! Signals, and the terminal going away. Both are waited for on threads, with no timer.

use std::io::{self, IsTerminal};
use std::thread;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, retry_on_intr};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
use signal_hook::iterator::Signals;

/// The signals that end the program.
pub const ENDING: [i32; 4] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];

/// Hands `handle` the [`ENDING`] signals and the `others`, from now on.
pub fn watch(others: &[i32], handle: impl Fn(i32) + Send + 'static) -> io::Result<()> {
    // SIGXFSZ is caught and dropped, so that a limit on file sizes is an error like a full disk.
    let mut signals = Signals::new(ENDING.iter().chain(others).chain(&[SIGXFSZ]))?;
    let handle_all = move || {
        signals
            .forever()
            .filter(|&signal| signal != SIGXFSZ)
            .for_each(handle)
    };
    thread::Builder::new().spawn(handle_all)?;

    // A terminal can go away with no SIGHUP, and crossterm then spins for ever. Send our own.
    if io::stdin().is_terminal() {
        thread::Builder::new().spawn(|| {
            if wait_for_hang_up(None) == Ok(true) {
                let _ = signal_hook::low_level::raise(SIGHUP);
            }
        })?;
    }
    Ok(())
}

pub fn terminal_is_gone() -> bool {
    wait_for_hang_up(Some(&Timespec::default())) == Ok(true)
}

/// Asking `poll` for no events leaves it only a hang-up to report.
fn wait_for_hang_up(limit: Option<&Timespec>) -> Result<bool, Errno> {
    let stdin = io::stdin();
    let mut watched = [PollFd::new(&stdin, PollFlags::empty())];
    retry_on_intr(|| poll(&mut watched, limit))?;
    Ok(watched[0]
        .revents()
        .intersects(PollFlags::HUP | PollFlags::ERR))
}
