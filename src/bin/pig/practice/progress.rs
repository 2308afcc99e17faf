//! What is kept of one person's practice: a card for each question, in Leitner's boxes, and the last results.
//!
//! `docs/saved-games.md` describes its format.

use pig_dice::{Rules, Variant};
use serde::{Deserialize, Serialize};

use super::{Question, Round};

const VERSION: u64 = 1;

/// A card in the last box comes back every 32 rounds.
const LAST_BOX: u32 = 5;

const MAX_CARDS: usize = 200;
const MAX_RESULTS: usize = 10;

/// One person's.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    version: u64,
    /// How many have been begun.
    rounds: u32,
    /// The one that was asked last comes last.
    cards: Vec<Card>,
    /// Of the last rounds that were finished, oldest first.
    pub results: Vec<RoundResult>,
}

/// A question that has been asked.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Card {
    rules: String,
    score: u32,
    opponent: u32,
    game: Option<String>,
    /// A miss puts it in box 0, and each right answer one box higher.
    #[serde(rename = "box")]
    box_number: u32,
    /// The round from which it is asked again.
    due: u32,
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
            rounds: 0,
            cards: Vec::new(),
            results: Vec::new(),
        }
    }
}

impl Progress {
    pub fn read(json: &str) -> Result<Progress, ProgressError> {
        let value: serde_json::Value = serde_json::from_str(json).unwrap_or_default();
        match value["version"].as_u64() {
            Some(VERSION) => serde_json::from_value(value).map_err(|_| ProgressError::Damaged),
            Some(version) if version > VERSION => Err(ProgressError::Newer),
            _ => Err(ProgressError::Damaged),
        }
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
        if round.answers.len() == 1 {
            self.rounds = self.rounds.saturating_add(1);
        }
        let rules = key(round.options.rules);
        let place = self.cards.iter().position(|card| {
            card.rules == rules
                && (card.score, card.opponent) == (question.score, question.opponent)
        });
        let old_box = place.map_or(0, |place| self.cards.remove(place).box_number);
        let box_number = if answer.is_right() {
            old_box.min(LAST_BOX - 1) + 1
        } else {
            0
        };
        self.cards.push(Card {
            rules,
            score: question.score,
            opponent: question.opponent,
            game: question.game.clone(),
            box_number,
            due: self.rounds.saturating_add(1 << box_number),
        });
        if self.cards.len() > MAX_CARDS {
            let oldest_known = self.cards.iter().position(|card| card.box_number > 0);
            self.cards.remove(oldest_known.unwrap_or(0));
        }

        if round.question().is_none() {
            self.results.push(round.result());
            self.results
                .drain(..self.results.len().saturating_sub(MAX_RESULTS));
        }
    }

    /// The questions that have been asked under these rules, each with whether it is due in the next round.
    pub(super) fn asked(&self, rules: Rules) -> Vec<(Question, bool)> {
        let mut asked = Vec::new();
        for card in &self.cards {
            if card.rules == key(rules) && card.score.max(card.opponent) < rules.target {
                let question = Question {
                    score: card.score,
                    opponent: card.opponent,
                    game: card.game.clone(),
                    was_missed: card.box_number == 0,
                };
                asked.push((question, card.due <= self.rounds.saturating_add(1)));
            }
        }
        asked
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
