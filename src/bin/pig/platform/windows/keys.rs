//! The console's keys as the bytes that a terminal would send, so that one decoder serves every system.

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

/// There is nothing for a release, or for a key that the game has no use for.
pub fn as_sent(key: KeyEvent) -> Option<String> {
    if key.kind == KeyEventKind::Release {
        return None;
    }
    let has_ctrl = key.modifiers.contains(KeyModifiers::CONTROL);
    let has_alt = key.modifiers.contains(KeyModifiers::ALT);
    let code = match key.code {
        KeyCode::Char(c) => return character(c, has_ctrl, has_alt).map(String::from),
        _ if has_ctrl || has_alt => return None,
        KeyCode::Enter => "\r",
        KeyCode::Tab => "\t",
        KeyCode::Backspace => "\x7f",
        KeyCode::Esc => "\x1b",
        KeyCode::Up => "\x1b[A",
        KeyCode::Down => "\x1b[B",
        KeyCode::Right => "\x1b[C",
        KeyCode::Left => "\x1b[D",
        KeyCode::Home => "\x1b[H",
        KeyCode::End => "\x1b[F",
        KeyCode::BackTab => "\x1b[Z",
        KeyCode::Delete => "\x1b[3~",
        KeyCode::PageUp => "\x1b[5~",
        KeyCode::PageDown => "\x1b[6~",
        _ => return None,
    };
    Some(code.to_string())
}

fn character(c: char, has_ctrl: bool, has_alt: bool) -> Option<char> {
    match (has_ctrl, has_alt) {
        (false, false) => Some(c),
        (true, false) if c.is_ascii_alphabetic() => Some(char::from(c as u8 & 0x1f)),
        // AltGr comes as Ctrl with Alt, and types characters such as `@` and `ł`.
        (true, true) if !c.is_ascii_alphanumeric() => Some(c),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sent(c: char, modifiers: KeyModifiers) -> Option<String> {
        as_sent(KeyEvent::new(KeyCode::Char(c), modifiers))
    }

    #[test]
    fn alt_gr_types_text_and_ctrl_does_not() {
        let alt_gr = KeyModifiers::CONTROL | KeyModifiers::ALT;
        assert_eq!(
            sent('ł', alt_gr).unwrap() + &sent('@', alt_gr).unwrap(),
            "ł@"
        );
        assert_eq!(sent('C', KeyModifiers::CONTROL).unwrap(), "\x03");
        assert_eq!(
            [sent('r', alt_gr), sent('r', KeyModifiers::ALT)],
            [None, None]
        );
    }

    #[test]
    fn a_key_counts_when_it_goes_down_and_not_when_it_comes_up() {
        let mut key = KeyEvent::from(KeyCode::Char('r'));
        assert_eq!(as_sent(key).unwrap(), "r");
        key.kind = KeyEventKind::Release;
        assert_eq!(as_sent(key), None);
    }
}
