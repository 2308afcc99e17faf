//! From what terminals send to the keys that were meant.

use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Key {
    Char(char),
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
    Other,
}

/// crossterm swallows the end of a paste whose start it missed, so a pause has to stand for it.
const PASTE_PAUSE: Duration = Duration::from_millis(500);

/// Puts together keys that a slow link has split. Home, say, can reach us as Esc, `[` and `H`, and
/// that `H` must not hold.
#[derive(Default)]
pub struct Decoder {
    state: State,
    /// When the latest piece of a split paste came.
    pasting: Option<Instant>,
}

#[derive(Default)]
enum State {
    #[default]
    Ready,
    AfterReturn,
    AfterEsc,
    AfterEscO,
    /// After Esc and `[`, with the characters since.
    InSequence(String),
}

impl Decoder {
    pub fn decode(&mut self, event: Event, now: Instant) -> Vec<Key> {
        let keys = match event {
            Event::Key(event) if event.kind != KeyEventKind::Release => {
                self.join(plain_key(event), now)
            }
            Event::Paste(text) => self.join(Key::Paste(text), now),
            _ => return Vec::new(),
        };
        self.pasting = self
            .pasting
            .filter(|&last| now - last < PASTE_PAUSE)
            .map(|_| now);
        let as_text = |key| match key {
            Key::Char(c) => Some(Key::Paste(c.to_string())),
            _ => None,
        };
        if self.pasting.is_some() {
            keys.into_iter().filter_map(as_text).collect()
        } else {
            keys
        }
    }

    fn join(&mut self, key: Key, now: Instant) -> Vec<Key> {
        let (state, keys) = match (std::mem::take(&mut self.state), key) {
            // Some terminals send Enter as CR LF or CR NUL, and some as LF alone.
            (State::AfterReturn, Key::Ctrl('j' | ' ')) => (State::Ready, vec![]),
            (_, Key::Ctrl('j')) => (State::Ready, vec![Key::Enter]),
            (_, Key::Enter) => (State::AfterReturn, vec![Key::Enter]),
            (_, Key::Esc) => (State::AfterEsc, vec![Key::Esc]),
            (State::AfterEsc, Key::Char('[')) => (State::InSequence(String::new()), vec![]),
            (State::AfterEsc, Key::Char('O')) => (State::AfterEscO, vec![]),
            (State::AfterEscO, Key::Char(c @ ('A'..='F' | 'H' | 'M' | 'P'..='S'))) => {
                (State::Ready, vec![named_by(&c.to_string())])
            }
            // A keypad's key, or Esc and then a name such as Olga. As a paste it can only be text.
            (State::AfterEscO, Key::Char(c)) => (State::Ready, vec![Key::Paste(format!("O{c}"))]),
            (State::InSequence(mut sequence), Key::Char(c)) if sequence.len() < 32 => {
                sequence.push(c);
                if matches!(c, '0'..='?') || sequence == "[" {
                    (State::InSequence(sequence), vec![])
                } else if sequence == "200~" || sequence == "201~" {
                    self.pasting = (sequence == "200~").then_some(now);
                    (State::Ready, vec![])
                } else {
                    (State::Ready, vec![named_by(&sequence)])
                }
            }
            (_, key) => (State::Ready, vec![key]),
        };
        self.state = state;
        keys
    }
}

/// The key that an escape sequence with this ending stands for.
fn named_by(ending: &str) -> Key {
    match ending {
        "A" => Key::Up,
        "B" => Key::Down,
        "C" => Key::Right,
        "D" => Key::Left,
        "H" | "1~" | "7~" => Key::Home,
        "F" | "4~" | "8~" => Key::End,
        "M" => Key::Enter,
        "Z" => Key::BackTab,
        "3~" => Key::Delete,
        "5~" => Key::PageUp,
        "6~" => Key::PageDown,
        _ => Key::Other,
    }
}

fn plain_key(event: KeyEvent) -> Key {
    let modifiers = event.modifiers - KeyModifiers::SHIFT;
    match event.code {
        KeyCode::Char('h') if modifiers == KeyModifiers::CONTROL => Key::Backspace,
        KeyCode::Char(c) if modifiers.contains(KeyModifiers::CONTROL) => Key::Ctrl(c),
        _ if !modifiers.is_empty() => Key::Other,
        KeyCode::Char(c) => Key::Char(c),
        KeyCode::Enter => Key::Enter,
        KeyCode::Tab => Key::Tab,
        KeyCode::BackTab => Key::BackTab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::Esc => Key::Esc,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        _ => Key::Other,
    }
}
