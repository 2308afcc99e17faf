//! Practice: rounds of questions about where to hold. Nothing here reads a clock, a file or a terminal.

mod progress;
mod questions;
mod spread;

use std::sync::Arc;

use pig_dice::{GameSolver, Rules, Situation};

use crate::play::numbers::Limit;
use crate::stats::Slip;
use crate::text;

pub use progress::{Progress, ProgressError, RoundResult};
pub use questions::choose;

/// An answer that gives away less of the chance to win than this is right.
const RIGHT: f64 = 0.002;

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
    /// What the player did there, if it is from one of their saved games.
    pub slip: Option<Slip>,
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
    fn new(score: u32, opponent: u32) -> Question {
        Question {
            score,
            opponent,
            slip: None,
            was_missed: false,
        }
    }

    pub fn scores(&self) -> [u32; 2] {
        [self.score, self.opponent]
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
        let is_right = |&total: &u32| self.is_right(question, total);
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

    fn is_right(&self, question: &Question, hold_at: u32) -> bool {
        self.cost(question, hold_at) < RIGHT
    }

    fn cost(&self, question: &Question, hold_at: u32) -> f64 {
        self.solver
            .cost_of_holding_at(&question.scores(), 0, hold_at)
            .unwrap_or_default()
    }

    /// The least turn total at which best play holds.
    pub fn best(&self, question: &Question) -> u32 {
        self.solver.hold_at(&question.scores(), 0, 0).unwrap_or(0)
    }

    /// The turn total at which the rule to remember holds.
    pub fn by_rule(&self, question: &Question) -> u32 {
        let rule = self.solver.simple_rule();
        self.total(question, rule.hold_at(question.score, question.opponent))
    }

    /// The turn total that an answer comes to.
    pub fn total(&self, question: &Question, hold_at: Option<u32>) -> u32 {
        hold_at.unwrap_or(u32::MAX).clamp(1, self.to_win(question))
    }

    /// How the player stands, as the review would say.
    pub fn situation(&self, question: &Question) -> Situation {
        let is_race = self.best(question) >= self.to_win(question);
        let rule = self.solver.simple_rule();
        rule.standing(question.score, question.opponent, is_race)
    }

    /// The turn total that reaches the target.
    pub fn to_win(&self, question: &Question) -> u32 {
        self.options.rules.target - question.score
    }
}
