//! What moves on the game's screen, and keeping a roll's result back until the dice land.

use std::time::{Duration, Instant};

use pig_dice::Event;

use crate::play::{Entry, Match};
use crate::ui::animation::{Animation, Motion};
use crate::view::{Content, GameView, Offer, View};

/// The host has made and saved a roll before its dice start to tumble. So this keeps the game as
/// it was a move earlier, and the screen is drawn from that until they land.
#[derive(Default)]
pub struct Animator {
    pub animation: Option<Animation>,
    before: Option<Match>,
    offers_before: Vec<Offer>,
    status_before: Vec<String>,
    entries_seen: usize,
}

impl Animator {
    pub fn is_tumbling(&self) -> bool {
        self.animation
            .is_some_and(|animation| animation.motion == Motion::Tumble)
    }

    /// The view to draw, which has no trace of a roll that is in the air.
    pub fn shown<'a>(&'a self, view: View<'a>) -> View<'a> {
        match (view.game(), &self.before) {
            (Some(game), Some(the_match)) if self.is_tumbling() => View {
                content: Content::Game(GameView {
                    the_match,
                    status: &self.status_before,
                    ..game
                }),
                offers: &self.offers_before,
                ..view
            },
            _ => view,
        }
    }

    /// Nobody waits for the dice: any key lands them.
    pub fn land(&mut self) {
        self.animation
            .take_if(|animation| animation.motion == Motion::Tumble);
    }

    /// Catches up with the time, and with whatever anybody has done.
    pub fn follow(&mut self, view: &View, now: Instant) {
        let Some(game) = view.game() else { return };
        let the_match = game.the_match;
        let entries = the_match.record().entries();
        if let Some(before) = &mut self.before
            && let Some((&last, earlier)) = entries.split_last()
            && entries.len() > self.entries_seen
        {
            for &entry in &earlier[before.record().entries().len()..] {
                before.repeat(entry);
            }
            let is_bots = before.record().bot_to_move().is_some();
            let limit = if is_bots {
                game.pace.delay() / 2
            } else {
                Duration::MAX
            };
            self.animation =
                first_motion(last, the_match).map(|motion| Animation::new(motion, now, limit));
        }
        self.before.get_or_insert_with(|| the_match.to_follow());
        self.entries_seen = entries.len();

        if let Some(tumble) = self
            .animation
            .filter(|it| self.is_tumbling() && it.end() <= now)
        {
            let next = motion_after_landing(the_match);
            self.animation = next.map(|motion| Animation::new(motion, tumble.end(), Duration::MAX));
        }
        self.animation = self.animation.and_then(|animation| animation.at(now));
        if !self.is_tumbling() {
            self.offers_before = view.offers.to_vec();
            self.status_before = game.status.to_vec();
        }
    }
}

fn first_motion(entry: Entry, the_match: &Match) -> Option<Motion> {
    let record = the_match.record();
    match (entry, record.last_move()) {
        (Entry::Roll(..), _) if record.has_real_dice() => motion_after_landing(the_match),
        (Entry::Roll(..), _) => Some(Motion::Tumble),
        (Entry::Hold(_), _) if record.is_over() => Some(Motion::Confetti),
        (Entry::Hold(_), Some(Event::Held { banked: 1.., .. })) => Some(Motion::Bank),
        _ => None,
    }
}

fn motion_after_landing(the_match: &Match) -> Option<Motion> {
    if the_match.record().is_over() {
        Some(Motion::Confetti)
    } else {
        the_match.pig().map(|_| Motion::Chew)
    }
}
