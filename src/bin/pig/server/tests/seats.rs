//! Whose seat it is.

use std::fs;
use std::path::Path;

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
    let bobs_ticket = server.word_after(1, "ticket ");
    server.drop_link(0);
    for impostor in ["ann", "ann+other", "bob", "cy+k"] {
        let asked = server.come(impostor, "");
        server.send(asked, "WRONG\rrh");
        let joining = server.come(impostor, &format!("join {code}"));
        server.wait(3000);
        server.ended(joining, 1, "has started");
        server.hides(asked, &bobs_ticket);
    }
    let with_anothers_ticket = server.come("ann", &format!("join {bobs_ticket}"));
    server.wait(3000);
    server.ended(with_anothers_ticket, 1, "no such ticket");
    assert_eq!(server.moves(&code), 0);
    server.sees(1, "bob here, ann away");
}

#[test]
fn without_a_key_the_ticket_is_in_view_at_every_size_and_opens_the_seat() {
    let (mut server, code) = TestServer::with_game("ann", "bob+k", "");
    let ticket = server.word_after(0, "ticket ");
    for (keys, columns, rows) in [("", 40, 10), ("?", 40, 12), ("?m", 80, 24), ("", 20, 4)] {
        server.send(0, keys);
        server.resize(0, columns, rows);
        server.sees(0, &format!("ticket {ticket}"));
    }
    server.lacks(1, "ticket");
    server.drop_link(0);

    let ann = server.come("ANN", "");
    server.sees(ann, "A seat is waiting");
    server.send(ann, format!(" {} \rr", ticket.to_lowercase()));
    assert_eq!(server.moves(&code), 1);
}

#[test]
fn from_another_device_it_takes_the_ticket_from_the_menu() {
    let (mut server, _) = TestServer::with_game("ann+k", "bob", "");
    server.send(0, "m");
    let ticket = server.word_after(0, "Your ticket ");
    let phone = server.come("ann+phone", &format!("join {ticket}"));
    server.sees(phone, "ann: it is your turn");
    server.sees(phone, &format!("ticket {ticket}"));
}

#[test]
fn a_name_that_will_not_do_is_asked_for_again_and_the_seat_still_goes_by_the_user_name() {
    for user in ["ANN", "a\x1b[2Jb", &"x".repeat(33)] {
        let (mut server, code) = TestServer::with_game("ann", &format!("{user}+k"), "");
        server.sees(1, "shown:");
        server.send(1, "Annie\r");
        assert_eq!(server.record(&code).names(), ["ann", "Annie"]);
        let back = server.come(&format!("{user}+k"), "");
        server.sees(back, "Annie here");
    }
}

#[test]
fn a_waiting_table_and_its_tickets_survive_a_restart() {
    let mut server = TestServer::new();
    server.come("ann", "new -b easy --target 30 --private");
    let ticket = server.word_after(0, "ticket ");
    let mut server = server.restart();
    let ann = server.come("ann", &format!("join {ticket}"));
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
        server.send(1, "m");
        let join = format!("join {}", server.word_after(1, "Your ticket "));
        server.send(1, "q");
        server.send(0, "rhq");
        let mut server = server.restart();
        assert_eq!(server.ask("cy", "tables"), "No open tables.");
        let back = server.come(bob, if bob == "bob" { &join } else { "" });
        server.sees(back, "ann wins");
        server.send(back, "q");
        assert!(!server.registry.storage.has(&code));
    }
}

#[test]
fn a_result_that_was_sent_down_a_dead_link_is_shown_again() {
    let (mut server, _) = TestServer::with_game("ann", "bob+k", "--target 2");
    server.send(0, "rhq");
    server.drop_link(1);
    let bob = server.come("bob+k", "");
    server.sees(bob, "ann wins");
}

#[test]
fn a_missed_result_is_told_even_if_the_next_game_is_on() {
    let (mut server, _) = TestServer::with_game("ann", "bob+k", "--target 2");
    server.send(1, "q");
    server.send(0, "rhp");
    let mut server = server.restart();
    let bob = server.come("bob+k", "");
    server.sees(bob, "While you were away: ann wins. Scores: ann 2, bob 0.");
    let again = server.come("bob+k", "");
    server.lacks(again, "While you were away");
}

#[test]
fn leaving_says_until_when_and_gives_the_ticket_with_a_key_too() {
    let (mut server, _) = TestServer::with_game("ann+k", "bob+k|", "");
    server.send(0, "q");
    server.send(1, "q\n");
    let last_day = after(30 * 24 * 3_600_000)
        .timestamp
        .strftime("%Y-%m-%d")
        .to_string();
    for who in [0, 1] {
        server.ended(who, 0, &format!("kept until {last_day}"));
        server.ended(who, 0, "use your ticket ");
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
        "Your seat is kept. Come back under the same name, with your ticket",
    );
}

#[test]
fn a_player_who_has_lost_their_ticket_is_told_whom_to_ask() {
    let (mut server, _) = TestServer::with_game("ann", "bob", "");
    for command in ["", "play --plain"] {
        let ann = server.come("ann", command);
        server.sees(ann, "server's host");
    }
}

/// A server that starts with files from `tests/saves`: each folder there, and the one that it goes to.
fn with_old_files(folders: &[(&str, &str)]) -> TestServer {
    let saves = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves");
    TestServer::new().restart_after(|server| {
        for (from, to) in folders {
            fs::create_dir_all(server.join(to)).unwrap();
            for file in fs::read_dir(saves.join(from)).unwrap().flatten() {
                // A table's date is moved on, or it would be deleted for its age.
                let text = fs::read_to_string(file.path())
                    .unwrap()
                    .replace("\"visited\":\"20", "\"visited\":\"90");
                fs::write(server.join(to).join(file.file_name()), text).unwrap();
            }
        }
    })
}

#[test]
fn a_table_saved_in_format_1_opens() {
    let mut server = with_old_files(&[("server-v1", "tables")]);
    let ann = server.come("ann", "join 3CDF4HJK");
    server.sees(ann, "ann: roll again, or hold and reach 4?");
    // It had no ID, and its game is kept under a new one.
    while !server.text(ann).contains(" wins!") {
        server.send(ann, "h\rr");
    }
    assert_eq!(
        fs::read_dir(server.folder.path().join("games"))
            .unwrap()
            .count(),
        2
    );
}

#[test]
fn a_table_in_format_2_and_kept_games_in_format_1_open() {
    let mut server =
        with_old_files(&[("server-v2/tables", "tables"), ("server-v2/games", "games")]);
    let bob = server.come("bob", "join 7MDXD9T3");
    server.sees(bob, "game 2, round 1");
    let history = server.history("gran+SHA256:rUBrQCc94l4RiWWTODMW54dGKMrIdK3W/5d/Pd+d95g");
    assert_eq!(history, ["sftbw4p9-2", "sftbw4p9-1"]);
}

#[test]
fn a_result_is_told_to_somebody_whose_link_was_dead_through_the_rematch() {
    let (mut server, _) = TestServer::with_game("ann", "bob+k", "--target 2");
    server.send(0, "rhp");
    server.wait(60_000);
    server.send(0, "b");
    let bob = server.come("bob+k", "");
    server.sees(bob, "While you were away: ann wins");
}

#[test]
fn both_sides_know_that_a_rematch_would_wait_for_whoever_has_left() {
    let (mut server, _) = TestServer::with_game("ann", "bob", "--target 2");
    server.send(0, "rh");
    server.send(1, "q");
    server.ended(
        1,
        0,
        "your seat waits for you. Come back under the same name, with your ticket",
    );
    server.sees(0, "bob left. P starts a game that waits for them.");
}
