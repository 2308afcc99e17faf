//! The signals that end the program.
//!
//! One is noted, and the wait for input then fails with an [`Ended`] error. So the program leaves
//! as it does after any error, and tidies up on the way.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;
use std::{io, process, thread};

/// How long the program gets to leave by itself.
const GRACE: Duration = Duration::from_millis(500);

/// The signal that has come, or 0.
pub(super) static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// The program was told to end, by the signal with this number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("ended by signal {0}")]
pub struct Ended(pub(super) i32);

impl Ended {
    /// The terminal has gone away.
    pub const HANG_UP: Ended = Ended(1);
    /// Ctrl-C, outside the full screen.
    pub const INTERRUPT: Ended = Ended(2);

    /// Ends the process, in the way that a shell reports as 128 plus the signal's number.
    pub fn exit(self) -> ! {
        // A shell stops its own loop or script only if we really die of the interrupt.
        #[cfg(unix)]
        if self == Ended::INTERRUPT {
            let _ = signal_hook::low_level::emulate_default_handler(self.0);
        }
        process::exit(128 + self.0)
    }

    /// Ends a program that does not leave by itself, because it is stuck writing to a stalled link.
    /// Leaving raw mode is the part of putting the terminal back that needs no writing.
    pub(super) fn exit_after_grace(self) -> ! {
        thread::sleep(GRACE);
        let _ = crossterm::terminal::disable_raw_mode();
        self.exit()
    }
}

/// Fails with [`Ended`] once a signal has come.
pub(super) fn check() -> io::Result<()> {
    match RECEIVED.load(Ordering::SeqCst) {
        0 => Ok(()),
        signal => Err(io::Error::other(Ended(signal as i32))),
    }
}
