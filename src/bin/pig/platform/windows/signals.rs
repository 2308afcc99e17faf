//! Catching Ctrl-C, Ctrl-Break and the closing of the console.

use std::io;
use std::sync::atomic::Ordering;

use crate::platform::signals::{Ended, RECEIVED};

/// Notes any of them as an interrupt, and calls `wake`.
pub(super) fn catch(wake: impl Fn() + Send + 'static) -> io::Result<()> {
    let handler = move || {
        RECEIVED.store(Ended::INTERRUPT.0 as usize, Ordering::SeqCst);
        wake();
        Ended::INTERRUPT.exit_after_grace();
    };
    ctrlc::set_handler(handler).map_err(io::Error::other)
}

/// For a server, which takes its time to stop: calls `stop` at the first request. Call it inside
/// tokio's runtime.
///
/// When the window is closed, Windows ends the process as soon as its handler returns. ctrlc's
/// returns at once. tokio's does not, which leaves five seconds to put visitors' terminals back.
#[cfg(feature = "serve")]
pub fn on_request_to_stop(stop: impl FnOnce() + Send + 'static) -> io::Result<()> {
    use tokio::signal::windows;

    let mut ctrl_c = windows::ctrl_c()?;
    let mut ctrl_break = windows::ctrl_break()?;
    let mut close = windows::ctrl_close()?;
    let mut shutdown = windows::ctrl_shutdown()?;
    tokio::spawn(async move {
        tokio::select! {
            _ = ctrl_c.recv() => {}
            _ = ctrl_break.recv() => {}
            _ = close.recv() => {}
            _ = shutdown.recv() => {}
        }
        stop();
        // With nobody listening any more, a second request would end the process at once.
        std::future::pending::<()>().await;
    });
    Ok(())
}
