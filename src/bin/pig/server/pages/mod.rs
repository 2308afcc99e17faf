//! What a visitor is shown and offered, in the form that either front end takes.

pub mod lobby;
pub mod playing;
pub mod standings;
pub mod table;
pub mod waiting;

pub const KEEP_NAME_HINT: &str = "To keep your name and your games, type: keep";
