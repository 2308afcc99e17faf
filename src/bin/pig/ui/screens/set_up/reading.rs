//! From what has been typed in set-up to settings, or to the field that is wrong.

use super::seat_row::SeatRow;
use super::{Field, SetUpScreen};
use crate::play::numbers::Limit;
use crate::play::{self, HeadStarts, Seat, Settings, SettingsError, names};
use crate::text;

const AUTO: &str = "auto";
const NOT_BOTH: &str = "Head starts are all numbers, or else auto, and not both.";

/// Why the form cannot be accepted, and the field to put right.
type Problem = (Field, String);

impl SetUpScreen {
    pub(super) fn originals(&self) -> Vec<Seat> {
        self.seats.iter().map(|row| row.original.clone()).collect()
    }

    /// The first so many seats, each with its name.
    pub(super) fn read_seats(&self, count: usize) -> Result<Vec<Seat>, Problem> {
        let mut seats = Vec::new();
        for (index, row) in self.seats.iter().enumerate().take(count) {
            seats.push(
                row.seat()
                    .map_err(|why| (Field::Seat(index), why.to_string()))?,
            );
        }
        play::name_new_seats(&seats).map_err(|error| self.problem(&error))
    }

    /// The settings, and the first value that had to be left out.
    fn read_rules(&self) -> (Settings, Option<Problem>) {
        let (mut settings, mut problem) = (Settings::default(), None);
        settings.seats = self.read_seats(self.seats.len()).unwrap_or_default();
        // Numbers come last, since one that is typed beats one that a choice brings with it.
        let mut order: Vec<usize> = (0..self.values.len()).collect();
        order.sort_by_key(|&index| self.text(Field::Setting(index)).is_some());
        for index in order {
            if let Err(why) = (self.form.rows[index].set)(&mut settings, self.values[index].text())
            {
                problem.get_or_insert((Field::Setting(index), why.to_string()));
            }
        }
        (settings, problem)
    }

    /// The rules to describe, even while a number is half typed.
    pub(super) fn as_far_as_known(&self) -> Settings {
        self.read_rules().0
    }

    pub(super) fn read_all(&self) -> Result<Settings, Problem> {
        self.read_seats(self.seats.len())?;
        match self.read_rules() {
            (_, Some(problem)) => Err(problem),
            // Who plays is not known here, so the host checks the rest.
            (rules, None) if !self.form.has_seats => Ok(rules),
            (mut rules, None) => {
                self.read_head_starts(&mut rules)?;
                rules.checked().map_err(|error| self.problem(&error))
            }
        }
    }

    fn problem(&self, error: &SettingsError) -> Problem {
        let setting = self
            .form
            .rows
            .iter()
            .position(|row| Some(row.word) == error.setting());
        let row = match *error {
            SettingsError::Name(seat, _) | SettingsError::SameName(seat, _) => Field::Seat(seat),
            _ => setting.map_or(Field::Seat(0), Field::Setting),
        };
        (row, error.to_string())
    }

    /// What each player's row has for a head start: its own, or else the form's for that name.
    pub(super) fn head_starts_shown(&self) -> Vec<String> {
        let mut next = self.as_far_as_known();
        if self.has_spare_seat && self.seats.last().is_some_and(SeatRow::is_blank) {
            next.seats.pop();
        }
        let mut of_form = self.form.head_starts_for(&next);
        // What is typed in one row says whether they are numbers or auto.
        for field in self.seats.iter().flat_map(|row| &row.head_start) {
            if text::fold(field.text().trim()) == AUTO {
                of_form = HeadStarts::Auto;
            } else if of_form == HeadStarts::Auto {
                of_form = HeadStarts::default();
            }
        }
        let mut shown = Vec::new();
        for (index, row) in self.seats.iter().enumerate() {
            let name = next.seats.get(index).map_or("", |seat| &seat.name);
            let given = of_form
                .given()
                .iter()
                .find(|(whose, _)| names::are_same(whose, name));
            shown.push(match (&row.head_start, given) {
                (Some(field), _) => field.text().trim().to_string(),
                (None, Some((_, points))) => points.to_string(),
                (None, None) if of_form == HeadStarts::Auto => AUTO.to_string(),
                (None, None) => String::new(),
            });
        }
        shown
    }

    /// Puts the rows' head starts on the seats. One for a name that is in no row still waits for it.
    fn read_head_starts(&self, next: &mut Settings) -> Result<(), Problem> {
        let mut waiting = self.form.head_starts_for(next).given().to_vec();
        waiting.retain(|(name, _)| {
            !next
                .seats
                .iter()
                .any(|seat| names::are_same(&seat.name, name))
        });
        next.head_starts = HeadStarts::Given(waiting);

        let limit = Limit::new("A head start", 0, next.choices.target - 1);
        let shown = self.head_starts_shown();
        for (index, typed) in shown.iter().enumerate() {
            if text::fold(typed) == AUTO {
                next.head_starts = HeadStarts::Auto;
            } else {
                let points = limit.parse_or(typed, 0);
                next.seats[index].head_start =
                    points.map_err(|why| (Field::Seat(index), why.to_string()))?;
            }
        }
        let has_points = next.seats.iter().position(|seat| seat.head_start > 0);
        match has_points.filter(|_| next.head_starts == HeadStarts::Auto) {
            Some(index) => Err((Field::Seat(index), NOT_BOTH.to_string())),
            None => Ok(()),
        }
    }
}
