//! Choosing a round's questions.

use pig_dice::{Action, GameSolver, Situation};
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

/// So many positions are drawn in search of an instructive one. Some games have none.
const TRIES: usize = 200;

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
        let question = new_position(
            situation,
            &resting,
            options.rules.target,
            solver,
            &mut random,
        );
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
    target: u32,
    solver: &GameSolver,
    random: &mut StdRng,
) -> Question {
    let mut draw = || {
        // Nobody can have a score of 1.
        let [score, opponent] = [(); 2]
            .map(|()| random.random_range(0..target))
            .map(|score| if score == 1 { 0 } else { score });
        let question = Question {
            score,
            opponent,
            game: None,
            was_missed: false,
        };
        let merit = [!has(used, &question)]
            .into_iter()
            .chain(merits(&question, situation, target, solver));
        (merit.take_while(|&has_it| has_it).count(), question)
    };
    let mut best = draw();
    for _ in 0..TRIES {
        if best.0 == 1 + MERITS {
            break;
        }
        let next = draw();
        if next.0 > best.0 {
            best = next;
        }
    }
    best.1
}

const MERITS: usize = 3;

/// What makes a position worth asking about, from the most needed to the least.
fn merits(
    question: &Question,
    wanted: Situation,
    target: u32,
    solver: &GameSolver,
) -> [bool; MERITS] {
    let (scores, rule) = ([question.score, question.opponent], solver.simple_rule());
    let chance = solver
        .outlook(&scores, 0, 0)
        .map_or(0.0, |outlook| outlook.odds.after(Action::Roll));
    let is_race = solver
        .hold_at(&scores, 0, 0)
        .is_some_and(|total| question.score + total >= target);
    let situation = rule.standing(question.score, question.opponent, is_race);
    let usual_is_wrong = solver.cost_of_holding_at(&scores, 0, rule.hold_near) >= Some(RIGHT);
    [
        (0.1..0.9).contains(&chance),
        situation == wanted,
        usual_is_wrong || wanted == Situation::Level,
    ]
}
