//! What a strategy gives away against perfect play, and where.

use super::strategies::Plan;
use super::turn::{Turn, either_changes_score};
use crate::game::Action;
use crate::strategy::{Habit, Habits, SimpleRule, Solver};

/// The solver's move in every position, kept because each entry asks about most of them.
#[derive(Debug, Clone)]
pub struct BestPlay {
    target: usize,
    rule: SimpleRule,
    /// By score and then opponent, and in each by turn total, up to the last that does not win.
    turns: Vec<Vec<Position>>,
}

/// The best move at one turn total.
#[derive(Debug, Clone, Copy)]
struct Position {
    best: Action,
    /// What the other move gives away.
    cost: f64,
}

impl BestPlay {
    pub fn new(solver: &Solver) -> BestPlay {
        let target = solver.rules.target;
        let mut turns = Vec::new();
        for score in 0..target {
            for odds_at in (0..target).filter_map(|opponent| solver.turn(score, opponent)) {
                let position = |total| {
                    let odds = odds_at(total);
                    Position {
                        best: odds.best,
                        cost: odds.cost_of(Action::Roll) + odds.cost_of(Action::Hold),
                    }
                };
                turns.push((0..target - score).map(position).collect());
            }
        }
        BestPlay {
            target: target as usize,
            rule: solver.simple_rule(),
            turns,
        }
    }

    /// The least turn total at which best play holds, unless that is only when it wins.
    pub fn first_hold(&self, score: usize, opponent: usize, from: usize) -> Option<usize> {
        let positions = &self.turns[score * self.target + opponent];
        (from..positions.len()).find(|&total| positions[total].best == Action::Hold)
    }

    /// Each mistake that a turn can make at these scores, with its turn total and its mean cost.
    pub fn mistakes(
        &self,
        turn: &Turn,
        score: usize,
        opponent: usize,
    ) -> impl Iterator<Item = (Action, usize, f64)> {
        let positions = &self.turns[score * self.target + opponent];
        turn.moves().filter_map(move |(played, total, chance)| {
            let position = positions
                .get(total)
                .filter(|position| position.best != played)?;
            Some((played, total, chance * position.cost))
        })
    }

    /// What `ours` gives away in an average game against `perfect`.
    pub fn habits(&self, ours: Plan, perfect: Plan) -> Habits {
        let mut habits = Habits::default();
        for (index, times) in turns_played(ours, perfect).into_iter().enumerate() {
            let (score, opponent) = (index / self.target, index % self.target);
            for (played, total, cost) in self.mistakes(ours.turn(score, opponent), score, opponent)
            {
                if times * cost <= 0.0 {
                    continue;
                }
                let from = if played == Action::Hold { total } else { 0 };
                let hold_at = self.first_hold(score, opponent, from);
                habits.add(Habit {
                    situation: self
                        .rule
                        .standing(score as u32, opponent as u32, hold_at.is_none()),
                    played,
                    cost: times * cost,
                    turn_total: total as u32,
                    hold_at: hold_at.unwrap_or(self.target - score) as u32,
                });
            }
        }
        habits
    }
}

/// Follows an average game from its start, counting how often `ours` has a turn at each pair of
/// scores. The counts are by score and then by opponent.
pub fn turns_played(ours: Plan, theirs: Plan) -> Vec<f64> {
    let target = ours.target;
    // The chance that a hold, or the start, gives each player the turn. By their score and then the other's.
    let mut to_us = vec![vec![0.0; target]; target];
    let mut to_them = to_us.clone();
    (to_us[0][0], to_them[0][0]) = (0.5, 0.5);

    let mut counts = Vec::new();
    for own in 0..target {
        for other in 0..target {
            let (our_turn, their_turn) = (ours.turn(own, other), theirs.turn(other, own));
            // Pigs pass the turn to and fro, until somebody holds.
            let arrivals = to_us[own][other] + (1.0 - their_turn.held) * to_them[other][own];
            let our_turns = arrivals / either_changes_score(our_turn, their_turn);
            let their_turns = to_them[other][own] + (1.0 - our_turn.held) * our_turns;

            pass_on(our_turn, our_turns, &mut to_them[other][own..]);
            pass_on(their_turn, their_turns, &mut to_us[own][other..]);
            counts.push(our_turns);
        }
    }
    counts
}

/// Adds the holds of a turn that is played so many `times` to `next`, which is by turn total.
fn pass_on(turn: &Turn, times: f64, next: &mut [f64]) {
    for (next, chance) in next.iter_mut().skip(turn.first_hold).zip(&turn.holds) {
        *next += times * chance;
    }
}
