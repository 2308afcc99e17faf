//! What the library's tests share.

use pig_dice::{Action, Event, PigGame, PigGamePlayer, Rolls, Rules, Variant};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// The cells of each row of a table with no quoting, less its heading.
pub fn rows(csv: &str) -> Vec<Vec<&str>> {
    csv.lines()
        .skip(1)
        .map(|line| line.split(',').collect())
        .collect()
}

pub fn numbers(cell: &str) -> Vec<u32> {
    cell.split(' ')
        .map(|number| number.parse().unwrap())
        .collect()
}

pub fn rules(variant: Variant, faces: u32, target: u32) -> Rules {
    let mut rules = Rules::classic();
    (rules.variant, rules.faces, rules.target) = (variant, faces, target);
    rules
}

/// The rules in a row that starts `variant,faces,target`.
pub fn rules_of(row: &[&str]) -> Rules {
    let variant = match row[0] {
        "one-die" => Variant::OneDie,
        "two-dice" => Variant::TwoDice,
        "big" => Variant::Big,
        other => panic!("no variant {other}"),
    };
    rules(variant, row[1].parse().unwrap(), row[2].parse().unwrap())
}

pub fn game(rules: Rules, players: usize, rolls: Rolls) -> PigGame {
    PigGame::new(rules, &vec!["Anybody"; players], rolls).unwrap()
}

/// Plays `r` and `h`, passing over spaces, and returns all that happened.
pub fn play(game: &mut PigGame, moves: &str) -> Vec<Event> {
    let action = |letter| {
        if letter == 'r' {
            Action::Roll
        } else {
            Action::Hold
        }
    };
    moves
        .replace(' ', "")
        .chars()
        .flat_map(|letter| game.play(action(letter)).unwrap())
        .collect()
}

pub fn scores(game: &PigGame) -> Vec<u32> {
    game.players().iter().map(PigGamePlayer::score).collect()
}

pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(125);
    ProptestConfig {
        cases,
        rng_seed,
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Every combination of rules, with a target small enough to reach.
pub fn any_rules() -> impl Strategy<Value = Rules> {
    let dice = prop_oneof![
        (2..12u32).prop_map(|faces| (Variant::OneDie, faces)),
        Just((Variant::TwoDice, 6)),
        Just((Variant::Big, 6)),
    ];
    (dice, 1..36u32, any::<bool>(), any::<bool>()).prop_map(|(dice, target, pass, even)| {
        let mut rules = rules(dice.0, dice.1, target);
        (rules.may_pass, rules.even_turns) = (pass, even);
        rules
    })
}

/// A new game under any rules, in which the second seat may have a head start.
pub fn any_game() -> impl Strategy<Value = PigGame> {
    (any_rules(), 2..5usize, any::<i64>(), 0..6u32).prop_map(|(rules, players, seed, start)| {
        let mut seats = vec![("Anybody", 0); players];
        seats[1].1 = start % rules.target;
        PigGame::with_scores(rules, &seats, Rolls::seeded(seed)).unwrap()
    })
}

pub fn any_actions() -> impl Strategy<Value = Vec<Action>> {
    prop::collection::vec(
        prop_oneof![2 => Just(Action::Roll), 1 => Just(Action::Hold)],
        0..200,
    )
}
