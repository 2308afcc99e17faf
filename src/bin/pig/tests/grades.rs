//! A person's grade, for people who play just as some bot does.

use pig_dice::{Bot, GameSolver, Rules};

use super::support::new_match;
use crate::stats::{Costs, Grade, Standings, Summary};

/// Ann's grade for each of some runs of so many games against the hard bot.
fn grades(plays_like: Bot, games: u32, runs: u32, solver: &GameSolver) -> Vec<Option<Grade>> {
    let grade = |run: u32| {
        let (mut standings, mut costs) = (Standings::default(), Costs::default());
        for seed in run * games..(run + 1) * games {
            let mut record = new_match(&format!("-p Ann -b hard --seed {seed}"))
                .record()
                .clone();
            while !record.is_over() {
                let bot = record.bot_to_move().unwrap_or(plays_like);
                record
                    .play(bot.choose(record.game(), Some(solver)))
                    .unwrap();
            }
            standings.add(&Summary::new(&seed.to_string(), &record));
            costs.add(&seed.to_string(), &record, solver);
        }
        costs
            .turn_costs(&standings.player("Ann").unwrap().recent)
            .grade()
    };
    (0..runs).map(grade).collect()
}

#[test]
fn steady_holding_at_19_or_20_never_plays_well_and_four_games_are_too_few() {
    let solver = GameSolver::new(Rules::classic(), 2).unwrap();
    for hold_at in [19, 20] {
        let grades = grades(Bot::HoldAt(hold_at), 5, 100, &solver);
        assert!(
            grades
                .iter()
                .all(|grade| grade.is_some_and(|grade| grade < Grade::Hard)),
            "{grades:?}"
        );
    }
    assert_eq!(grades(Bot::Perfect, 4, 1, &solver), [None]);
}

#[test]
fn whoever_plays_like_a_bot_gets_its_grade() {
    let solver = GameSolver::new(Rules::classic(), 2).unwrap();
    for (bot, grade) in [
        (Bot::HoldAt(2), Grade::BelowEasy),
        (Bot::Easy, Grade::Easy),
        (Bot::Medium, Grade::Medium),
        (Bot::Hard, Grade::Hard),
        (Bot::Perfect, Grade::Hard),
    ] {
        let grades = grades(bot, 20, 10, &solver);
        assert_eq!(grades, [Some(grade); 10], "{bot}");
    }
    // Between two bots, the dice can tip it either way.
    let mut between = grades(Bot::HoldAt(15), 20, 10, &solver);
    between.sort();
    assert_eq!(between[1..9], [Some(Grade::AboveEasy); 8]);
}

#[test]
fn five_games_played_like_the_hard_bot_are_never_graded_below_it() {
    let solver = GameSolver::new(Rules::classic(), 2).unwrap();
    let grades = grades(Bot::Hard, 5, 100, &solver);
    let count = |wanted| {
        grades
            .iter()
            .filter(|&&grade| grade == Some(wanted))
            .count()
    };
    assert_eq!((count(Grade::Hard), count(Grade::MediumOrHard)), (75, 25));
}
