//! Where a game's dice come from, and the faces of one throw as people type them.

use pig_dice::{Rolls, Rules};

use super::SettingsError;
use crate::text;

/// The same seed gives the same dice.
pub type Seed = i64;

/// Where a game's dice come from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DiceSource {
    /// Pig rolls them, from a seed that it draws afresh as each game starts.
    Drawn(Seed),
    /// Pig rolls them, from a seed that somebody chose.
    Given(Seed),
    /// People throw them, and type the faces.
    Real,
}

impl Default for DiceSource {
    fn default() -> DiceSource {
        DiceSource::Drawn(random_seed())
    }
}

impl DiceSource {
    pub fn is_real(self) -> bool {
        match self {
            DiceSource::Drawn(_) | DiceSource::Given(_) => false,
            DiceSource::Real => true,
        }
    }

    pub fn given_seed(self) -> Option<Seed> {
        match self {
            DiceSource::Given(seed) => Some(seed),
            DiceSource::Drawn(_) | DiceSource::Real => None,
        }
    }

    pub fn rolls(self) -> Rolls {
        match self {
            DiceSource::Drawn(seed) | DiceSource::Given(seed) => Rolls::seeded(seed),
            DiceSource::Real => Rolls::given(&[]),
        }
    }

    /// For a first game.
    pub fn redrawn(self) -> DiceSource {
        match self {
            DiceSource::Drawn(_) => DiceSource::default(),
            DiceSource::Given(_) | DiceSource::Real => self,
        }
    }

    /// For the game after one with these dice.
    pub fn next(self) -> DiceSource {
        match self {
            DiceSource::Given(seed) => DiceSource::Given(seed.wrapping_add(1)),
            DiceSource::Drawn(_) | DiceSource::Real => self.redrawn(),
        }
    }

    /// The same kind of dice, with any seed.
    pub fn unseeded(self) -> DiceSource {
        match self {
            DiceSource::Drawn(_) | DiceSource::Given(_) => DiceSource::default(),
            DiceSource::Real => self,
        }
    }

    pub fn seeded(self, seed: Seed) -> Result<DiceSource, SettingsError> {
        match self {
            DiceSource::Drawn(_) | DiceSource::Given(_) => Ok(DiceSource::Given(seed)),
            DiceSource::Real => Err(SettingsError::SeedForRealDice),
        }
    }
}

/// One that is short enough to type again, and that any reader of JSON keeps exact.
pub fn random_seed() -> Seed {
    rand::random_range(0..1_000_000_000_000)
}

/// The faces of one die or two.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Dice(pub u32, pub Option<u32>);

impl Dice {
    pub fn new(faces: &[u32]) -> Option<Dice> {
        match *faces {
            [only] => Some(Dice(only, None)),
            [first, second] => Some(Dice(first, Some(second))),
            _ => None,
        }
    }

    /// Reads "5", or two dice as "3 4", "3,4", "3+4" or "34". It is for the rules to refuse a face.
    pub fn parse(typed: &str, rules: Rules) -> Option<Dice> {
        let mut faces = Vec::new();
        let typed = text::fold(typed);
        for word in typed
            .split([' ', '\t', ',', '+'])
            .filter(|word| !word.is_empty())
        {
            faces.push(word.parse::<u32>().ok()?);
        }
        match faces[..] {
            [both @ 10..=99] if rules.dice_count() == 2 => Some(Dice(both / 10, Some(both % 10))),
            _ => Dice::new(&faces),
        }
    }

    pub fn faces(self) -> Vec<u32> {
        let mut faces = vec![self.0];
        faces.extend(self.1);
        faces
    }
}
