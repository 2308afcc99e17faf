//! Practice: rounds of questions about where to hold. Nothing here reads a clock, a file or a terminal.

mod progress;
mod questions;

use std::sync::Arc;

use pig_dice::{GameSolver, Rules, Situation};

use crate::play::numbers::Limit;
use crate::text;

pub use progress::{Progress, ProgressError, RoundResult};
pub use questions::choose;

/// An answer that gives away less of the chance to win than this is right.
pub const RIGHT: f64 = 0.002;

pub const QUESTIONS: Limit = Limit::new("The number of questions", 1, 100);

/// Who practises, and how.
#[derive(Debug, Clone, PartialEq)]
pub struct RoundOptions {
    pub name: Option<String>,
    pub rules: Rules,
    pub count: usize,
    pub seed: Option<i64>,
}

/// A position at the start of a turn.
#[derive(Debug, Clone, PartialEq)]
pub struct Question {
    pub score: u32,
    pub opponent: u32,
    /// The ID of the player's own game that it is from.
    pub game: Option<String>,
    /// It was missed the last time that it was asked.
    pub was_missed: bool,
}

/// Where somebody would hold, and what that gives away.
#[derive(Debug, Clone, Copy)]
pub struct Answer {
    /// `None` is to roll for the win.
    pub hold_at: Option<u32>,
    pub cost: f64,
    /// The least and the most that would have been right.
    pub right: (u32, u32),
}

/// Some questions, and the answers so far.
#[derive(Debug, Clone)]
pub struct Round {
    pub options: RoundOptions,
    pub solver: Arc<GameSolver>,
    pub questions: Vec<Question>,
    pub answers: Vec<Answer>,
    /// Something to know about the rules, the record of earlier rounds, or keeping this one.
    pub warning: Option<String>,
}

impl RoundOptions {
    pub fn new(rules: Rules) -> RoundOptions {
        RoundOptions {
            name: None,
            rules,
            count: 10,
            seed: None,
        }
    }
}

impl Question {
    pub fn situation(&self, target: u32, solver: &GameSolver) -> Situation {
        let best = solver.hold_at(&[self.score, self.opponent], 0, 0);
        let is_race = best.is_some_and(|total| self.score + total >= target);
        solver
            .simple_rule()
            .standing(self.score, self.opponent, is_race)
    }
}

impl Answer {
    pub fn is_right(&self) -> bool {
        self.cost < RIGHT
    }
}

impl Round {
    /// There is none once the round is over.
    pub fn question(&self) -> Option<&Question> {
        self.questions.get(self.answers.len())
    }

    pub fn answered(&self) -> impl DoubleEndedIterator<Item = (&Question, &Answer)> {
        self.questions.iter().zip(&self.answers)
    }

    /// Takes a turn total or "win". For anything else it returns false.
    pub fn answer(&mut self, typed: &str) -> bool {
        let hold_at = match text::fold(typed.trim()).as_str() {
            "w" | "win" => None,
            number => match Limit::new("", 0, u32::MAX).parse(number) {
                Ok(total) => Some(total),
                Err(_) => return false,
            },
        };
        if let Some(question) = self.question() {
            let cost = self.cost(question, hold_at.unwrap_or(u32::MAX));
            let right = self.right_answers(question);
            self.answers.push(Answer {
                hold_at,
                cost,
                right,
            });
        }
        true
    }

    fn right_answers(&self, question: &Question) -> (u32, u32) {
        let best = self.best(question);
        let is_right = |&total: &u32| self.cost(question, total) < RIGHT;
        let least = (1..best).rev().take_while(is_right).last();
        let most = (best + 1..=self.to_win(question))
            .take_while(is_right)
            .last();
        (least.unwrap_or(best), most.unwrap_or(best))
    }

    /// How it has gone so far.
    pub fn result(&self) -> RoundResult {
        RoundResult {
            asked: self.answers.len() as u32,
            right: self
                .answers
                .iter()
                .filter(|answer| answer.is_right())
                .count() as u32,
            cost: self.answers.iter().map(|answer| answer.cost).sum(),
        }
    }

    fn cost(&self, question: &Question, hold_at: u32) -> f64 {
        let scores = [question.score, question.opponent];
        self.solver
            .cost_of_holding_at(&scores, 0, hold_at)
            .unwrap_or_default()
    }

    /// The least turn total at which best play holds.
    pub fn best(&self, question: &Question) -> u32 {
        let scores = [question.score, question.opponent];
        self.solver.hold_at(&scores, 0, 0).unwrap_or_default()
    }

    /// Where best play rolls on above its first hold, if a throw can carry the turn that far.
    /// That is why even the best answer can cost a little.
    pub fn rolls_again_at(&self, question: &Question) -> Option<u32> {
        let solver = self.solver.as_solver()?;
        let holds = solver.holds(question.score, question.opponent)?;
        let can_be_reached = self.cost(question, holds.at) > 1e-9;
        holds.rolls_again_at.filter(|_| can_be_reached)
    }

    /// The turn total that reaches the target.
    pub fn to_win(&self, question: &Question) -> u32 {
        self.options.rules.target - question.score
    }
}
