//! The signals that end the program.
//!
//! One is noted, and the wait for input then fails with an [`Ended`] error. So the program leaves
//! as it does after any error, and tidies up on the way.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;
use std::{fs, io, process, thread};

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
use signal_hook::iterator::Signals;

use super::terminal;

/// How long the program gets to leave by itself.
const GRACE: Duration = Duration::from_millis(500);

/// The signal that has come, or 0.
static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// The signals that were ignored when the program started, as under `nohup`, one bit each. Asking
/// with `sigaction` takes `unsafe`, so they are known only where there is a `/proc`.
static IGNORED: LazyLock<u64> = LazyLock::new(|| {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let bits = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    u64::from_str_radix(bits.unwrap_or_default().trim(), 16).unwrap_or(0)
});

/// The program was told to end, by the signal with this number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("ended by signal {0}")]
pub struct Ended(i32);

impl Ended {
    /// Ctrl-C, outside the full screen.
    pub const INTERRUPT: Ended = Ended(SIGINT);
    /// The terminal has gone away.
    pub const HANG_UP: Ended = Ended(SIGHUP);

    /// Ends the process, in the way that a shell reports as 128 plus the signal's number.
    pub fn exit(self) -> ! {
        // A shell stops its own loop or script only if we really die of the interrupt.
        if self == Ended::INTERRUPT {
            let _ = signal_hook::low_level::emulate_default_handler(SIGINT);
        }
        process::exit(128 + self.0)
    }
}

pub(super) fn was_ignored(signal: i32) -> bool {
    *IGNORED & (1 << (signal - 1)) != 0
}

/// Starts to catch the signals that end the program, and returns them.
pub(super) fn catch() -> io::Result<Vec<i32>> {
    let ending = ending_signals()?;
    for &signal in &ending {
        signal_hook::flag::register_usize(signal, Arc::clone(&RECEIVED), signal as usize)?;
    }

    // The program cannot leave by itself while it is stuck writing to a stalled link.
    let mut signals = Signals::new(&ending)?;
    thread::Builder::new().spawn(move || {
        if let Some(signal) = signals.forever().next() {
            thread::sleep(GRACE);
            terminal::leave_raw_mode();
            Ended(signal).exit();
        }
    })?;
    Ok(ending)
}

/// Fails with [`Ended`] once a signal has come.
pub(super) fn check() -> io::Result<()> {
    match RECEIVED.load(Ordering::SeqCst) {
        0 => Ok(()),
        signal => Err(io::Error::other(Ended(signal as i32))),
    }
}

/// For a server, which takes its time to stop: calls `stop` at the first signal that asks it to.
pub fn on_request_to_stop(stop: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let mut signals = Signals::new(ending_signals()?)?;
    thread::Builder::new().spawn(move || {
        signals.forever().next();
        stop();
    })?;
    Ok(())
}

fn ending_signals() -> io::Result<Vec<i32>> {
    // Caught and dropped, so that a limit on file sizes is an error like a full disk.
    signal_hook::flag::register(SIGXFSZ, Arc::default())?;
    let mut ending = vec![SIGHUP, SIGINT, SIGQUIT, SIGTERM];
    ending.retain(|&signal| !was_ignored(signal));
    Ok(ending)
}
