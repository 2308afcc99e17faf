//! Catching Ctrl-C, Ctrl-Break and the closing of the console.

use std::io;
use std::sync::atomic::Ordering;
use std::thread;

use crate::platform::signals::{Ended, GRACE, RECEIVED};
use crate::platform::terminal;

/// Notes any of them as an interrupt, and calls `wake`.
pub(super) fn catch(wake: impl Fn() + Send + 'static) -> io::Result<()> {
    on_request_to_stop(move || {
        RECEIVED.store(Ended::INTERRUPT.0 as usize, Ordering::SeqCst);
        wake();
        // The program cannot leave by itself while it is stuck writing.
        thread::sleep(GRACE);
        terminal::leave_raw_mode();
        Ended::INTERRUPT.exit();
    })
}

/// For a server, which takes its time to stop: calls `stop` at the first request.
pub fn on_request_to_stop(stop: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let mut stop = Some(stop);
    let handler = move || {
        if let Some(stop) = stop.take() {
            stop();
        }
    };
    ctrlc::set_handler(handler).map_err(io::Error::other)
}
