//! Keys that nobody meant: one that is held down, and those for a page that has just gone.

use std::time::{Duration, Instant};

use crossterm::event::Event;

use super::keymap::{self, Binding, KeyAction};

/// Nobody presses a key twice in less time than this.
const KEY_REPEAT: Duration = Duration::from_millis(100);

/// How long it takes to see that somebody else has changed the screen.
const REACTION: Duration = Duration::from_millis(500);

/// When those things last happened.
#[derive(Default)]
pub struct KeyFilter {
    /// When the last read came, if it had nothing but roll keys.
    last_roll_key: Option<Instant>,
    last_surprise: Option<Instant>,
}

impl KeyFilter {
    /// Whether this read has only roll keys, and follows another such faster than anybody presses.
    pub fn is_held(&mut self, events: &[Event], keys: &[Binding], now: Instant) -> bool {
        let is_roll = |event| keymap::action(event, keys) == Some(KeyAction::Roll);
        let only_rolls = events.iter().all(is_roll);
        let last = self.last_roll_key;
        self.last_roll_key = only_rolls.then_some(now);
        only_rolls && last.is_some_and(|last| now < last + KEY_REPEAT)
    }

    /// Somebody else's act has closed the page in view.
    pub fn note_surprise(&mut self, now: Instant) {
        self.last_surprise = Some(now);
    }

    /// Whether this event was meant for that page. Ctrl-C means the same on any.
    pub fn is_late(&self, event: &Event, now: Instant) -> bool {
        let is_input = matches!(event, Event::Key(_) | Event::Paste(_) | Event::Mouse(_));
        let quits = keymap::action(event, keymap::ANYWHERE) == Some(KeyAction::QuitAtOnce);
        is_input && !quits && self.last_surprise.is_some_and(|then| now < then + REACTION)
    }
}
