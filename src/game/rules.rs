use super::{Die, GameError, Throw};

/// The rules of one game. Start from a rule set, and change what you like.
///
/// ```
/// use pig_dice::{Rules, Variant};
///
/// let mut rules = Rules::classic();
/// rules.target = 200;
/// rules.variant = Variant::Big;
/// assert_eq!(rules.check(), Ok(()));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// The score that wins.
    pub target: u32,
    /// How many faces a die has.
    pub faces: u32,
    /// Whether a player may hold at 0, which passes the turn.
    pub may_pass: bool,
    /// How many dice are thrown, and how they score.
    pub variant: Variant,
    /// Whether the game ends only at the end of a round, with one player alone in the lead.
    pub even_turns: bool,
}

/// How many dice are thrown, and how they score.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Variant {
    /// One die. A 1 is a pig.
    OneDie,
    /// Two dice, summed. One 1 is a pig; two 1s lose the whole score as well.
    TwoDice,
    /// Two dice, summed. One 1 is a pig; two 1s add 25; any other double adds twice its sum.
    Big,
}

/// What a throw does to the player who made it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outcome {
    Points(u32),
    Pig,
    Wipeout,
}

impl Rules {
    /// First to 100. A turn starts with a roll.
    pub fn classic() -> Rules {
        Rules {
            target: 100,
            faces: 6,
            may_pass: false,
            variant: Variant::OneDie,
            even_turns: false,
        }
    }

    /// First to 50. A turn starts with a roll.
    pub fn standard() -> Rules {
        Rules {
            target: 50,
            ..Rules::classic()
        }
    }

    /// First to 20. A player may pass.
    pub fn quick() -> Rules {
        Rules {
            target: 20,
            may_pass: true,
            ..Rules::classic()
        }
    }

    /// How many dice make one throw.
    pub fn dice_count(&self) -> usize {
        match self.variant {
            Variant::OneDie => 1,
            Variant::TwoDice | Variant::Big => 2,
        }
    }

    /// Whether a game can be played by these rules, and if not, why.
    pub fn check(&self) -> Result<(), GameError> {
        Die::new(self.faces)?;
        if self.target == 0 {
            return Err(GameError::ZeroTarget);
        }
        if self.dice_count() == 2 && self.faces != 6 {
            return Err(GameError::NeedsSixFaces);
        }
        Ok(())
    }

    /// Scores a throw. The first line that fits decides.
    pub(crate) fn outcome(&self, throw: Throw) -> Outcome {
        match (self.variant, throw.dice()) {
            (Variant::TwoDice, [1, 1]) => Outcome::Wipeout,
            (Variant::Big, [1, 1]) => Outcome::Points(25),
            (_, [1] | [1, _] | [_, 1]) => Outcome::Pig,
            (Variant::Big, [a, b]) if a == b => Outcome::Points(2 * (a + b)),
            (_, dice) => Outcome::Points(dice.iter().sum()),
        }
    }
}

impl Default for Rules {
    /// The classic rules.
    fn default() -> Rules {
        Rules::classic()
    }
}
