//! The finished games, and who may see them.

use super::test_server::{TestServer, login};

/// Somebody at this address plays a game against a bot to its end.
fn play_alone(server: &mut TestServer, who: &str, address: u8) {
    let mut login = login(who);
    login.address = [192, 0, 2, address].into();
    let visitor = server.come_as(&login, "new --seats 2 -b easy --target 2");
    let code = server.word_after(visitor, "Table ");
    while !server.record(&code).is_over() {
        server.send(visitor, "rh\r");
    }
    server.send(visitor, "q");
    server.wait(1000);
}

#[test]
fn a_history_has_the_games_of_that_name_and_key_and_no_others() {
    let (mut server, _) = TestServer::with_game("ann+a", "bob+b", "--target 2");
    server.send(0, "rh");
    play_alone(&mut server, "ann+a", 1);
    let mut server = server.restart();
    let counts = ["ann+a", "ANN+a", "bob+b", "cy+a", "cy"].map(|who| server.history(who).len());
    assert_eq!(counts, [2, 2, 1, 0, 0]);

    let id = server.history("bob+b").remove(0);
    assert!(
        server
            .ask("bob+b|", &format!("review {id}"))
            .contains("ann won")
    );
    assert!(server.ask("bob+b|", "stats ann").contains("bob"));
    let [another, none] = [&id, "zzzzzzzz-1"].map(|id| {
        server
            .ask("cy+a|", &format!("review {id}"))
            .replace(id, "ID")
    });
    assert_eq!(another, none);
}

#[test]
fn no_report_has_a_seed_that_the_host_chose_or_a_key() {
    let (mut server, _) = TestServer::with_game("ann+secret", "bob", "--target 2");

    server.send(0, "rh");
    for command in ["history", "stats", "stats bob", "review"] {
        for option in ["", "--json"] {
            let report = server.ask("ann+secret|", &format!("{command} {option}"));
            assert!(report.contains("bob"), "{report}");
            for secret in ["secret", "eed 125", "\"seed\": 125"] {
                assert!(!report.contains(secret), "{report}");
            }
        }
    }
}

#[test]
fn the_local_screens_open_from_the_lobby_and_from_a_table() {
    let mut server = TestServer::new();
    play_alone(&mut server, "ann+a", 1);
    let ann = server.come("ann+a", "");
    server.sees(ann, "1 game");
    server.send(ann, "m\r");
    server.sees(ann, "Game 1 of 1.");
    server.send(ann, "\r");
    server.lacks(ann, "Delete");
    server.send(ann, "\r");
    server.sees_soon(ann, "ann won");
    server.send(ann, "?");
    server.sees(ann, "To win, reach 2");

    let at_table = server.come("ann+a", "new");
    server.send(at_table, "m\r");
    server.sees(at_table, "Easy bot");
    let in_lines = server.come("ann+a|", "new");
    server.send(in_lines, "history\n");
    server.sees(in_lines, "Easy bot");
}

#[test]
fn a_guest_is_marked_and_their_results_join_no_players() {
    let (mut server, _) = TestServer::with_game("ann+a", "bob", "--target 2");
    server.send(0, "rh");
    server.sees(0, "bob (guest)");
    server.send(0, "q");
    server.ended(0, 0, "bob played as a guest.");
    play_alone(&mut server, "bob+b", 1);
    let id = server.history("ann+a").remove(0);

    assert_eq!(server.history("bob+b").len(), 1);
    assert!(
        server
            .ask("ann+a|", "history")
            .contains("ann 2, bob (guest) 0")
    );
    assert!(server.ask("ann+a|", "stats").contains("bob (guest)"));
    assert!(
        server
            .ask("ann+a|", &format!("review {id}"))
            .contains("bob played as a guest.")
    );
    let bob = &server.json("ann+a", "history")[0]["players"][1];
    assert!(bob["name"] == "bob" && bob["guest"] == true, "{bob}");
}

#[test]
fn no_game_is_deleted_unless_the_host_asks_and_then_the_oldest_is() {
    let mut server = TestServer::new();
    for _ in 0..6 {
        play_alone(&mut server, "ann+a", 1);
    }
    let all = server.history("ann+a");
    assert_eq!(all.len(), 6);

    server.choose = |options| options.max_kept_games = Some(3);
    let mut server = server.restart();
    assert!(server.registry.warnings().unwrap()[0].contains("the oldest 3 of the 6"));
    assert_eq!(server.history("ann+a"), all);
    play_alone(&mut server, "bob+b", 1);
    assert_eq!(server.history("ann+a"), all[..2]);
    assert_eq!(
        ["games", "records", "results"].map(|table| server.count_rows(table)),
        [3, 3, 6]
    );
}

#[test]
fn at_the_size_limit_games_go_on_and_their_players_are_told() {
    let mut server = TestServer::new();
    play_alone(&mut server, "ann+a", 1);
    server.choose = |options| options.max_bytes = 1;
    let mut server = server.restart();
    assert!(server.registry.warnings().unwrap()[0].contains("size limit"));
    let ann = server.come("ann+a", "new --seats 2 -b easy --target 2");
    server.send(ann, "rh");
    server.sees(ann, "ann wins");
    server.sees(ann, "new games are not kept");
    assert!(
        server
            .ask("ann+a|", "history")
            .contains("new games are not kept")
    );
    assert_eq!(server.history("ann+a").len(), 1);
}

#[test]
fn the_game_that_was_finished_last_is_reviewed_whatever_the_clock_said() {
    let mut server = TestServer::new();
    play_alone(&mut server, "ann+a", 1);
    let first = server.history("ann+a").remove(0);
    server.set_clock_error(-1);
    play_alone(&mut server, "ann+a", 1);
    let mut second = server.history("ann+a");
    second.retain(|id| *id != first);
    assert_eq!(server.json("ann+a", "review")["id"], second[0]);
}

#[test]
fn a_limit_of_none_keeps_none_and_says_so() {
    let mut server = TestServer::with_options(|options| options.max_kept_games = Some(0));
    play_alone(&mut server, "ann+a", 1);
    assert!(server.ask("ann+a|", "history").contains("does not keep"));
    assert!(server.history("ann+a").is_empty());
}

#[test]
fn a_game_that_has_made_room_for_others_is_not_kept_again_at_a_restart() {
    let mut server = TestServer::with_options(|options| options.max_kept_games = Some(1));
    let ann = server.come("ann+a", "new --seats 2 -b easy --target 2");
    server.send(ann, "rh");
    server.drop_link(ann);
    play_alone(&mut server, "bob+b", 1);
    let mut server = server.restart();
    assert_eq!(
        ["ann+a", "bob+b"].map(|who| server.history(who).len()),
        [0, 1]
    );
}

#[test]
fn the_games_after_somebody_has_given_up_are_not_theirs() {
    let (mut server, code) = TestServer::with_game("ann+a", "bob+b|", "--target 2");
    server.send(1, "give up\n");
    server.send(0, "rhp");
    while !server.record(&code).is_over() {
        server.send(0, "\rrh");
    }
    assert_eq!(
        ["ann+a", "bob+b"].map(|who| server.history(who).len()),
        [2, 1]
    );
}

#[test]
fn times_are_in_the_visitors_zone_and_otherwise_name_their_own() {
    let mut server = TestServer::new();
    play_alone(&mut server, "ann+a", 1);
    let started: jiff::Timestamp = server.json("ann+a", "history")[0]["started"]
        .as_str()
        .unwrap()
        .parse()
        .unwrap();
    let in_india = (started + jiff::SignedDuration::from_mins(330))
        .strftime("%Y-%m-%d %H:%M")
        .to_string();
    for (zone, is_known) in [
        ("IST-5:30", true),
        ("", false),
        ("/etc/localtime", false),
        ("../UTC", false),
    ] {
        let mut login = login("ann+a|");
        login.client.zone = zone.to_string();
        let ann = server.come_as(&login, "history");
        server.ended(ann, 0, if is_known { &in_india } else { "Times are in " });
        let ann = server.come_as(&login, "new --seats 2 -b easy");
        server.send(ann, "q\n");
        server.ended(ann, 0, if is_known { " IST." } else { "is kept until" });
    }
}

#[test]
fn only_somebody_without_a_key_is_told_that_past_games_take_a_password() {
    let mut server = TestServer::new();
    let mut warning = |who| {
        let said = server.ask(who, "history");
        said.contains("choose a password with: password")
    };
    assert_eq!((warning("ann"), warning("bob+b")), (true, false));
}
