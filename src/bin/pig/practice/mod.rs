//! Practice: rounds of questions about where to hold. Nothing here reads a clock, a file or a terminal.

mod progress;
mod questions;

use std::sync::Arc;

use pig_dice::{GameSolver, Rules};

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
}

/// Some questions, and the answers so far.
#[derive(Debug, Clone)]
pub struct Round {
    pub options: RoundOptions,
    pub solver: Arc<GameSolver>,
    pub questions: Vec<Question>,
    pub answers: Vec<Answer>,
    /// What is wrong with the record of earlier rounds, or with keeping this one.
    pub warning: Option<String>,
}

impl RoundOptions {
    pub fn new(name: Option<String>, rules: Rules) -> RoundOptions {
        RoundOptions {
            name,
            rules,
            count: 10,
            seed: None,
        }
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
            self.answers.push(Answer { hold_at, cost });
        }
        true
    }

    pub fn cost(&self, question: &Question, hold_at: u32) -> f64 {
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

    /// The turn total that reaches the target.
    pub fn to_win(&self, question: &Question) -> u32 {
        self.options.rules.target - question.score
    }
}
