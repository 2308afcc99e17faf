//! The set-up screen: what each key does to the form.

mod field;
mod rows;
mod view;

use std::time::Duration;

use super::{Help, Menu, Response, Screen, cycle};
use crate::lobby::{LobbyRequest, RoomCommand};
use crate::play::{self, Record, RuleSet, Seat, Settings, VariantName, names};
use crate::ui::keymap::{self, KeyAction, Place, Scroll};
use crate::ui::{Key, Request};
use crate::{text, wording};
pub use field::TextField;
use rows::{Fields, MORE_RULES, Row, SeatRow};

/// The game played last, if there is more of it to play.
pub struct Offer {
    id: String,
    scores: String,
    age: String,
}

/// What has been filled in, and where the focus is.
pub struct Form {
    offer: Option<Offer>,
    fields: Fields,
    focus: Row,
    shows_more_rules: bool,
    /// The last seat was opened by Enter, and goes away if it is left blank.
    has_spare_seat: bool,
    has_typed: bool,
    /// Whether there is a game underneath to go back to.
    can_close: bool,
    /// At a table on a server, the seats are filled by visitors and nobody chooses a seed.
    is_for_rules_only: bool,
    pub complaint: Option<String>,
}

impl Offer {
    pub fn new(id: &str, record: &Record, age: Duration) -> Option<Offer> {
        let scores = match record.is_over() {
            true => format!("the match, {}", wording::tally(record)),
            false => wording::scores(record),
        };
        let offer = Offer {
            id: id.to_string(),
            scores,
            age: text::age(age),
        };
        record.is_undecided().then_some(offer)
    }
}

impl Form {
    pub fn new(settings: &Settings, offer: Option<Offer>) -> Box<Form> {
        let fields = Fields::new(settings);
        let first_person = fields.seats.iter().position(SeatRow::is_person);
        Box::new(Form {
            offer,
            fields,
            focus: Row::Seat(first_person.unwrap_or(0)),
            shows_more_rules: false,
            has_spare_seat: false,
            has_typed: false,
            can_close: false,
            is_for_rules_only: false,
            complaint: None,
        })
    }

    /// The form over a game, with all that was chosen for it but the seed.
    pub fn after(record: &Record) -> Box<Form> {
        let mut settings = Settings {
            seed: None,
            ..record.start.settings.clone()
        };
        // Back in their first order, everybody keeps their colour.
        let turned = record.start.rematches as usize % settings.seats.len();
        settings.seats.rotate_right(turned);
        let mut form = Form::new(&settings, None);
        form.can_close = true;
        if record.start.settings.wins_needed.is_some() && record.is_undecided() {
            form.complaint = Some("A new game ends this match. Esc goes back to it.".to_string());
        }
        form
    }

    pub fn for_rules(settings: &Settings) -> Box<Form> {
        let mut form = Form::new(
            &Settings {
                seats: Vec::new(),
                ..*settings
            },
            None,
        );
        form.focus = Row::Target;
        form.can_close = true;
        form.is_for_rules_only = true;
        form
    }

    pub fn forget_game(&mut self, id: &str) {
        self.offer.take_if(|offer| offer.id == id);
        if self.focus == Row::Resume && self.offer.is_none() {
            self.focus = Row::Seat(0);
        }
    }

    fn seat_rows(&self) -> Vec<Row> {
        let seats = (0..self.fields.seats.len()).map(Row::Seat);
        seats.chain([Row::Add]).collect()
    }

    fn rule_rows(&self) -> Vec<Row> {
        let mut rows = vec![Row::Target, Row::Match, Row::More];
        if self.shows_more_rules {
            rows.extend(MORE_RULES);
        }
        rows
    }

    /// Every row, from the top.
    fn rows(&self) -> Vec<Row> {
        if self.is_for_rules_only {
            let rules = MORE_RULES.into_iter().filter(|&row| row != Row::Seed);
            return [Row::Target, Row::Match].into_iter().chain(rules).collect();
        }
        let resume = if self.offer.is_some() {
            vec![Row::Resume]
        } else {
            Vec::new()
        };
        [
            resume,
            self.seat_rows(),
            self.rule_rows(),
            vec![Row::Start, Row::Menu],
        ]
        .concat()
    }

    pub fn press(&mut self, key: &Key) -> Response {
        self.complaint = None;
        let field = self.fields.text(self.focus);
        let has_text = field.is_some();
        let is_typing = field.is_some_and(|field| field.is_being_typed());
        let in_name = matches!(self.focus, Row::Seat(seat) if self.fields.seats[seat].is_person());
        let is_typing_name = in_name && is_typing;
        // In a text field the sideways arrows move the cursor, unless there is a choice to make too.
        let arrows_choose = match self.focus {
            Row::Seat(_) | Row::Match => !is_typing_name,
            _ => !has_text,
        };

        match keymap::action(key, Place::Form) {
            Some(KeyAction::Choose) => return self.enter(),
            Some(KeyAction::Help) if !is_typing_name => {
                return Response::Open(Screen::Help(Help::new(&self.fields.as_far_as_known())));
            }
            Some(KeyAction::Menu) if !in_name && !self.is_for_rules_only => {
                return self.open_menu();
            }
            Some(KeyAction::Quit) if !in_name => return Response::Ask(Request::Quit),
            Some(KeyAction::Close) if self.can_close => return Response::Close,
            Some(KeyAction::Close) => {}
            Some(KeyAction::NextRow) => self.move_to(cycle(&self.rows(), self.focus, true)),
            Some(KeyAction::PreviousRow) => self.move_to(cycle(&self.rows(), self.focus, false)),
            Some(KeyAction::Scroll(Scroll::PageUp)) => self.move_to(if self.is_for_rules_only {
                Row::Target
            } else {
                Row::Seat(0)
            }),
            Some(KeyAction::Scroll(_)) => self.move_to(Row::Target),
            Some(KeyAction::Next) if arrows_choose => self.change(true),
            Some(KeyAction::Previous) if arrows_choose => self.change(false),
            Some(KeyAction::Remove) if *key != Key::Delete || !is_typing => self.remove(key),
            _ if *key == Key::Char(' ') && !has_text => return self.space(),
            _ => self.type_key(key),
        }
        Response::Nothing
    }

    fn open_menu(&self) -> Response {
        let rules = self.fields.as_far_as_known().choices.rules();
        Response::Open(Screen::Menu(Menu::for_set_up(rules)))
    }

    fn type_key(&mut self, key: &Key) {
        self.has_typed = true;
        self.complaint = match self.fields.text_mut(self.focus) {
            Some(field) => field.press(key).err().map(|error| error.to_string()),
            None => Some("Nothing is typed here: use the arrow keys and Enter.".to_string()),
        };
    }

    fn space(&mut self) -> Response {
        if matches!(self.focus, Row::Resume | Row::Add | Row::Start | Row::Menu) {
            return self.enter();
        }
        self.change(true);
        Response::Nothing
    }

    fn move_to(&mut self, row: Row) {
        if row == self.focus {
            return;
        }
        if let Some(field) = self.fields.text_mut(self.focus) {
            field.leave();
        }
        self.focus = row;
        self.shows_more_rules |= MORE_RULES.contains(&row);
        self.close_spare_seat();
    }

    fn close_spare_seat(&mut self) {
        if std::mem::take(&mut self.has_spare_seat) {
            self.fields.seats.pop_if(|seat| seat.is_blank());
        }
    }

    fn change(&mut self, forwards: bool) {
        let (fields, choices) = (&mut self.fields, self.focus);
        match choices {
            Row::Seat(seat) => fields.seats[seat].change(forwards),
            Row::Match => fields.change_wins(forwards),
            Row::More => self.shows_more_rules = !self.shows_more_rules,
            Row::RuleSet => {
                fields.choices.rule_set = cycle(&RuleSet::ALL, fields.choices.rule_set, forwards);
                fields.target = TextField::new(fields.choices.rule_set.rules().target);
            }
            Row::Variant => {
                fields.choices.variant = cycle(&VariantName::ALL, fields.choices.variant, forwards)
            }
            Row::EvenTurns => fields.choices.even_turns = !fields.choices.even_turns,
            Row::FairStart => fields.choices.fair_start = !fields.choices.fair_start,
            _ => {}
        }
    }

    fn remove(&mut self, key: &Key) {
        let Row::Seat(seat) = self.focus else {
            return self.type_key(key);
        };
        if self.can_have_seats(self.fields.seats.len() - 1) {
            self.fields.seats.remove(seat);
            self.has_spare_seat = false;
            self.focus = Row::Seat(seat.min(self.fields.seats.len() - 1));
        }
    }

    fn add_seat(&mut self) {
        if self.can_have_seats(self.fields.seats.len() + 1) {
            self.move_to(Row::Add);
            self.fields.seats.push(SeatRow::new(&Seat::default()));
            self.focus = Row::Seat(self.fields.seats.len() - 1);
        }
    }

    fn can_have_seats(&mut self, count: usize) -> bool {
        let checked = play::check_seat_count(count);
        self.complaint = checked.err().map(|error| error.to_string());
        self.complaint.is_none()
    }

    /// The seat that Enter moves on to, which may be a new one, or `None` if it starts the game.
    /// A form that is only being accepted takes three presses at most, however many seats it has.
    fn next_name(&self) -> Option<usize> {
        let Row::Seat(seat) = self.focus else {
            return None;
        };
        let seats = &self.fields.seats;
        let is_first_person = !seats[..seat].iter().any(SeatRow::is_person);
        let next_person = (seat + 1..seats.len()).find(|&later| seats[later].is_person());
        if next_person.is_some() && (is_first_person || self.has_typed) {
            return next_person;
        }
        let has_room = play::check_seat_count(seats.len() + 1).is_ok();
        (has_room && !seats[seat].is_blank()).then_some(seats.len())
    }

    fn enter(&mut self) -> Response {
        match (self.focus, &self.offer, self.next_name()) {
            (Row::Resume, Some(offer), _) => {
                return Response::Ask(Request::Resume(offer.id.clone()));
            }
            (Row::Menu, ..) => return self.open_menu(),
            (Row::Add, ..) => self.add_seat(),
            (Row::More, ..) => self.change(true),
            (Row::Seat(seat), _, Some(next)) => self.leave_name(seat, next),
            _ => return self.start(),
        }
        Response::Nothing
    }

    fn leave_name(&mut self, seat: usize, next: usize) {
        if let Err(error) = self.fields.check_name(seat) {
            self.complaint = Some(error.to_string());
        } else if next < self.fields.seats.len() {
            self.move_to(Row::Seat(next));
        } else {
            self.add_seat();
            self.has_spare_seat = true;
        }
    }

    fn start(&mut self) -> Response {
        if self.has_spare_seat {
            self.move_to(Row::Start);
        }
        match self.fields.settings() {
            Ok(settings) if self.is_for_rules_only => {
                let command = RoomCommand::SetRules(settings.choices, settings.wins_needed);
                Response::CloseAndAsk(Request::Server(LobbyRequest::AtTable(command)))
            }
            Ok(settings) => Response::Ask(Request::Start(settings)),
            Err(error) => {
                self.move_to(error.row());
                self.complaint = Some(error.to_string());
                Response::Nothing
            }
        }
    }

    /// What a blank name would become.
    fn placeholder(&self, seat: usize) -> String {
        let is_spare = self.has_spare_seat && seat + 1 == self.fields.seats.len();
        if is_spare {
            String::new()
        } else {
            names::default_name(seat)
        }
    }
}
