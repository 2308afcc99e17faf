//! What each key does. Dispatch, the key bar and the help all read this one table.
//!
//! It comes in groups. A screen lists the groups that work on it, and the first binding with a key wins.
//! Any other keys come with the host's offers.

use std::borrow::Cow;

use crossterm::event::KeyCode::{
    self, BackTab, Backspace, Char, Delete, Down, End, Enter, Esc, Home, Left, PageDown, PageUp,
    Right, Tab, Up,
};
use crossterm::event::{Event, KeyEvent, KeyModifiers};
use tui_input::InputRequest;

use crate::text;
use crate::view::{Direction, Key, Offer, Place};

/// What a key is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum KeyAction {
    Roll,
    Hold,
    /// Of a throw of real dice, or of an answer in practice.
    Digit(u32),
    GoOn,
    Menu,
    Scroll(Scroll),
    Choose,
    /// Like `Choose`, but it never submits a form.
    Toggle,
    NextRow,
    PreviousRow,
    /// Go to the row with this index. Only a click can.
    Row(usize),
    Previous,
    Next,
    Remove,
    Edit(InputRequest),
    /// Take the host's offer that has this key.
    Offer(Key),
    /// In set-up: go to a player's head start.
    HeadStart,
    /// In practice: roll until the game is won.
    ForTheWin,
    Yes,
    No,
    Help,
    Close,
    Quit,
    QuitAtOnce,
    Suspend,
    Repaint,
}

/// A way to move through something that is longer than the screen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scroll {
    Up,
    Down,
    PageUp,
    PageDown,
    Top,
    Bottom,
}

/// One row of the table.
#[derive(Debug, Clone, PartialEq)]
pub struct Binding {
    pub action: KeyAction,
    /// The first is the one that the screens name.
    pub keys: Cow<'static, [KeyEvent]>,
    /// Its line in the help. With none, it is not listed there.
    pub help: Cow<'static, str>,
}

pub use groups::*;

#[rustfmt::skip]
mod groups {
    use super::{InputRequest as Edit, Scroll as To, *};

    pub const GAME: &[Binding] = &[
        bind(KeyAction::Roll,     &[key(Char('r')), key(Char('y')), key(Right)], "roll"),
        bind(KeyAction::Hold,     &[key(Char('h')), key(Char('n')), key(Left)],  "hold"),
        bind(KeyAction::GoOn,     &[key(Enter), key(Char(' '))],                 "go on, confirm, hurry"),
    ];
    pub const REAL_DICE: &[Binding] = &[
        bind(KeyAction::Hold,     &[key(Char('h')), key(Char('n')), key(Left)], "hold"),
        bind(KeyAction::GoOn,     &[key(Enter)],                                ""),
    ];

    pub const DIGITS: &[Binding] = &[
        bind(KeyAction::Remove,   &[key(Backspace)],            ""),
        bind(KeyAction::Digit(0), &[key(Char('0'))],            ""),
        bind(KeyAction::Digit(1), &[key(Char('1'))],            ""),
        bind(KeyAction::Digit(2), &[key(Char('2'))],            ""),
        bind(KeyAction::Digit(3), &[key(Char('3'))],            ""),
        bind(KeyAction::Digit(4), &[key(Char('4'))],            ""),
        bind(KeyAction::Digit(5), &[key(Char('5'))],            ""),
        bind(KeyAction::Digit(6), &[key(Char('6'))],            ""),
        bind(KeyAction::Digit(7), &[key(Char('7'))],            ""),
        bind(KeyAction::Digit(8), &[key(Char('8'))],            ""),
        bind(KeyAction::Digit(9), &[key(Char('9'))],            ""),
    ];

    pub const LOG: &[Binding] = &[
        bind(KeyAction::Scroll(To::Up),       &[key(Up)],       "log: a line back"),
        bind(KeyAction::Scroll(To::Down),     &[key(Down)],     "log: a line on"),
        bind(KeyAction::Scroll(To::PageUp),   &[key(PageUp)],   "log: a page back"),
        bind(KeyAction::Scroll(To::PageDown), &[key(PageDown)], "log: a page on"),
        bind(KeyAction::Scroll(To::Top),      &[key(Home)],     "log: the start"),
        bind(KeyAction::Scroll(To::Bottom),   &[key(End)],      "log: the end"),
    ];
    pub const ROWS: &[Binding] = &[
        bind(KeyAction::PreviousRow, &[key(Up), key(BackTab)], "the row above"),
        bind(KeyAction::NextRow,     &[key(Down), key(Tab)],   "the row below"),
    ];
    pub const ARROWS: &[Binding] = &[
        bind(KeyAction::Scroll(To::Up),   &[key(Up)],   "up"),
        bind(KeyAction::Scroll(To::Down), &[key(Down)], "down"),
    ];
    pub const SIDEWAYS: &[Binding] = &[
        bind(KeyAction::Previous, &[key(Left)],  "the one before"),
        bind(KeyAction::Next,     &[key(Right)], "the next one"),
    ];
    pub const JUMPS: &[Binding] = &[
        bind(KeyAction::Scroll(To::PageUp),   &[key(PageUp)],   "a leap back"),
        bind(KeyAction::Scroll(To::PageDown), &[key(PageDown)], "a leap on"),
        bind(KeyAction::Scroll(To::Top),      &[key(Home)],     "to the start"),
        bind(KeyAction::Scroll(To::Bottom),   &[key(End)],      "to the end"),
    ];
    pub const FORM: &[Binding] = &[
        bind(KeyAction::Scroll(To::PageUp),   &[key(PageUp)],   "to the players"),
        bind(KeyAction::Scroll(To::PageDown), &[key(PageDown)], "to the rules"),
    ];
    pub const HEAD_START: &[Binding] = &[
        bind(KeyAction::HeadStart, &[key(Char('+'))], "this player's head start"),
    ];
    pub const MAP: &[Binding] = &[
        bind(KeyAction::Previous,             &[key(Left)],     "your score: less"),
        bind(KeyAction::Next,                 &[key(Right)],    "your score: more"),
        bind(KeyAction::Scroll(To::Top),      &[key(Home)],     "your score: much less"),
        bind(KeyAction::Scroll(To::Bottom),   &[key(End)],      "your score: much more"),
        bind(KeyAction::Scroll(To::Down),     &[key(Down)],     "theirs: less"),
        bind(KeyAction::Scroll(To::Up),       &[key(Up)],       "theirs: more"),
        bind(KeyAction::Scroll(To::PageDown), &[key(PageDown)], "theirs: much less"),
        bind(KeyAction::Scroll(To::PageUp),   &[key(PageUp)],   "theirs: much more"),
    ];
    pub const EDITING: &[Binding] = &[
        bind(KeyAction::Edit(Edit::GoToPrevChar),   &[key(Left)],              "text: a letter back"),
        bind(KeyAction::Edit(Edit::GoToNextChar),   &[key(Right)],             "text: a letter on"),
        bind(KeyAction::Edit(Edit::GoToStart),      &[key(Home), ctrl('a')],   "text: the start"),
        bind(KeyAction::Edit(Edit::GoToEnd),        &[key(End), ctrl('e')],    "text: the end"),
        bind(KeyAction::Edit(Edit::DeletePrevChar), &[key(Backspace)],         ""),
        bind(KeyAction::Edit(Edit::DeleteNextChar), &[key(Delete), ctrl('d')], ""),
        bind(KeyAction::Edit(Edit::DeletePrevWord), &[ctrl('w')],              "text: delete a word"),
        bind(KeyAction::Edit(Edit::DeleteLine),     &[ctrl('u')],              "text: delete it all"),
    ];
    pub const PRACTICE: &[Binding] = &[
        bind(KeyAction::ForTheWin, &[key(Char('w'))], ""),
    ];
    pub const QUESTION: &[Binding] = &[
        bind(KeyAction::Yes, &[key(Char('y'))], ""),
        bind(KeyAction::No,  &[key(Char('n'))], ""),
    ];

    pub const CHOOSE: &[Binding] = &[bind(KeyAction::Choose, &[key(Enter)],              "choose")];
    pub const TOGGLE: &[Binding] = &[bind(KeyAction::Toggle, &[key(Char(' '))],          "change or open")];
    pub const REMOVE: &[Binding] = &[bind(KeyAction::Remove, &[ctrl('x'), key(Delete)],  "remove")];
    pub const MENU:   &[Binding] = &[bind(KeyAction::Menu,   &[key(Char('m'))],          "the menu")];
    pub const HELP:   &[Binding] = &[bind(KeyAction::Help,   &[key(Char('?'))],          "this help")];
    pub const CLOSE:  &[Binding] = &[bind(KeyAction::Close,  &[key(Esc)],                "close, or cancel")];
    pub const QUIT:   &[Binding] = &[bind(KeyAction::Quit,   &[key(Char('q'))],          "quit")];

    pub const ANYWHERE: &[Binding] = &[
        bind(KeyAction::QuitAtOnce, &[ctrl('c')], "quit without asking"),
        bind(KeyAction::Suspend,    &[ctrl('z')], "suspend"),
        bind(KeyAction::Repaint,    &[ctrl('l')], "repaint the screen"),
    ];

    /// Every group, for finding an action's key.
    pub const ALL: &[&[Binding]] = &[
        GAME, LOG, ROWS, ARROWS, SIDEWAYS, JUMPS, FORM, HEAD_START, MAP, EDITING,
        CHOOSE, TOGGLE, REMOVE, MENU, HELP, CLOSE, QUIT, QUESTION, ANYWHERE, DIGITS, PRACTICE,
    ];
}

const fn bind(action: KeyAction, keys: &'static [KeyEvent], help: &'static str) -> Binding {
    Binding {
        action,
        keys: Cow::Borrowed(keys),
        help: Cow::Borrowed(help),
    }
}

fn events(offered: Key) -> Vec<KeyEvent> {
    match offered {
        Key::Char(c) => vec![key(Char(c))],
        Key::Enter => CHOOSE[0].keys.to_vec(),
        Key::Remove => REMOVE[0].keys.to_vec(),
    }
}

/// The bindings of those offers that have a key.
pub fn of_offers(offers: &[Offer]) -> Vec<Binding> {
    let mut bindings = Vec::new();
    for offer in offers {
        if let Some(key) = offer.key {
            bindings.push(Binding {
                action: KeyAction::Offer(key),
                keys: events(key).into(),
                help: offer
                    .label
                    .as_deref()
                    .unwrap_or_default()
                    .to_lowercase()
                    .into(),
            });
        }
    }
    bindings
}

/// The labels of those offers that have a key, and are shown in a place that `is_wanted`.
pub fn labels(offers: &[Offer], is_wanted: fn(Place) -> bool) -> Vec<Label> {
    let mut labels = Vec::new();
    for offer in offers {
        let brief = offer
            .place
            .filter(|&place| is_wanted(place))
            .and_then(Place::brief);
        if let (Some(key), Some(brief)) = (offer.key, brief) {
            labels.push(KeyAction::Offer(key).label(brief).optional());
        }
    }
    labels
}

pub fn in_key_bar(offers: &[Offer]) -> Vec<Label> {
    labels(offers, |place| matches!(place, Place::KeyBar(_)))
}

const fn key(code: KeyCode) -> KeyEvent {
    KeyEvent::new(code, KeyModifiers::NONE)
}

const fn ctrl(letter: char) -> KeyEvent {
    KeyEvent::new(Char(letter), KeyModifiers::CONTROL)
}

/// What a key does among these bindings. Letters work in either case, and from an input method.
pub fn action(event: &Event, bindings: &[Binding]) -> Option<KeyAction> {
    let mut key = event.as_key_press_event()?;
    if let Char(c) = key.code {
        key.code = Char(text::fold(&c.to_string()).parse().ok()?);
    }
    let binding = bindings
        .iter()
        .find(|binding| binding.keys.contains(&key))?;
    Some(binding.action)
}

/// For the help: the names of each binding's keys, but for those that an earlier one takes.
pub fn explained(bindings: &[Binding]) -> Vec<(String, String)> {
    let (mut explained, mut taken) = (Vec::new(), Vec::new());
    for binding in bindings {
        let free = binding.keys.iter().filter(|key| !taken.contains(*key));
        let names: Vec<String> = free.map(key_name).collect();
        if !names.is_empty() && !binding.help.is_empty() {
            explained.push((names.join(" "), binding.help.to_string()));
        }
        taken.extend_from_slice(&binding.keys);
    }
    explained
}

pub fn key_name(key: &KeyEvent) -> String {
    match key.code {
        Char(' ') => "Space".to_string(),
        Char(c) if key.modifiers.is_empty() => c.to_ascii_uppercase().to_string(),
        Char(c) => format!("Ctrl-{}", c.to_ascii_uppercase()),
        Up => "↑".to_string(),
        Down => "↓".to_string(),
        Left => "←".to_string(),
        Right => "→".to_string(),
        PageUp => "PgUp".to_string(),
        PageDown => "PgDn".to_string(),
        BackTab => "Shift-Tab".to_string(),
        Delete => "Del".to_string(),
        named => format!("{named:?}"),
    }
}

/// A key's name and a word or two for what it does, as the key bar shows them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Label {
    /// What a click on it does. For a pair of keys, a click on the second does its own.
    pub actions: Vec<KeyAction>,
    pub key: String,
    pub does: String,
    /// Whether it may be left out where room is short.
    pub is_optional: bool,
    /// Otherwise it keeps its place, but is dim.
    pub is_allowed: bool,
}

impl Label {
    /// What stands before and after a move, to show its arrow key.
    pub fn arrows(&self) -> (&'static str, &'static str) {
        match self.actions[..] {
            [KeyAction::Hold] => ("← ", ""),
            [KeyAction::Roll] => ("", " →"),
            _ => ("", ""),
        }
    }

    pub fn optional(self) -> Label {
        Label {
            is_optional: true,
            ..self
        }
    }
}

impl KeyAction {
    /// The name of its first key, for a sentence that says what to press.
    pub fn key(self) -> String {
        if let KeyAction::Offer(key) = self {
            return key_name(&events(key)[0]);
        }
        let mut bindings = ALL.iter().copied().flatten();
        match bindings.find(|binding| binding.action == self) {
            Some(binding) => key_name(&binding.keys[0]),
            None => String::new(),
        }
    }

    pub fn label(self, does: &str) -> Label {
        Label {
            actions: vec![self],
            key: self.key(),
            does: does.to_string(),
            is_optional: false,
            is_allowed: true,
        }
    }

    /// One label for two opposite actions, such as "↑↓ move".
    pub fn label_with(self, opposite: KeyAction, does: &str) -> Label {
        Label {
            actions: vec![self, opposite],
            key: self.key() + &opposite.key(),
            ..self.label(does)
        }
    }
}

/// The label for going up and down.
pub fn scroll_label(does: &str) -> Label {
    KeyAction::Scroll(Scroll::Up).label_with(KeyAction::Scroll(Scroll::Down), does)
}

impl Scroll {
    /// The new distance from the top, which is at most `last`.
    pub fn apply(self, position: usize, page: usize, last: usize) -> usize {
        let position = position.min(last);
        match self {
            Scroll::Up => position.saturating_sub(1),
            Scroll::Down => (position + 1).min(last),
            Scroll::PageUp => position.saturating_sub(page),
            Scroll::PageDown => (position + page).min(last),
            Scroll::Top => 0,
            Scroll::Bottom => last,
        }
    }
}

/// The value after `current`, or before it.
pub fn cycle<T: Copy + PartialEq>(values: &[T], current: T, direction: Direction) -> T {
    let index = values.iter().position(|&value| value == current);
    values[direction.step(index.unwrap_or(0), values.len())]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_has_two_meanings_in_one_group() {
        for group in ALL {
            for binding in *group {
                for &key in binding.keys.iter() {
                    assert_eq!(action(&Event::Key(key), group), Some(binding.action));
                }
            }
        }
    }

    #[test]
    fn a_letter_works_in_any_case_and_width() {
        for c in ['r', 'R', 'ｒ', 'Ｒ'] {
            let event = Event::Key(key(Char(c)));
            assert_eq!(action(&event, GAME), Some(KeyAction::Roll));
        }
    }

    #[test]
    fn a_key_with_a_modifier_is_another_key() {
        for modifiers in [
            KeyModifiers::SHIFT,
            KeyModifiers::ALT,
            KeyModifiers::CONTROL,
        ] {
            let event = Event::Key(KeyEvent::new(Left, modifiers));
            assert_eq!(action(&event, GAME), None);
        }
    }
}
