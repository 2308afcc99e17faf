//! Keys that a slow link has split.

use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode};

use crate::ui::keys::{Decoder, Key};

/// What comes of each character arriving by itself. A `_` is a pause of a second.
fn decode(characters: &str) -> Vec<Key> {
    let (mut decoder, mut now, mut keys) = (Decoder::default(), Instant::now(), Vec::new());
    for c in characters.chars() {
        match c {
            '_' => now += Duration::from_secs(1),
            '\x1b' => keys.extend(decoder.decode(Event::Key(KeyCode::Esc.into()), now)),
            c => keys.extend(decoder.decode(Event::Key(KeyCode::Char(c).into()), now)),
        }
    }
    keys
}

#[test]
fn a_split_key_is_put_together_however_slowly_it_comes() {
    for (tail, key) in [
        ("[A", Key::Up),
        ("_[_H", Key::Home),
        ("_O_H", Key::Home),
        ("[5~", Key::PageUp),
        ("OR", Key::Other),
        ("[1;5C", Key::Other),
        ("[[C", Key::Other),
    ] {
        assert_eq!(
            decode(&format!("\x1b{tail}r")),
            [Key::Esc, key, Key::Char('r')],
            "{tail}"
        );
    }
}

#[test]
fn what_only_follows_esc_is_kept() {
    assert_eq!(decode("\x1bOr"), [Key::Esc, Key::Paste("Or".into())]);
    assert_eq!(decode("\x1br"), [Key::Esc, Key::Char('r')]);
}

#[test]
fn a_split_paste_is_still_a_paste() {
    for end in ["\x1b[201~", "_"] {
        let expected = [
            Key::Esc,
            Key::Paste("r".into()),
            Key::Paste("h".into()),
            Key::Char('r'),
        ];
        assert_eq!(decode(&format!("\x1b[200~rh{end}r")), expected);
    }
}
