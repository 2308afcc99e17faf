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
fn a_game_counts_whoever_moved_unless_it_started_with_a_bot() {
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

    let counted =
        json!([{"name": "ann", "games": 1, "wins": 1}, {"name": "bob", "games": 1, "wins": 0}]);
    assert_eq!(server.json("cy", "standings"), counted);

    let ann = server.come("ann+a", "new --seats 3 -b easy --target 2");
    server.come("cy+c", &format!("join {}", server.word_after(ann, "join ")));
    server.send(ann, "rh");
    assert_eq!(server.count_rows("games"), 2);
    assert_eq!(server.json("ann+a", "standings"), counted);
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
fn a_dropped_link_costs_one_game_at_most() {
    for calls_bot in [false, true] {
        let (mut server, code) = TestServer::with_game("ann+a", "bob+b", "--target 2 --wins 2");
        server.drop_link(1);
        server.send(0, "rhp");
        // Bob starts the second game, so it cannot go on without a bot.
        if calls_bot {
            server.send(0, "b");
            play_out(&mut server, &code, 0);
            assert_eq!(server.count_rows("games"), 2);
        }
        let bob = json!({"name": "bob", "games": 1, "wins": 0});
        assert_eq!(server.json("cy", "standings")[1], bob);
    }
}

/// The one person who is left banks what they roll.
fn play_out(server: &mut TestServer, code: &str, who: Who) {
    while !server.record(code).is_over() {
        server.send(who, "rh");
        server.wait(1000);
    }
}

#[test]
fn giving_up_or_being_banned_loses_and_the_bots_win_is_nobodys() {
    for is_banned in [false, true] {
        // The first roll wins, so Ann's bot does.
        let (mut server, code) =
            TestServer::with_game("ann+a|", "bob+b", "--target 2 --rules quick");
        if is_banned {
            server.ask("teacher+moderator", "ban ann");
        } else {
            server.send(0, "give up\n");
        }
        play_out(&mut server, &code, 1);
        assert_eq!(server.record(&code).game().winner(), Some(0));
        let lost = |name| json!({"name": name, "games": 1, "wins": 0});
        assert_eq!(
            server.json("cy", "standings"),
            json!([lost("ann"), lost("bob")])
        );
    }
}

#[test]
fn whoever_beats_the_bot_of_somebody_who_gave_up_has_beaten_them() {
    let (mut server, _) = TestServer::with_game("ann+a", "bob+b|", "--target 2");
    server.send(1, "give up\n");
    server.send(0, "rh");
    let against = json!([{"name": "bob", "wins": 1, "losses": 0}]);
    assert_eq!(server.json("cy", "standings ann")["against"], against);
}

#[test]
fn a_game_with_a_head_start_counts() {
    let (mut server, _) = TestServer::with_game("ann+a", "bob+b", "--target 4 --head-start ann=2");
    server.send(0, "rh");
    assert_eq!(
        server.json("cy", "standings")[0],
        json!({"name": "ann", "games": 1, "wins": 1})
    );
}
