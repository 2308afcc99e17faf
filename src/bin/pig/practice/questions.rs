//! Choosing a round's questions.

use std::ops::Range;

use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::spread::{self, Candidate};
use super::{Progress, Question, Round};
use crate::play::random_seed;
use crate::stats::Slip;

/// A spread is made from twice as many new questions as a round has, and so many more.
const SPARE: usize = 40;

/// So many positions are tried for each, in search of an instructive one. Some games have none.
const TRIES: usize = 20;

const MOST_MERIT: u32 = 4;

/// Gives a round its questions: some that were missed, some of the player's own `slips`, and new ones.
pub fn choose(round: &mut Round, slips: &[Slip], progress: &Progress) {
    let count = round.options.count;
    let mut random = StdRng::seed_from_u64(round.options.seed.unwrap_or_else(random_seed) as u64);
    let mut missed = progress.missed(round.options.rules);
    for question in &mut missed {
        let is_there = |slip: &&Slip| [slip.made.score, slip.made.opponent] == question.scores();
        question.slip = slips.iter().find(is_there).cloned();
    }
    let own = own_mistakes(round, slips, &missed, &mut random);

    let mut used = [&missed[..], &own[..]].concat();
    let mut new = Vec::new();
    let (race_from, target) = (
        round.solver.simple_rule().race_from,
        round.options.rules.target,
    );
    for index in 0..2 * count + SPARE {
        // By turns they are before the race, where there is such a time, and in it.
        let leads = if index % 2 == 0 && race_from > 0 {
            0..race_from
        } else {
            race_from.min(target - 1)..target
        };
        let question = new_question(leads, round, &used, &mut random);
        used.push(question.clone());
        new.push(Candidate::new(question, round));
    }
    let can_spread = spread::is_spread(&spread::fill(&[], &new, count));
    if !can_spread && round.warning.is_none() {
        round.warning = Some("So short a game has little to practise. Try a higher target.".into());
    }

    let mut kept = Vec::new();
    for (questions, most) in [(missed, count / 2), (own, count * 7 / 10)] {
        let most = most.min(kept.len() + count / 2);
        for question in questions.into_iter().take(count) {
            if kept.len() == most {
                break;
            }
            kept.push(Candidate::new(question, round));
            if can_spread && !spread::is_spread(&spread::fill(&kept, &new, count)) {
                kept.pop();
            }
        }
    }
    for candidate in spread::fill(&kept, &new, count) {
        round.questions.push(candidate.question.clone());
    }
    round.questions.shuffle(&mut random);
}

/// The slips that the review, the rule to remember and practice all call wrong. The costlier one is,
/// the likelier it is to come early.
fn own_mistakes(
    round: &Round,
    slips: &[Slip],
    missed: &[Question],
    random: &mut StdRng,
) -> Vec<Question> {
    let (mut left, mut own) = (slips.to_vec(), Vec::new());
    while own.len() < round.options.count
        && let Ok(slip) = left.choose_weighted(random, |slip| slip.made.cost).cloned()
    {
        let mut question = Question::new(slip.made.score, slip.made.opponent);
        left.retain(|other| [other.made.score, other.made.opponent] != question.scores());
        if is_fair(&question, round)
            && !round.is_right(&question, slip.hold_at())
            && !has(missed, &question)
        {
            question.slip = Some(slip);
            own.push(question);
        }
    }
    own
}

/// Whether the rule to remember gives a right answer there, as the place where best play holds does.
fn is_fair(question: &Question, round: &Round) -> bool {
    round.is_right(question, round.by_rule(question))
        && round.is_right(question, round.best(question))
}

fn has(questions: &[Question], question: &Question) -> bool {
    let scores = question.scores();
    questions.iter().any(|other| other.scores() == scores)
}

/// The most instructive of some that are drawn at random, with the higher score among `leads`.
fn new_question(
    leads: Range<u32>,
    round: &Round,
    used: &[Question],
    random: &mut StdRng,
) -> Question {
    let widest_gap = 3 * round.solver.simple_rule().hold_near;
    let mut best = (0, Question::new(0, 0));
    for _ in 0..TRIES {
        let lead = random.random_range(leads.clone());
        let other = random.random_range(lead.saturating_sub(widest_gap)..=lead);
        // Nobody can have a score of 1.
        let mut scores = [lead, other].map(|score| if score == 1 { 0 } else { score });
        scores.shuffle(random);
        let question = Question::new(scores[0], scores[1]);
        let merit = merit(&question, used, round);
        if merit >= best.0 {
            best = (merit, question);
        }
        if merit == MOST_MERIT {
            break;
        }
    }
    best.1
}

/// How well a position would do as a new question.
fn merit(question: &Question, used: &[Question], round: &Round) -> u32 {
    let outlook = round.solver.outlook(&question.scores(), 0, 0);
    let is_open = outlook.is_some_and(|outlook| (0.1..0.9).contains(&outlook.odds.roll));
    let usual = round.solver.simple_rule().hold_near;
    if has(used, question) {
        0
    } else if !is_fair(question, round) {
        1
    } else if !is_open {
        2
    } else if round.is_right(question, usual) && round.is_right(question, u32::MAX) {
        3
    } else {
        MOST_MERIT
    }
}
