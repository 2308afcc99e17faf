//! The set-up screen: what has been filled in, and what each key does to it.

mod drawing;
mod reading;
mod seat_row;

use std::time::Instant;

use ratatui::Frame;

use super::text_field::TextField;
use super::{Response, Screen, usual_response};
use crate::play::settings_table::Kind;
use crate::play::{self, Seat, Settings};
use crate::ui::Context;
use crate::ui::keymap::{
    Binding, CHOOSE, CLOSE, EDITING, FORM, HEAD_START, HELP, KeyAction, MENU, QUIT, REMOVE, ROWS,
    SIDEWAYS, Scroll, TOGGLE, cycle,
};
use crate::ui::widgets::ListState;
use crate::view::Direction::{self, Backwards, Forwards};
use crate::view::{Content, Form, Needs, Request};
use seat_row::{SeatKind, SeatRow};

/// A form, what has been filled in, and where the focus is.
pub struct SetUpScreen {
    form: Form,
    seats: Vec<SeatRow>,
    /// The value of each of the form's settings, as it is shown.
    values: Vec<TextField>,
    focus: Field,
    /// How far the list that has the focus is scrolled.
    list: ListState,
    shows_more_rules: bool,
    /// The last seat was opened by Enter, and goes away if it is left blank.
    has_spare_seat: bool,
}

/// One place that the focus can be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Field {
    Resume,
    Seat(usize),
    Add,
    /// By its place among the form's settings.
    Setting(usize),
    More,
    Start,
    Menu,
}

impl Screen for SetUpScreen {
    /// A key that is not among these is text.
    fn keys(&self, _: &Context) -> Vec<Binding> {
        let text = self.text(self.focus);
        let is_typing = text.is_some_and(TextField::is_being_typed);
        let in_seat = matches!(self.focus, Field::Seat(_));
        let seat = self.focused_seat();
        let in_head_start = seat.is_some_and(|seat| seat.is_in_head_start);
        let in_name =
            seat.is_some_and(|seat| matches!(seat.kind, SeatKind::Person | SeatKind::File));
        let takes_letters =
            in_name || in_head_start || matches!(self.kind(self.focus), Some(Kind::Text(_)));
        let in_count = matches!(self.kind(self.focus), Some(Kind::Count(_)));

        let mut groups = vec![CHOOSE, ROWS, FORM];
        // In a text the sideways arrows move the cursor, unless there is a choice to make too.
        if text.is_none() || in_count || in_head_start || (in_seat && !(in_name && is_typing)) {
            groups.push(SIDEWAYS);
        }
        if in_seat && !in_head_start {
            groups.push(HEAD_START);
        }
        let in_text = if text.is_some() { EDITING } else { TOGGLE };
        match (in_seat, is_typing || in_head_start) {
            (true, true) => groups.extend([in_text, REMOVE]),
            (true, false) => groups.extend([REMOVE, in_text]),
            (false, _) => groups.push(in_text),
        }
        if !(takes_letters && is_typing) {
            groups.push(HELP);
        }
        if !takes_letters && self.form.has_seats {
            groups.push(MENU);
        }
        groups.push(CLOSE);
        if !takes_letters {
            groups.push(QUIT);
        }
        groups.concat()
    }

    fn handle_action(&mut self, action: KeyAction, _: &Context) -> Response {
        let is_button = matches!(
            self.focus,
            Field::Resume | Field::Add | Field::Start | Field::Menu
        );
        match action {
            KeyAction::Choose => return self.enter(),
            KeyAction::Toggle if is_button => return self.enter(),
            KeyAction::Toggle | KeyAction::Next => self.change(Forwards),
            KeyAction::Previous => self.change(Backwards),
            KeyAction::NextRow => self.move_to(cycle(&self.rows(), self.focus, Forwards)),
            KeyAction::PreviousRow => self.move_to(cycle(&self.rows(), self.focus, Backwards)),
            KeyAction::Row(index) => self.move_to_row(index),
            KeyAction::Scroll(wheel @ (Scroll::Up | Scroll::Down)) => {
                let index = self.rows().iter().position(|&row| row == self.focus);
                self.move_to_row(wheel.apply(index.unwrap_or(0), 1, usize::MAX - 1));
            }
            KeyAction::Scroll(Scroll::PageUp) if self.form.has_seats => {
                self.move_to(Field::Seat(0))
            }
            KeyAction::Scroll(_) => self.move_to(Field::Setting(0)),
            KeyAction::Edit(edit) => {
                if let Some(field) = self.focused_text() {
                    field.edit(edit);
                }
            }
            KeyAction::Remove => return self.remove_seat(),
            KeyAction::HeadStart => self.go_to_head_start(),
            _ => return usual_response(action),
        }
        Response::Nothing
    }

    fn handle_text(&mut self, text: &str, _: &Context) -> Response {
        let response = match self.focus {
            Field::Seat(seat) => self.seats[seat].insert(text),
            _ => self.focused_text().map(|field| field.insert(text)),
        };
        let advice = "Nothing is typed here: use the arrow keys and Enter.";
        response.unwrap_or(Response::Error(advice.to_string()))
    }

    /// The game that is offered may be deleted meanwhile.
    fn update(&mut self, context: &Context, _: Instant) {
        if matches!(
            context.view.content,
            Content::SetUp(Form {
                last_game: None,
                ..
            })
        ) {
            self.form.last_game = None;
            if self.focus == Field::Resume {
                self.focus = Field::Seat(0);
            }
        }
    }

    fn needs(&self, _: &Context) -> Needs {
        Needs {
            rules: Some(self.as_far_as_known().choices.rules()),
            ..Needs::default()
        }
    }

    fn rules(&self, _: &Context) -> Option<Settings> {
        Some(self.read_all().unwrap_or_else(|_| self.as_far_as_known()))
    }

    fn note_done(&mut self) -> bool {
        true
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        self.draw_form(context, frame);
    }
}

impl SetUpScreen {
    pub fn new(mut form: Form) -> SetUpScreen {
        // Where there are players' rows, the head starts are on those.
        form.rows
            .retain(|row| !form.has_seats || row.word != "head start");
        let mut seats: Vec<SeatRow> = form.settings.seats.iter().map(SeatRow::new).collect();
        while seats.len() < 2 {
            seats.push(SeatRow::new(&Seat::default()));
        }
        let focus = if form.has_seats {
            Field::Seat(seats.iter().position(SeatRow::is_person).unwrap_or(0))
        } else {
            Field::Setting(0)
        };
        let values = form
            .rows
            .iter()
            .map(|row| TextField::new((row.get)(&form.settings)));
        SetUpScreen {
            values: values.collect(),
            form,
            seats,
            focus,
            list: ListState::default(),
            shows_more_rules: false,
            has_spare_seat: false,
        }
    }

    fn seat_rows(&self) -> Vec<Field> {
        let seats = (0..self.seats.len()).map(Field::Seat);
        seats.chain([Field::Add]).collect()
    }

    fn rule_rows(&self) -> Vec<Field> {
        let settings = (0..self.values.len()).map(Field::Setting);
        let (advanced, mut rows): (Vec<Field>, Vec<Field>) =
            settings.partition(|&row| self.is_advanced(row));
        if self.form.has_seats {
            rows.push(Field::More);
        }
        if self.shows_more_rules || !self.form.has_seats {
            rows.extend(advanced);
        }
        rows
    }

    /// Every row, from the top.
    fn rows(&self) -> Vec<Field> {
        if !self.form.has_seats {
            return self.rule_rows();
        }
        let mut rows = Vec::new();
        if self.form.last_game.is_some() {
            rows.push(Field::Resume);
        }
        rows.extend(self.seat_rows());
        rows.extend(self.rule_rows());
        rows.extend([Field::Start, Field::Menu]);
        rows
    }

    fn is_advanced(&self, row: Field) -> bool {
        matches!(row, Field::Setting(index) if self.form.rows[index].is_advanced)
    }

    fn kind(&self, row: Field) -> Option<&'static Kind> {
        match row {
            Field::Setting(index) => Some(&self.form.rows[index].kind),
            _ => None,
        }
    }

    /// The row's text field, if it has one.
    fn text(&self, row: Field) -> Option<&TextField> {
        match row {
            Field::Seat(seat) => self.seats[seat].text(),
            _ if matches!(self.kind(row), Some(Kind::Choice(_))) => None,
            Field::Setting(index) => Some(&self.values[index]),
            _ => None,
        }
    }

    fn focused_text(&mut self) -> Option<&mut TextField> {
        self.text(self.focus)?;
        match self.focus {
            Field::Seat(seat) => self.seats[seat].text_mut(),
            Field::Setting(index) => Some(&mut self.values[index]),
            _ => None,
        }
    }

    fn focused_seat(&self) -> Option<&SeatRow> {
        match self.focus {
            Field::Seat(seat) => Some(&self.seats[seat]),
            _ => None,
        }
    }

    fn go_to_head_start(&mut self) {
        // In the blank row that Enter has opened, it is meant for the name just typed.
        if self.has_spare_seat && self.focused_seat().is_some_and(SeatRow::is_blank) {
            self.move_to(Field::Seat(self.seats.len() - 2));
        }
        if let Field::Seat(seat) = self.focus {
            let shown = self.head_starts_shown().swap_remove(seat);
            self.seats[seat].head_start = Some(TextField::new(shown));
            self.seats[seat].is_in_head_start = true;
        }
    }

    fn move_to_row(&mut self, index: usize) {
        if let Some(&row) = self.rows().get(index) {
            self.move_to(row);
        }
    }

    fn move_to(&mut self, row: Field) {
        if row == self.focus {
            return;
        }
        if let Field::Seat(seat) = self.focus {
            self.seats[seat].leave();
        } else if let Some(field) = self.focused_text() {
            field.leave();
        }
        self.focus = row;
        self.shows_more_rules |= self.is_advanced(row);
        if std::mem::take(&mut self.has_spare_seat) {
            self.seats.pop_if(|seat| seat.is_blank());
        }
    }

    fn change(&mut self, direction: Direction) {
        match self.focus {
            Field::Seat(seat) => self.seats[seat].change(direction),
            Field::Setting(index) => self.change_setting(index, direction),
            Field::More => self.shows_more_rules = !self.shows_more_rules,
            _ => {}
        }
    }

    fn change_setting(&mut self, index: usize, direction: Direction) {
        let (setting, value) = (self.form.rows[index], self.values[index].text());
        let next = match setting.kind {
            Kind::Choice(choices) => cycle(&choices(), value, direction).to_string(),
            Kind::Count(_) => match (value.parse().unwrap_or(1_u32), direction) {
                (count, Forwards) => count.saturating_add(1).to_string(),
                (..=2, Backwards) => String::new(),
                (count, Backwards) => (count - 1).to_string(),
            },
            Kind::Number(_) | Kind::Text(_) => return,
        };
        let before = self.as_far_as_known();
        let mut after = before.clone();
        if (setting.set)(&mut after, &next).is_err() {
            return;
        }
        // A choice can change others, as a rule set does the target.
        for (row, value) in self.form.rows.iter().zip(&mut self.values) {
            if *row == setting || (row.get)(&after) != (row.get)(&before) {
                *value = TextField::new((row.get)(&after));
            }
        }
    }

    fn remove_seat(&mut self) -> Response {
        if let Err(error) = play::check_seat_count(self.seats.len() - 1) {
            return Response::Error(error.to_string());
        }
        if let Field::Seat(seat) = self.focus {
            self.seats.remove(seat);
            self.has_spare_seat = false;
            self.focus = Field::Seat(seat.min(self.seats.len() - 1));
        }
        Response::Nothing
    }

    fn add_seat(&mut self) -> Response {
        if let Err(error) = play::check_seat_count(self.seats.len() + 1) {
            return Response::Error(error.to_string());
        }
        self.move_to(Field::Add);
        self.seats.push(SeatRow::new(&Seat::default()));
        self.focus = Field::Seat(self.seats.len() - 1);
        Response::Nothing
    }

    /// The seat that Enter moves on to, which may be a new one, or `None` if it starts the game.
    fn next_name(&self) -> Option<usize> {
        let Field::Seat(seat) = self.focus else {
            return None;
        };
        let count = self.seats.len();
        let next_person = (seat + 1..count).find(|&later| self.seats[later].is_person());
        let has_room = play::check_seat_count(count + 1).is_ok();
        next_person.or((has_room && !self.seats[seat].is_blank()).then_some(count))
    }

    fn enter(&mut self) -> Response {
        match (self.focus, &self.form.last_game, self.next_name()) {
            (Field::Resume, Some(game), _) => Response::Request(game.request.clone()),
            (Field::Menu, ..) => Response::Request(Request::Menu),
            (Field::Add, ..) => self.add_seat(),
            (Field::More, ..) => {
                self.change(Forwards);
                Response::Nothing
            }
            (Field::Seat(seat), _, Some(next)) => self.leave_name(seat, next),
            _ => self.submit(),
        }
    }

    fn leave_name(&mut self, seat: usize, next: usize) -> Response {
        if let Err((_, why)) = self.read_seats(seat + 1) {
            return Response::Error(why);
        }
        if next == self.seats.len() {
            // There is room, or it would not be next.
            self.add_seat();
            self.has_spare_seat = true;
        } else {
            self.move_to(Field::Seat(next));
        }
        Response::Nothing
    }

    fn submit(&mut self) -> Response {
        if self.has_spare_seat {
            self.move_to(Field::Start);
        }
        match self.read_all() {
            Ok(settings) => {
                let seating = self.form.seating(&settings, &self.originals());
                Response::Request(Request::Submit(settings, seating))
            }
            Err((row, why)) => {
                self.move_to(row);
                Response::Error(why)
            }
        }
    }
}
