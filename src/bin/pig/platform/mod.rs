//! Everything that differs by operating system.

pub mod signals;
pub mod terminal;
