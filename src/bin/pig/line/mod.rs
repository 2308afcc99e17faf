//! Line mode: the game as plain questions and answers, on this machine or on a server.
//!
//! Start reading at [`Conversation`]. Scripts compare what it prints, so those lines do not change.

mod advice;
mod answers;
mod commands;
mod console;
mod conversation;
mod kept;
mod lobby;
mod narrator;
mod outbox;
mod questions;
mod reply;
mod reporter;
mod set_up;
#[cfg(test)]
mod tests;

pub use answers::Source;
pub use console::run;
pub use conversation::{Conversation, End};
