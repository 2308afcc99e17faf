//! What the game's screen remembers.

use std::time::Instant;

use pig_dice::Action;

use super::animation::Animation;
use crate::play::{Entry, Record};
use crate::ui::Context;
use crate::ui::widgets::Log;

/// One terminal's side of a game.
#[derive(Default)]
pub struct GameScreen {
    /// The log's first line in view, or `None` while it follows the game.
    pub(super) log_top: Option<usize>,
    /// A key has been pressed since the warning that the game is not being saved.
    pub(super) has_seen_warning: bool,
    /// A move that waits for Enter.
    pub(super) unconfirmed: Option<Action>,
    pub(super) animation: Option<Animation>,
    entries_seen: Option<usize>,
}

impl GameScreen {
    /// Catches up with the time, and with whatever anybody has done.
    pub(super) fn follow(&mut self, record: &Record, animate: bool, now: Instant) {
        self.animation = self.animation.and_then(|animation| animation.at(now));
        let count = record.entries().len();
        if self
            .entries_seen
            .replace(count)
            .is_none_or(|seen| seen == count)
        {
            return;
        }
        self.unconfirmed = None;
        self.animation = match record.entries().last() {
            Some(Entry::Move(_)) if animate && record.is_over() => Some(Animation::confetti(now)),
            Some(Entry::Move(event)) if animate && event.throw().is_some() => {
                Some(Animation::tumble(now))
            }
            _ => None,
        };
    }

    pub(super) fn log<'a>(&self, context: &Context<'a>, record: &'a Record) -> Log<'a> {
        let room = context.view.room.filter(|_| !context.preferences.is_muted);
        Log {
            record,
            warning: context.view.warning,
            talk: room.map_or(&[], |room| room.talk.as_slice()),
            are_dice_seeded: context.view.are_dice_seeded,
            top: self.log_top,
            is_roomy: context.is_roomy(),
        }
    }
}
