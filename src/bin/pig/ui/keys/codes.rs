//! Which code stands for which key.

use super::Key;

/// The key that sends this one character.
pub fn plain(c: char) -> Key {
    match c {
        '\r' | '\n' => Key::Enter,
        '\t' => Key::Tab,
        '\x08' | '\x7f' => Key::Backspace,
        '\x01'..='\x1a' => Key::Ctrl(char::from(b'a' - 1 + c as u8)),
        '\0'..='\x1f' => Key::Other,
        // Most likely a letter of a Windows code page.
        '\u{80}'..='\u{9f}' => Key::Char(char::REPLACEMENT_CHARACTER),
        _ => Key::Char(c),
    }
}

/// The key that sends `ESC [` and then this. Anything else is no key, but a terminal's report.
pub fn sequence(tail: &str) -> Option<Key> {
    // Shift changes nothing about a key that moves.
    let key = match tail.strip_prefix("1;2").unwrap_or(tail) {
        "A" => Key::Up,
        "B" => Key::Down,
        "C" => Key::Right,
        "D" => Key::Left,
        "H" | "1~" | "7~" => Key::Home,
        "F" | "4~" | "8~" => Key::End,
        "Z" => Key::BackTab,
        "3~" => Key::Delete,
        "5~" => Key::PageUp,
        "6~" => Key::PageDown,
        _ => return None,
    };
    Some(key)
}

/// The key that sends `ESC O` and then this, as the keypad does in application mode.
pub fn keypad(c: char) -> Key {
    match c {
        'M' => Key::Enter,
        'I' => Key::Tab,
        'X' => Key::Char('='),
        // These are `*+,-./` and the digits, moved up by 64.
        'j'..='y' => Key::Char(char::from(c as u8 - 64)),
        _ => sequence(&c.to_string()).unwrap_or(Key::Other),
    }
}
