//! All that is chosen before a game, and its limits. The command line, the set-up screen, line
//! mode and saved games are all checked here.

use std::ops::RangeInclusive;

use clap::ValueEnum;
use pig_dice::{Rules, Solver, Variant};
use serde::{Deserialize, Serialize};

use crate::table::seats::{Seat, check_seats, name_seats};
use crate::text;

const TARGETS: RangeInclusive<u32> = 1..=1000;
const FACES: RangeInclusive<u32> = 2..=100;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RuleSet {
    /// First to 20; you may pass
    Quick,
    /// First to 50
    Standard,
    /// First to 100
    #[default]
    Classic,
}

impl RuleSet {
    pub fn rules(self) -> Rules {
        match self {
            RuleSet::Quick => Rules::quick(),
            RuleSet::Standard => Rules::standard(),
            RuleSet::Classic => Rules::classic(),
        }
    }
}

/// The library's [`Variant`], as it is spelled in options and files.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum VariantName {
    /// One die; a 1 is a pig
    #[default]
    OneDie,
    /// Two dice; one 1 is a pig, and two 1s lose the whole score
    TwoDice,
    /// Two dice; one 1 is a pig, two 1s add 25, and other doubles count twice
    Big,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct RuleChoices {
    pub rule_set: RuleSet,
    pub target: u32,
    pub faces: u32,
    pub variant: VariantName,
    pub even_turns: bool,
    pub fair_start: bool,
}

impl Default for RuleChoices {
    fn default() -> RuleChoices {
        let rule_set = RuleSet::default();
        let Rules {
            target,
            faces,
            even_turns,
            ..
        } = rule_set.rules();
        let variant = VariantName::default();
        RuleChoices {
            rule_set,
            target,
            faces,
            variant,
            even_turns,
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

    /// Whether so many players can play by these choices, and if not, why.
    pub fn check(&self, players: usize) -> Result<(), String> {
        check_seats(players)?;
        parse_target(&self.target.to_string())?;
        parse_faces(&self.faces.to_string())?;
        self.rules().check().map_err(text::sentence)?;
        match Solver::covers(self.rules(), players) {
            Err(reason) if self.fair_start => Err(format!("No fair start: {reason}.")),
            _ => Ok(()),
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Settings {
    pub choices: RuleChoices,
    pub seats: Vec<Seat>,
    /// The seed, if one was given.
    pub seed: Option<i64>,
}

impl Settings {
    /// The settings with every seat named, or why no game can be played with them.
    pub fn checked(mut self) -> Result<Settings, String> {
        self.choices.check(self.seats.len())?;
        if self.seats.iter().all(|seat| seat.bot.is_some()) {
            return Err("At least one seat must be a person.".to_string());
        }
        name_seats(&mut self.seats).map_err(|(_, message)| message)?;
        Ok(self)
    }

    pub fn rematch(&self) -> Settings {
        let mut next = self.clone();
        next.seats.rotate_left(1);
        next.seed = self.seed.map(|seed| seed.wrapping_add(1));
        next
    }
}

pub fn parse_target(typed: &str) -> Result<u32, String> {
    parse_number(typed, "The target", TARGETS)
}

pub fn parse_faces(typed: &str) -> Result<u32, String> {
    parse_number(typed, "The number of faces", FACES)
}

pub fn parse_seed(typed: &str) -> Result<i64, String> {
    digits(typed)
        .parse()
        .map_err(|_| "The seed must be a whole number that fits 64 bits.".into())
}

pub fn parse_number(typed: &str, what: &str, allowed: RangeInclusive<u32>) -> Result<u32, String> {
    let number = digits(typed)
        .parse()
        .ok()
        .filter(|number| allowed.contains(number));
    let (least, most) = allowed.into_inner();
    number.ok_or_else(|| format!("{what} must be a whole number from {least} to {most}."))
}

/// A number without its spaces around, or the commas of "1,000".
fn digits(typed: &str) -> String {
    let typed = typed.trim();
    let in_thousands = typed.split(',').skip(1).all(|group| group.len() == 3);
    if in_thousands {
        typed.replace(',', "")
    } else {
        typed.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rematch_rotates_the_seats_and_wraps_the_seed() {
        let seats = ["A", "B", "C"].map(Seat::person).to_vec();
        let next = Settings {
            seats,
            seed: Some(i64::MAX),
            ..Settings::default()
        }
        .rematch();
        assert_eq!(
            (next.seats, next.seed),
            (["B", "C", "A"].map(Seat::person).to_vec(), Some(i64::MIN))
        );
    }

    #[test]
    fn numbers_are_read_as_people_write_them() {
        assert_eq!(
            [" 50 ", "1,000", "+7"].map(parse_target),
            [Ok(50), Ok(1000), Ok(7)]
        );
        for typed in ["", "0", "1001", "1,5", "2.5", "ten"] {
            assert!(parse_target(typed).is_err(), "{typed}");
        }
    }
}
