//! What the set-up form holds, and which fields it has.

use super::rows::{Field, MORE_RULES, SeatValues, Values};
use super::tally::WinsSoFar;
use crate::host::LastGame;
use crate::play::{self, Record, Settings, names};
use crate::ui::widgets::Selection;

/// What has been filled in, and where the focus is.
pub struct Form {
    pub(super) offer: Option<LastGame>,
    pub(super) values: Values,
    pub(super) focus: Field,
    /// How far the list that has the focus is scrolled.
    pub(super) selection: Selection<Field>,
    pub(super) shows_more_rules: bool,
    /// The last seat was opened by Enter, and goes away if it is left blank.
    pub(super) has_spare_seat: bool,

    /// Whether there is a game underneath to go back to.
    pub(super) can_close: bool,
    pub(super) tally: Option<WinsSoFar>,
    /// At a table on a server, the seats are filled by visitors and nobody chooses a seed.
    pub(super) is_for_rules_only: bool,
}

impl Form {
    pub fn new(settings: &Settings, offer: Option<LastGame>) -> Form {
        let values = Values::new(settings);
        let first_person = values.seats.iter().position(SeatValues::is_person);
        Form {
            offer,
            values,
            focus: Field::Seat(first_person.unwrap_or(0)),
            selection: Selection::new(),
            shows_more_rules: false,
            has_spare_seat: false,

            can_close: false,
            tally: None,
            is_for_rules_only: false,
        }
    }

    /// The form over a game, with all that was chosen for it but the seed.
    pub fn after(record: &Record, keeps_wins: bool) -> Form {
        let mut settings = record.start.settings.clone();
        settings.seed = None;
        // Back in their first order, everybody keeps their colour.
        let turned = record.start.first_seat(0);
        settings.seats.rotate_right(turned);
        Form {
            can_close: true,
            tally: Some(WinsSoFar::new(record, keeps_wins)),
            ..Form::new(&settings, None)
        }
    }

    pub fn for_rules(settings: &Settings) -> Form {
        let rules = Settings {
            seats: Vec::new(),
            ..*settings
        };
        Form {
            focus: Field::Target,
            can_close: true,
            is_for_rules_only: true,
            ..Form::new(&rules, None)
        }
    }

    pub(super) fn seat_rows(&self) -> Vec<Field> {
        let seats = (0..self.values.seats.len()).map(Field::Seat);
        seats.chain([Field::Add]).collect()
    }

    pub(super) fn rule_rows(&self) -> Vec<Field> {
        let mut rows = vec![Field::Target, Field::Match, Field::More];
        if self.shows_more_rules {
            rows.extend(MORE_RULES);
        }
        rows
    }

    /// Every row, from the top.
    pub(super) fn rows(&self) -> Vec<Field> {
        if self.is_for_rules_only {
            let rules = MORE_RULES.into_iter().filter(|&row| row != Field::Seed);
            return [Field::Target, Field::Match]
                .into_iter()
                .chain(rules)
                .collect();
        }
        let resume = if self.offer.is_some() {
            vec![Field::Resume]
        } else {
            Vec::new()
        };
        [
            resume,
            self.seat_rows(),
            self.rule_rows(),
            vec![Field::Start, Field::Menu],
        ]
        .concat()
    }

    /// The seat that Enter moves on to, which may be a new one, or `None` if it starts the game.

    pub(super) fn next_name(&self) -> Option<usize> {
        let Field::Seat(seat) = self.focus else {
            return None;
        };
        let seats = &self.values.seats;

        let next_person = (seat + 1..seats.len()).find(|&later| seats[later].is_person());
        if next_person.is_some() {
            return next_person;
        }
        let has_room = play::check_seat_count(seats.len() + 1).is_ok();
        (has_room && !seats[seat].is_blank()).then_some(seats.len())
    }

    /// What a blank name would become.
    pub(super) fn placeholder(&self, seat: usize) -> String {
        let is_spare = self.has_spare_seat && seat + 1 == self.values.seats.len();
        if is_spare {
            String::new()
        } else {
            names::default_name(seat)
        }
    }
}
