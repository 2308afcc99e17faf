//! From the bytes that a terminal sends to crossterm's events: a state machine for ECMA-48.
//!
//! crossterm's own reader belongs to the whole process, and waits for ever for the end of a
//! sequence. A [`Decoder`] takes bytes from anywhere, SSH included, and gives up on what is never
//! finished.
//!
//! A slow link can cut a sequence anywhere. Home, say, can come as Esc, `[` and `H`, and that `H`
//! must not hold. Yet Esc is also a key, and Alt-[ starts a sequence that nobody will finish.

mod codes;
mod old_mouse;
#[cfg(test)]
mod tests;
mod utf8;

use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode, KeyModifiers};

pub use codes::{ctrl, key};
use old_mouse::OldMouse;
use utf8::Utf8;

const ESC: char = '\x1b';
const BELL: char = '\x07';
const CTRL_C: char = '\x03';
const STRING_END: &str = "\x1b\\";
const PASTE_END: &str = "\x1b[201~";

/// After this long with no input, whatever was left unfinished is given up.
const SILENCE: Duration = Duration::from_millis(900);

/// Nobody presses one key this soon after another.
const TOO_SOON: Duration = Duration::from_millis(50);

/// The most bytes that are kept of a sequence, and of a paste. Both are more than is ever used.
const MAX_SEQUENCE: usize = 32;
const MAX_PASTE: usize = 4096;

/// Turns one terminal's bytes into keys, in a fixed amount of memory.
#[derive(Default)]
pub struct Decoder {
    old_mouse: OldMouse,
    utf8: Utf8,
    state: State,
    last_read: Option<Instant>,
    last_swipe: Option<Instant>,
    /// The sequence under way came after a second ESC, which is how some terminals send Alt.
    has_alt: bool,
    keys: Vec<Event>,
}

/// What the next character belongs to.
#[derive(Default)]
enum State {
    #[default]
    Ready,
    /// Some terminals send Enter as CR LF or CR NUL.
    AfterReturn,
    /// After ESC, with more in the same read.
    Escape,
    /// After an ESC that ended its read, and so was passed on as the Esc key.
    AfterEscKey,
    /// After the Esc key and `P`: somebody playing again, or a string arriving byte by byte.
    MaybeString,
    /// After ESC and punctuation, until a letter or a digit.
    Intermediate,
    /// After `ESC O`.
    Keypad { after_esc_key: bool },
    /// After `ESC [`, with the characters since.
    Sequence(String),
    /// So many more characters are a mouse report, or a function key of the Linux console.
    Skip(u8),
    /// Inside a control string, such as a terminal's answer about its colours.
    String { ends_at_bell: bool },
    /// After an ESC inside a control string.
    StringEscape,
    /// The text so far, and how much of [`PASTE_END`] it ends with.
    Paste { text: String, matched: usize },
}

impl Decoder {
    /// The keys in the bytes of one read.
    pub fn decode(&mut self, bytes: &[u8], now: Instant) -> Vec<Event> {
        let is_late = self.last_read.is_some_and(|last| now - last >= SILENCE);
        let is_prompt = self.last_read.is_some_and(|last| now - last < TOO_SOON);
        self.last_read = Some(now);
        let text = self.utf8.decode(&self.old_mouse.mask(bytes, is_late));
        if is_prompt && matches!(self.state, State::AfterEscKey) && text.starts_with(ESC) {
            self.has_alt = true;
        }
        if bytes == [CTRL_C as u8] || (is_late && !self.is_finished_by(&text)) {
            self.give_up();
        }
        for (index, c) in text.char_indices() {
            let state = std::mem::take(&mut self.state);
            self.state = self.step(state, c, &text[index + c.len_utf8()..]);
            self.has_alt &= !matches!(self.state, State::Ready);
        }
        self.drop_swipe(now);
        std::mem::take(&mut self.keys)
    }

    /// Whether text that comes after a silence looks like the rest of what was begun.
    fn is_finished_by(&self, text: &str) -> bool {
        match &self.state {
            State::Sequence(tail) if starts_with_rxvt_key(&format!("{tail}{text}")) => true,
            State::AfterEscKey => text.starts_with(['[', 'O']) || has_string_end(text),
            State::Intermediate | State::Keypad { .. } | State::Sequence(_) => {
                text.trim_start_matches(is_parameter).starts_with(is_final)
            }
            State::String { .. } | State::MaybeString => has_string_end(text),
            State::StringEscape => text.starts_with('\\'),
            State::Paste { .. } => text.contains(PASTE_END),
            _ => false,
        }
    }

    fn give_up(&mut self) {
        if let State::Paste { text, .. } = std::mem::take(&mut self.state) {
            self.keys.push(Event::Paste(text));
        }
    }

    /// Takes one character, and returns the next state. `rest` is what follows it in this read.
    fn step(&mut self, state: State, c: char, rest: &str) -> State {
        match (state, c) {
            (State::Paste { text, matched }, _) => self.in_paste(text, matched, c),
            (_, CTRL_C) => self.plain(c, rest),
            (State::String { ends_at_bell: true }, BELL) => State::Ready,
            (State::String { .. }, '\u{9c}') => State::Ready,
            (State::String { .. }, ESC) => State::StringEscape,
            (State::String { ends_at_bell }, _) => State::String { ends_at_bell },
            (State::StringEscape, '\\') => State::Ready,
            (State::Escape, ESC) => {
                self.has_alt = true;
                if !rest.starts_with(['[', 'O']) {
                    self.keys.push(key(KeyCode::Esc));
                }
                self.plain(c, rest)
            }
            (_, ESC) => self.plain(c, rest),
            (State::Escape | State::StringEscape, _) => self.after_escape(c),
            (State::AfterEscKey, _) => self.after_esc_key(c, rest),
            (State::MaybeString, '!'..='>') => start_string('P'),
            (State::Intermediate, ' '..='/') => State::Intermediate,
            (State::Intermediate, '0'..='~') => State::Ready,
            (State::Keypad { after_esc_key }, ' '..='~') => self.in_keypad(c, after_esc_key),
            (State::Sequence(tail), '\0'..='\x7f') => self.in_sequence(tail, c),
            (State::Skip(1), _) => State::Ready,
            (State::Skip(count), _) => State::Skip(count - 1),
            (State::AfterReturn, '\n' | '\0') => State::Ready,
            _ => self.plain(c, rest),
        }
    }

    /// A character that belongs to nothing before it.
    fn plain(&mut self, c: char, rest: &str) -> State {
        match c {
            ESC if rest.is_empty() => self.pass_on(key(KeyCode::Esc), State::AfterEscKey),
            ESC => State::Escape,
            '\r' => self.pass_on(key(KeyCode::Enter), State::AfterReturn),
            // An 8-bit terminal has one character for ESC and each of `O P [ ]`, and of `X ^ _`.
            '\u{8f}' | '\u{90}' | '\u{9b}' | '\u{9d}' => self.after_escape(seven_bit(c)),
            '\u{98}' | '\u{9e}' | '\u{9f}' if has_string_end(rest) => start_string(seven_bit(c)),
            _ => self.pass_on(codes::plain(c), State::Ready),
        }
    }

    fn after_escape(&mut self, c: char) -> State {
        match c {
            '[' => State::Sequence(String::new()),
            'O' => State::Keypad {
                after_esc_key: false,
            },
            ']' | 'P' | 'X' | '^' | '_' => start_string(c),
            ' '..='/' => State::Intermediate,
            // The Linux console's Shift-Tab.
            '\t' => self.pass_on(key(KeyCode::BackTab), State::Ready),
            _ => self.pass_on(codes::OTHER, State::Ready),
        }
    }

    /// Here a letter or a space is more likely the next key than the rest of a sequence.
    fn after_esc_key(&mut self, c: char, rest: &str) -> State {
        match c {
            'O' => State::Keypad {
                after_esc_key: true,
            },
            '[' | ']' | '^' | '_' | '!'..='/' => self.after_escape(c),
            'P' | 'X' if has_string_end(rest) => start_string(c),
            'P' if rest.starts_with(is_parameter) => start_string(c),
            'P' => self.pass_on(codes::plain(c), State::MaybeString),
            _ => self.plain(c, rest),
        }
    }

    fn in_keypad(&mut self, c: char, after_esc_key: bool) -> State {
        if c.is_ascii_digit() {
            // A modifier, which makes it a sequence like any other.
            State::Sequence(c.to_string())
        } else if after_esc_key && !c.is_ascii_uppercase() {
            // Perhaps a name such as Olga. As a paste it can only be text.
            self.pass_on(Event::Paste(format!("O{c}")), State::Ready)
        } else {
            self.pass_on(codes::keypad(c), State::Ready)
        }
    }

    fn in_sequence(&mut self, mut tail: String, c: char) -> State {
        if c.is_ascii_control() {
            return self.pass_on(codes::plain(c), State::Sequence(tail));
        }
        if tail.len() < MAX_SEQUENCE {
            tail.push(c);
        }
        match tail.as_str() {
            _ if starts_with_rxvt_key(&tail) => State::Ready,
            _ if !is_final(c) => State::Sequence(tail),
            "200~" => State::Paste {
                text: String::new(),
                matched: 0,
            },
            "M" => State::Skip(3),
            "[" => State::Skip(1),
            _ => match codes::sequence(&tail) {
                Some(event) => self.pass_on(event, State::Ready),
                None => State::Ready,
            },
        }
    }

    fn in_paste(&mut self, mut text: String, matched: usize, c: char) -> State {
        if text.len() < MAX_PASTE {
            text.push(c);
        }
        let continues = PASTE_END[matched..].starts_with(c);
        let matched = if continues {
            matched + 1
        } else {
            usize::from(c == ESC)
        };
        if matched < PASTE_END.len() {
            return State::Paste { text, matched };
        }
        let pasted = text.strip_suffix(PASTE_END).unwrap_or(&text);
        self.pass_on(Event::Paste(pasted.to_string()), State::Ready)
    }

    fn pass_on(&mut self, mut event: Event, next: State) -> State {
        if let Event::Key(key) = &mut event
            && self.has_alt
            && matches!(key.code, KeyCode::Left | KeyCode::Right)
        {
            key.modifiers |= KeyModifiers::ALT;
        }
        self.keys.push(event);
        next
    }

    /// Terminals turn a sideways swipe on a touchpad into a burst of arrows, which is not typing.
    fn drop_swipe(&mut self, now: Instant) {
        let [left, right] = [KeyCode::Left, KeyCode::Right].map(key);
        let count = |arrow| self.keys.iter().filter(|&key| key == arrow).count();
        let most = count(&left).max(count(&right));
        let goes_on = self.last_swipe.is_some_and(|last| now - last < TOO_SOON);
        if most >= 3 || (most > 0 && goes_on) {
            self.keys.retain(|key| *key != left && *key != right);
            self.last_swipe = Some(now);
        } else if !self.keys.is_empty() {
            self.last_swipe = None;
        }
    }
}

fn start_string(opener: char) -> State {
    State::String {
        ends_at_bell: opener == ']',
    }
}

fn has_string_end(text: &str) -> bool {
    text.contains(STRING_END) || text.contains([BELL, '\u{9c}'])
}

fn is_parameter(c: char) -> bool {
    matches!(c, ' '..='?')
}

/// Whether the character ends a sequence.
fn is_final(c: char) -> bool {
    matches!(c, '@'..='~')
}

/// With Shift, rxvt sends a key's number and `$`, which ends no other sequence.
fn starts_with_rxvt_key(tail: &str) -> bool {
    let (number, _) = tail.split_once('$').unwrap_or_default();
    !number.starts_with('+') && matches!(number.parse(), Ok(1..=34u8))
}

fn seven_bit(c: char) -> char {
    char::from(c as u8 - 0x40)
}

/// What a key or a paste types, which may be nothing.
pub fn text(event: &Event) -> String {
    match event {
        Event::Paste(pasted) => {
            let breaks = ['\r', '\n', '\t'];
            pasted.trim_matches(breaks).replace(breaks, " ")
        }
        Event::Key(key) if key.modifiers.is_empty() => key.code.as_char().into_iter().collect(),
        _ => String::new(),
    }
}
