//! The rule to remember, and mistakes sorted into habits.

use pig_dice::{Action, GameSolver, Habits, Rules, Situation, Solver, Tournament, Variant};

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
        let rule = Solver::new(rules).unwrap().simple_rule();
        let mut tournament = Tournament::new(rules).unwrap();
        tournament.enter(|score, opponent| match rule.situation(score, opponent) {
            Situation::Race => target,
            _ => rule
                .hold_near
                .saturating_add_signed((opponent as i32 - score as i32) / 8),
        });
        let chance = tournament.rate()[0].against_perfect;
        assert!(chance > 0.485, "{rules:?}: {rule:?} wins {chance}");
    }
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
