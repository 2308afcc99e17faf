//! The standings that all can see.

use serde_json::json;

use super::test_server::{TestServer, Who};

/// These people play until the first has won.
fn play(server: &mut TestServer, people: &[&str]) -> Vec<Who> {
    let maker = server.come(people[0], "new --rules quick --target 2");
    let code = server.word_after(maker, "join ");
    let mut all = vec![maker];
    all.extend(
        people[1..]
            .iter()
            .map(|who| server.come(who, &format!("join {code}"))),
    );
    server.send(maker, "\r");
    while !server.record(&code).is_over() {
        // The others pass.
        let mover = server.record(&code).game().current_seat();
        server.send(all[mover], if mover == 0 { "rh" } else { "h\r" });
    }
    all
}

fn play_and_leave(server: &mut TestServer, people: &[&str]) {
    for who in play(server, people) {
        server.send(who, "q");
    }
}

#[test]
fn they_count_games_between_players_and_show_the_head_to_head_records() {
    let mut server = TestServer::new();
    for people in [
        &["bob+b", "ann+a"][..],
        &["ann+a", "bob+b", "cy+c"],
        &["ann+a", "bob+b"],
        &["guest", "ann+a", "cy+c"],
        &["cy+c", "guest"],
    ] {
        play_and_leave(&mut server, people);
    }
    assert_eq!(
        server.json("anybody", "standings"),
        json!([
            {"name": "ann", "games": 4, "wins": 2},
            {"name": "bob", "games": 3, "wins": 1},
            {"name": "cy", "games": 2, "wins": 0},
        ])
    );
    assert_eq!(
        server.json("ann", "standings ANN")["against"],
        json!([{"name": "bob", "wins": 2, "losses": 1}, {"name": "cy", "wins": 1, "losses": 0}])
    );
    let printed = server.ask("dee|", "standings");
    assert!(
        printed
            .lines()
            .any(|line| line.split_whitespace().eq(["bob", "ann", "1", "2"])),
        "{printed}"
    );
    assert!(
        server
            .ask("dee|", "standings dee")
            .contains("Nobody called")
    );

    let dee = server.come("dee", "");
    server.resize(dee, 40, 12);
    server.send(dee, "e");
    server.sees(dee, "Win rate");
    server.send(dee, "\r");
    server.sees(dee, "Won 2 of 4 games.");
    let in_lines = server.come("dee|", "");
    server.send(in_lines, "standings\n");
    server.sees(in_lines, "ann against bob: won 2, lost 1.");
}

#[test]
fn a_game_with_a_bot_in_it_or_mostly_played_by_one_does_not_count() {
    let (mut server, _) = TestServer::with_game("ann+a", "bob+b", "--target 2");
    server.send(0, "q");
    server.send(1, "b");
    for _ in 0..3 {
        server.wait(1000);
    }
    server.sees(1, "ann wins");
    assert_eq!(
        server.json("ann+a", "stats"),
        json!([{"name": "bob", "games": 1, "wins": 0, "best_turn": 0, "pig_rate": 0.0, "against": []}])
    );

    let ann = server.come("ann+a", "new --seats 3 -b easy --target 2");
    server.come("cy+c", &format!("join {}", server.word_after(ann, "join ")));
    server.send(ann, "rh");
    assert_eq!(server.count_rows("games"), 2);
    assert_eq!(server.json("ann+a", "standings"), json!([]));
}

#[test]
fn a_guests_game_counts_once_they_have_kept_their_name() {
    let mut server = TestServer::new();
    let people = play(&mut server, &["ann", "bob+b"]);
    assert_eq!(server.json("cy", "standings"), json!([]));
    server.send(people[0], "otruffle\rtruffle\r");
    assert_eq!(
        server.json("cy", "standings")[0],
        json!({"name": "ann", "games": 1, "wins": 1})
    );
}

#[test]
fn a_game_that_began_and_ended_while_somebody_was_away_is_not_in_their_record() {
    let (mut server, code) = TestServer::with_game("ann+a", "bob+b", "--target 2 --wins 2");
    server.send(0, "rhq");
    server.send(1, "prh");
    assert!(server.record(&code).is_over() && server.count_rows("games") == 2);
    assert_eq!(
        server.json("cy", "standings")[0],
        json!({"name": "ann", "games": 1, "wins": 1})
    );
}
