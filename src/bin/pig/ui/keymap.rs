//! What each key does. Dispatch, the key bar and the help all read this one table.
//!
//! It comes in groups. A screen lists the groups that work on it, and the first binding with a key wins.

use crossterm::event::KeyCode::{
    self, BackTab, Backspace, Char, Delete, Down, End, Enter, Esc, Home, Left, PageDown, PageUp,
    Right, Tab, Up,
};
use crossterm::event::{Event, KeyEvent, KeyModifiers};
use tui_input::InputRequest;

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
    NewTable,
    NewPrivateTable,
    PlayBot,
    /// Choose the row with this index.
    Number(usize),
    Join,
    Watch,
    Start,
    Leave,
    Yes,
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
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Binding {
    pub action: KeyAction,
    /// The first is the one that the screens name.
    pub keys: &'static [KeyEvent],
    /// Its line in the help. With none, it is not listed there.
    pub help: &'static str,
}

pub use groups::*;

#[rustfmt::skip]
mod groups {
    use super::{InputRequest as Edit, KeyAction as Do, Scroll as To, *};

    pub const GAME: &[Binding] = &[
        Binding { action: Do::Roll,     keys: &[key(Char('r')), key(Char('y')), key(Right)], help: "roll" },
        Binding { action: Do::Hold,     keys: &[key(Char('h')), key(Char('n')), key(Left)],  help: "hold" },
        Binding { action: Do::GoOn,     keys: &[key(Enter), key(Char(' '))],                 help: "go on, confirm, hurry" },
        Binding { action: Do::TakeBack, keys: &[key(Char('u'))],                             help: "take back a hold" },
    ];
    pub const AFTER_GAME: &[Binding] = &[
        Binding { action: Do::Again,  keys: &[key(Char('p'))], help: "after a game: play again" },
        Binding { action: Do::Review, keys: &[key(Char('v'))], help: "after a game: review it" },
        Binding { action: Do::SetUp,  keys: &[key(Char('s'))], help: "after a game: set-up" },
    ];
    pub const LOG: &[Binding] = &[
        Binding { action: Do::Scroll(To::Up),       keys: &[key(Up)],       help: "log: a line back" },
        Binding { action: Do::Scroll(To::Down),     keys: &[key(Down)],     help: "log: a line on" },
        Binding { action: Do::Scroll(To::PageUp),   keys: &[key(PageUp)],   help: "log: a page back" },
        Binding { action: Do::Scroll(To::PageDown), keys: &[key(PageDown)], help: "log: a page on" },
        Binding { action: Do::Scroll(To::Top),      keys: &[key(Home)],     help: "log: the start" },
        Binding { action: Do::Scroll(To::Bottom),   keys: &[key(End)],      help: "log: the end" },
    ];
    pub const LOBBY: &[Binding] = &[
        Binding { action: Do::NewTable,        keys: &[key(Char('n'))], help: "make a table" },
        Binding { action: Do::NewPrivateTable, keys: &[key(Char('p'))], help: "make a private table" },
        Binding { action: Do::PlayBot,         keys: &[key(Char('b'))], help: "play the computer" },
        Binding { action: Do::Join,            keys: &[key(Char('j'))], help: "type a code or ticket" },
        Binding { action: Do::Watch,           keys: &[key(Char('w'))], help: "watch a table" },
    ];
    pub const MAKER: &[Binding] = &[
        Binding { action: Do::PlayBot, keys: &[key(Char('b'))], help: "add a bot" },
        Binding { action: Do::SetUp,   keys: &[key(Char('s'))], help: "set the rules" },
        Binding { action: Do::Coach,   keys: &[key(Char('c'))], help: "allow the coach" },
    ];
    pub const WAITING: &[Binding] = &[
        Binding { action: Do::Start, keys: &[key(Enter)],     help: "start the game" },
        Binding { action: Do::Leave, keys: &[key(Char('l'))], help: "back to the lobby" },
    ];
    pub const NUMBERS: &[Binding] = &[
        Binding { action: Do::Number(0), keys: &[key(Char('1'))], help: "" },
        Binding { action: Do::Number(1), keys: &[key(Char('2'))], help: "" },
        Binding { action: Do::Number(2), keys: &[key(Char('3'))], help: "" },
        Binding { action: Do::Number(3), keys: &[key(Char('4'))], help: "" },
    ];
    pub const ROWS: &[Binding] = &[
        Binding { action: Do::PreviousRow, keys: &[key(Up), key(BackTab)], help: "the row above" },
        Binding { action: Do::NextRow,     keys: &[key(Down), key(Tab)],   help: "the row below" },
    ];
    pub const ARROWS: &[Binding] = &[
        Binding { action: Do::Scroll(To::Up),   keys: &[key(Up)],   help: "up" },
        Binding { action: Do::Scroll(To::Down), keys: &[key(Down)], help: "down" },
    ];
    pub const SIDEWAYS: &[Binding] = &[
        Binding { action: Do::Previous, keys: &[key(Left)],  help: "the one before" },
        Binding { action: Do::Next,     keys: &[key(Right)], help: "the next one" },
    ];
    pub const JUMPS: &[Binding] = &[
        Binding { action: Do::Scroll(To::PageUp),   keys: &[key(PageUp)],   help: "a leap back" },
        Binding { action: Do::Scroll(To::PageDown), keys: &[key(PageDown)], help: "a leap on" },
        Binding { action: Do::Scroll(To::Top),      keys: &[key(Home)],     help: "to the start" },
        Binding { action: Do::Scroll(To::Bottom),   keys: &[key(End)],      help: "to the end" },
    ];
    pub const FORM: &[Binding] = &[
        Binding { action: Do::Scroll(To::PageUp),   keys: &[key(PageUp)],   help: "to the players" },
        Binding { action: Do::Scroll(To::PageDown), keys: &[key(PageDown)], help: "to the rules" },
    ];
    pub const MAP: &[Binding] = &[
        Binding { action: Do::Previous,             keys: &[key(Left)],     help: "your score: less" },
        Binding { action: Do::Next,                 keys: &[key(Right)],    help: "your score: more" },
        Binding { action: Do::Scroll(To::Top),      keys: &[key(Home)],     help: "your score: much less" },
        Binding { action: Do::Scroll(To::Bottom),   keys: &[key(End)],      help: "your score: much more" },
        Binding { action: Do::Scroll(To::Down),     keys: &[key(Down)],     help: "theirs: less" },
        Binding { action: Do::Scroll(To::Up),       keys: &[key(Up)],       help: "theirs: more" },
        Binding { action: Do::Scroll(To::PageDown), keys: &[key(PageDown)], help: "theirs: much less" },
        Binding { action: Do::Scroll(To::PageUp),   keys: &[key(PageUp)],   help: "theirs: much more" },
    ];
    pub const EDITING: &[Binding] = &[
        Binding { action: Do::Edit(Edit::GoToPrevChar),   keys: &[key(Left)],              help: "text: a letter back" },
        Binding { action: Do::Edit(Edit::GoToNextChar),   keys: &[key(Right)],             help: "text: a letter on" },
        Binding { action: Do::Edit(Edit::GoToStart),      keys: &[key(Home), ctrl('a')],   help: "text: the start" },
        Binding { action: Do::Edit(Edit::GoToEnd),        keys: &[key(End), ctrl('e')],    help: "text: the end" },
        Binding { action: Do::Edit(Edit::DeletePrevChar), keys: &[key(Backspace)],         help: "" },
        Binding { action: Do::Edit(Edit::DeleteNextChar), keys: &[key(Delete), ctrl('d')], help: "" },
        Binding { action: Do::Edit(Edit::DeletePrevWord), keys: &[ctrl('w')],              help: "text: delete a word" },
        Binding { action: Do::Edit(Edit::DeleteLine),     keys: &[ctrl('u')],              help: "text: delete it all" },
    ];
    pub const QUESTION: &[Binding] = &[
        Binding { action: Do::Yes,   keys: &[key(Char('y'))],           help: "" },
        Binding { action: Do::Close, keys: &[key(Char('n')), key(Esc)], help: "" },
    ];

    pub const CHOOSE: &[Binding] = &[Binding { action: Do::Choose, keys: &[key(Enter)],              help: "choose" }];
    pub const TOGGLE: &[Binding] = &[Binding { action: Do::Toggle, keys: &[key(Char(' '))],          help: "change or open" }];
    pub const REMOVE: &[Binding] = &[Binding { action: Do::Remove, keys: &[ctrl('x'), key(Delete)],  help: "remove" }];
    pub const COACH:  &[Binding] = &[Binding { action: Do::Coach,  keys: &[key(Char('c'))],          help: "coach on or off" }];
    pub const MENU:   &[Binding] = &[Binding { action: Do::Menu,   keys: &[key(Char('m'))],          help: "the menu" }];
    pub const TALK:   &[Binding] = &[Binding { action: Do::Talk,   keys: &[key(Char('t'))],          help: "talk to the table" }];
    pub const HELP:   &[Binding] = &[Binding { action: Do::Help,   keys: &[key(Char('?'))],          help: "this help" }];
    pub const CLOSE:  &[Binding] = &[Binding { action: Do::Close,  keys: &[key(Esc)],                help: "close, or cancel" }];
    pub const QUIT:   &[Binding] = &[Binding { action: Do::Quit,   keys: &[key(Char('q'))],          help: "quit" }];

    pub const CALL_BOT:     &[Binding] = &[Binding { action: Do::CallBot,    keys: &[key(Char('b'))], help: "a bot for who is late" }];
    pub const END_OF_INPUT: &[Binding] = &[Binding { action: Do::QuitAtOnce, keys: &[ctrl('d')],      help: "" }];

    pub const ANYWHERE: &[Binding] = &[
        Binding { action: Do::QuitAtOnce, keys: &[ctrl('c')], help: "quit without asking" },
        Binding { action: Do::Suspend,    keys: &[ctrl('z')], help: "suspend" },
        Binding { action: Do::Repaint,    keys: &[ctrl('l')], help: "repaint the screen" },
    ];

    /// Every group, for finding an action's key.
    pub const ALL: &[&[Binding]] = &[
        GAME, TALK, CALL_BOT, AFTER_GAME, LOG, LOBBY, MAKER, WAITING, NUMBERS, ROWS, ARROWS, SIDEWAYS, JUMPS, FORM, MAP, EDITING,
        CHOOSE, TOGGLE, REMOVE, COACH, MENU, HELP, CLOSE, QUIT, QUESTION, ANYWHERE,
    ];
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

/// For the help: the names of each binding's keys, but for those that an earlier one takes.
pub fn explained(bindings: &[Binding]) -> Vec<(String, &'static str)> {
    let (mut explained, mut taken) = (Vec::new(), Vec::new());
    for binding in bindings {
        let free = binding.keys.iter().filter(|key| !taken.contains(*key));
        let names: Vec<String> = free.map(key_name).collect();
        if !names.is_empty() && !binding.help.is_empty() {
            explained.push((names.join(" "), binding.help));
        }
        taken.extend_from_slice(binding.keys);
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

/// The value after `current`, or before it, going round at the ends.
pub fn cycle<T: Copy + PartialEq>(values: &[T], current: T, forwards: bool) -> T {
    let index = values
        .iter()
        .position(|&value| value == current)
        .unwrap_or(0);
    let step = if forwards { 1 } else { values.len() - 1 };
    values[(index + step) % values.len()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_has_two_meanings_in_one_group() {
        for group in ALL {
            for binding in *group {
                for &key in binding.keys {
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
