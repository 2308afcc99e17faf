//! What the widgets of a game are given.

use pig_dice::Event;
use ratatui::style::Color;

use crate::host::RoomView;
use crate::play::Record;
use crate::ui::{Look, theme};

/// A position in a game, live or replayed, as the widgets show it.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub record: &'a Record,
    /// The pig that is on show, if one is.
    pub pig: Option<Event>,
    /// Who is there, at a table on a server.
    pub room: Option<&'a RoomView>,
    /// The steps that an animation has still to go.
    pub steps_to_go: u32,
    pub look: Look,
    /// Whether widgets have boxes around them.
    pub is_roomy: bool,
}

impl Scene<'_> {
    /// Whose turn is on show. It stays with whoever threw a pig for as long as the pig does.
    pub fn seat(&self) -> usize {
        match self.pig.and_then(|pig| pig.as_move()) {
            Some((seat, _)) => seat,
            None => self.record.game().current_seat(),
        }
    }

    /// Who has the marker. On a server nobody waits for a pig to be seen, so it moves at once.
    pub fn marked_seat(&self) -> usize {
        if self.room.is_some() {
            self.record.game().current_seat()
        } else {
            self.seat()
        }
    }

    pub fn color(&self) -> Color {
        theme::player(self.record, self.seat())
    }

    /// Whether holding now would win the game.
    pub fn has_win_in_hand(&self) -> bool {
        self.pig.is_none() && self.record.game().holding_wins()
    }

    pub fn is_chewing(&self) -> bool {
        self.steps_to_go % 2 == 1
    }

    /// Whether pictures have to do without half blocks.
    pub fn ascii(&self) -> bool {
        !self.look.has_half_blocks()
    }

    /// The roll that the dice show.
    pub fn roll(&self) -> Option<Event> {
        self.pig.or(self.record.turn_so_far().last().copied())
    }
}
