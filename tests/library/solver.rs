//! The solver and the review, against known values and the textbook method.

use std::error::Error;

use pig_dice::{Action, GameSolver, NoExactOdds, PigGame, Review, Rolls, Rules, Solver, Variant};
use proptest::prelude::*;

use crate::support::{any_actions, any_rules, game, rows, rules, rules_of, seeded};
use crate::textbook::Textbook;

fn assert_matches_textbook(rules: Rules, stride: usize) {
    let (solver, book) = (Solver::new(rules).unwrap(), Textbook::solve(rules));
    let totals = || (0..rules.target).step_by(stride);
    for (score, opponent) in totals().flat_map(|score| totals().map(move |other| (score, other))) {
        for turn_total in totals().chain([rules.target + 3]) {
            let odds = solver.odds(score, opponent, turn_total).unwrap();
            let (roll, hold) = book.odds(score as usize, opponent as usize, turn_total as usize);
            let error = (odds.roll - roll).abs() + (odds.hold - hold).abs();
            assert!(
                error < 1e-9,
                "{rules:?} {score} {opponent} {turn_total}: {error}"
            );
        }
    }
}

#[test]
fn reference_odds() {
    for row in rows(include_str!("../data/odds.csv")) {
        let number = |column: usize| row[column].parse::<f64>().unwrap();
        let solver = Solver::new(rules_of(&row)).unwrap();
        let odds = solver
            .odds(number(3) as u32, number(4) as u32, number(5) as u32)
            .unwrap();
        assert!((odds.roll - number(6)).abs() < 1e-9, "{row:?} {odds:?}");
        assert!((odds.hold - number(7)).abs() < 1e-9, "{row:?} {odds:?}");
        assert_eq!(odds.best == Action::Roll, number(6) > number(7), "{row:?}");
    }
}

#[test]
fn the_smallest_and_largest_dice_match_the_textbook() {
    // With two faces, a player far behind has a chance that is lost in rounding.
    assert_matches_textbook(rules(Variant::OneDie, 2, 120), 7);
    assert_matches_textbook(rules(Variant::OneDie, 100, 40), 3);
}

#[test]
fn in_a_game_as_good_as_decided_both_sides_play_for_points() {
    let solver = Solver::new(rules(Variant::OneDie, 3, 300)).unwrap();
    let best = |score, opponent, total| solver.odds(score, opponent, total).unwrap().best;
    assert!(solver.odds(0, 290, 2).unwrap().roll < 1e-13);
    assert_eq!([best(0, 290, 2), best(290, 0, 2)], [Action::Roll; 2]);
    assert_eq!([best(0, 290, 6), best(298, 0, 2)], [Action::Hold; 2]);
}

#[test]
fn fair_starts() {
    for (target, score) in [(1, 0), (2, 0), (20, 10), (50, 5), (100, 4)] {
        let solver = Solver::new(rules(Variant::OneDie, 6, target)).unwrap();
        let start = solver.fair_start();
        assert_eq!(start.head_start, score, "target {target}");
        assert!((start.first_chance - solver.odds(0, score, 0).unwrap().roll).abs() < 1e-12);
    }
}

#[test]
fn games_without_exact_odds_are_refused() {
    let mut even = Rules::classic();
    even.even_turns = true;
    assert_eq!(Solver::covers(even, 2), Err(NoExactOdds::EvenTurns));
    assert_eq!(
        Solver::covers(Rules::classic(), 3),
        Err(NoExactOdds::NotTwoPlayers)
    );
    assert_eq!(Solver::covers(rules(Variant::TwoDice, 6, 200), 2), Ok(()));
    let too_high = Solver::new(rules(Variant::TwoDice, 6, 201)).err();
    assert!(matches!(
        too_high,
        Some(NoExactOdds::TargetTooHigh { most: 200, .. })
    ));

    let solver = Solver::new(Rules::quick()).unwrap();
    assert_eq!(solver.odds(20, 0, 0), None);
    assert_eq!(
        solver.odds_in(&game(Rules::classic(), 2, Rolls::seeded(0))),
        None
    );
    assert_eq!(
        solver.odds_in(&game(Rules::quick(), 3, Rolls::seeded(0))),
        None
    );
}

#[test]
fn a_mistake_costs_the_gap_between_the_moves() {
    let solver = Solver::new(Rules::classic()).unwrap();
    let game = game(Rules::classic(), 2, Rolls::given(&[5, 5, 5, 5]));
    let moves = [
        Action::Roll,
        Action::Roll,
        Action::Roll,
        Action::Roll,
        Action::Hold,
    ];
    let review = Review::new(game, &moves, &solver).unwrap();
    assert_eq!(review.players[0].mistakes.len(), 1);
    assert!((review.players[0].cost - (0.6198776700 - 0.6192568509)).abs() < 1e-9);
    assert_eq!(review.players[1].cost, 0.0);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_solver_matches_the_textbook(mut rules in any_rules()) {
        rules.even_turns = false;
        assert_matches_textbook(rules, 2);
    }

    #[test]
    fn the_books_balance(mut rules in any_rules(), seed: i64, fair: bool, tries in any_actions()) {
        rules.even_turns = false;
        let solver = Solver::new(rules).unwrap();
        let seats = [("Ann", 0), ("Bob", if fair { solver.fair_start().head_start } else { 0 })];
        let start = PigGame::with_scores(rules, &seats, Rolls::seeded(seed)).unwrap();
        let mut game = start.clone();
        let mut moves: Vec<_> = tries.into_iter().filter(|&tried| game.play(tried).is_ok()).collect();
        while game.winner().is_none() {
            let best = solver.odds_in(&game).unwrap().best;
            game.play(best).unwrap();
            moves.push(best);
        }

        let players = Review::new(start, &moves, &solver).unwrap().players;
        for (seat, own) in players.iter().enumerate() {
            let balance = own.start + own.luck - own.cost + players[1 - seat].cost;
            prop_assert!((balance - f64::from(game.winner() == Some(seat))).abs() < 1e-9);
            prop_assert!(own.cost > -1e-9);
        }
    }
}

/// The ways to hand over a solver that the changelog gives.
#[test]
fn a_solver_for_two_serves_wherever_a_game_solver_is_wanted() -> Result<(), Box<dyn Error>> {
    let rules = Rules::quick();
    let game = PigGame::new(rules, &["Ann", "Bob"], Rolls::given(&[2]))?;
    let moves = [Action::Roll, Action::Hold];
    let review = Review::new(game.clone(), &moves, &GameSolver::new(rules, 2)?)?;

    let solver = Solver::new(rules)?;
    assert_eq!(Review::new(game.clone(), &moves, &solver)?, review);
    let (owned, borrowed) = (Some(solver.clone()), Some(&solver));
    for solver in [owned.as_deref(), borrowed.map(|solver| &**solver)] {
        assert_eq!(Review::new(game.clone(), &moves, solver.unwrap())?, review);
    }
    Ok(())
}
