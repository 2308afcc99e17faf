//! Linux and macOS.

pub mod events;
pub mod files;
pub mod input;
pub mod signals;
pub mod stdio;
pub mod terminal;

pub use terminal::is_utf8;

/// A server that restarts asks for its port back at once.
#[cfg(feature = "serve")]
pub const REUSES_ADDRESS: bool = true;

#[cfg(feature = "serve")]
pub fn host_name() -> String {
    crate::text::escape(&rustix::system::uname().nodename().to_string_lossy())
}
