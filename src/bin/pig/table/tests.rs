//! The flow of a game, with no front end.

use pig_dice::GameError;

use super::{Command, Refusal, Table, WaitingFor};
use crate::tests::support::{after, start_of_time, table};

/// Applies each command for whoever's turn it is.
fn play(table: &mut Table, commands: &[Command]) {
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
