//! Why a wait ends.

/// What ended a wait for input.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(windows, allow(dead_code, reason = "nothing is suspended there"))]
pub enum Wakeup {
    /// Standard input has bytes to read, or has ended.
    Readable,
    Resized,
    /// The program is asked to stop until `fg`.
    Suspended,
    /// The program goes on after being stopped.
    Continued,
    /// The deadline passed, or another thread has used the waker.
    Woken,
}
