//! Catching the signals that end the program.

use std::sync::{Arc, LazyLock};
use std::{fs, io, thread};

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
use signal_hook::iterator::Signals;

use crate::platform::signals::{Ended, RECEIVED};

/// The signals that were ignored when the program started, as under `nohup`, one bit each. Asking
/// with `sigaction` takes `unsafe`, so they are known only where there is a `/proc`.
static IGNORED: LazyLock<u64> = LazyLock::new(|| {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let bits = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    u64::from_str_radix(bits.unwrap_or_default().trim(), 16).unwrap_or(0)
});

pub(super) fn was_ignored(signal: i32) -> bool {
    *IGNORED & (1 << (signal - 1)) != 0
}

/// Starts to catch the signals that end the program, and returns them.
pub(super) fn catch() -> io::Result<Vec<i32>> {
    let ending = ending_signals()?;
    for &signal in &ending {
        signal_hook::flag::register_usize(signal, Arc::clone(&RECEIVED), signal as usize)?;
    }

    let mut signals = Signals::new(&ending)?;
    thread::Builder::new().spawn(move || {
        if let Some(signal) = signals.forever().next() {
            Ended(signal).exit_after_grace();
        }
    })?;
    Ok(ending)
}

/// For a server, which takes its time to stop: calls `stop` at the first signal that asks it to.
#[cfg(feature = "serve")]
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
