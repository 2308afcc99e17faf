//! The keys that the screens know.

use crossterm::event::{Event, KeyCode, KeyModifiers};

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

impl Key {
    pub fn of(event: Event) -> Key {
        let key = match event {
            Event::Key(key) => key,
            Event::Paste(text) => return Key::Paste(text),
            _ => return Key::Other,
        };
        match (key.code, key.modifiers) {
            (KeyCode::Char(c), KeyModifiers::CONTROL) => Key::Ctrl(c),
            (KeyCode::Char(c), _) => Key::Char(c),
            (_, modifiers) if !modifiers.is_empty() => Key::Other,
            (KeyCode::Enter, _) => Key::Enter,
            (KeyCode::Tab, _) => Key::Tab,
            (KeyCode::BackTab, _) => Key::BackTab,
            (KeyCode::Backspace, _) => Key::Backspace,
            (KeyCode::Delete, _) => Key::Delete,
            (KeyCode::Esc, _) => Key::Esc,
            (KeyCode::Up, _) => Key::Up,
            (KeyCode::Down, _) => Key::Down,
            (KeyCode::Left, _) => Key::Left,
            (KeyCode::Right, _) => Key::Right,
            (KeyCode::Home, _) => Key::Home,
            (KeyCode::End, _) => Key::End,
            (KeyCode::PageUp, _) => Key::PageUp,
            (KeyCode::PageDown, _) => Key::PageDown,
            _ => Key::Other,
        }
    }
}
