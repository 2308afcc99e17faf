//! One seat's row in set-up.

use pig_dice::{Bot, UnknownBot};

use crate::play::{Seat, names};
use crate::text;
use crate::ui::keymap::cycle;
use crate::ui::screens::text_field::TextField;

/// Who sits in a seat.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SeatKind {
    Person,
    Bot(Bot),
    /// A bot that holds at the number that is typed.
    HoldAt,
}

/// In the order that the arrow keys offer them.
const SEAT_KINDS: [SeatKind; 6] = [
    SeatKind::Person,
    SeatKind::Bot(Bot::Easy),
    SeatKind::Bot(Bot::Medium),
    SeatKind::Bot(Bot::Hard),
    SeatKind::Bot(Bot::Perfect),
    SeatKind::HoldAt,
];

/// One seat. What was typed is kept while another kind is chosen.
pub struct SeatRow {
    pub kind: SeatKind,
    pub name: TextField,
    pub hold_at: TextField,
    /// What the seat was when the form opened.
    pub original: Seat,
}

impl SeatRow {
    pub fn new(seat: &Seat) -> SeatRow {
        let (kind, hold_at) = match seat.bot {
            None => (SeatKind::Person, 25),
            Some(Bot::HoldAt(total)) => (SeatKind::HoldAt, total),
            Some(bot) => (SeatKind::Bot(bot), 25),
        };
        let is_own_name = seat.bot.is_none() && !names::is_default(&seat.name);
        let name = if is_own_name { seat.name.trim() } else { "" };
        SeatRow {
            kind,
            name: TextField::new(name),
            hold_at: TextField::new(hold_at),
            original: seat.clone(),
        }
    }

    pub fn is_person(&self) -> bool {
        self.kind == SeatKind::Person
    }

    pub fn is_blank(&self) -> bool {
        self.is_person() && self.name.is_blank()
    }

    pub fn change(&mut self, forwards: bool) {
        self.kind = cycle(&SEAT_KINDS, self.kind, forwards);
    }

    pub fn seat(&self) -> Result<Seat, UnknownBot> {
        Ok(match self.kind {
            SeatKind::Person => Seat::person(self.name.text()),
            SeatKind::Bot(bot) => Seat::bot(bot),
            SeatKind::HoldAt => {
                Seat::bot(format!("hold-at-{}", text::fold(self.hold_at.text().trim())).parse()?)
            }
        })
    }
}
