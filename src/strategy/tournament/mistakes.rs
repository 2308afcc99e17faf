//! What a strategy gives away against perfect play, and where.

use super::strategies::Strategy;
use super::turn::{Turn, either_holds};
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

    /// The best move at each turn total, up to the last that is a roll.
    pub fn moves(&self, score: usize, opponent: usize) -> Vec<Action> {
        let positions = &self.turns[score * self.target + opponent];
        let mut moves: Vec<Action> = positions.iter().map(|position| position.best).collect();
        while moves.last() == Some(&Action::Hold) {
            moves.pop();
        }
        moves
    }

    /// Follows an average game from its start, counting how often `ours` has a turn at each pair of scores.
    pub fn habits(&self, ours: Strategy, perfect: Strategy) -> Habits {
        let target = self.target;
        // The chance that a hold, or the start, gives each player the turn. By their score and then the other's.
        let mut to_us = vec![vec![0.0; target]; target];
        let mut to_them = to_us.clone();
        (to_us[0][0], to_them[0][0]) = (0.5, 0.5);

        let mut habits = Habits::default();
        for own in 0..target {
            for other in 0..target {
                let (our_turn, their_turn) = (ours.turn(own, other), perfect.turn(other, own));
                // Pigs pass the turn to and fro, until somebody holds.
                let arrivals = to_us[own][other] + (1.0 - their_turn.held) * to_them[other][own];
                let our_turns = arrivals / either_holds(our_turn, their_turn);
                let their_turns = to_them[other][own] + (1.0 - our_turn.held) * our_turns;

                pass_on(our_turn, our_turns, &mut to_them[other][own..]);
                pass_on(their_turn, their_turns, &mut to_us[own][other..]);
                self.add_mistakes(our_turn, our_turns, own, other, &mut habits);
            }
        }
        habits
    }

    /// Adds the mistakes of a turn that is played so many `times` in an average game.
    fn add_mistakes(
        &self,
        turn: &Turn,
        times: f64,
        score: usize,
        opponent: usize,
        habits: &mut Habits,
    ) {
        let positions = &self.turns[score * self.target + opponent];
        let mut add = |played: Action, total: usize, chance: f64| {
            let cost = match positions.get(total) {
                Some(position) if position.best != played => times * chance * position.cost,
                _ => 0.0,
            };
            if cost > 0.0 {
                let from = if played == Action::Hold { total } else { 0 };
                let hold_at =
                    (from..positions.len()).find(|&total| positions[total].best == Action::Hold);
                habits.add(Habit {
                    situation: self
                        .rule
                        .standing(score as u32, opponent as u32, hold_at.is_none()),
                    played,
                    cost,
                    turn_total: total as u32,
                    hold_at: hold_at.unwrap_or(positions.len()) as u32,
                });
            }
        };
        for (total, &chance) in turn.rolls.iter().enumerate() {
            add(Action::Roll, total, chance);
        }
        for (total, &chance) in (turn.first_hold..).zip(&turn.holds) {
            add(Action::Hold, total, chance);
        }
    }
}

/// Adds the holds of a turn that is played so many `times` to `next`, which is by turn total.
fn pass_on(turn: &Turn, times: f64, next: &mut [f64]) {
    for (next, chance) in next.iter_mut().skip(turn.first_hold).zip(&turn.holds) {
        *next += times * chance;
    }
}
