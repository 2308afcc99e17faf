//! Practice on a server, which is for its players.

use super::test_server::TestServer;

#[test]
fn a_player_practises_their_own_mistakes_and_what_they_miss_outlasts_a_restart() {
    let (mut server, _) = TestServer::with_game("ann+a", "bob+b", "--target 9");
    server.send(0, "rh");
    server.send(1, "rrrrh");
    let ann = server.pipe("ann+a", "practice --target 9 --count 2 --seed 1", "2\n2\n");
    server.sees_soon(ann, "0 of 2 right");
    server.sees(ann, "1 from your own games");

    let mut server = server.restart();
    let ann = server.pipe("ann+a", "practice --target 9 --count 2 --seed 1", "2\n2\n");
    server.sees_soon(ann, "which you missed before");
    assert!(server.ask("ann+a", "stats ann").contains("0/2"));
    assert!(!server.ask("bob+b", "stats ann").contains("0/2"));
}

#[test]
fn a_row_of_version_1_opens_with_its_missed_question_and_results() {
    let (mut server, _) = TestServer::with_game("ann+a", "bob+b", "--target 9");
    let ann = server.pipe("ann+a", "practice --count 1", "2\n");
    server.sees_soon(ann, "0 of 1 right");
    let line = include_str!("../../../../../tests/saves/practice-v1");
    let (_, json) = line.trim().split_once('\t').unwrap();
    server.sql(&format!("UPDATE practice SET progress = '{json}'"));

    assert!(server.ask("ann+a", "stats ann").contains("first: 1/2."));
    let ann = server.pipe("ann+a", "practice --count 2", "2\n2\n");
    server.sees_soon(ann, "missed before. You have 62, and they have 80.");
}

#[test]
fn nobody_practises_as_another_and_a_guest_is_told_how_to_become_a_player() {
    let mut server = TestServer::new();
    assert!(
        server
            .ask("cy", "practice")
            .contains("Practice is for players")
    );
    let ann = server.come("ann+a", "play --plain");
    server.send(ann, "practice bob\r");
    server.sees_soon(ann, "Practice for ann");
}
