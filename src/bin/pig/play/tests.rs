//! The flow of a game, with no front end.

use pig_dice::{Bot, GameError};

use super::{Command, Match, Refusal, WaitingFor};
use crate::tests::support::{after, start_of_time, table};

/// Applies each command for whoever's turn it is.
fn play(table: &mut Match, commands: &[Command]) {
    for &command in commands {
        let seat = table.record().game().current_seat();
        table.apply(seat, command, start_of_time()).unwrap();
    }
}

#[test]
fn a_move_from_the_wrong_seat_is_refused_and_changes_nothing() {
    let mut table = table("-p Ann -p Bob -b easy --seed 125");
    let before = table.record().clone();
    for (seat, command, refusal) in [
        (1, Command::Roll, Refusal::NotYourTurn),
        (2, Command::Roll, Refusal::NotAPerson),
        (3, Command::GoOn, Refusal::NotAPerson),
        (0, Command::Hold, GameError::MustRollFirst.into()),
        (0, Command::Rematch, Refusal::NotOver),
    ] {
        assert_eq!(table.apply(seat, command, start_of_time()), Err(refusal));
    }
    assert_eq!(table.record(), &before);
}

#[test]
fn a_persons_pig_waits_to_be_seen() {
    // This seed's first roll is a 1.
    let mut table = table("-p Ann -p Bob --seed 2");
    play(&mut table, &[Command::Roll]);
    assert!(!table.tick(after(60_000)) && table.pig().is_some());
    assert_eq!(
        table.apply(1, Command::Roll, after(0)),
        Err(Refusal::PigNotSeen)
    );
    play(&mut table, &[Command::GoOn]);
    assert_eq!(
        (table.waiting_for(), table.pig()),
        (WaitingFor::Person(1), None)
    );
}

#[test]
fn a_bot_moves_when_its_time_has_come() {
    let mut table = table("-b medium -p Ann --seed 125");
    assert_eq!(table.deadline(), Some(after(800).instant));
    assert!(!table.tick(after(799)));
    assert!(table.tick(after(800)) && !table.tick(after(800)));

    table.apply(1, Command::GoOn, after(801)).unwrap();
    while table.tick(after(801)) {}
    assert_eq!(
        (table.waiting_for(), table.deadline()),
        (WaitingFor::Person(1), None)
    );
}

#[test]
fn a_rematch_moves_the_seats_round_and_keeps_the_tally() {
    let mut table = table("-p Ann -p Bob -p Cy --seed 125 --target 2");
    play(
        &mut table,
        &[Command::Roll, Command::Hold, Command::Rematch],
    );
    let record = table.record();
    assert_eq!(record.names(), ["Bob", "Cy", "Ann"]);
    assert_eq!([0, 1, 2].map(|seat| record.games_won(seat)), [0, 0, 1]);
    assert_eq!(record.start.seed, 126);
}

#[test]
fn a_hold_can_be_taken_back_until_the_next_roll() {
    let mut table = table("-p Ann -p Bob --seed 125");
    play(&mut table, &[Command::Roll]);
    let before = table.record().game().clone();
    play(&mut table, &[Command::Hold]);
    assert_eq!(
        table.apply(1, Command::TakeBack, after(0)),
        Err(Refusal::NoHold)
    );
    assert_eq!(table.apply(0, Command::TakeBack, after(0)), Ok(()));
    assert_eq!(
        (table.record().game(), table.record().moves().len()),
        (&before, 1)
    );

    play(&mut table, &[Command::Hold, Command::Roll]);
    assert_eq!(table.record().hold_to_take_back(), None);
}

#[test]
fn a_win_and_a_bots_hold_are_never_taken_back() {
    let mut won = table("-p Ann -p Bob --seed 125 --target 2");
    play(&mut won, &[Command::Roll, Command::Hold]);
    assert_eq!(won.record().hold_to_take_back(), None);

    let mut left = table("-p Ann -p Bob --seed 125");
    play(
        &mut left,
        &[Command::StandIn(Some(Bot::HoldAt(2))), Command::GoOn],
    );
    while left.tick(after(0)) {}
    assert_eq!(
        (left.record().score(0), left.record().hold_to_take_back()),
        (2, None)
    );
}

#[test]
fn a_stand_in_plays_on_in_the_next_game_until_its_person_is_back() {
    let mut table = table("-p Ann -p Bob --seed 125 --target 2");
    play(&mut table, &[Command::Roll, Command::Hold]);
    table
        .apply(1, Command::StandIn(Some(Bot::Medium)), after(0))
        .unwrap();
    play(&mut table, &[Command::Rematch]);
    assert_eq!(
        (table.record().name(0), table.waiting_for()),
        ("Bob", WaitingFor::Bot)
    );
    assert_eq!(
        table.apply(0, Command::Roll, after(0)),
        Err(Refusal::NotYourTurn)
    );
    play(&mut table, &[Command::StandIn(None)]);
    assert_eq!(table.waiting_for(), WaitingFor::Person(0));
}

#[test]
fn a_match_ends_with_a_champion_and_the_next_starts_from_nothing() {
    let mut table = table("-p Ann -p Bob --seed 125 --target 2 --wins 2");
    let mut champions = Vec::new();
    for _ in 0..3 {
        while !table.record().is_over() {
            let commands = match table.waiting_for() {
                WaitingFor::PigToBeSeen => [Command::GoOn],
                _ if table.record().game().holding_wins() => [Command::Hold],
                _ => [Command::Roll],
            };
            play(&mut table, &commands);
        }
        let record = table.record();
        champions.push(record.champion().map(|seat| record.games_won(seat)));
        play(&mut table, &[Command::Rematch]);
        if champions.last() != Some(&None) {
            break;
        }
    }
    assert_eq!((champions[0], champions.last()), (None, Some(&Some(2))));
    assert_eq!(table.record().start.games_won, [0, 0]);
}
