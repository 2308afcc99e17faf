//! A guest comes back by name.

use std::cell::Cell;
use std::net::IpAddr;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;

use super::test_server::{TestServer, Who};
use crate::server::room::Room;
use crate::tests::support::seeded;

/// Gran, who is 0, has lost her link at the start of a game.
fn without_gran(partner: &str) -> (TestServer, String) {
    let (mut server, code) = TestServer::with_game("Gran", partner, "");
    server.drop_link(0);
    (server, code)
}

#[test]
fn a_partner_lets_her_in_with_l_at_any_size_and_in_line_mode() {
    for (command, let_in) in [("", "l"), ("--plain", "let in\r")] {
        let mut server = TestServer::new();
        server.come("Gran", "new --seats 2");
        let code = server.word_after(0, "join ");
        let bob = server.come("bob", &format!("join {code} {command}"));
        server.send(
            bob,
            if command.is_empty() {
                "tsecret\r"
            } else {
                "say secret\r"
            },
        );
        server.drop_link(0);

        let gran = server.come_from(9, "gran", command);
        for who in [bob, gran] {
            server.resize(who, 40, 12);
        }
        server.sees(bob, "Gran is back.");
        server.sees(gran, "waiting for bob");
        server.hides(gran, &code);
        server.wait(600_000);
        assert_eq!(server.record(&code).entries().len(), 0);

        server.send(bob, let_in);
        server.send(gran, "r\r");
        assert!(server.moves(&code) > 0);
        server.hides(gran, "secret");
    }
}

#[test]
fn so_it_is_before_the_game_and_after_a_restart() {
    let mut server = TestServer::new();
    server.come("bob+b", "new");
    let join = format!("join {}", server.word_after(0, "join "));
    server.come("Gran", &join);
    let mut server = server.restart();
    let bob = server.come("bob+b", "");
    let gran = server.come("Gran", &join);
    server.send(bob, "l");
    server.send(bob, "\r");
    server.sees(gran, "bob is playing");
}

#[test]
fn nobody_is_displaced_whose_connection_answers() {
    let (mut server, code) = TestServer::with_game("pi", "bob", "");
    for command in [String::new(), format!("join {code}")] {
        let other = server.come("pi", &command);
        server.wait(100);
        server.sees(other, "Somebody called pi is here. What is your name?");
        server.lacks(1, "is back");
    }
    server.send(2, "Gran\rb1");
    server.sees(2, "To come back: ssh -t -p 2222 Gran@192.0.2.7 join ");

    server.visitors[0].is_silent = true;
    let pi = server.come("pi", "");
    server.wait(2900);
    assert_eq!(server.visitors[pi].output, "");
    server.wait(100);
    server.sees(1, "pi is back");
    server.ended(0, 1, "stopped answering");
}

#[test]
fn with_nobody_to_ask_it_takes_her_address_or_else_the_code() {
    for partner in ["bob", "bob|"] {
        let (mut server, code) = without_gran(partner);
        if partner == "bob" {
            server.drop_link(1);
        }
        assert_eq!(server.ask("cy", "tables"), "No open tables.");
        let away = server.come_from(9, "Gran", "");
        server.sees(away, "table's code");
        server.send(away, format!("j{code}\r"));
        server.sees(away, "Gran: it is your turn");
        server.drop_link(away);

        let again = server.come_from(9, "Gran", "");
        server.sees(again, "Gran: it is your turn");
    }
}

#[test]
fn the_code_does_not_open_a_players_table_and_it_is_decided_again_as_people_come_and_go() {
    let (mut server, code) = without_gran("bob+b");
    server.drop_link(1);
    let away = server.come_from(9, "Gran", &format!("join {code}"));
    server.sees(away, "waiting for bob to come back");
    let bob = server.come("bob+b", "");
    server.sees(away, "waiting for bob to let you in");
    server.send(away, "l");
    server.sees(away, "Welcome, Gran");
    server.lacks(bob, "is back");
    server.send(bob, "l");
    server.sees(bob, "Gran away");

    let home = server.come("Gran", "");
    server.send(bob, "q");
    server.sees(home, "Gran: it is your turn");
}

#[test]
fn one_guest_waits_for_a_seat_at_a_time() {
    let (mut server, _) = without_gran("bob");
    let first = server.come("Gran", "");
    let second = server.come("Gran", "");
    server.wait(100);
    server.sees(second, "Somebody called Gran is here.");
    server.send(1, "l");
    server.sees(first, "Gran: it is your turn");
}

#[test]
fn of_several_seats_none_opens_without_its_code_and_new_takes_none() {
    let mut server = TestServer::new();
    let mut codes = Vec::new();
    for _ in 0..2 {
        let pi = server.come("pi", "new --seats 2 -b easy");
        codes.push(server.word_after(pi, "Table "));
        server.drop_link(pi);
    }
    let pi = server.come("pi", "");
    server.sees(pi, "Several seats");
    server.send(pi, format!("{}\rr", codes[0]));
    assert_eq!((server.moves(&codes[0]), server.moves(&codes[1])), (1, 0));
}

#[test]
fn a_name_that_is_given_when_asked_finds_the_seat_too() {
    let (mut server, _) = without_gran("bob");
    server.come("root+k", "new");
    let gran = server.come("root", "");
    server.send(gran, "Gran\r");
    server.send(1, "l");
    server.sees(gran, "Gran: it is your turn");
}

#[test]
fn a_script_waits_to_be_let_in_but_not_for_somebody_who_may_never_come() {
    let (mut server, code) = without_gran("bob+b");
    let script = server.come_from(9, "Gran|", "");
    server.send(script, "h\n");
    server.send(1, "l");
    assert_eq!(server.moves(&code), 2);
    server.drop_link(script);
    server.drop_link(1);
    let script = server.come_from(10, "Gran|", "");
    server.ended(script, 1, "Your seat is waiting for bob");
}

#[test]
fn coming_back_gives_no_earlier_game_of_that_name() {
    let (mut server, _) = TestServer::with_game("Gran", "bob+b", "--target 2");
    server.send(0, "rhp");
    server.send(1, "p");
    server.drop_link(0);
    let namesake = server.come("Gran", "");
    server.send(1, "l");
    server.send(1, "rh");
    server.sees(namesake, "bob wins");
    server.send(namesake, "otruffle\rtruffle\r");
    let gran = server.come_with_password("Gran|", "truffle", "history --json");
    let history = &server.visitors[gran].ending.as_ref().unwrap().output;
    assert_eq!(history.matches("\"id\"").count(), 1);
}

#[test]
fn a_key_that_takes_her_name_and_is_banned_does_not_lock_her_out() {
    let (mut server, _) = without_gran("bob");
    server.come("Gran+eve", "new");
    server.ask("teacher+moderator", "ban Gran");
    let gran = server.come("Gran", "");
    server.send(1, "l");
    server.sees(gran, "Gran: it is your turn");
}

/// One thing that can happen at Gran's table. A number picks one of the connections so far.
#[derive(Debug, Clone)]
enum Step {
    /// Who, from which address, and whether they give the code.
    Come(&'static str, u8, bool),
    Drop(usize),
    GoSilent(usize),
    Press(usize, &'static str),
    Wait,
    Ban,
    Restart,
}

fn any_step() -> impl Strategy<Value = Step> {
    let people = [
        "Gran",
        "Gran",
        "gran|",
        "Gr\u{430}n",
        "Gran+k",
        "bob",
        "bob+b",
        "bob+b|",
    ];
    let keys = ["l", "l", "rh", "r\n", "let in\n", "q", "Gran\r"];
    prop_oneof![
        30 => (select(people.to_vec()), 1..3u8, any::<bool>()).prop_map(|(who, from, code)| Step::Come(who, from, code)),
        20 => any::<usize>().prop_map(Step::Drop),
        5 => any::<usize>().prop_map(Step::GoSilent),
        30 => (any::<usize>(), select(keys.to_vec())).prop_map(|(who, keys)| Step::Press(who, keys)),
        10 => Just(Step::Wait),
        1 => Just(Step::Ban),
        3 => Just(Step::Restart),
    ]
}

/// What the test knows of a connection, whose index is its visitor's ID.
struct Arrival {
    address: IpAddr,
    has_code: bool,
    is_script: bool,
}

fn room(server: &TestServer, code: &str) -> Option<Arc<Room>> {
    let shared = server.registry.index().room(code).ok()?;
    Some(Arc::clone(&shared.lock().room))
}

/// Only the connection in a seat can move it, so each change of hands is checked against the rules,
/// as they are written out again here. Returns how many there were.
fn check_hands(partner: &str, steps: Vec<Step>) -> usize {
    let mut server = TestServer::new();
    server.come_from(1, "Gran", "new --seats 2 --target 1000");
    let code = server.word_after(0, "join ");
    server.come_from(1, partner, &format!("join {code}"));
    let first = || Arrival {
        address: [192, 0, 2, 1].into(),
        has_code: false,
        is_script: false,
    };
    let (mut arrivals, mut changes) = (vec![first(), first()], 0);

    for step in steps {
        let Some(before) = room(&server, &code) else {
            break;
        };
        let here = Vec::from_iter(
            (0..arrivals.len()).filter(|&who| server.visitors[who].connection.is_some()),
        );
        let pick = |who: usize| here[here.len() - 1 - who % here.len().min(4)];
        let mut pressed_l: Option<Who> = None;
        match step {
            Step::Come(who, from, has_code) => {
                let command = if has_code {
                    format!("join {code}")
                } else {
                    String::new()
                };
                server.come_from(from, who, &command);
                arrivals.push(Arrival {
                    address: [192, 0, 2, from].into(),
                    has_code,
                    is_script: who.ends_with('|'),
                });
            }
            Step::Drop(who) if !here.is_empty() => server.drop_link(pick(who)),
            Step::GoSilent(who) if !here.is_empty() => server.visitors[pick(who)].is_silent = true,
            Step::Press(who, keys) if !here.is_empty() => {
                pressed_l = keys.starts_with('l').then(|| pick(who));
                server.send(pick(who), keys);
            }
            Step::Ban => {
                server.ask("teacher+moderator", &format!("ban Gran --table {code}"));
                arrivals.push(first());
            }
            Step::Restart => (server, arrivals) = (server.restart(), Vec::new()),
            _ => server.wait(3000),
        }

        let Some(after) = room(&server, &code) else {
            break;
        };
        let (was, now, other) = (&before.members[0], &after.members[0], &after.members[1]);
        let Some(taker) = now.visitor.filter(|_| now.visitor != was.last_visitor) else {
            continue;
        };
        changes += 1;
        assert!(!was.has_given_up);
        assert!(server.registry.visitor(taker).unwrap().player.is_none());
        if let Some(displaced) = was.visitor.map(|id| &server.visitors[id as usize]) {
            assert!(displaced.is_silent || displaced.connection.is_none());
            assert!(
                displaced.is_silent || displaced.ending.as_ref().is_none_or(|end| end.status == 0)
            );
        }
        let arrival = &arrivals[taker as usize];
        let at_terminal = |id: &u64| !arrivals[*id as usize].is_script;
        // Two guests can come back in one step, and then the first had nobody to ask.
        let asked = other
            .visitor
            .filter(at_terminal)
            .filter(|_| other.visitor == before.members[1].visitor);
        match asked {
            Some(partner) => assert_eq!(pressed_l, Some(partner as usize)),
            None => assert!(
                was.address == Some(arrival.address)
                    || (arrival.has_code && (other.is_guest() || other.has_given_up))
            ),
        }
    }
    changes
}

#[test]
fn a_namesake_never_gets_a_seat_but_by_the_rules() {
    let changes = Cell::new(0);
    let cases = (
        select(vec!["bob", "bob+b"]),
        prop::collection::vec(any_step(), 60),
    );
    let check = |(partner, steps)| {
        changes.set(changes.get() + check_hands(partner, steps));
        Ok(())
    };
    TestRunner::new(seeded(40)).run(&cases, check).unwrap();
    assert!(changes.get() > 40, "only {}", changes.get());
}
