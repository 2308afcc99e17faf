//! Games and dice whose results were worked out apart from this code.

use pig_dice::{Die, Event, GameError, PigGame, Rolls, Rules, Variant};

use crate::support::{game, numbers, play, rows, rules, rules_of, scores};

#[test]
fn seeded_dice_are_cpythons() {
    for row in rows(include_str!("../data/dice.csv")) {
        let mut rolls = Rolls::seeded(row[0].parse().unwrap());
        let mut die = Die::new(row[1].parse().unwrap()).unwrap();
        for face in numbers(row[2]) {
            assert_eq!(die.roll(&mut rolls), Ok(face), "{row:?}");
            assert_eq!(die.to_string(), face.to_string());
        }
    }
}

#[test]
fn reference_games_end_as_recorded() {
    for row in rows(include_str!("../data/games.csv")) {
        let mut rules = rules_of(&row);
        rules.even_turns = row[3].parse().unwrap();
        let mut game = game(
            rules,
            row[4].parse().unwrap(),
            Rolls::seeded(row[5].parse().unwrap()),
        );
        play(&mut game, row[6]);
        assert_eq!(scores(&game), numbers(row[7]), "{row:?}");
        assert_eq!(
            game.winner().map(|seat| seat + 1),
            row[8].parse().ok(),
            "{row:?}"
        );
    }
}

#[test]
fn ziggy_and_elmer() {
    let mut game = game(Rules::standard(), 2, Rolls::seeded(125));
    play(&mut game, "rrrh rrrr");
    assert_eq!(
        (scores(&game), game.current_seat(), game.turn_total()),
        (vec![9, 0], 1, 16)
    );
}

#[test]
fn arya_and_sansa() {
    let dice = [3, 2, 3, 6, 6, 2, 3, 4, 6, 1, 6, 5, 6, 1];
    let mut game = game(Rules::classic(), 2, Rolls::given(&dice));
    play(&mut game, "rrrrh rrrrh rr rrrh r");
    assert_eq!((scores(&game), game.round()), (vec![14, 32], 3));
}

#[test]
fn a_win_comes_at_the_hold() {
    let mut rules = Rules::quick();
    rules.target = 10;
    let mut game = game(rules, 2, Rolls::given(&[5, 1, 6, 2, 2]));
    play(&mut game, "rh r rrr");
    assert!(game.holding_wins() && game.winner().is_none());
    assert!(matches!(
        play(&mut game, "h")[..],
        [
            _,
            Event::Won {
                seat: 0,
                score: 15,
                ..
            }
        ]
    ));
    assert_eq!(game.players()[0].die().face(), 2);
}

#[test]
fn only_quick_allows_a_pass() {
    let hold = |rules| game(rules, 2, Rolls::seeded(0)).hold();
    let events = hold(Rules::quick()).unwrap();
    assert!(matches!(
        events[..],
        [Event::Held {
            seat: 0,
            banked: 0,
            score: 0,
            ..
        }]
    ));
    assert_eq!(hold(Rules::standard()), Err(GameError::MustRollFirst));
    assert_eq!(hold(Rules::classic()), Err(GameError::MustRollFirst));
}

#[test]
fn two_ones_lose_the_score_in_two_dice_pig() {
    let dice = [4, 4, 1, 6, 2, 3, 1, 1];
    let mut game = game(rules(Variant::TwoDice, 6, 100), 2, Rolls::given(&dice));
    let events = play(&mut game, "rh r rr");
    assert!(matches!(
        events.last(),
        Some(Event::Wipeout {
            lost: 5,
            score_lost: 8,
            ..
        })
    ));
    assert_eq!(scores(&game), [0, 0]);
}

#[test]
fn doubles_pay_in_big_pig() {
    for (dice, turn_total) in [([1, 1], 25), ([4, 4], 16), ([4, 5], 9), ([4, 1], 0)] {
        let mut game = game(rules(Variant::Big, 6, 100), 2, Rolls::given(&dice));
        play(&mut game, "r");
        assert_eq!(game.turn_total(), turn_total);
    }
}

#[test]
fn even_turns_finish_the_round_and_play_off_a_tie() {
    let mut rules = rules(Variant::OneDie, 6, 5);
    rules.even_turns = true;
    let mut game = game(rules, 2, Rolls::given(&[6, 6, 2, 1]));
    play(&mut game, "r");
    assert!(!game.holding_wins());
    assert_eq!(play(&mut game, "h").last(), Some(&Event::LastRound));
    assert_eq!(game.goal(1), 7);
    assert_eq!(play(&mut game, "rh").last(), Some(&Event::Tied));
    assert!(matches!(
        play(&mut game, "rh r").last(),
        Some(Event::Won {
            seat: 0,
            score: 8,
            ..
        })
    ));
}

#[test]
fn impossible_games_do_not_start() {
    let start = |rules, seats: &[_]| PigGame::with_scores(rules, seats, Rolls::seeded(0)).err();
    let two = [("Ann", 0), ("Bob", 5)];
    assert_eq!(
        start(Rules::classic(), &two[..1]),
        Some(GameError::TooFewPlayers)
    );
    assert_eq!(
        start(rules(Variant::OneDie, 1, 9), &two),
        Some(GameError::TooFewFaces)
    );
    assert_eq!(
        start(rules(Variant::OneDie, 6, 0), &two),
        Some(GameError::ZeroTarget)
    );
    assert_eq!(
        start(rules(Variant::OneDie, 6, 5), &two),
        Some(GameError::StartsAtTarget)
    );
    assert_eq!(
        start(rules(Variant::Big, 8, 9), &two),
        Some(GameError::NeedsSixFaces)
    );
}

#[test]
fn a_throw_that_cannot_be_finished_changes_nothing() {
    for (dice, error) in [
        (&[3][..], "the given rolls have run out"),
        (&[3, 7], "a die with 6 faces cannot show 7"),
    ] {
        let before = game(rules(Variant::TwoDice, 6, 100), 2, Rolls::given(dice));
        let mut after = before.clone();
        assert_eq!(after.roll().unwrap_err().to_string(), error);
        assert_eq!(after, before);
    }
}

#[test]
fn the_largest_die_and_target_do_not_overflow() {
    let rolls = Rolls::given(&[u32::MAX, u32::MAX]);
    let mut game = game(rules(Variant::OneDie, u32::MAX, u32::MAX), 2, rolls);
    play(&mut game, "rrh");
    assert_eq!(game.winner(), Some(0));
}

#[test]
fn a_given_throw_follows_the_rules_and_leaves_the_games_own_rolls() {
    let mut game = game(rules(Variant::Big, 6, 100), 2, Rolls::given(&[2, 3]));
    game.roll_given(&[4, 4]).unwrap();
    assert_eq!(game.turn_total(), 16);

    let before = game.clone();
    for wrong in [&[][..], &[4], &[4, 7], &[0, 4], &[2, 3, 4]] {
        assert!(game.roll_given(wrong).is_err(), "{wrong:?}");
        assert_eq!(game, before);
    }
    game.roll().unwrap();
    assert_eq!(game.turn_total(), 21);
}
