//! What the game's screen remembers.

use pig_dice::Action;

use super::suspense::Suspense;
use crate::play::Record;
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
    pub(super) suspense: Suspense,
    pub(super) entries_seen: usize,
}

impl GameScreen {
    /// The context to draw from, which gives nothing away while the dice are in the air.
    pub(super) fn shown<'a>(&'a self, context: &Context<'a>) -> Context<'a> {
        Context {
            view: self.suspense.shown(context.view),
            ..*context
        }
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
