//! Dropping input that nobody meant: a key that is held down, and whatever would act on something
//! that the person has had no time to see.

use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode};
use ratatui::layout::Position;

use super::keymap::{self, Binding, KeyAction};
use super::mouse::{Target, Targets};

/// Nobody presses a key twice in less time than this.
const KEY_REPEAT: Duration = Duration::from_millis(100);
/// The least that a terminal waits before it repeats a key.
const SHORTEST_REPEAT_DELAY: Duration = Duration::from_millis(200);
/// The longest that a terminal waits before it repeats a key.
const REPEAT_DELAY: Duration = Duration::from_secs(1);
/// How long it takes to see a change and stop a finger. It is also the time of a double click.
const REACTION: Duration = Duration::from_millis(500);

/// What the keys would do at one moment.
#[derive(Clone, Default, PartialEq)]
pub struct KeyMeanings {
    /// The ID of the screen in view, if it was opened over the first.
    pub opened: Option<u64>,
    /// That screen asks before something is lost.
    pub is_question: bool,
    pub bindings: Vec<Binding>,
    /// The row that the person has picked, for those keys that act on one.
    pub subject: Option<String>,
}

/// What was on the screen lately, and what the person did there.
#[derive(Default)]
pub struct InputGuard {
    meanings: KeyMeanings,
    /// What the keys did before each change that this person did not make, and when that came.
    old_meanings: Vec<(KeyMeanings, Instant)>,
    /// The same two for clicks, as the frames were drawn.
    targets: Targets,
    old_targets: Vec<(Targets, Instant)>,
    has_acted_since_frame: bool,
    /// Its place, what was there, and when it came.
    last_click: Option<(Position, Option<Target>, Instant)>,
    /// The screen in view has been drawn at least once.
    is_drawn: bool,
    /// The latest keys, and when each came.
    last_presses: Vec<(KeyCode, Instant)>,
    /// When the last read came, if it may have been from a roll key that is held down.
    last_roll: Option<Instant>,
    /// That read came too soon after the one before to be a press.
    is_repeating: bool,
    /// That read came when the first repeat would have.
    may_be_first_repeat: bool,
}

impl InputGuard {
    /// Notes what the keys do now. Whoever made a change knows where it leads, and may type ahead.
    pub fn note_keys(&mut self, keys: KeyMeanings, is_own_change: bool, now: Instant) {
        self.has_acted_since_frame |= is_own_change;
        self.is_drawn &= keys.opened == self.meanings.opened;
        let old = std::mem::replace(&mut self.meanings, keys);
        self.old_meanings
            .retain(|(_, until)| now < *until + REACTION);
        if is_own_change {
            self.old_meanings.clear();
        } else if old != self.meanings {
            self.old_meanings.push((old, now));
        }
    }

    /// Notes that a frame with these targets has been drawn.
    pub fn note_frame(&mut self, targets: Targets, now: Instant) {
        self.is_drawn = true;
        let old = std::mem::replace(&mut self.targets, targets);
        self.old_targets
            .retain(|(_, until)| now < *until + REACTION);
        if self.has_acted_since_frame {
            self.old_targets.clear();
        } else if old != self.targets {
            self.old_targets.push((old, now));
        }
        self.has_acted_since_frame = false;
    }

    /// Whether a key or a paste may be meant for the screen as it is now.
    pub fn allows_key(&mut self, event: &Event, is_script: bool, now: Instant) -> bool {
        let action = keymap::action(event, &self.meanings.bindings);
        if action == Some(KeyAction::QuitAtOnce) {
            return true;
        }
        // Y also rolls and Q also asks, so a key that was being pressed anyway is no answer.
        let is_repeat = self.note_key(event, now) && !is_script;
        let is_yes =
            self.meanings.is_question && matches!(action, Some(KeyAction::Yes | KeyAction::Quit));
        if is_yes && (is_repeat || !self.is_drawn) {
            return false;
        }

        let acts_on_row = matches!(action, Some(KeyAction::Choose | KeyAction::Offer(_)));
        for (old, until) in &self.old_meanings {
            let meant = keymap::action(event, &old.bindings);
            let has_closed = old.opened.is_some() && old.opened != self.meanings.opened;
            let has_lost_row = old.subject.is_some() && old.subject != self.meanings.subject;
            let meant_else = meant.is_some() && meant != action;
            let has_changed = has_closed || meant_else || (has_lost_row && acts_on_row);
            if has_changed && now < *until + REACTION {
                return false;
            }
        }
        true
    }

    /// Returns whether the same key was pressed a moment ago.
    fn note_key(&mut self, event: &Event, now: Instant) -> bool {
        let Some(key) = event.as_key_press_event() else {
            return false;
        };
        self.last_presses
            .retain(|(_, time)| now < *time + REPEAT_DELAY);
        let is_repeat = self.last_presses.iter().any(|(code, _)| *code == key.code);
        self.last_presses.retain(|(code, _)| *code != key.code);
        self.last_presses.push((key.code, now));
        is_repeat
    }

    /// Whether a click may be meant for the `target` that is under it now.
    pub fn allows_click(&mut self, at: Position, target: Option<Target>, now: Instant) -> bool {
        if let Some((first_at, first_target, time)) = &mut self.last_click
            && now < *time + REACTION
            && first_at.x.abs_diff(at.x) <= 1
            && first_at.y.abs_diff(at.y) <= 1
            && *first_target != target
        {
            // A third click is no more meant than the second.
            *time = now;
            return false;
        }
        self.last_click = Some((at, target.clone(), now));

        let was_other = |(old, until): &(Targets, Instant)| {
            now < *until + REACTION && old.at(at).is_some_and(|meant| Some(meant) != target)
        };
        self.targets.at(at) == target && !self.old_targets.iter().any(was_other)
    }

    /// Takes the repeats of a roll key that is held down out of one read.
    pub fn drop_repeats(&mut self, events: &mut Vec<Event>, keys: &[Binding], now: Instant) {
        let is_roll = |event| keymap::action(event, keys) == Some(KeyAction::Roll);
        let only_rolls = events.iter().all(is_roll);
        let last_roll = self.last_roll.take();
        let was_repeating = std::mem::take(&mut self.is_repeating);
        let follows_first_repeat = std::mem::take(&mut self.may_be_first_repeat);
        if !only_rolls {
            return;
        }

        // After a link has stalled, the repeats come late, and perhaps several at once.
        let gap = last_roll.map_or(Duration::MAX, |last| now.saturating_duration_since(last));
        self.is_repeating = gap < KEY_REPEAT * events.len() as u32;
        self.may_be_first_repeat = (SHORTEST_REPEAT_DELAY..REPEAT_DELAY).contains(&gap);
        let is_late_repeat = (was_repeating && gap < REACTION)
            || (follows_first_repeat && gap < SHORTEST_REPEAT_DELAY);
        if self.is_repeating || is_late_repeat {
            events.clear();
        } else if gap < REPEAT_DELAY {
            events.truncate(1);
        }
        // A key that is held down starts with one press.
        self.last_roll = (events.len() <= 1).then_some(now);
    }
}
