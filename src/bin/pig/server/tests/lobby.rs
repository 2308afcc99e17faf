//! The lobby, and the ways from it to a seat.

use serde_json::{Value, json};

use super::test_server::TestServer;

#[test]
fn two_friends_are_playing_after_three_presses_of_enter() {
    let mut server = TestServer::new();
    let (ann, bob) = (server.come("ann", ""), server.come("bob", ""));
    server.send(ann, "\r");
    server.wait(200);
    server.sees(bob, "waiting");
    server.send(bob, "\r");
    server.send(ann, "\r");
    server.sees(ann, "ann: it is your turn");
    server.sees(bob, "ann is playing");
}

#[test]
fn a_private_table_is_in_no_list() {
    let (mut server, code) = TestServer::with_game("ann", "bob", "--private");
    let (lobby, list) = (server.come("cy", ""), server.come("cy", "tables --json"));
    server.hides(lobby, "ann");
    server.ended(list, 0, "[]");
    assert_eq!(code.len(), 10);
}

#[test]
fn the_lobbys_help_has_the_lobbys_keys() {
    let mut server = TestServer::new();
    let ann = server.come("ann", "");
    server.send(ann, "?");
    server.sees(ann, "watch a table");
    server.lacks(ann, "log: a line back");
}

#[test]
fn it_greets_the_visitor_and_follows_the_scores() {
    let (mut server, _) = TestServer::with_game("ann", "bob", "--target 12");
    let cy = server.come("cy", "");
    server.sees(cy, "Welcome, cy");
    server.sees(cy, "3 people here");
    server.sees(cy, "ann to move");
    server.send(0, "rrrh");
    server.drop_link(1);
    server.wait(200);
    for words in ["ann 9", "bob 0", "bob is away", "2 people here"] {
        server.sees(cy, words);
    }
    let bob = server.come("bob", "");
    server.send(0, "l");
    server.send(bob, "rrrh");
    server.wait(200);
    server.sees(cy, "bob (guest) won");
}

#[test]
fn the_json_has_the_scores_in_the_order_of_the_players() {
    let (mut server, code) = TestServer::with_game("ann", "bob", "--target 9");
    let expect = |server: &mut TestServer,
                  state,
                  scores,
                  to_move: Option<&str>,
                  winner: Option<&str>| {
        let tables: Value = serde_json::from_str(&server.ask("cy", "tables --json")).unwrap();
        let table = json!({"code": code, "players": ["ann", "bob"], "guests": ["ann", "bob"], "state": state, "scores": scores, "to_move": to_move, "winner": winner});
        assert_eq!(tables, json!([table]));
    };
    server.send(0, "rrrh");
    expect(&mut server, "over", [9, 0], None, Some("ann"));
    server.send(0, "p");
    server.send(1, "prh");
    let score = server.record(&code).score(0);
    assert!(score > 0);
    expect(&mut server, "playing", [0, score], Some("ann"), None);

    server.come("dee", "new");
    let tables: Value = serde_json::from_str(&server.ask("cy", "tables --json")).unwrap();
    assert_eq!(
        (&tables[0]["scores"], &tables[0]["to_move"]),
        (&json!([]), &Value::Null)
    );
}

#[test]
fn ones_own_table_comes_first_and_enter_goes_back_to_it() {
    for ann in ["ann+k", "ann"] {
        let (mut server, code) = TestServer::with_game(ann, "bob", "--private");
        server.come("cy", "new");
        server.send(0, "m\x1b[A\r");
        let lobby = server.text(0);
        assert!(lobby.find("your turn").unwrap() < lobby.find("waiting for a player").unwrap());
        server.hides(0, &code);
        server.send(0, "\rr");
        assert_eq!(server.moves(&code), 1);
    }
}

#[test]
fn the_computer_is_two_keys_away_or_one_line() {
    let mut server = TestServer::new();
    let (ann, bob) = (server.come("ann", ""), server.come("bob|", ""));
    server.send(ann, "b1");
    server.sees(ann, "Hello ann and Easy bot");
    server.send(bob, "bot Hard\n");
    server.sees(bob, "Hello bob and Hard bot");
}

#[test]
fn enter_takes_the_seat_that_has_waited_longest_where_somebody_is() {
    let mut server = TestServer::new();
    let late = server.come("dee", "");
    let [ann, bob, cy] = ["ann", "bob", "cy"].map(|who| server.come(who, "new"));
    server.drop_link(ann);
    // Dee's screen still shows no tables.
    server.send(late, "\r");
    server.sees(bob, "bob and dee here");
    server.sees(cy, ": cy here");
}

#[test]
fn a_class_of_24_who_all_press_enter_has_12_games() {
    let mut server = TestServer::with_options(|options| {
        (
            options.usual_table.seats_wanted,
            options.max_tables,
            options.max_tables_per_address,
        ) = (Some(2), 50, 50);
    });
    let class: Vec<_> = (0..24)
        .map(|number| server.come(&format!("p{number}"), ""))
        .collect();
    for pupil in class {
        server.send(pupil, "\r");
    }
    assert_eq!(server.ask("cy", "tables").matches("playing").count(), 12);
}

#[test]
fn a_private_code_is_typed_or_pasted_and_reaches_no_other_table() {
    let ways = [
        "join CODE\r",
        "CODE\r",
        "jCODE\r",
        "\x1b[200~join CODE\x1b[201~\r",
        "ssh -t -p 2222 NAME@192.0.2.7 join CODE\r",
    ];
    for way in ways {
        let mut server = TestServer::new();
        let (stranger, ann) = (
            server.come("eve", "new"),
            server.come("ann", "new --private"),
        );
        let bob = server.come("bob", "");
        server.send(bob, way.replace("CODE", &server.word_after(ann, "join ")));
        server.sees(ann, "ann and bob here");
        server.sees(stranger, ": eve here");
    }
}

#[test]
fn a_person_in_line_mode_gets_the_scores_and_their_own_table() {
    let mut server = TestServer::new();
    let ann = server.come("ann+k", "new --seats 2 -b easy --plain");
    server.send(ann, "lobby\r");
    server.sees(ann, "Welcome, ann.");
    server.sees(ann, "first to 100; ann 0, Easy bot 0; your turn");
    server.send(ann, "\r");
    assert_eq!(server.text(ann).matches("Roll or hold").count(), 2);
}

#[test]
fn a_click_or_a_key_for_a_table_that_has_just_moved_does_nothing() {
    let mut server = TestServer::new();
    let [ann, bob, cy] = ["ann", "bob", "cy"].map(|who| server.come(who, "new"));
    let (dee, eve) = (
        server.come("dee", "play --mouse always"),
        server.come("eve", ""),
    );
    server.wait(1000);
    server.send(eve, "\x1b[B\x1b[A");
    let row = server
        .text(dee)
        .lines()
        .position(|line| line.contains("bob"))
        .unwrap()
        + 1;
    let click = format!("\x1b[<0;10;{row}M\x1b[<0;10;{row}m");

    server.send(ann, "q");
    server.wait(200);
    server.send(dee, &click);
    server.send(eve, "\r");
    server.sees(bob, ": bob here");
    server.sees(cy, ": cy here");
    server.wait(500);
    server.send(dee, &click);
    server.sees(cy, ": cy and dee here");
}

#[test]
fn a_game_against_bots_is_listed_only_while_its_player_is_there() {
    let mut server = TestServer::new();
    let ann = server.come("ann+a", "new --seats 2 -b easy");
    assert!(server.ask("bob|", "tables").contains("ann, Easy bot"));
    server.send(ann, "q");
    assert_eq!(server.ask("bob|", "tables"), "No open tables.");
    let ann = server.come("ann+a", "");
    server.sees(ann, "it is your turn");
}

#[test]
fn somebody_who_plays_bots_alone_is_told_when_a_person_is_waiting() {
    let (mut server, _) = TestServer::with_game("cy", "dee", "");
    let [ann, eve] = ["", "--plain"]
        .map(|option| server.come("ann", &format!("new --seats 2 -b easy {option}")));
    server.resize(ann, 40, 12);
    let bob = server.come("bob", "");
    server.lacks(ann, "Somebody is waiting");
    server.send(bob, "\r");
    server.sees(ann, "Somebody is waiting for a game.");
    server.sees(eve, "Somebody is waiting for a game.");
    server.lacks(0, "is waiting for a game");
    server.send(ann, "r");
    server.sees(ann, "Somebody is waiting");
    server.send(bob, "q");
    server.lacks(ann, "Somebody is waiting");
}
