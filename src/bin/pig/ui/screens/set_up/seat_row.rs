//! One seat's row in set-up.

use pig_dice::{Bot, UnknownBot};

use crate::play::{Computer, Seat, names};
use crate::text;
use crate::ui::keymap::cycle;
use crate::ui::screens::Response;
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

/// The arrows change a head start by so many points.
const STEP: u32 = 5;

/// Why a row is no seat yet.
#[derive(Debug, thiserror::Error)]
pub enum RowError {
    #[error("{}", text::sentence(.0))]
    HoldAt(#[from] UnknownBot),
    #[error("Type the name of a strategy file, such as mine.csv.")]
    NoFile,
}

/// One seat. What was typed is kept while another kind is chosen.
pub struct SeatRow {
    pub kind: SeatKind,
    pub name: TextField,
    pub hold_at: TextField,
    pub path: TextField,
    /// The row's own head start, once somebody has gone to it. Until then it has the form's.
    pub head_start: Option<TextField>,
    /// The keys go to the head start, and not to the name.
    pub is_in_head_start: bool,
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
            head_start: None,
            is_in_head_start: false,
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
        match self.head_start.as_mut().filter(|_| self.is_in_head_start) {
            Some(field) => {
                let points: u32 = field.text().trim().parse().unwrap_or(0);
                *field = TextField::new(match direction {
                    Direction::Forwards => points.saturating_add(STEP),
                    Direction::Backwards => points.saturating_sub(STEP),
                });
            }
            None => self.kind = cycle(&SEAT_KINDS, self.kind, direction),
        }
    }

    /// Types into the field that has the keys. A plus sign in a name such as "Mum+Dad" stays there.
    pub fn insert(&mut self, typed: &str) -> Option<Response> {
        let is_in_name = self.own_text().is_some_and(TextField::is_being_typed)
            && self.is_in_head_start
            && !self
                .head_start
                .as_ref()
                .is_some_and(TextField::is_being_typed)
            && !typed.starts_with(char::is_numeric);
        if is_in_name {
            (self.head_start, self.is_in_head_start) = (None, false);
            return Some(self.text_mut()?.insert(&format!("+{typed}")));
        }
        Some(self.text_mut()?.insert(typed))
    }

    pub fn leave(&mut self) {
        self.is_in_head_start = false;
        let fields = [&mut self.name, &mut self.hold_at, &mut self.path];
        fields
            .into_iter()
            .chain(&mut self.head_start)
            .for_each(TextField::leave);
    }

    /// The field that has the keys, if there is one.
    pub fn text(&self) -> Option<&TextField> {
        if self.is_in_head_start {
            self.head_start.as_ref()
        } else {
            self.own_text()
        }
    }

    /// The field that is typed in for its kind, if there is one.
    pub fn own_text(&self) -> Option<&TextField> {
        match self.kind {
            SeatKind::Person => Some(&self.name),
            SeatKind::HoldAt => Some(&self.hold_at),
            SeatKind::File => Some(&self.path),
            SeatKind::Bot(_) => None,
        }
    }

    pub fn text_mut(&mut self) -> Option<&mut TextField> {
        match self.kind {
            _ if self.is_in_head_start => self.head_start.as_mut(),
            SeatKind::Person => Some(&mut self.name),
            SeatKind::HoldAt => Some(&mut self.hold_at),
            SeatKind::File => Some(&mut self.path),
            SeatKind::Bot(_) => None,
        }
    }

    pub fn seat(&self) -> Result<Seat, RowError> {
        let path = self.path.text().trim();
        Ok(match (self.kind, &self.original.bot) {
            (SeatKind::Person, _) => Seat::person(self.name.text()),
            (SeatKind::Bot(bot), _) => Seat::bot(bot),
            (SeatKind::HoldAt, _) => {
                let bot = format!("hold-at-{}", text::fold(self.hold_at.text().trim())).parse();
                Seat::bot(bot?)
            }
            _ if path.is_empty() => return Err(RowError::NoFile),
            // What it said last time serves if it has gone.
            (_, Some(same @ Computer::File(old, _))) if old == path => Seat::computer(same.clone()),
            _ => Seat::computer(Computer::File(path.to_string(), None)),
        })
    }
}
