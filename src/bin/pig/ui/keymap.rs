//! What each key does. Dispatch, the key bar and the help all read this one table.

use super::keys::Key;
use crate::text;

/// What a key is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum KeyAction {
    Roll,
    Hold,
    GoOn,
    TakeBack,
    Coach,
    Menu,
    Talk,
    CallBot,
    Again,
    Review,
    SetUp,
    Scroll(Scroll),
    Choose,
    NextRow,
    PreviousRow,
    Previous,
    Next,
    Remove,
    NewTable,
    Join,
    Watch,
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

/// A kind of screen. A key can mean one thing in one place, and another elsewhere.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Game,
    Form,
    Page,
    Replay,
    Map,
    Lobby,
    Question,
}

/// An action, its keys, its word in the key bar, its line in the help, and where it works.
struct Binding(
    KeyAction,
    &'static [Key],
    &'static str,
    &'static str,
    &'static [Place],
);

#[rustfmt::skip]
const BINDINGS: &[Binding] = {
    use {Key::*, KeyAction as Do, Place::*, Scroll as To};
    const ANYWHERE: &[Place] = &[Game, Form, Page, Replay, Map, Lobby, Question];
    &[
        Binding(Do::Roll,                 &[Char('r'), Char('y'), Right], "roll",   "roll",                     &[Game]),
        Binding(Do::Hold,                 &[Char('h'), Char('n'), Left],  "hold",   "hold",                     &[Game]),
        Binding(Do::GoOn,                 &[Enter, Char(' ')],            "go on",  "go on, confirm, hurry",    &[Game]),
        Binding(Do::TakeBack,             &[Char('u')],                   "undo",   "take back a hold",         &[Game]),
        Binding(Do::Coach,                &[Char('c')],                   "coach",  "coach on or off",          &[Game, Replay]),
        Binding(Do::Menu,                 &[Char('m')],                   "menu",   "the menu",                 &[Game, Form]),
        Binding(Do::Talk,                 &[Char('t')],                   "talk",   "talk to the table",        &[Game, Form]),
        Binding(Do::CallBot,              &[Char('b')],                   "call bot", "a bot for who is late",    &[Game]),
        Binding(Do::Again,                &[Char('p')],                   "again",  "after a game: play again", &[Game, Page]),
        Binding(Do::Review,               &[Char('v')],                   "review", "after a game: review it",  &[Game, Page]),
        Binding(Do::SetUp,                &[Char('s')],                   "set-up", "after a game: set-up",     &[Game, Page]),
        Binding(Do::Help,                 &[Char('?')],                   "help",   "this help",                &[Game, Form, Page, Replay, Map, Lobby]),
        Binding(Do::Close,                &[Esc],                         "close",  "close, or cancel",         ANYWHERE),
        Binding(Do::Scroll(To::Up),       &[Up],                          "",       "log: a line back",         &[Game, Page, Map]),
        Binding(Do::Scroll(To::Down),     &[Down],                        "",       "log: a line on",           &[Game, Page, Map]),
        Binding(Do::Scroll(To::PageUp),   &[PageUp],                      "",       "log: a page back",         &[Game, Form, Page, Replay, Map, Lobby]),
        Binding(Do::Scroll(To::PageDown), &[PageDown],                    "",       "log: a page on",           &[Game, Form, Page, Replay, Map, Lobby]),
        Binding(Do::Scroll(To::Top),      &[Home],                        "",       "log: the start",           &[Game, Page, Replay, Map, Lobby]),
        Binding(Do::Scroll(To::Bottom),   &[End],                         "",       "log: the end",             &[Game, Page, Replay, Map, Lobby]),
        Binding(Do::Quit,                 &[Char('q')],                   "quit",   "quit",                     ANYWHERE),
        Binding(Do::QuitAtOnce,           &[Ctrl('c')],                   "quit",   "quit without asking",      ANYWHERE),
        Binding(Do::Suspend,              &[Ctrl('z')],                   "",       "suspend",                  ANYWHERE),
        Binding(Do::Repaint,              &[Ctrl('l')],                   "",       "repaint the screen",       ANYWHERE),
        Binding(Do::Choose,               &[Enter],                       "choose", "",                         &[Form, Page, Lobby]),
        Binding(Do::PreviousRow,          &[Up, BackTab],                 "",       "",                         &[Form, Lobby]),
        Binding(Do::NextRow,              &[Down, Tab],                   "",       "",                         &[Form, Lobby]),
        Binding(Do::Previous,             &[Left],                        "",       "",                         &[Form, Replay, Map]),
        Binding(Do::Next,                 &[Right],                       "",       "",                         &[Form, Replay, Map]),
        Binding(Do::Remove,               &[Ctrl('x'), Delete],           "remove", "",                         &[Form, Page]),
        Binding(Do::NewTable,             &[Char('n')],                   "new",    "",                         &[Lobby]),
        Binding(Do::Join,                 &[Char('j')],                   "join",   "",                         &[Lobby]),
        Binding(Do::Watch,                &[Char('w')],                   "watch",  "",                         &[Lobby]),
        Binding(Do::Yes,                  &[Char('y')],                   "",       "",                         &[Question]),
        Binding(Do::No,                   &[Char('n')],                   "",       "",                         &[Question]),
    ]
};

/// What a key does in a place. Letters work in either case, and from an input method.
pub fn action(key: &Key, place: Place) -> Option<KeyAction> {
    let key = match key {
        Key::Char(c) => Key::Char(text::fold(&c.to_string()).parse().ok()?),
        other => other.clone(),
    };
    for Binding(action, keys, _, _, places) in BINDINGS {
        if keys.contains(&key) && places.contains(&place) {
            return Some(*action);
        }
    }
    None
}

/// The names of the keys for each action that works in a place, and what it does.
pub fn explained(place: Place, left_out: &[KeyAction]) -> Vec<(Vec<String>, &'static str)> {
    let mut explained = Vec::new();
    for Binding(action, keys, _, help, places) in BINDINGS {
        if places.contains(&place) && !left_out.contains(action) {
            explained.push((keys.iter().map(key_name).collect(), *help));
        }
    }
    explained
}

/// A key's name and a word or two for what it does, as the key bar shows them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Label {
    pub key: String,
    pub does: &'static str,
    /// Whether it may be left out where room is short.
    pub is_optional: bool,
}

impl Label {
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
        self.binding()
            .map(|binding| key_name(&binding.1[0]))
            .unwrap_or_default()
    }

    pub fn label(self) -> Label {
        self.label_saying(self.binding().map_or("", |binding| binding.2))
    }

    /// A label for a moment when the key has a more exact meaning than usual.
    pub fn label_saying(self, does: &'static str) -> Label {
        Label {
            key: self.key(),
            does,
            is_optional: false,
        }
    }

    /// One label for two opposite actions, such as "↑↓ move".
    pub fn label_with(self, opposite: KeyAction, does: &'static str) -> Label {
        Label {
            key: self.key() + &opposite.key(),
            does,
            is_optional: false,
        }
    }

    fn binding(self) -> Option<&'static Binding> {
        BINDINGS.iter().find(|binding| binding.0 == self)
    }
}

fn key_name(key: &Key) -> String {
    match key {
        Key::Char(' ') => "Space".to_string(),
        Key::Char(c) => c.to_ascii_uppercase().to_string(),
        Key::Ctrl(c) => format!("Ctrl-{}", c.to_ascii_uppercase()),
        Key::Up => "↑".to_string(),
        Key::Down => "↓".to_string(),
        Key::Left => "←".to_string(),
        Key::Right => "→".to_string(),
        Key::PageUp => "PgUp".to_string(),
        Key::PageDown => "PgDn".to_string(),
        named => format!("{named:?}"),
    }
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

/// The label for scrolling up and down.
pub fn scroll_label(does: &'static str) -> Label {
    KeyAction::Scroll(Scroll::Up).label_with(KeyAction::Scroll(Scroll::Down), does)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_has_two_meanings_in_one_place() {
        for Binding(expected, keys, _, _, places) in BINDINGS {
            for key in *keys {
                for &place in *places {
                    assert_eq!(action(key, place), Some(*expected), "{key:?} in {place:?}");
                }
            }
        }
    }

    #[test]
    fn a_letter_works_in_any_case_and_width() {
        for c in ['r', 'R', 'ｒ', 'Ｒ'] {
            assert_eq!(action(&Key::Char(c), Place::Game), Some(KeyAction::Roll));
        }
    }
}
