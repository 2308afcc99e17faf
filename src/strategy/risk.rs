use crate::game::{Outcome, Rules, Throw};

/// What one roll can bring. This is exact for any number of players.
///
/// ```
/// use pig_dice::{Risk, Rules};
///
/// let risk = Risk::of(Rules::classic());
/// assert_eq!(risk.pig(), 1.0 / 6.0);
/// // With 20 in hand, a roll loses as much on average as it gains.
/// assert_eq!(risk.expected_gain(0, 20), 0.0);
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Risk {
    // Counted over all the equally likely throws, so that nothing is rounded before it must be.
    throws: f64,
    pigs: f64,
    wipeouts: f64,
    points: f64,
}

impl Risk {
    /// The risk of a roll, under rules that pass [`Rules::check`]. It looks at every face in turn.
    pub fn of(rules: Rules) -> Risk {
        let mut risk = Risk {
            throws: 0.0,
            pigs: 0.0,
            wipeouts: 0.0,
            points: 0.0,
        };
        for outcome in outcomes(rules) {
            risk.throws += 1.0;
            match outcome {
                Outcome::Points(points) => risk.points += f64::from(points),
                Outcome::Pig => risk.pigs += 1.0,
                Outcome::Wipeout => risk.wipeouts += 1.0,
            }
        }
        risk
    }

    /// The chance of losing the turn total and no more.
    pub fn pig(&self) -> f64 {
        self.pigs / self.throws
    }

    /// The chance of losing the score as well.
    pub fn wipeout(&self) -> f64 {
        self.wipeouts / self.throws
    }

    /// The points that one more roll gains on average. Below 0, it loses them.
    pub fn expected_gain(&self, score: u32, turn_total: u32) -> f64 {
        let at_stake = (self.pigs + self.wipeouts) * f64::from(turn_total);
        (self.points - at_stake - self.wipeouts * f64::from(score)) / self.throws
    }

    /// The turn total at which a roll stops gaining points on average: 20 for the usual die.
    pub(super) fn break_even(&self) -> f64 {
        self.points / (self.pigs + self.wipeouts)
    }
}

/// What the rules make of every possible throw. Each is as likely as any other.
pub fn outcomes(rules: Rules) -> impl Iterator<Item = Outcome> {
    let two = rules.dice_count() == 2;
    let throw = move |first, second| {
        if two {
            Throw::two(first, second)
        } else {
            Throw::one(first)
        }
    };
    let seconds = 1..=if two { rules.faces } else { 1 };
    (1..=rules.faces).flat_map(move |a| seconds.clone().map(move |b| rules.outcome(throw(a, b))))
}
