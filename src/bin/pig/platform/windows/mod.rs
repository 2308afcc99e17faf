//! Windows 10 and later.

pub mod events;
pub mod files;
pub mod input;
pub mod signals;
pub mod stdio;
pub mod terminal;

/// A port comes back at once without asking, and asking would let two servers share one.
#[cfg(feature = "serve")]
pub const REUSES_ADDRESS: bool = false;

/// A console takes Unicode, and there is no locale in the environment to say otherwise.
pub fn is_utf8() -> bool {
    true
}

#[cfg(feature = "serve")]
pub fn host_name() -> String {
    crate::text::escape(&std::env::var("COMPUTERNAME").unwrap_or("HOST".to_string()))
}
