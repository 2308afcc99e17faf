//! Line mode: any view as plain questions and answers, for screen readers and scripts.
//!
//! Start reading at [`Conversation`]. Scripts compare the lines of a game, so those do not change.

mod advice;
mod answers;
mod conversation;
mod narrator;
mod news;
mod questions;
mod set_up;
#[cfg(test)]
mod tests;
mod words;

#[cfg(feature = "serve")]
pub use answers::Answers;
pub use answers::Source;
pub use conversation::{Conversation, End};
