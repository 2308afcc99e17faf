//! From the bytes that a terminal sends to the keys that were meant.
//!
//! crossterm's own reader belongs to the whole process, and waits for ever for the end of a
//! sequence. A [`Decoder`] takes bytes from anywhere, and gives up on what is never finished.

mod codes;
mod decoder;
#[cfg(test)]
mod tests;
mod utf8;

pub use decoder::Decoder;

/// One press of a key, or one paste.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Key {
    /// Bytes that are not UTF-8 come as [`char::REPLACEMENT_CHARACTER`].
    Char(char),
    /// Ctrl and a small letter.
    Ctrl(char),
    Paste(String),
    Enter,
    Tab,
    BackTab,
    Backspace,
    Delete,
    Esc,
    Up,
    Down,
    Left,
    Right,
    Home,
    End,
    PageUp,
    PageDown,
    /// A key that the game has no use for, such as F1 or Alt-R.
    Other,
}
