//! What the screens remember between keys. Nothing here draws.

pub mod animation;
pub mod evening;
pub mod field;
pub mod form;
pub mod jobs;
pub mod log;
pub mod play;
pub mod solving;
