//! Linux and macOS.

pub mod events;
pub mod files;
pub mod input;
pub mod signals;
pub mod stdio;
pub mod terminal;

pub use terminal::is_utf8;

/// A server that restarts asks for its port back at once.
pub const REUSES_ADDRESS: bool = true;

pub fn host_name() -> String {
    crate::text::escape(&rustix::system::uname().nodename().to_string_lossy())
}
