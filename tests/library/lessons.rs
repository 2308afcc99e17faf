//! The rule to remember, and mistakes sorted into habits.

use pig_dice::{
    Action, Bot, GameSolver, Habits, HoldTable, Rules, Simulation, Situation, Solver, Tournament,
    Variant,
};

use crate::support::rules;

#[test]
fn the_rule_to_remember_comes_close_to_perfect_play_under_any_rules() {
    for (variant, faces, target) in [
        (Variant::OneDie, 6, 20),
        (Variant::OneDie, 6, 40),
        (Variant::OneDie, 6, 50),
        (Variant::OneDie, 6, 100),
        (Variant::OneDie, 4, 60),
        (Variant::OneDie, 8, 100),
        (Variant::OneDie, 20, 100),
        (Variant::Big, 6, 100),
    ] {
        let rules = rules(variant, faces, target);
        let solver = GameSolver::new(rules, 2).unwrap();
        let rule = solver.simple_rule();
        let mut tournament = Tournament::new(rules).unwrap();
        tournament.enter(|score, opponent| rule.hold_at(score, opponent).unwrap_or(target));
        let chance = tournament.rate()[0].against_perfect;
        assert!(chance > 0.485, "{rules:?}: {rule:?} wins {chance}");
        assert_eq!(solver.simple_rule_chance(), Some(chance));
    }
    let classic = GameSolver::new(Rules::classic(), 2).unwrap();
    assert!(classic.simple_rule_chance() > Some(0.492));
}

#[test]
fn the_rules_chance_in_two_dice_pig_is_what_it_wins_in_real_games() {
    let rules = rules(Variant::TwoDice, 6, 100);
    let solver = GameSolver::new(rules, 2).unwrap();
    let rule = solver.simple_rule();
    let mut simulation = Simulation::new(rules, &[Bot::Easy, Bot::Perfect], 125);
    simulation.games = 400_000;
    simulation.tables = vec![(
        0,
        HoldTable::new(100, |score, opponent| {
            rule.hold_at(score, opponent).unwrap_or(100)
        }),
    )];
    let share = simulation.run(Some(&solver), |_| {}).unwrap().wins[0] as f64 / 400_000.0;
    let chance = solver.simple_rule_chance().unwrap();
    assert!(
        chance < 0.5 && (chance - share).abs() < 0.0025,
        "{chance} against {share}"
    );
}

/// The chance to win by holding at `hold_at` in this turn, worked out forwards.
fn chance_of_holding_at(solver: &Solver, scores: [u32; 2], hold_at: u32, total: u32) -> f64 {
    let they_win = |own| solver.odds(scores[1], own, 0).map_or(0.0, |odds| odds.roll);
    if total >= hold_at || scores[0] + total >= 100 {
        return 1.0 - they_win(scores[0] + total);
    }
    let rolled = (2..=6).map(|face| chance_of_holding_at(solver, scores, hold_at, total + face));
    (1.0 - they_win(scores[0]) + rolled.sum::<f64>()) / 6.0
}

#[test]
fn the_cost_of_a_turn_is_what_it_falls_short_of_best_play() {
    let solver = Solver::new(Rules::classic()).unwrap();
    for (scores, hold_at) in [
        ([0, 0], 1),
        ([41, 49], 25),
        ([62, 80], 20),
        ([80, 10], 500),
        ([70, 5], 24),
    ] {
        let best = solver.odds(scores[0], scores[1], 0).unwrap().roll;
        let cost = solver.cost_of_holding_at(&scores, 0, hold_at).unwrap();
        assert!((best - cost - chance_of_holding_at(&solver, scores, hold_at, 0)).abs() < 1e-12);
    }
    assert_eq!(solver.cost_of_holding_at(&[100, 0], 0, 20), None);
}

#[test]
fn the_rule_is_the_well_known_one_in_the_classic_game_and_all_race_in_a_quick_one() {
    let rule = Solver::new(Rules::classic()).unwrap().simple_rule();
    assert_eq!((rule.hold_near, rule.race_from), (21, 71));
    let scores = [(30, 41), (30, 40), (40, 30), (41, 30), (0, 71), (71, 71)];
    use Situation::*;
    assert_eq!(
        scores.map(|(score, opponent)| rule.situation(score, opponent)),
        [Behind, Level, Level, Ahead, Race, Race]
    );
    for players in [2, 3] {
        let solver = GameSolver::new(Rules::quick(), players).unwrap();
        assert_eq!(solver.simple_rule().race_from, 0);
    }
}

#[test]
fn habits_add_up_by_situation_and_the_costliest_is_the_worst() {
    let solver = GameSolver::new(Rules::classic(), 2).unwrap();
    let habit = |scores: [u32; 2], total, played| solver.habit(&scores, 1, total, played);
    assert_eq!(habit([0, 0], 21, Action::Hold), None);
    let timid = habit([50, 10], 6, Action::Hold).unwrap();
    let greedy = habit([10, 50], 24, Action::Roll).unwrap();
    assert_eq!(
        (timid.situation, greedy.situation),
        (Situation::Behind, Situation::Ahead)
    );
    assert_eq!(Some(timid.hold_at), solver.hold_at(&[50, 10], 1, 0));

    let (mut one_game, mut all) = (Habits::default(), Habits::default());
    one_game.add(timid);
    all.add(greedy);
    for _ in 0..10 {
        all.add_all(&one_game);
    }
    assert!((all.held_too_early() - 10.0 * timid.cost).abs() < 1e-12);
    assert_eq!(all.rolled_too_long(), greedy.cost);
    let worst = all.worst().unwrap();
    assert_eq!(
        (worst.situation, worst.turn_total, worst.hold_at),
        (Situation::Behind, 6, timid.hold_at)
    );
}

#[test]
fn where_one_good_turn_starts_the_race_the_rule_has_that_turns_hold() {
    let rule = Solver::new(Rules::standard()).unwrap().simple_rule();
    assert_eq!((rule.hold_near, rule.race_from), (21, 14));
}

#[test]
fn a_mistake_is_in_the_race_exactly_where_best_play_rolls_for_the_win() {
    let solver = GameSolver::new(Rules::classic(), 2).unwrap();
    let situation = |scores: [u32; 2]| solver.habit(&scores, 0, 6, Action::Hold).unwrap().situation;
    assert_eq!(situation([68, 68]), Situation::Race);
    assert_eq!(situation([72, 10]), Situation::Ahead);
}
