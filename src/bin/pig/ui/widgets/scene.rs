//! What the widgets of a game are given.

use pig_dice::Event;
use ratatui::style::Color;

use crate::play::Record;
use crate::ui::animation::{Animation, Motion};
use crate::ui::theme;
use crate::view::Look;

/// A position in a game, live or replayed, as the widgets show it.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub record: &'a Record,
    /// The pig that is on show, if one is.
    pub pig: Option<Event>,
    /// Names, each with a word to put beside it.
    pub seat_notes: &'a [(String, &'static str)],
    /// Whether the next player waits for a pig to be seen.
    pub waits_at_a_pig: bool,
    pub animation: Option<Animation>,
    pub look: Look,
    /// Whether widgets have boxes around them.
    pub is_roomy: bool,
}

impl Scene<'_> {
    /// Whose turn is on show. It stays with a pig, and with a hold that is on its way to the score.
    pub fn seat(&self) -> usize {
        let hold = self.frame_of(Motion::Bank).and(self.record.last_move());
        match self.pig.or(hold).and_then(|last| last.as_move()) {
            Some((seat, _)) => seat,
            None => self.record.game().current_seat(),
        }
    }

    /// Who has just held, and what they banked. It is on show until the next roll lands.
    pub fn hold(&self) -> Option<(usize, u32)> {
        match self.record.last_move()? {
            Event::Held { seat, banked, .. } if banked > 0 => Some((seat, banked)),
            _ => None,
        }
    }

    /// Who has the marker.
    pub fn marked_seat(&self) -> usize {
        if self.waits_at_a_pig {
            self.seat()
        } else {
            self.record.game().current_seat()
        }
    }

    /// The round that the marked seat is playing.
    pub fn round(&self) -> u32 {
        let game = self.record.game();
        game.round() - u32::from(self.marked_seat() > game.current_seat())
    }

    /// Which frame of this motion is on show, if one is.
    pub fn frame_of(&self, motion: Motion) -> Option<usize> {
        self.animation
            .filter(|animation| animation.motion == motion)
            .map(|animation| animation.frame)
    }

    /// A seat's score and its turn total. During a hold the one runs into the other.
    pub fn points(&self, seat: usize) -> (u32, u32) {
        let score = self.record.score(seat);
        match (self.animation, self.record.last_move()) {
            (Some(hold), Some(Event::Held { banked, .. }))
                if hold.motion == Motion::Bank && seat == self.seat() =>
            {
                let count = hold.frame_count() as u32;
                let left = banked * (count - 1 - hold.frame as u32) / count;
                (score - left, left)
            }
            _ => (score, self.record.in_hand(seat)),
        }
    }

    /// The word to put beside a player's name, if there is one.
    pub fn note(&self, seat: usize) -> Option<&'static str> {
        let name = self.record.name(seat);
        let (_, note) = self.seat_notes.iter().find(|(whose, _)| whose == name)?;
        Some(note)
    }

    pub fn color(&self) -> Color {
        theme::player(self.record, self.seat())
    }

    /// Whether holding now would win the game.
    pub fn has_win_in_hand(&self) -> bool {
        self.pig.is_none() && self.animation.is_none() && self.record.game().holding_wins()
    }

    /// The roll that the dice show.
    pub fn roll(&self) -> Option<Event> {
        let turn = match self.hold() {
            Some(_) => self.record.turn(self.record.turn_count() - 1),
            None => self.record.turn_so_far(),
        };
        self.pig
            .or(turn.iter().copied().rfind(|event| event.throw().is_some()))
    }
}
