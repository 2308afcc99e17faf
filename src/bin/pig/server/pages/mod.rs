//! What a visitor is shown and offered, in the form that either front end takes.

pub mod lobby;
pub mod playing;
pub mod returning;
pub mod table;
pub mod waiting;

pub const PASSWORD_HINT: &str = "To make your name and your games your own, type: password";
