//! No visitor can use up what the others need.

use std::time::Duration;

use super::test_server::TestServer;
use crate::server::ssh::limits::CpuBudget;
use crate::tests::support::after;

#[test]
fn a_table_with_nobody_at_it_holds_no_solver_and_no_game() {
    let mut server = TestServer::new();
    let ann = server.come("ann+k", "new --seats 2 -b perfect --target 30");
    let code = server.word_after(ann, "Table ");
    server.send(ann, "rh");
    server.sees_soon(ann, "Perfect bot is playing");
    assert_eq!(server.registry.solvers.count_in_use(), 1);

    server.drop_link(ann);
    let room = server.registry.index().room(&code).unwrap();
    assert!(room.lock().room.record().is_none());
    assert_eq!(server.registry.solvers.count_in_use(), 0);

    let back = server.come("ann+k", "");
    server.send(back, "\r");
    server.sees_soon(back, "Perfect bot wins");
}

#[test]
fn a_flood_of_keys_is_worked_through_in_short_steps() {
    let (mut server, code) = TestServer::with_game("ann", "bob", "");
    let connection = server.visitors[0].connection.as_mut().unwrap();
    connection.receive(("x".repeat(30_000) + "r").as_bytes(), after(0));
    connection.work(after(0));
    assert!(connection.has_keys_waiting() && connection.output().is_empty());
    server.drop_link(0);
    assert_eq!(server.moves(&code), 0);
}

#[test]
fn a_connection_gets_an_eighth_of_the_time_after_a_burst() {
    let step = Duration::from_millis(10);
    let mut budget = CpuBudget(after(0).instant);
    let (mut now, mut steps) = (after(0).instant, 0);
    while now < after(80_000).instant {
        budget.add(now, now + step);
        now = budget.rest_until(now + step).unwrap_or(now + step);
        steps += 1;
    }
    assert_eq!(steps, 1000 + 25);
}

#[test]
fn to_pick_a_table_that_has_just_closed_is_no_wrong_guess() {
    let mut server = TestServer::new();
    let ann = server.come("ann", "new");
    let code = server.word_after(ann, "join ");
    server.send(ann, "q");
    for _ in 0..15 {
        let pupil = server.come("bob", &format!("join {code}"));
        server.ended(pupil, 1, "just closed");
    }
}

#[test]
fn a_full_table_that_waited_for_its_fair_start_starts_after_a_restart() {
    let mut server = TestServer::new();
    server.come("ann+k", "new --seats 2 -b easy --fair-start --target 300");
    let mut server = server.restart();
    let ann = server.come("ann+k", "");
    server.sees_soon(ann, "ann: it is your turn");
}
