//! The flow of a game, with no front end.

use pig_dice::Action::{self, Hold, Roll};
use pig_dice::{Bot, GameError};

use super::{Match, Refusal, WaitingFor};
use crate::tests::support::{after, new_match};

/// Makes each move for whoever's turn it is.
fn play(the_match: &mut Match, moves: &[Action]) {
    for &action in moves {
        let seat = the_match.record().game().current_seat();
        the_match.play(seat, action, after(0)).unwrap();
    }
}

#[test]
fn a_move_from_the_wrong_seat_is_refused_and_changes_nothing() {
    let mut the_match = new_match("-p Ann -p Bob -b easy --seed 125");
    let before = the_match.record().clone();
    let refusals = [
        the_match.play(1, Roll, after(0)).err(),
        the_match.play(2, Roll, after(0)).err(),
        the_match.play(0, Hold, after(0)).err(),
        the_match.set_stand_in(2, None, after(0)).err(),
        the_match.set_stand_in(3, None, after(0)).err(),
        the_match.take_back(after(0)).err(),
        the_match.rematch(|_| {}, after(0)).err(),
    ];
    let expected = [
        Refusal::NotYourTurn,
        Refusal::NotYourTurn,
        GameError::MustRollFirst.into(),
        Refusal::NotAPerson,
        Refusal::NotAPerson,
        Refusal::NothingToTakeBack,
        Refusal::NotOver,
    ];
    assert_eq!(refusals, expected.map(Some));
    assert_eq!(the_match.record(), &before);
}

#[test]
fn a_persons_pig_waits_to_be_seen() {
    // This seed's first roll is a 1.
    let mut the_match = new_match("-p Ann -p Bob --seed 2");
    play(&mut the_match, &[Roll]);
    assert!(!the_match.tick(after(60_000)) && the_match.pig().is_some());
    assert_eq!(the_match.play(1, Roll, after(0)), Err(Refusal::PigNotSeen));
    the_match.go_on(after(0));
    assert_eq!(
        (the_match.waiting_for(), the_match.pig()),
        (WaitingFor::Person(1), None)
    );
}

#[test]
fn a_bot_moves_when_its_time_has_come() {
    let mut the_match = new_match("-b medium -p Ann --seed 125");
    assert_eq!(the_match.deadline(), Some(after(800).instant));
    assert!(!the_match.tick(after(799)));
    assert!(the_match.tick(after(800)) && !the_match.tick(after(800)));

    the_match.go_on(after(801));
    while the_match.tick(after(801)) {}
    assert_eq!(
        (the_match.waiting_for(), the_match.deadline()),
        (WaitingFor::Person(1), None)
    );
}

#[test]
fn a_rematch_moves_the_seats_round_and_keeps_the_tally() {
    let mut the_match = new_match("-p Ann -p Bob -p Cy --seed 125 --target 2");
    play(&mut the_match, &[Roll, Hold]);
    the_match.rematch(|_| {}, after(0)).unwrap();
    let record = the_match.record();
    assert_eq!(record.names(), ["Bob", "Cy", "Ann"]);
    assert_eq!([0, 1, 2].map(|seat| record.games_won(seat)), [0, 0, 1]);
    assert_eq!(record.seed(), 126);
}

#[test]
fn a_hold_can_be_taken_back_until_the_next_roll() {
    let mut the_match = new_match("-p Ann -p Bob --seed 125");
    play(&mut the_match, &[Roll]);
    let before = the_match.record().game().clone();
    play(&mut the_match, &[Hold]);

    assert_eq!(the_match.take_back(after(0)), Ok(()));
    assert_eq!(
        (the_match.record().game(), the_match.record().moves().len()),
        (&before, 1)
    );

    play(&mut the_match, &[Hold, Roll]);
    assert_eq!(the_match.record().move_to_take_back(), None);
}

#[test]
fn a_win_and_a_bots_hold_are_never_taken_back() {
    let mut won = new_match("-p Ann -p Bob --seed 125 --target 2");
    play(&mut won, &[Roll, Hold]);
    assert_eq!(won.record().move_to_take_back(), None);

    let mut left = new_match("-p Ann -p Bob --seed 125");
    left.set_stand_in(0, Some(Bot::HoldAt(2)), after(0))
        .unwrap();
    left.go_on(after(0));
    while left.tick(after(0)) {}
    assert_eq!(
        (left.record().score(0), left.record().move_to_take_back()),
        (2, None)
    );
}

#[test]
fn a_stand_in_plays_on_in_the_next_game_until_its_person_is_back() {
    let mut the_match = new_match("-p Ann -p Bob --seed 125 --target 2");
    play(&mut the_match, &[Roll, Hold]);
    the_match
        .set_stand_in(1, Some(Bot::Medium), after(0))
        .unwrap();
    the_match.rematch(|_| {}, after(0)).unwrap();
    assert_eq!(
        (the_match.record().name(0), the_match.waiting_for()),
        ("Bob", WaitingFor::Bot)
    );
    assert_eq!(the_match.play(0, Roll, after(0)), Err(Refusal::NotYourTurn));
    the_match.set_stand_in(0, None, after(0)).unwrap();
    assert_eq!(the_match.waiting_for(), WaitingFor::Person(0));
}

#[test]
fn a_match_ends_with_a_champion_and_the_next_starts_from_nothing() {
    let mut the_match = new_match("-p Ann -p Bob --seed 125 --target 2 --wins 2");
    let mut champions = Vec::new();
    for _ in 0..3 {
        while !the_match.record().is_over() {
            match the_match.waiting_for() {
                WaitingFor::PigToBeSeen => the_match.go_on(after(0)),
                _ if the_match.record().game().holding_wins() => play(&mut the_match, &[Hold]),
                _ => play(&mut the_match, &[Roll]),
            }
        }
        let record = the_match.record();
        champions.push(record.champion().map(|seat| record.games_won(seat)));
        the_match.rematch(|_| {}, after(0)).unwrap();
        if champions.last() != Some(&None) {
            break;
        }
    }
    assert_eq!((champions[0], champions.last()), (None, Some(&Some(2))));
    assert_eq!(the_match.record().start.games_won, [0, 0]);
}

#[test]
fn the_seed_of_a_rematch_wraps_round() {
    let mut record = new_match(&format!("-p Ann -p Bob --seed {}", i64::MAX))
        .record()
        .clone();
    record.start = record.next_start(after(0).timestamp);
    assert_eq!(record.seed(), i64::MIN);
}
