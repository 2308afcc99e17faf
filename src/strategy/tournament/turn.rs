//! How a turn can go, when its moves are fixed beforehand.

use crate::game::Action;
use crate::strategy::throws::Throws;

/// The chances of one way to play a turn. They do not depend on the scores.
#[derive(Debug, Clone)]
pub struct Turn {
    /// The chance of rolling at each turn total, from 0 up.
    pub rolls: Vec<f64>,
    /// The chance of holding at each turn total, from `first_hold` up.
    pub holds: Vec<f64>,
    pub first_hold: usize,
    /// The chance that it ends in a hold. Beside a pig that is nearly sure, 1 less the chance
    /// of a pig would round to 0.
    pub held: f64,
    pub wiped_out: f64,
}

impl Turn {
    /// `moves` has the move at each turn total from 0 up. Past its end, the move is to hold.
    pub fn new(throws: &Throws, moves: &[Action]) -> Turn {
        let mut rolls = vec![0.0; moves.len()];
        let mut reached = vec![0.0; moves.len() + throws.gains.len()];
        reached[0] = 1.0;
        for total in 0..moves.len() {
            if moves[total] == Action::Roll {
                rolls[total] = std::mem::take(&mut reached[total]);
                for (points, chance) in throws.gains.iter().enumerate() {
                    reached[total + points] += rolls[total] * chance;
                }
            }
        }

        // What was reached and not rolled on was held.
        let is_possible = |&chance: &f64| chance > 0.0;
        let first_hold = reached.iter().position(is_possible).unwrap_or(0);
        let last_hold = reached.iter().rposition(is_possible).unwrap_or(0);
        Turn {
            wiped_out: throws.wipeout * rolls.iter().sum::<f64>(),
            rolls,
            holds: reached[first_hold..=last_hold].to_vec(),
            first_hold,
            held: reached.iter().sum(),
        }
    }

    /// Each move that it can make, with its turn total and its chance.
    pub fn moves(&self) -> impl Iterator<Item = (Action, usize, f64)> {
        let rolls = self
            .rolls
            .iter()
            .enumerate()
            .map(|(total, &chance)| (Action::Roll, total, chance));
        let holds = (self.first_hold..)
            .zip(&self.holds)
            .map(|(total, &chance)| (Action::Hold, total, chance));
        rolls.chain(holds)
    }

    /// The chance that it does not end in a plain pig.
    pub fn changes_score(&self) -> f64 {
        self.held + self.wiped_out
    }

    /// The sum over its holds of each one's chance times its worth, which is given by turn total.
    /// A hold past the end of `worth` has won the game, and adds nothing.
    pub fn worth_of_holds(&self, worth: &[f64]) -> f64 {
        let worth = worth.get(self.first_hold..).unwrap_or_default();
        self.holds.iter().zip(worth).map(|(a, b)| a * b).sum()
    }
}

/// The chance that at least one of two turns changes the scores.
pub fn either_changes_score(one: &Turn, other: &Turn) -> f64 {
    let (one, other) = (one.changes_score(), other.changes_score());
    one + other - one * other
}
