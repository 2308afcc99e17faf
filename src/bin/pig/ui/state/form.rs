//! The set-up form: what has been typed and chosen, and what each key does to it.

use pig_dice::{Bot, UnknownBot};

use super::field::TextField;
use crate::table::Record;
use crate::table::Seat;
use crate::table::names;
use crate::table::numbers::{self, FACES, NumberError, TARGET};
use crate::table::{self, RuleSet, SettingsError, VariantName};
use crate::table::{RuleChoices, Settings};
use crate::text;
use crate::ui::Request;
use crate::ui::keymap::{self, KeyAction, Place, Scroll};
use crate::ui::keys::Key;
use crate::ui::screens::{Page, Response, Screen};
use crate::wording;

/// Who can sit in a seat, in the order that the arrow keys offer them.
const SITTERS: [Option<Bot>; 6] = [
    None,
    Some(Bot::Easy),
    Some(Bot::Medium),
    Some(Bot::Hard),
    Some(Bot::Perfect),
    Some(HOLD_AT),
];
const HOLD_AT: Bot = Bot::HoldAt(25);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Row {
    Resume,
    Seat(usize),
    Add,
    Rules,
    Target,
    Faces,
    Variant,
    EvenTurns,
    FairStart,
    Seed,
    Start,
}

pub const RULE_ROWS: [Row; 7] = [
    Row::Rules,
    Row::Target,
    Row::Faces,
    Row::Variant,
    Row::EvenTurns,
    Row::FairStart,
    Row::Seed,
];

pub struct SeatRow {
    pub bot: Option<Bot>,
    pub name: TextField,
    /// The N of `hold-at-N`.
    pub hold_at: TextField,
}

/// The unfinished game that was played last.
pub struct Offer {
    id: String,
    pub scores: String,
    pub age: String,
}

impl Offer {
    pub fn new(id: &str, record: &Record, age: std::time::Duration) -> Option<Offer> {
        let offer = Offer {
            id: id.to_string(),
            scores: wording::scores(record),
            age: text::age(age),
        };
        (!record.is_over()).then_some(offer)
    }
}

/// The set-up screen's fields.
pub struct Form {
    pub offer: Option<Offer>,
    pub seats: Vec<SeatRow>,
    /// The target and the faces are in their text fields until the game starts.
    pub choices: RuleChoices,
    pub target: TextField,
    pub faces: TextField,
    pub seed: TextField,
    pub focus: Row,
    pub complaint: Option<String>,
    has_typed: bool,
}

impl SeatRow {
    fn new(seat: &Seat) -> SeatRow {
        let is_own_name = seat.bot.is_none() && !names::is_default(&seat.name);
        let (bot, hold_at) = match seat.bot {
            Some(Bot::HoldAt(total)) => (Some(HOLD_AT), total),
            bot => (bot, 25),
        };
        let name = TextField::new(if is_own_name { seat.name.trim() } else { "" });
        SeatRow {
            bot,
            name,
            hold_at: TextField::new(hold_at),
        }
    }

    pub fn holds_at(&self) -> bool {
        self.bot == Some(HOLD_AT)
    }

    fn seat(&self) -> Result<Seat, UnknownBot> {
        match self.bot {
            None => Ok(Seat::person(self.name.text())),
            Some(HOLD_AT) => format!("hold-at-{}", self.hold_at.text().trim())
                .parse()
                .map(Seat::bot),
            Some(bot) => Ok(Seat::bot(bot)),
        }
    }
}

impl Form {
    pub fn new(settings: &Settings, offer: Option<Offer>) -> Form {
        let mut seats: Vec<_> = settings.seats.iter().map(SeatRow::new).collect();
        seats.resize_with(seats.len().max(2), || SeatRow::new(&Seat::default()));

        Form {
            focus: Row::Seat(
                seats
                    .iter()
                    .position(|seat| seat.bot.is_none())
                    .unwrap_or(0),
            ),
            offer,
            seats,
            choices: settings.choices,
            target: TextField::new(settings.choices.target),
            faces: TextField::new(settings.choices.faces),
            seed: settings.seed.map(TextField::new).unwrap_or_default(),
            complaint: None,
            has_typed: false,
        }
    }

    /// Every row, from the top.
    pub fn rows(&self) -> Vec<Row> {
        let resume = self.offer.iter().map(|_| Row::Resume);
        let seats = (0..self.seats.len()).map(Row::Seat);
        resume
            .chain(seats)
            .chain([Row::Add])
            .chain(RULE_ROWS)
            .chain([Row::Start])
            .collect()
    }

    pub fn press(&mut self, key: &Key) -> Response {
        self.complaint = None;
        let has_text = self.focused_text().is_some();
        let typing = self
            .focused_text()
            .is_some_and(|field| field.is_being_typed());
        let in_name = matches!(self.focus, Row::Seat(seat) if self.seats[seat].bot.is_none());
        let is_space = *key == Key::Char(' ');
        match (keymap::action(key, Place::Form), self.focus) {
            (Some(KeyAction::Help), _) if !(in_name && typing) => {
                let choices = self.typed_choices().unwrap_or(self.choices);
                return Response::Open(Screen::Page(Page::help(choices)));
            }
            (Some(KeyAction::Quit), _) if !in_name => return Response::Ask(Request::Quit),
            (Some(KeyAction::Choose), _) => {
                return self.enter().map_or(Response::Nothing, Response::Ask);
            }
            (_, Row::Resume | Row::Add | Row::Start) if is_space => {
                return self.enter().map_or(Response::Nothing, Response::Ask);
            }
            (Some(KeyAction::NextRow), _) => self.move_to(cycle(&self.rows(), self.focus, true)),
            (Some(KeyAction::PreviousRow), _) => {
                self.move_to(cycle(&self.rows(), self.focus, false))
            }
            (Some(KeyAction::Scroll(Scroll::PageUp)), _) => self.move_to(Row::Seat(0)),
            (Some(KeyAction::Scroll(_)), _) => self.move_to(Row::Rules),
            (Some(KeyAction::Remove), Row::Seat(seat)) if !typing || *key != Key::Delete => {
                self.remove(seat)
            }
            (Some(side @ (KeyAction::Previous | KeyAction::Next)), row)
                if !has_text || matches!(row, Row::Seat(_) if !(in_name && typing)) =>
            {
                self.choose(side == KeyAction::Next)
            }
            _ if is_space && !has_text => self.choose(true),
            (Some(KeyAction::Close), _) => {}
            _ => {
                self.has_typed = true;
                self.complaint = match self.focused_text() {
                    Some(field) => field.press(key).err().map(|error| error.to_string()),
                    None => {
                        Some("Nothing is typed here: use the arrow keys and Enter.".to_string())
                    }
                };
            }
        }
        Response::Nothing
    }

    fn focused_text(&mut self) -> Option<&mut TextField> {
        match self.focus {
            Row::Seat(seat) if self.seats[seat].bot.is_none() => Some(&mut self.seats[seat].name),
            Row::Seat(seat) if self.seats[seat].holds_at() => Some(&mut self.seats[seat].hold_at),
            Row::Target => Some(&mut self.target),
            Row::Faces => Some(&mut self.faces),
            Row::Seed => Some(&mut self.seed),
            _ => None,
        }
    }

    fn move_to(&mut self, row: Row) {
        if row != self.focus {
            self.focused_text().into_iter().for_each(TextField::leave);
            self.focus = row;
        }
    }

    fn choose(&mut self, forwards: bool) {
        let choices = &mut self.choices;
        match self.focus {
            Row::Seat(seat) => {
                self.seats[seat].bot = cycle(&SITTERS, self.seats[seat].bot, forwards)
            }
            Row::Rules => {
                choices.rule_set = cycle(&RuleSet::ALL, choices.rule_set, forwards);
                self.target = TextField::new(choices.rule_set.rules().target);
            }
            Row::Variant => choices.variant = cycle(&VariantName::ALL, choices.variant, forwards),
            Row::EvenTurns => choices.even_turns = !choices.even_turns,
            Row::FairStart => choices.fair_start = !choices.fair_start,
            _ => {}
        }
    }

    fn remove(&mut self, seat: usize) {
        self.complaint = table::check_seat_count(self.seats.len() - 1)
            .err()
            .map(|error| error.to_string());
        if self.complaint.is_none() {
            self.seats.remove(seat);
            self.focus = Row::Seat(seat.min(self.seats.len() - 1));
        }
    }

    /// The name that Enter moves on to, if it does not start the game. A form that is only being
    /// accepted takes two presses at most, however many players it has.
    pub fn next_name(&self) -> Option<usize> {
        let Row::Seat(seat) = self.focus else {
            return None;
        };
        let is_person = |&seat: &usize| self.seats[seat].bot.is_none();
        let is_first = !(0..seat).any(|seat| is_person(&seat));
        (seat + 1..self.seats.len())
            .find(is_person)
            .filter(|_| is_first || self.has_typed)
    }

    fn enter(&mut self) -> Option<Request> {
        match (self.focus, self.next_name()) {
            (Row::Resume, _) => {
                return self
                    .offer
                    .as_ref()
                    .map(|offer| Request::Resume(offer.id.clone()));
            }
            (Row::Add, _) => {
                self.complaint = table::check_seat_count(self.seats.len() + 1)
                    .err()
                    .map(|error| error.to_string());
                if self.complaint.is_none() {
                    self.seats.push(SeatRow::new(&Seat::default()));
                    self.move_to(Row::Seat(self.seats.len() - 1));
                }
            }
            (Row::Seat(seat), Some(next)) => match names::check(self.seats[seat].name.text()) {
                Ok(_) => self.move_to(Row::Seat(next)),
                Err(why) => self.complaint = Some(why.to_string()),
            },
            _ => match self.settings() {
                Ok(settings) => return Some(Request::Start(settings)),
                Err(error) => {
                    self.move_to(error.row());
                    self.complaint = Some(error.to_string());
                }
            },
        }
        None
    }

    /// The rules as they are filled in. A blank field means the rule set's own number.
    pub fn typed_choices(&self) -> Result<RuleChoices, NumberError> {
        let usual = self.choices.rule_set.rules();
        let mut choices = self.choices;
        choices.target = match self.target.text().trim() {
            "" => usual.target,
            typed => TARGET.parse(typed)?,
        };
        choices.faces = match self.faces.text().trim() {
            "" => usual.faces,
            typed => FACES.parse(typed)?,
        };
        Ok(choices)
    }

    fn settings(&self) -> Result<Settings, FormError> {
        let mut seats = Vec::new();
        for (index, row) in self.seats.iter().enumerate() {
            seats.push(row.seat().map_err(|error| FormError::Bot(index, error))?);
        }
        let choices = self.typed_choices()?;
        let seed = match self.seed.text().trim() {
            "" => None,
            typed => Some(numbers::parse_seed(typed)?),
        };
        Ok(Settings {
            choices,
            seats,
            seed,
            wins_needed: None,
        }
        .checked()?)
    }
}

/// Why the form cannot start a game.
#[derive(Debug, thiserror::Error)]
enum FormError {
    #[error("{}", text::sentence(.1))]
    Bot(usize, UnknownBot),
    #[error(transparent)]
    Number(#[from] NumberError),
    #[error(transparent)]
    Settings(#[from] SettingsError),
}

impl FormError {
    /// The row to put right.
    fn row(&self) -> Row {
        match *self {
            FormError::Bot(seat, _) => Row::Seat(seat),
            FormError::Number(NumberError::Seed) => Row::Seed,
            FormError::Number(NumberError::Outside(TARGET)) => Row::Target,
            FormError::Number(_) => Row::Faces,
            FormError::Settings(SettingsError::Name(seat, _)) => Row::Seat(seat),
            FormError::Settings(SettingsError::SameName(seat, _)) => Row::Seat(seat),
            FormError::Settings(SettingsError::Rules(_)) => Row::Faces,
            FormError::Settings(SettingsError::NoFairStart(_)) => Row::FairStart,
            FormError::Settings(_) => Row::Seat(0),
        }
    }
}

/// The item after `current`, or before it, going round at the ends.
fn cycle<T: Copy + PartialEq>(items: &[T], current: T, forwards: bool) -> T {
    let index = items.iter().position(|&item| item == current).unwrap_or(0);
    items[(index + if forwards { 1 } else { items.len() - 1 }) % items.len()]
}
