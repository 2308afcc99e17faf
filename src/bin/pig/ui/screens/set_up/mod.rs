//! The set-up screen: what each key does to the form.

mod drawing;
mod form;
mod rows;
mod tally;

use std::time::Instant;

use ratatui::Frame;

use super::choices::cycle;
use super::menu::Menu;
use super::screen::{Response, Screen, usual_response};
use super::text_field::TextField;
use crate::host::Request;
use crate::play::{self, RuleSet, Seat, VariantName};
use crate::ui::Context;
use crate::ui::keymap::{
    Binding, CHOOSE, CLOSE, EDITING, FORM, HELP, KeyAction, MENU, QUIT, REMOVE, ROWS, SIDEWAYS,
    Scroll, TOGGLE,
};
pub use form::Form;
use rows::{Field, MORE_RULES, SeatValues};

impl Screen for Form {
    /// A key that is not among these is text.
    fn keys(&self, _: &Context) -> Vec<Binding> {
        let text = self.values.text(self.focus);
        let is_typing = text.is_some_and(TextField::is_being_typed);
        let in_seat = matches!(self.focus, Field::Seat(_));
        let in_name =
            matches!(self.focus, Field::Seat(seat) if self.values.seats[seat].is_person());

        let mut groups = vec![CHOOSE, ROWS, FORM];
        // In a text the sideways arrows move the cursor, unless there is a choice to make too.
        if text.is_none() || self.focus == Field::Match || (in_seat && !(in_name && is_typing)) {
            groups.push(SIDEWAYS);
        }
        let in_text = if text.is_some() { EDITING } else { TOGGLE };
        match (in_seat, is_typing) {
            (true, true) => groups.extend([in_text, REMOVE]),
            (true, false) => groups.extend([REMOVE, in_text]),
            (false, _) => groups.push(in_text),
        }
        if !(in_name && is_typing) {
            groups.push(HELP);
        }
        if !in_name && !self.is_for_rules_only {
            groups.push(MENU);
        }
        groups.push(CLOSE);
        if !in_name {
            groups.push(QUIT);
        }
        groups.concat()
    }

    fn handle_action(&mut self, action: KeyAction, context: &Context) -> Response {
        let is_button = matches!(
            self.focus,
            Field::Resume | Field::Add | Field::Start | Field::Menu
        );
        match action {
            KeyAction::Choose => return self.enter(),
            KeyAction::Toggle if is_button => return self.enter(),
            KeyAction::Toggle | KeyAction::Next => self.change(true),
            KeyAction::Previous => self.change(false),
            KeyAction::NextRow => self.move_to(cycle(&self.rows(), self.focus, true)),
            KeyAction::PreviousRow => self.move_to(cycle(&self.rows(), self.focus, false)),
            KeyAction::Row(index) => self.move_to_row(index),
            KeyAction::Scroll(wheel @ (Scroll::Up | Scroll::Down)) => {
                let index = self.rows().iter().position(|&row| row == self.focus);
                self.move_to_row(wheel.apply(index.unwrap_or(0), 1, usize::MAX - 1));
            }
            KeyAction::Scroll(Scroll::PageUp) if !self.is_for_rules_only => {
                self.move_to(Field::Seat(0))
            }
            KeyAction::Scroll(_) => self.move_to(Field::Target),
            KeyAction::Edit(edit) => {
                if let Some(field) = self.values.text_mut(self.focus) {
                    field.edit(edit);
                }
            }
            KeyAction::Remove => return self.remove_seat(),
            KeyAction::Menu => return self.open_menu(),
            KeyAction::Help => return Response::OpenHelp(Some(self.values.as_far_as_known())),
            _ => return usual_response(action, context),
        }
        Response::Nothing
    }

    fn handle_text(&mut self, text: &str, _: &Context) -> Response {
        match self.values.text_mut(self.focus) {
            Some(field) => field.insert(text),
            None => {
                Response::Error("Nothing is typed here: use the arrow keys and Enter.".to_string())
            }
        }
    }

    /// The game that is offered may be deleted meanwhile.
    fn update(&mut self, context: &Context, _: Instant) {
        if context
            .view
            .set_up
            .is_none_or(|set_up| set_up.last_game.is_none())
        {
            self.offer = None;
            if self.focus == Field::Resume {
                self.focus = Field::Seat(0);
            }
        }
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        self.draw_form(context, frame);
    }
}

impl Form {
    fn open_menu(&self) -> Response {
        let rules = self.values.as_far_as_known().choices.rules();
        Response::Open(Box::new(Menu::for_set_up(rules)))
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
        if let Some(field) = self.values.text_mut(self.focus) {
            field.leave();
        }
        self.focus = row;
        self.shows_more_rules |= MORE_RULES.contains(&row);
        self.close_spare_seat();
    }

    fn close_spare_seat(&mut self) {
        if std::mem::take(&mut self.has_spare_seat) {
            self.values.seats.pop_if(|seat| seat.is_blank());
        }
    }

    fn change(&mut self, forwards: bool) {
        let (values, choices) = (&mut self.values, self.focus);
        match choices {
            Field::Seat(seat) => values.seats[seat].change(forwards),
            Field::Match => values.change_wins(forwards),
            Field::More => self.shows_more_rules = !self.shows_more_rules,
            Field::RuleSet => {
                values.choices.rule_set = cycle(&RuleSet::ALL, values.choices.rule_set, forwards);
                values.target = TextField::new(values.choices.rule_set.rules().target);
            }
            Field::Variant => {
                values.choices.variant = cycle(&VariantName::ALL, values.choices.variant, forwards)
            }
            Field::EvenTurns => values.choices.even_turns = !values.choices.even_turns,
            Field::FairStart => values.choices.fair_start = !values.choices.fair_start,
            _ => {}
        }
    }

    fn remove_seat(&mut self) -> Response {
        if let Err(error) = play::check_seat_count(self.values.seats.len() - 1) {
            return Response::Error(error.to_string());
        }
        if let Field::Seat(seat) = self.focus {
            self.values.seats.remove(seat);
            self.has_spare_seat = false;
            self.focus = Field::Seat(seat.min(self.values.seats.len() - 1));
        }
        Response::Nothing
    }

    fn add_seat(&mut self, is_spare: bool) -> Response {
        if let Err(error) = play::check_seat_count(self.values.seats.len() + 1) {
            return Response::Error(error.to_string());
        }
        self.move_to(Field::Add);
        self.values.seats.push(SeatValues::new(&Seat::default()));
        self.focus = Field::Seat(self.values.seats.len() - 1);
        self.has_spare_seat = is_spare;
        Response::Nothing
    }

    fn enter(&mut self) -> Response {
        match (self.focus, &self.offer, self.next_name()) {
            (Field::Resume, Some(offer), _) => Response::Request(Request::Resume(offer.id.clone())),
            (Field::Menu, ..) => self.open_menu(),
            (Field::Add, ..) => self.add_seat(false),
            (Field::More, ..) => {
                self.change(true);
                Response::Nothing
            }
            (Field::Seat(seat), _, Some(next)) => self.leave_name(seat, next),
            _ => self.start(),
        }
    }

    fn leave_name(&mut self, seat: usize, next: usize) -> Response {
        if let Err(error) = self.values.check_name(seat) {
            return Response::Error(error.to_string());
        }
        if next == self.values.seats.len() {
            return self.add_seat(true);
        }
        self.move_to(Field::Seat(next));
        Response::Nothing
    }

    fn start(&mut self) -> Response {
        if self.has_spare_seat {
            self.move_to(Field::Start);
        }
        match self.values.settings() {
            Ok(settings) if self.is_for_rules_only => {
                Response::CloseAndRequest(Request::SetRules(settings.choices, settings.wins_needed))
            }
            Ok(settings) => Response::Request(match &self.tally {
                Some(tally) if tally.goes_on_with(&settings) => Request::ChangePlayers(
                    tally.players(&settings.seats, &self.values),
                    settings.seed,
                ),
                _ => Request::Start(settings),
            }),
            Err(error) => {
                self.move_to(error.row());
                Response::Error(error.to_string())
            }
        }
    }
}
