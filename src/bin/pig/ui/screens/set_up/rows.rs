//! The rows of the set-up form, and the settings that they come to.

use pig_dice::{Bot, UnknownBot};

use super::field::TextField;
use crate::play::numbers::{self, FACES, NumberError, TARGET, WINS};
use crate::play::{self, RuleChoices, Seat, Settings, SettingsError, names};
use crate::text;
use crate::ui::screens::cycle;

/// One place that the focus can be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Row {
    Resume,
    Seat(usize),
    Add,
    Target,
    Match,
    More,
    RuleSet,
    Faces,
    Variant,
    EvenTurns,
    FairStart,
    Seed,
    Start,
    Menu,
}

pub const MORE_RULES: [Row; 6] = [
    Row::RuleSet,
    Row::Faces,
    Row::Variant,
    Row::EvenTurns,
    Row::FairStart,
    Row::Seed,
];

/// Who sits in a seat.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sitter {
    Person,
    Bot(Bot),
    /// A bot that holds at the number that is typed.
    HoldAt,
}

/// In the order that the arrow keys offer them.
const SITTERS: [Sitter; 6] = [
    Sitter::Person,
    Sitter::Bot(Bot::Easy),
    Sitter::Bot(Bot::Medium),
    Sitter::Bot(Bot::Hard),
    Sitter::Bot(Bot::Perfect),
    Sitter::HoldAt,
];

/// One seat. What was typed is kept while another sitter is chosen.
pub struct SeatRow {
    pub sitter: Sitter,
    name: TextField,
    hold_at: TextField,
}

/// All that can be filled in.
pub struct Fields {
    pub seats: Vec<SeatRow>,
    /// The target and the faces are in their text fields until the game starts.
    pub choices: RuleChoices,
    pub target: TextField,
    wins: TextField,
    faces: TextField,
    seed: TextField,
}

/// Why the form cannot start a game.
#[derive(Debug, thiserror::Error)]
pub enum FormError {
    #[error("{}", text::sentence(.1))]
    Bot(usize, UnknownBot),
    #[error(transparent)]
    Number(#[from] NumberError),
    #[error(transparent)]
    Settings(#[from] SettingsError),
}

impl SeatRow {
    pub fn new(seat: &Seat) -> SeatRow {
        let (sitter, hold_at) = match seat.bot {
            None => (Sitter::Person, 25),
            Some(Bot::HoldAt(total)) => (Sitter::HoldAt, total),
            Some(bot) => (Sitter::Bot(bot), 25),
        };
        let is_own_name = seat.bot.is_none() && !names::is_default(&seat.name);
        let name = if is_own_name { seat.name.trim() } else { "" };
        SeatRow {
            sitter,
            name: TextField::new(name),
            hold_at: TextField::new(hold_at),
        }
    }

    pub fn is_person(&self) -> bool {
        self.sitter == Sitter::Person
    }

    pub fn is_blank(&self) -> bool {
        self.is_person() && self.name.is_blank()
    }

    pub fn change(&mut self, forwards: bool) {
        self.sitter = cycle(&SITTERS, self.sitter, forwards);
    }

    fn seat(&self) -> Result<Seat, UnknownBot> {
        Ok(match self.sitter {
            Sitter::Person => Seat::person(self.name.text()),
            Sitter::Bot(bot) => Seat::bot(bot),
            Sitter::HoldAt => {
                Seat::bot(format!("hold-at-{}", text::fold(self.hold_at.text().trim())).parse()?)
            }
        })
    }
}

impl Fields {
    pub fn new(settings: &Settings) -> Fields {
        let mut seats: Vec<SeatRow> = settings.seats.iter().map(SeatRow::new).collect();
        while seats.len() < 2 {
            seats.push(SeatRow::new(&Seat::default()));
        }
        Fields {
            seats,
            choices: settings.choices,
            target: TextField::new(settings.choices.target),
            wins: settings.wins_needed.map(TextField::new).unwrap_or_default(),
            faces: TextField::new(settings.choices.faces),
            seed: settings.seed.map(TextField::new).unwrap_or_default(),
        }
    }

    /// The row's text field, if it has one.
    pub fn text(&self, row: Row) -> Option<&TextField> {
        match row {
            Row::Seat(seat) if self.seats[seat].is_person() => Some(&self.seats[seat].name),
            Row::Seat(seat) if self.seats[seat].sitter == Sitter::HoldAt => {
                Some(&self.seats[seat].hold_at)
            }
            Row::Target => Some(&self.target),
            Row::Match => Some(&self.wins),
            Row::Faces => Some(&self.faces),
            Row::Seed => Some(&self.seed),
            _ => None,
        }
    }

    pub fn text_mut(&mut self, row: Row) -> Option<&mut TextField> {
        self.text(row)?;
        Some(match row {
            Row::Seat(seat) if self.seats[seat].is_person() => &mut self.seats[seat].name,
            Row::Seat(seat) => &mut self.seats[seat].hold_at,
            Row::Target => &mut self.target,
            Row::Match => &mut self.wins,
            Row::Faces => &mut self.faces,
            _ => &mut self.seed,
        })
    }

    /// Counts the wins up or down. Below two there is no match.
    pub fn change_wins(&mut self, forwards: bool) {
        let wins = WINS.parse(self.wins.text()).unwrap_or(1);
        let wins = if forwards {
            (wins + 1).min(WINS.most)
        } else {
            wins - 1
        };
        self.wins = if wins < 2 {
            TextField::default()
        } else {
            TextField::new(wins)
        };
    }

    /// Whether the name in this seat will do, beside those before it.
    pub fn check_name(&self, seat: usize) -> Result<(), FormError> {
        play::name_seats(&self.read_seats(seat + 1)?)?;
        Ok(())
    }

    fn read_seats(&self, count: usize) -> Result<Vec<Seat>, FormError> {
        let mut seats = Vec::new();
        for (index, row) in self.seats.iter().enumerate().take(count) {
            seats.push(row.seat().map_err(|error| FormError::Bot(index, error))?);
        }
        Ok(seats)
    }

    /// All but the seats. A blank number means the rule set's own, no match, or any seed.
    fn read_rules(&self) -> Result<Settings, NumberError> {
        let usual = self.choices.rule_set.rules();
        let mut settings = Settings {
            choices: self.choices,
            ..Settings::default()
        };
        settings.choices.target = usual.target;
        settings.choices.faces = usual.faces;
        if !self.target.is_blank() {
            settings.choices.target = TARGET.parse(self.target.text())?;
        }
        if !self.wins.is_blank() {
            settings.wins_needed = Some(WINS.parse(self.wins.text())?);
        }
        if !self.faces.is_blank() {
            settings.choices.faces = FACES.parse(self.faces.text())?;
        }
        if !self.seed.is_blank() {
            settings.seed = Some(numbers::parse_seed(self.seed.text())?);
        }
        Ok(settings)
    }

    /// The rules to describe, even while a number is half typed.
    pub fn as_far_as_known(&self) -> Settings {
        let chosen = Settings {
            choices: self.choices,
            ..Settings::default()
        };
        self.read_rules().unwrap_or(chosen)
    }

    pub fn settings(&self) -> Result<Settings, FormError> {
        let seats = self.read_seats(self.seats.len())?;
        Ok(Settings {
            seats,
            ..self.read_rules()?
        }
        .checked()?)
    }
}

impl FormError {
    /// The row to put right.
    pub fn row(&self) -> Row {
        match *self {
            FormError::Bot(seat, _) => Row::Seat(seat),
            FormError::Number(NumberError::Seed) => Row::Seed,
            FormError::Number(NumberError::Outside(TARGET)) => Row::Target,
            FormError::Number(NumberError::Outside(WINS)) => Row::Match,
            FormError::Number(_) => Row::Faces,
            FormError::Settings(SettingsError::Name(seat, _)) => Row::Seat(seat),
            FormError::Settings(SettingsError::SameName(seat, _)) => Row::Seat(seat),
            FormError::Settings(SettingsError::Rules(_)) => Row::Faces,
            FormError::Settings(SettingsError::NoFairStart(_)) => Row::FairStart,
            FormError::Settings(_) => Row::Seat(0),
        }
    }
}
