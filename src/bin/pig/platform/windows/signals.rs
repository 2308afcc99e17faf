//! Catching Ctrl-C, Ctrl-Break and the closing of the console.

use std::io;
use std::sync::atomic::Ordering;

use crate::platform::signals::{Ended, RECEIVED};

/// Notes any of them as an interrupt, and calls `wake`.
pub(super) fn catch(wake: impl Fn() + Send + 'static) -> io::Result<()> {
    on_request_to_stop(move || {
        RECEIVED.store(Ended::INTERRUPT.0 as usize, Ordering::SeqCst);
        wake();
        Ended::INTERRUPT.exit_after_grace();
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
