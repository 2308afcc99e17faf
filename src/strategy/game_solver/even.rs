//! Two players with even turns. Seat 0 moves first in each round, and seat 1 has the last word.
//!
//! The seats differ, so there is a table for each. Scores can pass the target, but two things keep them finite.
//!
//! - In the last round only the gap matters, and the second player's chance follows from smaller gaps. A tie
//!   leads to a round that is worth the same at any score. That worth and those chances depend on each other,
//!   so they are worked out in turn until both settle.
//! - The first player has a lead that is enough. A roll can lower the chance of being caught by only so much.
//!   Once that is less than the risk of a pig followed by the second player's run for the target, holding is
//!   best at every higher score.

use super::round;
use super::turn::{Prospect, Stakes, Turn, Worth};
use crate::strategy::throws::Throws;

/// A chance below this counts as none.
const HOPELESS: f64 = 1e-17;
/// Each step at least halves the error in the worth of a tie.
const TIE_STEPS: usize = 55;
const SETTLED: f64 = 1e-15;

/// What ending a turn is worth to each seat, for every pair of scores.
#[derive(Debug, Clone)]
pub struct Even {
    target: usize,
    pig: f64,
    /// For each seat, by the other's score and then its own, while both are below the target.
    chances: [Vec<f64>; 2],
    /// Seat 0's chance in the round after a tie, which is the same at any score.
    tie: f64,
    /// Seat 1's chance at the start of its turn in the last round, by the points that it is behind.
    chase: Vec<f64>,
    /// The most that one more roll can take off that chance, with so large a lead or a larger one.
    most_to_gain: Vec<f64>,
}

impl Even {
    pub fn solve(target: usize, throws: &Throws, progress: &mut dyn FnMut(f64)) -> Even {
        let mut table = Even {
            target,
            pig: throws.pig,
            chances: [vec![0.5; target * target], vec![0.5; target * target]],
            tie: 0.5,
            chase: Vec::new(),
            most_to_gain: Vec::new(),
        };
        let mut turn = Turn::new(throws);

        // A tie leads to a chase, and a chase can end in a tie. Go round until both have settled.
        for _ in 0..TIE_STEPS {
            table.chase = chase(throws, table.tie);
            table.most_to_gain = most_to_gain(throws, &table.chase);
            let after_pig = table.hold(0, target, target).own;
            table.play(0, target, target, after_pig, &mut turn);
            let before = table.tie;
            table.tie = turn.after_roll(0).chance(after_pig);
            if (table.tie - before).abs() < SETTLED {
                break;
            }
        }

        // A hold raises a score, so solve the highest first.
        for first in (0..target).rev() {
            for second in (0..target).rev() {
                table.solve_round([first, second], &mut turn);
            }
            progress(1.0 - first as f64 / target as f64);
        }
        table
    }

    fn solve_round(&mut self, scores: [usize; 2], turn: &mut Turn) {
        let guesses = [0, 1].map(|seat| self.hold(seat, scores[seat] + 1, scores[1 - seat]).own);
        let round = round::solve(guesses, |seat, after_pig| {
            let closest_call = self.play(seat, scores[seat], scores[1 - seat], after_pig, turn);
            (turn.after_roll(0), closest_call)
        });
        for seat in [0, 1] {
            self.chances[seat][scores[1 - seat] * self.target + scores[seat]] =
                round.after_pig[seat].own;
        }
    }

    fn play(
        &self,
        seat: usize,
        score: usize,
        opponent: usize,
        after_pig: f64,
        turn: &mut Turn,
    ) -> f64 {
        let totals = 0..self.enough(seat, opponent) - score;
        turn.play_backwards(
            totals,
            |total| Prospect::of_hold(self.hold(seat, score + total, opponent)),
            after_pig,
        )
    }

    /// What it is worth to end a turn with `score`.
    fn hold(&self, seat: usize, score: usize, opponent: usize) -> Worth {
        let chance = if score.max(opponent) < self.target {
            self.chances[seat][opponent * self.target + score]
        } else if seat == 0 {
            1.0 - self.chase_from(score - opponent)
        } else if score == opponent {
            1.0 - self.tie
        } else {
            f64::from(score > opponent)
        };
        Worth::of_two(chance)
    }

    fn chase_from(&self, behind: usize) -> f64 {
        self.chase.get(behind).copied().unwrap_or(0.0)
    }

    /// A score from which holding is always best.
    fn enough(&self, seat: usize, opponent: usize) -> usize {
        if seat == 1 {
            return self.target.max(opponent + 1);
        }
        // After a pig, seat 1 could go for the target at once. When the risk of that alone
        // outweighs all that a roll could gain, no roll can pay.
        let risk = self.pig * self.chase_from(self.target.saturating_sub(opponent));
        let safe_lead = self.most_to_gain.partition_point(|&gain| gain > risk);
        self.target.max(opponent + safe_lead.max(1))
    }

    /// There are none if the game would have ended before this turn.
    pub fn stakes(
        &self,
        seat: usize,
        score: usize,
        mut opponent: usize,
        turn_total: usize,
    ) -> Option<Stakes<'_>> {
        let is_in_play = match seat {
            0 => score.max(opponent) < self.target || score == opponent,
            _ => score < self.target || score <= opponent,
        };
        if !is_in_play {
            return None;
        }
        if seat == 1 {
            // One hopeless gap is as good as another, and a smaller one is less work.
            opponent = opponent.min(score + turn_total + self.target + self.chase.len());
        }
        Some(Stakes {
            hold: Box::new(move |total| self.hold(seat, score + total, opponent)),
            always_hold: self.enough(seat, opponent) - score,
            after_pig: self.hold(seat, score, opponent).own,
        })
    }
}

/// Seat 1's chance in the last round by the points that it is behind, until there is no hope.
fn chase(throws: &Throws, tie: f64) -> Vec<f64> {
    // On drawing level, it takes the tie or risks one more roll.
    let mut chances = vec![(1.0 - tie).max(1.0 - throws.pig)];
    while chances[chances.len() - 1] > HOPELESS {
        let behind = chances.len();
        let mut chance = 0.0;
        for (points, gain) in throws.gains.iter().enumerate().skip(1) {
            chance += gain
                * if points > behind {
                    1.0
                } else {
                    chances[behind - points]
                };
        }
        chances.push(chance);
    }
    // If it starts level, a pig is only another tie.
    chances[0] = 1.0 - throws.pig * tie;
    chances
}

fn most_to_gain(throws: &Throws, chase: &[f64]) -> Vec<f64> {
    let mut gains = vec![0.0; chase.len() + 1];
    for lead in (0..chase.len()).rev() {
        let mut caught_after_roll = 0.0;
        for (gain, caught) in throws.gains.iter().zip(&chase[lead..]) {
            caught_after_roll += gain * caught;
        }
        gains[lead] = f64::max(chase[lead] - caught_after_roll, gains[lead + 1]);
    }
    gains
}
