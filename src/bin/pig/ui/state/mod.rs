//! What the screens remember between keys. Nothing here draws.

pub mod animation;
pub mod field;
pub mod form;
pub mod log;
