//! Value iteration over every position, as the textbooks give it. It shares nothing with the
//! solver, not even the scoring of a throw, so that each is a check on the other.

use pig_dice::{Rules, Variant};

/// The dice as chances, and the chance to win in every position.
pub struct Textbook {
    target: usize,
    pub pig: f64,
    wipeout: f64,
    /// Points, and the chance of scoring them.
    pub gains: Vec<(usize, f64)>,
    chances: Vec<f64>,
}

impl Textbook {
    /// Sweeps all positions, from the end of the game back, until none moves by 1e-12.
    pub fn solve(rules: Rules) -> Textbook {
        let mut book = Textbook::unsolved(rules);
        let target = book.target;
        loop {
            let mut change: f64 = 0.0;
            for score in (0..target).rev() {
                for opponent in (0..target).rev() {
                    for turn_total in (0..target - score).rev() {
                        let (roll, hold) = book.odds(score, opponent, turn_total);
                        let best = if turn_total == 0 {
                            roll
                        } else {
                            roll.max(hold)
                        };
                        let cell = (score * target + opponent) * target + turn_total;
                        change = change.max((best - book.chances[cell]).abs());
                        book.chances[cell] = best;
                    }
                }
            }
            if change < 1e-12 {
                return book;
            }
        }
    }

    /// The chance to win after rolling, and after holding.
    pub fn odds(&self, score: usize, opponent: usize, turn_total: usize) -> (f64, f64) {
        let after_turn = |score| 1.0 - self.chances[(opponent * self.target + score) * self.target];
        let mut roll = self.pig * after_turn(score) + self.wipeout * after_turn(0);
        let turn = &self.chances[(score * self.target + opponent) * self.target..];
        let turn = &turn[..self.target - score];
        for &(points, chance) in &self.gains {
            roll += chance * turn.get(turn_total + points).unwrap_or(&1.0);
        }
        let held = score + turn_total;
        (
            roll,
            if held >= self.target {
                1.0
            } else {
                after_turn(held)
            },
        )
    }

    pub fn unsolved(rules: Rules) -> Textbook {
        let (target, faces) = (rules.target as usize, rules.faces as usize);
        let pairs = || (2..=6).flat_map(|a| (2..=6).map(move |b| (a, b)));
        let big = |(a, b)| if a == b { 4 * a } else { a + b };
        let (pigs, wipeouts, points): (usize, usize, Vec<usize>) = match rules.variant {
            Variant::TwoDice => (10, 1, pairs().map(|(a, b)| a + b).collect()),
            Variant::Big => (10, 0, pairs().map(big).chain([25]).collect()),
            _ => (1, 0, (2..=faces).collect()),
        };
        let each = 1.0 / (pigs + wipeouts + points.len()) as f64;
        Textbook {
            target,
            pig: pigs as f64 * each,
            wipeout: wipeouts as f64 * each,
            gains: points.into_iter().map(|points| (points, each)).collect(),
            chances: vec![0.0; target.pow(3)],
        }
    }
}
