//! Strategies against each other: known answers, and what must hold for any strategy.

use pig_dice::{
    Action, Bot, NoTournament, Rating, Rules, Simulation, Situation, Solver, Tournament, Variant,
};
use proptest::prelude::*;

use crate::support::{rules, rules_of, seeded};

/// The strategy that `tests/data/tournament.csv` writes as this Python expression.
fn hold_at(expression: &str, score: u32, opponent: u32) -> u32 {
    let behind = opponent as i32 - score as i32;
    match expression {
        "30 if opponent >= 80 else 20" if opponent >= 80 => 30,
        "30 if opponent >= 80 else 20" => 20,
        "max(1, 22 + (opponent - score) // 6)" => (22 + behind.div_euclid(6)).max(1) as u32,
        "1000 if max(score, opponent) >= 71 else 21" if score.max(opponent) >= 71 => 1000,
        "1000 if max(score, opponent) >= 71 else 21" => 21,
        number => number.parse().unwrap(),
    }
}

fn rate_bots(rules: Rules, bots: &[Bot]) -> Vec<Rating> {
    let mut tournament = Tournament::new(rules).unwrap();
    for &bot in bots {
        tournament.enter_bot(bot);
    }
    tournament.rate()
}

#[test]
fn chances_match_answers_that_were_worked_out_elsewhere() {
    // A comma before a space is part of an expression.
    let table = include_str!("../data/tournament.csv").replace(", ", ";");
    for line in table.lines().skip(1) {
        let row: Vec<&str> = line.split(',').collect();
        let mut tournament = Tournament::new(rules_of(&row)).unwrap();
        for cell in &row[3..5] {
            let expression = cell.trim_matches('"').replace(';', ", ");
            tournament.enter(|score, opponent| hold_at(&expression, score, opponent));
        }
        let (chance, right) = (tournament.rate()[0].chances[1], row[5].parse::<f64>());
        assert!((chance - right.unwrap()).abs() < 1e-9, "{line}: {chance}");
    }
}

#[test]
fn the_bots_have_their_known_chances_against_perfect_play() {
    let bots = [Bot::Medium, Bot::HoldAt(25), Bot::Hard, Bot::Perfect];
    let ratings = rate_bots(Rules::classic(), &bots);
    for (rating, known) in ratings.iter().zip([0.46008, 0.47893, 0.49539, 0.5]) {
        assert!((rating.against_perfect - known).abs() < 5e-6, "{rating:?}");
        assert!((rating.chances[3] - rating.against_perfect).abs() < 1e-12);
    }
    assert_eq!(ratings[3].habits.worst(), None);
}

#[test]
fn bots_do_as_well_as_when_they_play_real_games() {
    for rules in [rules(Variant::Big, 6, 60), rules(Variant::OneDie, 3, 25)] {
        let bots = [Bot::Easy, Bot::Hard];
        let mut simulation = Simulation::new(rules, &bots, 125);
        simulation.games = 40_000;
        let share = simulation.run(None, |_| {}).unwrap().wins[0] as f64 / 40_000.0;
        assert!((rate_bots(rules, &bots)[0].chances[1] - share).abs() < 0.01);
    }
}

#[test]
fn a_table_of_first_holds_is_just_short_of_perfect() {
    let solver = Solver::new(Rules::classic()).unwrap();
    let mut tournament = Tournament::new(Rules::classic()).unwrap();
    tournament.enter(|score, opponent| solver.holds(score, opponent).unwrap().at);
    let rating = &tournament.rate()[0];
    assert!((0.4999..0.5 - 1e-9).contains(&rating.against_perfect));
    assert_eq!((rating.mean, rating.habits.rolled_too_long()), (None, 0.0));
}

#[test]
fn the_worst_habit_is_the_one_that_was_planted() {
    let solver = Solver::new(Rules::classic()).unwrap();
    let rule = solver.simple_rule();
    let mut tournament = Tournament::new(Rules::classic()).unwrap();
    let planted = [
        (Situation::Behind, 8, Action::Hold),
        (Situation::Level, 12, Action::Hold),
        (Situation::Ahead, 40, Action::Roll),
        (Situation::Race, 10, Action::Hold),
    ];
    for (situation, hold_at, _) in planted {
        tournament.enter(|score, opponent| {
            if rule.situation(score, opponent) == situation {
                hold_at
            } else {
                solver.holds(score, opponent).unwrap().at
            }
        });
    }
    for (rating, (situation, _, played)) in tournament.rate().iter().zip(planted) {
        let worst = rating.habits.worst().unwrap();
        assert_eq!((worst.situation, worst.played), (situation, played));

        assert_eq!(worst.turn_total < worst.hold_at, played == Action::Hold);
    }
}

#[test]
fn strategies_that_almost_never_score_are_still_rated() {
    // With two faces, each scores once in 2 to the power of 100 turns, or of 99.
    let bots = [Bot::HoldAt(200), Bot::HoldAt(1000), Bot::HoldAt(198)];
    let ratings = rate_bots(rules(Variant::OneDie, 2, 200), &bots);
    assert!((ratings[0].chances[1] - 0.5).abs() < 1e-9);
    assert!((ratings[0].chances[2] - 1.0 / 3.0).abs() < 1e-9);
    assert!((ratings[0].habits.total() - 0.5).abs() < 1e-9);
}

#[test]
fn other_games_are_refused() {
    let mut even = Rules::classic();
    even.even_turns = true;
    for (rules, reason) in [
        (rules(Variant::TwoDice, 6, 100), NoTournament::TwoDice),
        (rules(Variant::Big, 6, 201), NoTournament::TargetTooHigh),
        (even, NoTournament::EvenTurns),
    ] {
        assert_eq!(Tournament::new(rules).err(), Some(reason));
    }
    assert!(Tournament::new(rules(Variant::OneDie, 6, 0)).is_err());
}

#[test]
fn progress_rises_to_the_end() {
    let mut tournament = Tournament::new(Rules::quick()).unwrap();
    assert_eq!(tournament.rate(), []);
    (1..=5).for_each(|total| tournament.enter(|_, _| total));
    let mut steps = Vec::new();
    tournament.rate_with_progress(|step| steps.push(step));
    assert!(steps.is_sorted() && steps.len() > 1 && steps.last() == Some(&1.0));
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn mistakes_add_up_to_what_is_lost_against_perfect_play(
        faces in 1..12u32,
        target in 1..45u32,
        tables in prop::collection::vec(prop::collection::vec(0..50u32, 1..30), 3),
    ) {
        let rules = match faces {
            1 => rules(Variant::Big, 6, target),
            _ => rules(Variant::OneDie, faces, target),
        };
        let mut tournament = Tournament::new(rules).unwrap();
        for table in &tables {
            tournament.enter(|score, other| table[(score * target + other) as usize % table.len()]);
        }
        let ratings = tournament.rate();
        for rating in &ratings {
            let lost = rating.habits.held_too_early() + rating.habits.rolled_too_long();
            prop_assert!((0.5 - rating.against_perfect - lost).abs() < 1e-9);
        }
        let means: f64 = ratings.iter().filter_map(|rating| rating.mean).sum();
        prop_assert!((means - 1.5).abs() < 1e-9);
    }
}
