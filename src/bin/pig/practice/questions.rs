//! Choosing a round's questions.

use pig_dice::{GameSolver, Situation};
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::{Progress, Question, RIGHT, RoundOptions};
use crate::play::random_seed;
use crate::stats::Slip;

/// Somebody with no mistakes to go by gets these in turn.
const SPREAD: [Situation; 5] = [
    Situation::Race,
    Situation::Behind,
    Situation::Ahead,
    Situation::Level,
    Situation::Behind,
];

/// About so many positions are drawn for a round, in search of instructive ones. Some games have none.
const TRIES: usize = 2000;

const MOST_MERIT: u32 = 4;

/// `slips` are the player's own mistakes, the costliest first.
pub fn choose(
    options: &RoundOptions,
    slips: &[Slip],
    progress: &Progress,
    solver: &GameSolver,
) -> Vec<Question> {
    let mut random = StdRng::seed_from_u64(options.seed.unwrap_or_else(random_seed) as u64);
    let (count, asked) = (options.count, progress.asked(options.rules));
    let due = |was_missed: bool| {
        let cards = asked
            .iter()
            .filter(move |(question, is_due)| *is_due && question.was_missed == was_missed);
        cards.map(|(question, _)| question.clone())
    };
    let mut resting: Vec<Question> = asked
        .iter()
        .filter(|(_, is_due)| !is_due)
        .map(|(question, _)| question.clone())
        .collect();

    let mut questions: Vec<Question> = due(true).take(count).collect();
    for slip in slips.iter().filter(|slip| slip.cost >= RIGHT) {
        let question = Question {
            score: slip.score,
            opponent: slip.opponent,
            game: Some(slip.game.clone()),
            was_missed: false,
        };
        let own = questions
            .iter()
            .filter(|question| question.game.is_some())
            .count();
        if own < count.div_ceil(2) && !has(&questions, &question) && !has(&resting, &question) {
            questions.push(question);
        }
    }
    let known: Vec<Question> = due(false)
        .filter(|question| !has(&questions, question))
        .collect();
    questions.extend(known.into_iter().take(count.div_ceil(5)));
    questions.truncate(count);

    resting.extend(questions.clone());
    while questions.len() < count {
        let situation = match slips.choose_weighted(&mut random, |slip| slip.cost) {
            Ok(slip) => slip.situation,
            Err(_) => SPREAD[questions.len() % SPREAD.len()],
        };
        let question = new_position(situation, &resting, options, solver, &mut random);
        resting.push(question.clone());
        questions.push(question);
    }
    questions.shuffle(&mut random);
    questions
}

fn has(questions: &[Question], question: &Question) -> bool {
    questions
        .iter()
        .any(|other| (other.score, other.opponent) == (question.score, question.opponent))
}

/// The most instructive of some that are drawn at random.
fn new_position(
    situation: Situation,
    used: &[Question],
    options: &RoundOptions,
    solver: &GameSolver,
    random: &mut StdRng,
) -> Question {
    let target = options.rules.target;
    let mut best = (0, draw(target, random));
    for _ in 0..(TRIES / options.count).clamp(20, 200) {
        let question = draw(target, random);
        let merit = if has(used, &question) {
            0
        } else {
            merit(&question, situation, target, solver)
        };
        if merit > best.0 {
            best = (merit, question);
        }
        if merit == MOST_MERIT {
            break;
        }
    }
    best.1
}

fn draw(target: u32, random: &mut StdRng) -> Question {
    // Nobody can have a score of 1.
    let mut score = || match random.random_range(0..target) {
        1 => 0,
        score => score,
    };
    Question {
        score: score(),
        opponent: score(),
        game: None,
        was_missed: false,
    }
}

/// How well a position that has not been asked about would do, from 1 up.
fn merit(question: &Question, wanted: Situation, target: u32, solver: &GameSolver) -> u32 {
    let scores = [question.score, question.opponent];
    let chance = solver
        .outlook(&scores, 0, 0)
        .map_or(0.0, |outlook| outlook.odds.roll);
    if !(0.1..0.9).contains(&chance) {
        return 1;
    }
    if question.situation(target, solver) != wanted {
        return 2;
    }
    let usual = solver.simple_rule().hold_near;
    let usual_is_right = solver
        .cost_of_holding_at(&scores, 0, usual)
        .is_some_and(|cost| cost < RIGHT);
    if usual_is_right && wanted != Situation::Level {
        3
    } else {
        MOST_MERIT
    }
}
