//! Past a limit there is a clear refusal, and everybody else plays on.

use std::net::IpAddr;

use pig_dice::Action;

use super::test_server::{TestServer, login};
use crate::server::refusal::MAX_MOVES;
use crate::server::registry::guesses::{Guesser, Guesses};
use crate::server::ssh::limits::ConnectionLimits;

use crate::tests::support::after;

#[test]
fn connections_in_all_and_from_one_address() {
    let limits = ConnectionLimits::new(3, 2);
    let admit = |address: &str| limits.admit(address.parse::<IpAddr>().unwrap());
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
    let mut server = TestServer::new();
    for (address, words) in [
        (1, "Your address has made"),
        (2, "all the tables that it can hold"),
    ] {
        let mut login = login("ann");
        login.address = [192, 0, 2, address].into();
        let last = (0..5)
            .map(|_| server.come_as(&login, "new"))
            .last()
            .unwrap();
        server.ended(last, 1, words);
    }
    assert_eq!(server.registry.index().listings().len(), 6);
}

#[test]
fn wrong_guesses_slow_an_address_but_never_lock_it_out() {
    let mut server = TestServer::new();
    server.come("ann", "new --private --seats 2");
    let code = server.word_after(0, "join ");
    for _ in 0..30 {
        server.come("eve", "join XXXX");
        server.wait(3000);
    }
    let bob = server.come("bob", &format!("join {code}"));
    server.wait(2900);
    assert_eq!(server.visitors[bob].output, "");
    server.wait(100);
    server.sees(bob, "ann is playing");
}

#[test]
fn wrong_passwords_are_slowed_by_address_and_by_name_however_many_connections_there_are() {
    let now = after(0).instant;
    let [home, away] = [1, 2].map(|last| Guesser::Address([192, 0, 2, last].into()));
    let mut guesses = Guesses::default();
    for _ in 0..20 {
        guesses.note_wrong(home, now);
        guesses.note_wrong(Guesser::Name(1), now);
    }
    for innocent in [away, Guesser::Name(2)] {
        assert_eq!(guesses.take_turn(innocent, now), Some(now));
    }
    for guesser in [home, Guesser::Name(1)] {
        let turns: Vec<_> = (0..200)
            .filter_map(|_| guesses.take_turn(guesser, now))
            .collect();
        assert_eq!(turns[..2], [after(3000).instant, after(3250).instant]);
        assert_eq!(turns.last(), Some(&after(30_000).instant));
    }
    let later = after(600_000).instant;
    assert_eq!(guesses.take_turn(home, later), Some(later));
}

#[test]
fn talk_is_short_and_slow() {
    let (mut server, _) = TestServer::with_game("ann", "bob", "");
    server.send(0, format!("t{}\r", "x".repeat(201)));
    server.sees(0, "up to 200 characters");
    // What was refused is still there, to be edited.
    server.send(0, "\x7f\r");
    server.sees(1, "says: xxx");
    server.send(0, "tone\r".repeat(4) + "tsix\r");
    server.sees(0, "too much talk");
    server.hides(1, "six");
    server.wait(2000);
    server.send(0, "\r");
    server.sees(1, "six");
}

#[test]
fn a_window_beyond_belief_is_clamped() {
    let (mut server, _) = TestServer::with_game("ann", "bob", "");
    let before = server.visitors[0].output.len();
    server.resize(0, 4_000_000_000, 0);
    server.resize(0, u32::MAX, u32::MAX);
    assert!(server.visitors[0].output.len() - before < 100_000);
}

#[test]
fn a_command_is_ours_or_a_usage_error() {
    let long = format!("new {}", "-b easy ".repeat(300));
    for command in [
        "sh -c id",
        "new --seed 1",
        "new --pace fast",
        "simulate",
        "join 'x",
        "new --target 0",
        "\x1b[2J",
        &long,
    ] {
        let mut server = TestServer::new();
        let eve = server.come("eve", command);
        server.ended(eve, 2, "");
        assert!(
            !server.visitors[eve]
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
    let (server, code) = TestServer::with_game("ann+k", "bob+k", "--rules quick");
    let mut record = server.record(&code);
    for _ in 0..MAX_MOVES {
        record.play(Action::Hold).unwrap();
    }
    server.replace_game(&code, &record);
    let mut server = server.restart();
    let ann = server.come("ann+k", "");
    server.send(ann, "r");
    server.sees(ann, "limit of 20000 moves");
}

#[test]
fn a_table_that_is_stuck_holds_up_no_other() {
    let (mut server, code) = TestServer::with_game("ann+a", "bob", "");
    server.drop_link(0);
    server.drop_link(1);
    // Whoever waits for a slow disk holds the table's lock meanwhile.
    let stuck = server.registry.index().room(&code).unwrap();
    let _writing = stuck.lock();
    let (cy, dee) = (
        server.come("cy", "new --seats 2 -b easy"),
        server.come("dee", ""),
    );
    server.send(cy, "r");
    server.sees(cy, "rolls 5");
    server.sees(dee, "2 are away");
}

#[test]
fn a_long_solve_holds_up_no_usual_one() {
    let mut server = TestServer::new();
    let slow = server.come(
        "ann",
        "new --seats 2 -b easy --target 1000 --variant big --fair-start",
    );
    let usual = server.come("bob", "new --seats 2 -b easy --fair-start");
    server.sees(usual, "bob: it is your turn");
    server.sees(slow, "Working out");
}

#[test]
fn a_look_alike_name_and_a_pile_of_accents_are_refused() {
    let mut server = TestServer::new();
    server.come("ann|", "new --seats 2");
    server.come(
        "an\u{200d}n",
        &format!("join {} --plain", server.word_after(0, "join ")),
    );
    server.wait(100);
    server.sees(1, "Somebody called ann is here.");
    server.send(1, format!("bob\rsay a{}\r", "\u{301}".repeat(300)));
    server.sees(1, "up to 10 accents");
    server.hides(0, "\u{301}");
}
