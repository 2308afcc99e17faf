//! What is kept of one person's practice: the questions that they missed, and their last results.
//!
//! `docs/saved-games.md` describes its format.

use pig_dice::{Rules, Variant};
use serde::{Deserialize, Serialize};

use super::{Question, Round};

const VERSION: u64 = 2;

const MAX_CARDS: usize = 200;
const MAX_RESULTS: usize = 10;

/// One person's.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    version: u64,
    /// The one that was asked last comes last.
    cards: Vec<Card>,
    /// Of the last rounds that were finished, oldest first.
    pub results: Vec<RoundResult>,
}

/// A question that was missed, and has not been answered rightly since.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Card {
    rules: String,
    score: u32,
    opponent: u32,
    /// Version 1 also kept the questions that were known, in boxes above 0.
    #[serde(default, rename = "box", skip_serializing)]
    old_box: u32,
}

/// How a round went.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct RoundResult {
    pub asked: u32,
    pub right: u32,
    /// Of all its answers together.
    pub cost: f64,
}

/// Why somebody's progress cannot be had.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ProgressError {
    #[error("The record of earlier practice is damaged, so it starts afresh. No game is harmed.")]
    Damaged,
    #[error(
        "The record of earlier practice is from a newer Pig. It is left as it is, and this round is not kept."
    )]
    Newer,
    #[error("This round is not being kept. {0}")]
    Storage(String),
}

impl Default for Progress {
    fn default() -> Progress {
        Progress {
            version: VERSION,
            cards: Vec::new(),
            results: Vec::new(),
        }
    }
}

impl Progress {
    pub fn read(json: &str) -> Result<Progress, ProgressError> {
        let value: serde_json::Value = serde_json::from_str(json).unwrap_or_default();
        let mut progress: Progress = match value["version"].as_u64() {
            Some(1..=VERSION) => {
                serde_json::from_value(value).map_err(|_| ProgressError::Damaged)?
            }
            Some(0) | None => return Err(ProgressError::Damaged),
            Some(_) => return Err(ProgressError::Newer),
        };
        progress.version = VERSION;
        progress.cards.retain(|card| card.old_box == 0);
        Ok(progress)
    }

    pub fn write(&self) -> String {
        // Only a map whose keys are not text can fail, and this has no maps.
        serde_json::to_string(self).unwrap_or_default()
    }

    /// Notes the round's latest answer.
    pub fn note(&mut self, round: &Round) {
        let Some((question, answer)) = round.answered().next_back() else {
            return;
        };
        let card = Card {
            rules: key(round.options.rules),
            score: question.score,
            opponent: question.opponent,
            old_box: 0,
        };
        self.cards.retain(|other| *other != card);
        if !answer.is_right() {
            self.cards.push(card);
        }
        if self.cards.len() > MAX_CARDS {
            self.cards.remove(0);
        }

        if round.question().is_none() {
            self.results.push(round.result());
            self.results
                .drain(..self.results.len().saturating_sub(MAX_RESULTS));
        }
    }

    /// The questions that were missed under these rules, the one that has waited longest first.
    pub(super) fn missed(&self, rules: Rules) -> Vec<Question> {
        let mut missed = Vec::new();
        for card in &self.cards {
            if card.rules == key(rules) && card.score.max(card.opponent) < rules.target {
                missed.push(Question {
                    was_missed: true,
                    ..Question::new(card.score, card.opponent)
                });
            }
        }
        missed
    }
}

/// All of the rules that an answer depends on.
fn key(rules: Rules) -> String {
    let dice = match rules.variant {
        Variant::TwoDice => "two-dice".to_string(),
        Variant::Big => "big".to_string(),
        _ => format!("d{}", rules.faces),
    };
    format!("{dice} to {}", rules.target)
}
