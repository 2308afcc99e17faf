//! Which code stands for which key.

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

/// A key that the game has no use for, such as F1 or Alt-R.
pub const OTHER: Event = key(KeyCode::Null);

pub const fn key(code: KeyCode) -> Event {
    Event::Key(KeyEvent::new(code, KeyModifiers::NONE))
}

pub const fn ctrl(letter: char) -> Event {
    Event::Key(KeyEvent::new(KeyCode::Char(letter), KeyModifiers::CONTROL))
}

/// The key that sends this one character.
pub fn plain(c: char) -> Event {
    match c {
        '\r' | '\n' => key(KeyCode::Enter),
        '\t' => key(KeyCode::Tab),
        '\x08' | '\x7f' => key(KeyCode::Backspace),
        '\x1b' => key(KeyCode::Esc),
        '\x01'..='\x1a' => ctrl(char::from(b'a' - 1 + c as u8)),
        '\0'..='\x1f' => OTHER,
        // Most likely a letter of a Windows code page.
        '\u{80}'..='\u{9f}' => key(KeyCode::Char(char::REPLACEMENT_CHARACTER)),
        _ => key(KeyCode::Char(c)),
    }
}

/// The key that sends `ESC [` and then this. Anything else is no key, but a terminal's report.
pub fn sequence(tail: &str) -> Option<Event> {
    if let Some(report) = tail.strip_prefix('<') {
        return mouse(report);
    }
    let (fields, last) = tail.split_at_checked(tail.len().checked_sub(1)?)?;
    let mut fields = fields.split(';');
    let (first, second, third) = (fields.next()?, fields.next(), fields.next());
    let modifiers = modifiers(second.unwrap_or("1"))?;
    let code = match (first, last) {
        ("" | "1", "A") => KeyCode::Up,
        ("" | "1", "B") => KeyCode::Down,
        ("" | "1", "C") => KeyCode::Right,
        ("" | "1", "D") => KeyCode::Left,
        ("" | "1", "H") | ("1" | "7", "~") => KeyCode::Home,
        ("" | "1", "F") | ("4" | "8", "~") => KeyCode::End,
        ("" | "1", "Z") => return Some(key(KeyCode::BackTab)),
        ("3", "~") => KeyCode::Delete,
        ("5", "~") => KeyCode::PageUp,
        ("6", "~") => KeyCode::PageDown,
        // Another program may have left the terminal in xterm's or kitty's mode for numbered keys.
        ("27", "~") => return numbered(third?, modifiers),
        (_, "u") if modifiers.is_empty() => return numbered(third.unwrap_or(first), modifiers),
        (_, "u") => return numbered(first, modifiers),
        _ => return None,
    };
    Some(Event::Key(KeyEvent::new(code, modifiers)))
}

/// `BUTTON;COLUMN;ROW`, and then `M` for a press or `m` for a release. Other buttons are of no use.
fn mouse(report: &str) -> Option<Event> {
    let (report, last) = report.split_at_checked(report.len().checked_sub(1)?)?;
    let mut numbers = report.split(';').map(|number| number.parse::<u16>().ok());
    let kind = match (numbers.next()??, last) {
        (0, "M") => MouseEventKind::Down(MouseButton::Left),
        (0, "m") => MouseEventKind::Up(MouseButton::Left),
        (64, "M") => MouseEventKind::ScrollUp,
        (65, "M") => MouseEventKind::ScrollDown,
        _ => return None,
    };
    Some(Event::Mouse(MouseEvent {
        kind,
        column: numbers.next()??.checked_sub(1)?,
        row: numbers.next()??.checked_sub(1)?,
        modifiers: KeyModifiers::NONE,
    }))
}

/// Reads a field such as `5` or `5:3`. There is nothing for a key that is being released.
fn modifiers(field: &str) -> Option<KeyModifiers> {
    let (number, kind) = field.split_once(':').unwrap_or((field, ""));
    if kind == "3" {
        return None;
    }
    let bits = number.parse::<u16>().unwrap_or(1).checked_sub(1)?;
    let mut modifiers = KeyModifiers::NONE;
    modifiers.set(KeyModifiers::SHIFT, bits & 1 != 0);
    modifiers.set(KeyModifiers::ALT, bits & 2 != 0);
    modifiers.set(KeyModifiers::CONTROL, bits & 4 != 0);
    // Super, Hyper and Meta. The higher bits are Caps Lock and Num Lock, which change no key.
    modifiers.set(KeyModifiers::SUPER, bits & 0b11_1000 != 0);
    Some(modifiers)
}

/// A key by its Unicode number. The number with Shift, and that on a US keyboard, may follow.
fn numbered(field: &str, modifiers: KeyModifiers) -> Option<Event> {
    let character = |place| char::from_u32(field.split(':').nth(place)?.parse().ok()?);
    let c = character(0)?;
    let shifted = character(1).unwrap_or(c.to_uppercase().next()?);
    Some(match (c, modifiers) {
        // kitty numbers the keypad, and keys such as Shift itself, in Unicode's private area.
        ('\u{e046}', KeyModifiers::NONE) => key(KeyCode::Enter),
        ('\u{e037}'..='\u{e040}', KeyModifiers::NONE) => {
            plain(char::from_digit(c as u32 - 0xe037, 10)?)
        }
        ('\u{e000}'..='\u{f8ff}', _) => return None,
        (_, KeyModifiers::NONE) => plain(c),
        ('\t', KeyModifiers::SHIFT) => key(KeyCode::BackTab),
        (_, KeyModifiers::SHIFT) => plain(shifted),
        (_, KeyModifiers::CONTROL) => ctrl(character(2).unwrap_or(c).to_ascii_lowercase()),
        _ => OTHER,
    })
}

/// The key that sends `ESC O` and then this, as the keypad does in application mode.
pub fn keypad(c: char) -> Event {
    match c {
        'M' => key(KeyCode::Enter),
        'I' => key(KeyCode::Tab),
        'X' => plain('='),
        // These are `*+,-./` and the digits, moved up by 64.
        'j'..='y' => plain(char::from(c as u8 - 64)),
        _ => sequence(&c.to_string()).unwrap_or(OTHER),
    }
}
