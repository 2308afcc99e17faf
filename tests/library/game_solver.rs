//! Even turns and three players, against known values and plainer methods.

use pig_dice::{
    Action, Bot, GameSolver, NoExactOdds, PigGame, Review, Rolls, Rules, Simulation, Solver,
    Variant,
};
use proptest::prelude::*;

use crate::support::{any_actions, any_rules, game, rows, rules, rules_of, seeded};
use crate::textbook::Textbook;

fn with_even_turns(mut rules: Rules) -> Rules {
    rules.even_turns = true;
    rules
}

#[test]
fn reference_odds_with_even_turns() {
    for row in rows(include_str!("../data/odds-even-turns.csv")) {
        let number = |column: usize| row[column].parse::<f64>().unwrap();
        let solver = GameSolver::new(with_even_turns(rules_of(&row)), 2).unwrap();
        let seat = number(3) as usize - 1;
        let mut scores = [number(4) as u32, number(5) as u32];
        scores.rotate_right(seat);
        let odds = solver
            .outlook(&scores, seat, number(6) as u32)
            .unwrap()
            .odds;
        assert!((odds.roll - number(7)).abs() < 1e-9, "{row:?} {odds:?}");
        assert!((odds.hold - number(8)).abs() < 1e-9, "{row:?} {odds:?}");
        assert_eq!(odds.best == Action::Roll, number(7) > number(8), "{row:?}");
    }
}

#[test]
fn reference_odds_for_three() {
    let rows = rows(include_str!("../data/odds-three.csv"));
    for group in rows.chunk_by(|one, other| one[..3] == other[..3]) {
        let solver = GameSolver::new(rules_of(&group[0]), 3).unwrap();
        for (row, seat) in group.iter().zip([0, 1, 2].into_iter().cycle()) {
            let number = |column: usize| row[column].parse::<f64>().unwrap();
            let mut scores = [3, 4, 5].map(|column| number(column) as u32);
            scores.rotate_right(seat);
            let outlook = solver.outlook(&scores, seat, number(6) as u32).unwrap();
            let mut chances = outlook.chances(outlook.odds.best).to_vec();
            chances.rotate_left(seat);
            let figures = [vec![outlook.odds.roll, outlook.odds.hold], chances].concat();
            for (column, figure) in (7..).zip(figures) {
                assert!(
                    (figure - number(column)).abs() < number(12),
                    "{row:?} {outlook:?}"
                );
            }
        }
    }
}

/// The chance that the best turn gives, if a hold with so many points is worth `holds[points]`.
/// There must be so many of them that the last is held, and one more roll is worth no more.
fn best_turn(dice: &Textbook, holds: &[f64]) -> f64 {
    let last = holds.len() - 1;
    let mut best = holds.to_vec();
    for total in (0..last).rev() {
        let mut roll = dice.pig * holds[0];
        for &(points, chance) in &dice.gains {
            roll += chance * best[last.min(total + points)];
        }
        best[total] = if total == 0 {
            roll
        } else {
            roll.max(holds[total])
        };
    }
    best[0]
}

#[test]
fn of_three_players_none_gains_much_by_playing_a_turn_differently() {
    let solver = GameSolver::new(Rules::classic(), 3).unwrap();
    let dice = Textbook::unsolved(Rules::classic());
    // Everybody's chances at the start of a turn, the mover's first.
    let mut starts = Vec::new();
    for index in 0..1_000_000 {
        let outlook = solver
            .outlook(&[index / 10_000, index / 100 % 100, index % 100], 0, 0)
            .unwrap();
        starts.push(<[f64; 3]>::try_from(outlook.chances(Action::Roll)).unwrap());
    }

    let (mut most, mut inexact) = (0.0, 0);
    for (index, start) in starts.iter().enumerate() {
        let (score, others) = (index / 10_000, index % 10_000);
        let mut holds: Vec<f64> = (score..100)
            .map(|held| starts[others * 100 + held][2])
            .collect();
        holds.push(1.0);
        let gain = best_turn(&dice, &holds) - start[0];
        assert!(
            gain > -1e-9,
            "the chance at {index} is more than any turn gives"
        );
        most = gain.max(most);
        inexact += usize::from(gain > 1e-9);
    }
    assert!(
        most <= 0.003 && inexact <= starts.len() / 1000,
        "{most} {inexact}"
    );
}

/// If no turn can be played better, the chances are the game's one solution.
fn assert_exact_with_even_turns(rules: Rules, stride: usize) {
    let solver = GameSolver::new(with_even_turns(rules), 2).unwrap();
    let dice = Textbook::unsolved(rules);
    let start = |scores: [u32; 2], seat| solver.outlook(&scores, seat, 0).unwrap().odds.roll;
    let target = rules.target;
    let tie = start([target; 2], 0);
    let beyond = target + 4 * rules.faces.pow(2);

    let scores = || (0..target).step_by(stride);
    let assert_best = |holds: &[f64], scores, seat| {
        let error = best_turn(&dice, holds) - start(scores, seat);
        assert!(error.abs() < 1e-10, "{rules:?} {scores:?} {seat}: {error}");
    };
    let first_holds = |from, second| -> Vec<f64> {
        (from..beyond)
            .map(|held| 1.0 - start([held, second], 1))
            .collect()
    };
    assert_best(&first_holds(target, target), [target; 2], 0);
    for second in scores() {
        let holds = first_holds(0, second);
        for first in scores() {
            assert_best(&holds[first as usize..], [first, second], 0);
        }
    }
    for first in scores().chain([target, target + 7]) {
        let hold = |held: u32| match first.max(held) {
            most if most < target => 1.0 - start([first, held], 0),
            _ if held == first => 1.0 - tie,
            _ => f64::from(held > first),
        };
        let holds: Vec<f64> = (0..target + 9).map(hold).collect();
        for second in scores().chain((first >= target).then_some(target)) {
            assert_best(&holds[second as usize..], [first, second], 1);
        }
    }
}

#[test]
fn with_even_turns_no_turn_can_be_played_better() {
    assert_exact_with_even_turns(Rules::classic(), 1);
    assert_exact_with_even_turns(rules(Variant::Big, 6, 200), 7);
    for (faces, target) in [(2, 200), (3, 200), (20, 200), (2, 1), (20, 1), (9, 2)] {
        assert_exact_with_even_turns(rules(Variant::OneDie, faces, target), 11);
    }
}

#[test]
fn positions_that_no_game_reaches_have_no_outlook() {
    let even = GameSolver::new(with_even_turns(Rules::quick()), 2).unwrap();
    let is_known = |scores: &[u32], seat| {
        even.outlook(scores, seat, u32::MAX).is_some() && even.outlook(scores, seat, 0).is_some()
    };
    assert!(is_known(&[25, 25], 0) && is_known(&[u32::MAX, 3], 1) && is_known(&[30, 25], 1));
    assert!(!is_known(&[25, 3], 0) && !is_known(&[3, 25], 0) && !is_known(&[3, 25], 1));
    assert!(!is_known(&[0, 0], 2) && !is_known(&[0, 0, 0], 0) && !is_known(&[], 0));

    let three = GameSolver::new(Rules::quick(), 3).unwrap();
    assert_eq!(three.outlook(&[0, 20, 0], 0, 0), None);
    assert_eq!(
        three.outlook(&[0, 0, 0], 0, u32::MAX).unwrap().odds.hold,
        1.0
    );
    assert_eq!(
        three.outlook_in(&game(Rules::quick(), 2, Rolls::seeded(0))),
        None
    );
}

#[test]
fn games_without_odds_are_refused_with_the_reason() {
    let die = |faces, target| rules(Variant::OneDie, faces, target);
    for (rules, players, reason) in [
        (die(6, 100), 4, NoExactOdds::TooManyPlayers),
        (
            with_even_turns(die(6, 100)),
            3,
            NoExactOdds::EvenTurnsForThree,
        ),
        (rules(Variant::TwoDice, 6, 100), 3, NoExactOdds::TwoDice),
        (
            with_even_turns(die(6, 201)),
            2,
            NoExactOdds::TooLargeForEvenTurns,
        ),
        (die(6, 101), 3, NoExactOdds::TooLargeForThree),
        (die(21, 100), 3, NoExactOdds::TooLargeForThree),
    ] {
        assert_eq!(GameSolver::new(rules, players).err(), Some(reason));
    }
}

#[test]
fn where_to_hold() {
    let solver = Solver::new(Rules::classic()).unwrap();
    let holds = solver.holds(41, 49).unwrap();
    assert_eq!((holds.at, holds.rolls_again_at), (22, Some(27)));
    assert_eq!(solver.holds(0, 90).unwrap().at, 100);
    assert_eq!(solver.holds(0, 100), None);
    let solver = GameSolver::from(solver);
    let book = Textbook::solve(Rules::classic());
    for from in [1, 23, 27] {
        let holding_is_better = |&total: &u32| {
            let (roll, hold) = book.odds(41, 49, total as usize);
            hold > roll
        };
        assert_eq!(
            solver.hold_at(&[49, 41], 1, from),
            (from..).find(holding_is_better)
        );
    }
}

#[test]
fn perfect_players_win_as_often_as_the_solver_says() {
    for (rules, players) in [
        (Rules::standard(), 3),
        (with_even_turns(Rules::standard()), 2),
    ] {
        let solver = GameSolver::new(rules, players).unwrap();
        let mut simulation = Simulation::new(rules, &vec![Bot::Perfect; players], 125);
        simulation.games = 40_000;
        let rate = simulation.run(None, |_| {}).unwrap().starter_wins as f64 / 40_000.0;
        let chance = solver.outlook(&vec![0; players], 0, 0).unwrap().odds.roll;
        // Three standard errors.
        assert!((rate - chance).abs() < 0.0075, "{rate} for {chance}");
    }
}

fn solved_game() -> impl Strategy<Value = (GameSolver, PigGame)> {
    (any_rules(), 2..4usize, any::<i64>()).prop_filter_map("no odds", |(rules, players, seed)| {
        Some((
            GameSolver::new(rules, players).ok()?,
            game(rules, players, Rolls::seeded(seed)),
        ))
    })
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn everybodys_books_balance((solver, start) in solved_game(), tries in any_actions()) {
        let mut game = start.clone();
        let mut moves: Vec<_> = tries.into_iter().filter(|&tried| game.play(tried).is_ok()).collect();
        let tried = moves.len();
        while game.winner().is_none() {
            let (seat, best) = (game.current_seat(), Bot::Perfect.choose(&game, Some(&solver)));
            prop_assert!(best == Action::Hold || !game.holding_wins());
            game.play(best).unwrap();
            prop_assert!(best == Action::Roll || game.winner().is_none_or(|won| won == seat));
            moves.push(best);
        }

        let review = Review::new(start, &moves, &solver).unwrap();
        prop_assert!(review.moves[tried..].iter().all(|made| made.cost == 0.0));
        for (seat, own) in review.players.iter().enumerate() {
            let balance = own.start + own.luck - own.cost + own.gain_from_others;
            prop_assert!((balance - f64::from(game.winner() == Some(seat))).abs() < 1e-9);
        }
        let given: f64 = review.players.iter().map(|own| own.cost - own.gain_from_others).sum();
        prop_assert!(given.abs() < 1e-9);
    }

    #[test]
    fn a_simulation_plays_the_solvers_moves((solver, game) in solved_game()) {
        let (rules, players) = (game.rules(), game.players().len());
        let mut simulation = Simulation::new(rules, &vec![Bot::Perfect; players], 7);
        simulation.games = 30;
        let (mut rolls, mut starter_wins) = (Rolls::seeded(7), 0);
        for _ in 0..30 {
            let mut game = crate::support::game(rules, players, rolls);
            while game.winner().is_none() {
                game.play(Bot::Perfect.choose(&game, Some(&solver))).unwrap();
            }
            starter_wins += u64::from(game.winner() == Some(0));
            rolls = game.into_rolls();
        }
        prop_assert_eq!(simulation.run(Some(&solver), |_| {}).unwrap().starter_wins, starter_wins);
    }
}
