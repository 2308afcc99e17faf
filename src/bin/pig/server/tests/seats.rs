//! Whose seat it is.

use super::test_server::TestServer;
use crate::tests::support::after;

#[test]
fn the_same_key_and_name_get_the_seat_back_and_the_old_connection_is_told() {
    let (mut server, code) = TestServer::with_game("ann+k", "bob+k", "");
    server.send(0, "r");
    let new = server.come("ann+k", "");
    server.ended(0, 1, "another connection");
    server.send(new, "r");
    assert_eq!(server.moves(&code), 2);
    // Two names on one key are two players.
    server.sees(1, "ann is playing");
}

#[test]
fn an_impostor_with_the_right_name_gets_nothing() {
    let (mut server, code) = TestServer::with_game("ann+k", "bob", "");

    server.drop_link(0);
    for impostor in ["ann", "ann+other", "cy+k"] {
        let asked = server.come(impostor, "");
        server.send(asked, "WRONG\r\x1brh");
        let joining = server.come(impostor, &format!("join {code}"));
        server.wait(3000);
        if impostor.starts_with("ann") {
            server.sees(joining, "The name ann is taken.");
        } else {
            server.ended(joining, 1, "has started");
        }
    }
    assert_eq!(server.moves(&code), 0);
    server.sees(1, "bob here, ann away");
}

#[test]
fn a_name_that_will_not_do_is_asked_for_again_and_the_seat_still_goes_by_the_user_name() {
    for user in ["ANN", "a\x1b[2Jb", &"x".repeat(33)] {
        let (mut server, code) = TestServer::with_game("ann", &format!("{user}+k"), "");
        server.wait(100);
        server.sees(1, "What is your name?");
        server.send(1, "Annie\r");
        assert_eq!(server.record(&code).names(), ["ann", "Annie"]);
        let back = server.come(&format!("{user}+k"), "");
        server.sees(back, "Annie here");
    }
}

#[test]
fn a_waiting_table_survives_a_restart() {
    let mut server = TestServer::new();
    server.come("ann", "new -b easy --target 30 --private");

    let mut server = server.restart();
    let ann = server.come("ann", "");
    server.send(ann, "\r");
    server.sees(ann, "first to 30");
    server.sees(ann, "Easy bot");
}

#[test]
fn the_tally_of_a_match_survives_a_restart() {
    let (mut server, code) = TestServer::with_game("ann+k", "bob+k", "--target 2 --wins 2");
    server.send(0, "rhq");
    server.send(1, "q");
    let mut server = server.restart();
    let bob = server.come("bob+k", "");
    server.send(bob, "p");
    assert_eq!(server.record(&code).start.games_won, [0, 1]);
}

#[test]
fn whoever_was_away_when_the_game_ended_sees_the_result_once() {
    for bob in ["bob+k", "bob"] {
        let (mut server, code) = TestServer::with_game("ann", bob, "--target 2");
        server.send(1, "q");
        server.send(0, "rhq");
        let mut server = server.restart();
        assert_eq!(server.ask("cy", "tables"), "No open tables.");
        let back = server.come(bob, "");
        server.sees(back, "ann wins");
        server.send(back, "q");
        assert!(!server.has_table(&code));
    }
}

#[test]
fn a_result_is_shown_again_only_if_it_was_sent_down_a_dead_link() {
    for (is_silent, words) in [(true, "ann wins"), (false, "Welcome, bob")] {
        let (mut server, _) = TestServer::with_game("ann", "bob+k", "--target 2");
        server.visitors[1].is_silent = is_silent;
        server.send(0, "rh");
        let mut server = server.restart();
        let bob = server.come("bob+k", "");
        server.sees(bob, words);
    }
}

#[test]
fn a_missed_result_is_told_even_if_the_next_game_of_the_match_is_on() {
    let (mut server, _) = TestServer::with_game("ann", "bob+k", "--target 2 --wins 2");
    server.send(1, "q");
    server.send(0, "rhp");
    let mut server = server.restart();
    let bob = server.come("bob+k", "");
    server.sees(bob, "While you were away: ann wins. Scores: ann 2, bob 0.");
    let again = server.come("bob+k", "");
    server.lacks(again, "While you were away");
}

#[test]
fn leaving_says_until_when() {
    let (mut server, _) = TestServer::with_game("ann+k", "bob+k|", "");
    server.send(0, "q");
    server.send(1, "q\n");
    let last_day = after(30 * 24 * 3_600_000)
        .timestamp
        .strftime("%Y-%m-%d")
        .to_string();
    for who in [0, 1] {
        server.ended(who, 0, &format!("kept until {last_day}"));
        server.ended(who, 0, "To come back: ssh -p 2222 ");
    }
}

#[test]
fn no_to_the_next_game_of_a_match_says_how_to_come_back() {
    let mut server = TestServer::new();
    let ann = server.come("ann", "new --seats 2 -b easy --target 2 --wins 2 --plain");
    server.send(ann, "h\r");
    server.sees(ann, "Go on to the next game?");
    server.send(ann, "n\r");
    server.ended(
        ann,
        0,
        "Your seat is kept. To come back: ssh -t -p 2222 ann@192.0.2.7 join ",
    );
}

#[test]
fn a_result_is_told_to_somebody_whose_link_was_dead_through_the_rematch() {
    let (mut server, _) = TestServer::with_game("ann", "bob+k", "--target 2");
    server.visitors[1].is_silent = true;
    server.send(0, "rhp");
    server.wait(60_000);
    server.send(0, "b");
    let bob = server.come("bob+k", "");
    server.sees(bob, "While you were away: ann wins");
}

#[test]
fn a_rematch_for_two_waits_for_whoever_has_left() {
    for options in ["", "--wins 1"] {
        let (mut server, code) =
            TestServer::with_game("ann", "bob+b", &format!("--target 2 {options}"));
        server.send(1, "q");
        server.send(0, "rhp");
        server.wait(61_000);
        server.send(0, "b");
        assert!(server.record(&code).is_over());
        let bob = server.come("bob+b", "");
        server.send(bob, "p");
        assert_eq!(server.record(&code).names(), ["bob", "ann"]);
    }
}

#[test]
fn a_rematch_for_more_goes_on_without_whoever_has_left_and_tells_them() {
    let (mut server, code) = TestServer::with_game_for(&["ann+a", "bob+b", "cy+c"], "--target 2");
    server.drop_link(1);
    server.send(0, "rh");
    server.sees(0, "bob left. P plays on without them.");
    server.send(0, "p");
    server.send(2, "p");
    let record = server.record(&code);
    assert_eq!(
        (record.names(), record.start.games_won),
        (vec!["cy".to_string(), "ann".to_string()], vec![0, 1])
    );

    let bob = server.come("bob+b", "");
    server.sees(bob, "While you were away: ann wins.");
    server.send(2, "rh");
    let mut server = server.restart();
    assert_eq!(
        ["ann+a", "bob+b"].map(|who| server.history(who).len()),
        [2, 1]
    );
}
