//! Past a limit there is a clear refusal, and everybody else plays on.

use std::fs;
use std::net::IpAddr;

use pig_dice::Action;

use super::house::{House, client};
use crate::lobby::MAX_MOVES;
use crate::saves::Autosave;
use crate::serve::door::Door;

#[test]
fn connections_in_all_and_from_one_address() {
    let door = Door::new(3, 2);
    let admit = |address: &str| door.admit(address.parse::<IpAddr>().unwrap());
    let held = ["2001:db8::1", "2001:db8::2"].map(admit);
    assert!(
        admit("2001:db8::3")
            .unwrap()
            .refusal
            .unwrap()
            .contains("your address")
    );
    let third = admit("192.0.2.1");
    assert_eq!(
        admit("192.0.2.2").unwrap().refusal,
        Some("The server is full. Try again later.")
    );

    let told: Vec<_> = (0..30).filter_map(|_| admit("::ffff:192.0.2.9")).collect();
    assert_eq!(told.len(), 25);
    drop((held, third));
    assert_eq!(admit("192.0.2.9").unwrap().refusal, None);
}

#[test]
fn tables_in_all_and_for_one_address() {
    let mut house = House::new();
    for (address, words) in [
        (1, "Your address has made"),
        (2, "all the tables that it can hold"),
    ] {
        let mut client = client("ann");
        client.address = [192, 0, 2, address].into();
        let last = (0..5)
            .map(|_| house.come_as(&client, "new"))
            .last()
            .unwrap();
        house.ended(last, 1, words);
    }
    assert_eq!(house.hall.listings().len(), 6);
}

#[test]
fn wrong_guesses_slow_an_address_but_never_lock_it_out() {
    let mut house = House::new();
    house.come("ann", "new --private --seats 2");
    let code = house.word_after(0, "join ");
    for _ in 0..30 {
        house.come("eve", "join XXXX");
        house.wait(3000);
    }
    let bob = house.come("bob", &format!("join {code}"));
    house.wait(2900);
    assert_eq!(house.guests[bob].output, "");
    house.wait(100);
    house.sees(bob, "ann is playing");
}

#[test]
fn talk_is_short_and_slow() {
    let (mut house, _) = House::with_game("ann", "bob", "");
    house.send(0, format!("t{}\r", "x".repeat(201)));
    house.sees(0, "up to 200 characters");
    house.send(0, "tone\r".repeat(5) + "tsix\r");
    house.sees(0, "too much talk");
    house.lacks(1, "six");
    house.wait(2000);
    house.send(0, "tseven\r");
    house.sees(1, "seven");
}

#[test]
fn a_window_beyond_belief_is_clamped() {
    let (mut house, _) = House::with_game("ann", "bob", "");
    let before = house.guests[0].output.len();
    house.resize(0, 4_000_000_000, 0);
    house.resize(0, u32::MAX, u32::MAX);
    assert!(house.guests[0].output.len() - before < 100_000);
}

#[test]
fn a_command_is_ours_or_a_usage_error() {
    let long = format!("new {}", "-b easy ".repeat(300));
    for command in [
        "sh -c id",
        "new --seed 1",
        "new --pace fast",
        "history",
        "join 'x",
        "new --target 0",
        "\x1b[2J",
        &long,
    ] {
        let mut house = House::new();
        let eve = house.come("eve", command);
        house.ended(eve, 2, "");
        assert!(
            !house.guests[eve]
                .ending
                .as_ref()
                .unwrap()
                .error
                .contains('\x1b')
        );
    }
}

#[test]
fn a_game_has_so_many_moves_and_no_more() {
    let (house, code) = House::with_game("ann+k", "bob+k", "--rules quick");
    let mut record = house.record(&code);
    for _ in 0..MAX_MOVES {
        record.play(Action::Hold).unwrap();
    }
    Autosave::begin(&house.hall.folder.store, &code, &record).unwrap();
    let mut house = house.restart();
    let ann = house.come("ann+k", "");
    house.send(ann, "r");
    house.sees(ann, "limit of 20000 moves");
}

#[test]
fn a_move_that_cannot_be_saved_is_seen_by_nobody_and_can_be_made_later() {
    let (mut house, code) = House::with_game("ann", "bob", "");
    house.send(0, "r");
    let tables = house.folder.path().join("tables");
    fs::remove_dir_all(&tables).unwrap();
    fs::write(&tables, "in the way").unwrap();
    house.send(0, "r");
    house.sees(0, "cannot save");
    house.lacks(1, "rolls 2 2");

    fs::remove_file(&tables).unwrap();
    house.send(0, "r");
    house.sees(1, "rolls 2 2");
    assert_eq!(house.restart().moves(&code), 2);
}

#[test]
fn a_table_that_is_stuck_holds_up_no_other() {
    let (mut house, code) = House::with_game("ann", "bob", "");
    house.drop_link(0);
    house.drop_link(1);
    // Whoever waits for a slow disk holds the table's lock meanwhile.
    let stuck = house.hall.table(&code).unwrap();
    let _writing = stuck.lock();
    let (cy, dee) = (
        house.come("cy", "new --seats 2 -b easy"),
        house.come("dee", ""),
    );
    house.send(cy, "r");
    house.sees(cy, "rolls 5");
    house.sees(dee, "ann, bob");
}

#[test]
fn a_long_solve_holds_up_no_usual_one() {
    let mut house = House::new();
    let slow = house.come(
        "ann",
        "new --seats 2 -b easy --target 1000 --variant big --fair-start",
    );
    let usual = house.come("bob", "new --seats 2 -b easy --fair-start");
    house.sees_soon(usual, "bob: it is your turn");
    house.sees(slow, "Working out");
}

#[test]
fn a_damaged_table_is_left_as_it_is_and_hides_no_other() {
    let (house, code) = House::with_game("ann", "bob", "");
    let damaged = house.folder.path().join("tables/XXXX.json");
    fs::write(&damaged, "{").unwrap();
    let house = house.restart();
    assert_eq!(
        (house.moves(&code), fs::read(damaged).unwrap()),
        (0, b"{".to_vec())
    );
}
