//! What each key means outside the set-up form, and how the key bar and the help name it.

use super::keys::Key;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Control {
    Roll,
    Hold,
    GoOn,
    Scroll(Scroll),
    Coach,
    Again,
    Review,
    SetUp,
    Help,
    Close,
    Quit,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scroll {
    Up,
    Down,
    PageUp,
    PageDown,
    Top,
    Bottom,
}

impl Scroll {
    /// The new distance from the top, which is at most `last`.
    pub fn from(self, position: usize, page: usize, last: usize) -> usize {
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

pub fn control(key: &Key) -> Option<Control> {
    Some(match key {
        Key::Char(c) => match c.to_ascii_lowercase() {
            'r' | 'y' => Control::Roll,
            'h' | 'n' => Control::Hold,
            ' ' => Control::GoOn,
            'c' => Control::Coach,
            'p' => Control::Again,
            'v' => Control::Review,
            's' => Control::SetUp,
            '?' => Control::Help,
            'q' => Control::Quit,
            _ => return None,
        },
        Key::Right => Control::Roll,
        Key::Left => Control::Hold,
        Key::Enter => Control::GoOn,
        Key::Esc => Control::Close,
        Key::Up => Control::Scroll(Scroll::Up),
        Key::Down => Control::Scroll(Scroll::Down),
        Key::PageUp => Control::Scroll(Scroll::PageUp),
        Key::PageDown => Control::Scroll(Scroll::PageDown),
        Key::Home => Control::Scroll(Scroll::Top),
        Key::End => Control::Scroll(Scroll::Bottom),
        _ => return None,
    })
}

/// A key, and a word or two for what it does.
pub type Label = (&'static str, &'static str);

pub const ROLL: Label = ("R", "roll");
pub const HOLD: Label = ("H", "hold");
pub const GO_ON: Label = ("Enter", "go on");
pub const PASS: Label = ("Enter", "pass");
pub const HURRY: Label = ("Enter", "hurry");
pub const COACH: Label = ("C", "coach");
pub const LOG: Label = ("↑↓", "log");
pub const SCROLL: Label = ("↑↓", "scroll");
pub const AGAIN: Label = ("P", "again");
pub const REVIEW: Label = ("V", "review");
pub const SET_UP: Label = ("S", "set-up");
pub const HELP: Label = ("?", "help");
pub const CLOSE: Label = ("Esc", "close");
pub const QUIT: Label = ("Q", "quit");

pub const EXPLAINED: [Label; 9] = [
    ("R  Y  →", "roll"),
    ("H  N  ←", "hold"),
    (
        "Enter Space",
        "go on after a pig; confirm a pass; hurry a bot",
    ),
    ("↑ ↓", "scroll the log; PgUp, PgDn, Home and End too"),
    ("C", "coach on or off"),
    ("P  V  S", "after a game: play again, review it, set-up"),
    ("?  Esc", "open and close this help"),
    ("Q  Ctrl-C", "quit"),
    ("Ctrl-Z", "suspend; Ctrl-L repaints"),
];
