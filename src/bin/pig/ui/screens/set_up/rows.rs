//! The rows of the set-up form, and the settings that they come to.

use pig_dice::{Bot, UnknownBot};

use crate::play::numbers::{self, FACES, NumberError, TARGET, WINS};
use crate::play::{self, RuleChoices, Seat, Settings, SettingsError, names};
use crate::text;
use crate::ui::screens::choices::cycle;
use crate::ui::screens::text_field::TextField;

/// One place that the focus can be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Field {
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

pub const MORE_RULES: [Field; 6] = [
    Field::RuleSet,
    Field::Faces,
    Field::Variant,
    Field::EvenTurns,
    Field::FairStart,
    Field::Seed,
];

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
pub struct SeatValues {
    pub kind: SeatKind,
    name: TextField,
    hold_at: TextField,
    /// What the seat was when the form opened.
    pub original: Seat,
}

/// All that can be filled in.
pub struct Values {
    pub seats: Vec<SeatValues>,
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

impl SeatValues {
    pub fn new(seat: &Seat) -> SeatValues {
        let (kind, hold_at) = match seat.bot {
            None => (SeatKind::Person, 25),
            Some(Bot::HoldAt(total)) => (SeatKind::HoldAt, total),
            Some(bot) => (SeatKind::Bot(bot), 25),
        };
        let is_own_name = seat.bot.is_none() && !names::is_default(&seat.name);
        let name = if is_own_name { seat.name.trim() } else { "" };
        SeatValues {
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

    fn seat(&self) -> Result<Seat, UnknownBot> {
        Ok(match self.kind {
            SeatKind::Person => Seat::person(self.name.text()),
            SeatKind::Bot(bot) => Seat::bot(bot),
            SeatKind::HoldAt => {
                Seat::bot(format!("hold-at-{}", text::fold(self.hold_at.text().trim())).parse()?)
            }
        })
    }
}

impl Values {
    pub fn new(settings: &Settings) -> Values {
        let mut seats: Vec<SeatValues> = settings.seats.iter().map(SeatValues::new).collect();
        while seats.len() < 2 {
            seats.push(SeatValues::new(&Seat::default()));
        }
        Values {
            seats,
            choices: settings.choices,
            target: TextField::new(settings.choices.target),
            wins: settings.wins_needed.map(TextField::new).unwrap_or_default(),
            faces: TextField::new(settings.choices.faces),
            seed: settings.seed.map(TextField::new).unwrap_or_default(),
        }
    }

    /// The row's text field, if it has one.
    pub fn text(&self, row: Field) -> Option<&TextField> {
        match row {
            Field::Seat(seat) if self.seats[seat].is_person() => Some(&self.seats[seat].name),
            Field::Seat(seat) if self.seats[seat].kind == SeatKind::HoldAt => {
                Some(&self.seats[seat].hold_at)
            }
            Field::Target => Some(&self.target),
            Field::Match => Some(&self.wins),
            Field::Faces => Some(&self.faces),
            Field::Seed => Some(&self.seed),
            _ => None,
        }
    }

    pub fn text_mut(&mut self, row: Field) -> Option<&mut TextField> {
        self.text(row)?;
        Some(match row {
            Field::Seat(seat) if self.seats[seat].is_person() => &mut self.seats[seat].name,
            Field::Seat(seat) => &mut self.seats[seat].hold_at,
            Field::Target => &mut self.target,
            Field::Match => &mut self.wins,
            Field::Faces => &mut self.faces,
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
        play::name_new_seats(&self.read_seats(seat + 1)?)?;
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
        let seats = play::name_new_seats(&self.read_seats(self.seats.len())?)?;
        Ok(Settings {
            seats,
            ..self.read_rules()?
        }
        .checked()?)
    }
}

impl FormError {
    /// The row to put right.
    pub fn row(&self) -> Field {
        match *self {
            FormError::Bot(seat, _) => Field::Seat(seat),
            FormError::Number(NumberError::Seed) => Field::Seed,
            FormError::Number(NumberError::Outside(TARGET)) => Field::Target,
            FormError::Number(NumberError::Outside(WINS)) => Field::Match,
            FormError::Number(_) => Field::Faces,
            FormError::Settings(SettingsError::Name(seat, _)) => Field::Seat(seat),
            FormError::Settings(SettingsError::SameName(seat, _)) => Field::Seat(seat),
            FormError::Settings(SettingsError::Rules(_)) => Field::Faces,
            FormError::Settings(SettingsError::NoFairStart(_)) => Field::FairStart,
            FormError::Settings(_) => Field::Seat(0),
        }
    }
}
