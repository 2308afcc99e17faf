//! One seat's row in set-up.

use pig_dice::Bot;

use crate::play::{Computer, Seat, names};
use crate::text;
use crate::ui::keymap::cycle;
use crate::ui::screens::text_field::TextField;
use crate::view::Direction;

/// Who sits in a seat.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SeatKind {
    Person,
    Bot(Bot),
    /// A bot that holds at the number that is typed.
    HoldAt,
    /// A bot that plays by the strategy file whose path is typed.
    File,
}

/// In the order that the arrow keys offer them.
const SEAT_KINDS: [SeatKind; 7] = [
    SeatKind::Person,
    SeatKind::Bot(Bot::Easy),
    SeatKind::Bot(Bot::Medium),
    SeatKind::Bot(Bot::Hard),
    SeatKind::Bot(Bot::Perfect),
    SeatKind::HoldAt,
    SeatKind::File,
];

/// One seat. What was typed is kept while another kind is chosen.
pub struct SeatRow {
    pub kind: SeatKind,
    pub name: TextField,
    pub hold_at: TextField,
    pub path: TextField,
    /// What the seat was when the form opened.
    pub original: Seat,
}

impl SeatRow {
    pub fn new(seat: &Seat) -> SeatRow {
        let (kind, hold_at, path) = match &seat.bot {
            None => (SeatKind::Person, 25, ""),
            Some(Computer::Bot(Bot::HoldAt(total))) => (SeatKind::HoldAt, *total, ""),
            Some(Computer::Bot(bot)) => (SeatKind::Bot(*bot), 25, ""),
            Some(Computer::File(path, _)) => (SeatKind::File, 25, path.as_str()),
        };
        let is_own_name = seat.bot.is_none() && !names::is_default(&seat.name);
        let name = if is_own_name { seat.name.trim() } else { "" };
        SeatRow {
            kind,
            name: TextField::new(name),
            hold_at: TextField::new(hold_at),
            path: TextField::new(text::escape(path)),
            original: seat.clone(),
        }
    }

    pub fn is_person(&self) -> bool {
        self.kind == SeatKind::Person
    }

    pub fn is_blank(&self) -> bool {
        self.is_person() && self.name.is_blank()
    }

    pub fn change(&mut self, direction: Direction) {
        self.kind = cycle(&SEAT_KINDS, self.kind, direction);
    }

    /// The field that is typed in for its kind, if there is one.
    pub fn text(&self) -> Option<&TextField> {
        match self.kind {
            SeatKind::Person => Some(&self.name),
            SeatKind::HoldAt => Some(&self.hold_at),
            SeatKind::File => Some(&self.path),
            SeatKind::Bot(_) => None,
        }
    }

    pub fn text_mut(&mut self) -> Option<&mut TextField> {
        match self.kind {
            SeatKind::Person => Some(&mut self.name),
            SeatKind::HoldAt => Some(&mut self.hold_at),
            SeatKind::File => Some(&mut self.path),
            SeatKind::Bot(_) => None,
        }
    }

    pub fn seat(&self) -> Result<Seat, String> {
        let path = self.path.text().trim();
        Ok(match (self.kind, &self.original.bot) {
            (SeatKind::Person, _) => Seat::person(self.name.text()),
            (SeatKind::Bot(bot), _) => Seat::bot(bot),
            (SeatKind::HoldAt, _) => {
                let bot = format!("hold-at-{}", text::fold(self.hold_at.text().trim())).parse();
                Seat::bot(bot.map_err(text::sentence)?)
            }
            _ if path.is_empty() => {
                return Err("Type the name of a strategy file, such as mine.csv.".to_string());
            }
            // What it said last time serves if it has gone.
            (_, Some(same @ Computer::File(old, _))) if old == path => Seat::computer(same.clone()),
            _ => Seat::computer(Computer::File(path.to_string(), None)),
        })
    }
}
