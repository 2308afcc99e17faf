//! All that is chosen before a game. The command line, the set-up screen, line mode and saved
//! games are all checked here.

use pig_dice::{GameError, NoExactOdds, Rules, Solver, Variant};
use serde::{Deserialize, Serialize};

use super::names::{self, NameError};
use super::numbers::{FACES, MAX_SEATS, MIN_SEATS, NumberError, TARGET, WINS};
use super::seats::{Seat, check_seat_count, name_seats};
use super::{DiceSource, GameKind, HeadStartError, HeadStarts};
use crate::text;

/// A target and a rule about passing, under one name.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RuleSet {
    Quick,
    Standard,
    #[default]
    Classic,
}

impl RuleSet {
    pub const ALL: [RuleSet; 3] = [RuleSet::Quick, RuleSet::Standard, RuleSet::Classic];

    pub fn name(self) -> &'static str {
        match self {
            RuleSet::Quick => "quick",
            RuleSet::Standard => "standard",
            RuleSet::Classic => "classic",
        }
    }

    pub fn about(self) -> &'static str {
        match self {
            RuleSet::Quick => "First to 20; you may pass",
            RuleSet::Standard => "First to 50",
            RuleSet::Classic => "First to 100",
        }
    }

    pub fn rules(self) -> Rules {
        match self {
            RuleSet::Quick => Rules::quick(),
            RuleSet::Standard => Rules::standard(),
            RuleSet::Classic => Rules::classic(),
        }
    }
}

/// The library's [`Variant`], as it is spelled in options and files.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum VariantName {
    #[default]
    OneDie,
    TwoDice,
    Big,
}

impl VariantName {
    pub const ALL: [VariantName; 3] = [VariantName::OneDie, VariantName::TwoDice, VariantName::Big];

    pub fn name(self) -> &'static str {
        match self {
            VariantName::OneDie => "one-die",
            VariantName::TwoDice => "two-dice",
            VariantName::Big => "big",
        }
    }

    pub fn about(self) -> &'static str {
        match self {
            VariantName::OneDie => "One die; a 1 is a pig",
            VariantName::TwoDice => "Two dice; one 1 is a pig, and two 1s lose the whole score",
            VariantName::Big => {
                "Two dice; one 1 is a pig, two 1s add 25, and other doubles count twice"
            }
        }
    }
}

/// The rules as the players chose them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct RuleChoices {
    pub rule_set: RuleSet,
    pub target: u32,
    pub faces: u32,
    pub variant: VariantName,
    pub even_turns: bool,
    pub fair_start: bool,
}

/// Who plays, by what rules, and with which dice.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Settings {
    pub choices: RuleChoices,
    pub seats: Vec<Seat>,
    pub dice: DiceSource,
    /// In a match, the games that it takes to win it.
    pub wins_needed: Option<u32>,

    /// Those that are not on a seat yet.
    pub head_starts: HeadStarts,
}

impl Default for RuleChoices {
    fn default() -> RuleChoices {
        let rules = RuleSet::default().rules();
        RuleChoices {
            rule_set: RuleSet::default(),
            target: rules.target,
            faces: rules.faces,
            variant: VariantName::default(),
            even_turns: false,
            fair_start: false,
        }
    }
}

impl RuleChoices {
    pub fn rules(&self) -> Rules {
        let mut rules = self.rule_set.rules();
        rules.target = self.target;
        rules.faces = self.faces;
        rules.even_turns = self.even_turns;
        rules.variant = match self.variant {
            VariantName::OneDie => Variant::OneDie,
            VariantName::TwoDice => Variant::TwoDice,
            VariantName::Big => Variant::Big,
        };
        rules
    }

    /// What has to be solved before the first move, if anything does.
    pub fn solver_wanted(&self) -> Option<GameKind> {
        self.fair_start.then(|| GameKind::for_two(self.rules()))
    }

    /// Whether so many players can play by these choices, and if not, why.
    pub fn check(&self, players: usize) -> Result<(), SettingsError> {
        check_seat_count(players)?;
        TARGET.check(self.target)?;
        FACES.check(self.faces)?;
        self.rules().check()?;
        if self.fair_start {
            Solver::covers(self.rules(), players)?;
        }
        Ok(())
    }
}

impl Settings {
    /// The people who have names of their own.
    pub fn people(&self) -> Vec<String> {
        let is_named = |seat: &&Seat| {
            seat.bot.is_none() && !seat.name.is_empty() && !names::is_default(&seat.name)
        };
        self.seats
            .iter()
            .filter(is_named)
            .map(|seat| seat.name.clone())
            .collect()
    }

    /// Checks all that does not depend on who the players are.
    pub fn check_rules(&self, players: usize) -> Result<(), SettingsError> {
        self.choices.check(players)?;
        if let Some(wins) = self.wins_needed {
            WINS.check(wins)?;
        }

        Ok(self.check_head_starts()?)
    }

    /// The settings with every seat named and given its head start, or why no game can be played with them.
    pub fn checked(mut self) -> Result<Settings, SettingsError> {
        self.check_rules(self.seats.len())?;
        if self.seats.iter().all(|seat| seat.bot.is_some()) {
            return Err(SettingsError::NoPerson);
        }
        self.seats = name_seats(&self.seats)?;
        self.seat_head_starts()?;
        Ok(self)
    }
}

/// Why no game can be played with some settings.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SettingsError {
    #[error("A game has {MIN_SEATS} to {MAX_SEATS} seats, not {0}.")]
    SeatCount(usize),
    #[error("At least one seat must be a person.")]
    NoPerson,
    #[cfg(feature = "serve")]
    #[error("With so many bots, {0} seats leave none for you.")]
    TooManyBots(usize),
    /// The seat, and what is wrong with its name.
    #[error("{1}")]
    Name(usize, NameError),
    /// The later of the two seats, and its name.
    #[error("Two players are called {1}: names must differ.")]
    SameName(usize, String),
    #[error("Real dice have no seed or dice code.")]
    SeedForRealDice,
    #[error("Type a whole number of up to 18 digits, or any.")]
    NotASeed,
    #[error("Choose {0}.")]
    NoSuchChoice(String),
    #[error(transparent)]
    Number(#[from] NumberError),
    #[error(transparent)]
    HeadStart(#[from] HeadStartError),
    #[error("{}", text::sentence(.0))]
    Rules(#[from] GameError),
    #[error("No fair start: {0}.")]
    NoFairStart(#[from] NoExactOdds),
}

impl SettingsError {
    /// The word of the setting to put right, where two do not go together.
    pub fn setting(&self) -> Option<&'static str> {
        match self {
            SettingsError::Rules(_) => Some("faces"),
            SettingsError::NoFairStart(_) => Some("fair start"),

            SettingsError::HeadStart(_) => Some("head start"),
            _ => None,
        }
    }
}
