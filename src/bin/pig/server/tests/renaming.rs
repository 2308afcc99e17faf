//! `rename`.

use serde_json::json;

use super::test_server::TestServer;

/// The player `pi` has a key and a password, and has beaten Bob.
fn with_pi() -> TestServer {
    let (mut server, _) = TestServer::with_game("pi+p", "bob+b", "--target 2");
    server.send(0, "rhq");
    server.send(1, "q");
    server.pipe("pi+p", "password", "truffle\n");
    server
}

#[test]
fn games_keys_and_the_password_go_with_the_name() {
    let mut server = with_pi();
    let said = server.ask("pi+p|", "rename 'Mary Jane'");
    assert_eq!(
        said,
        "You are Mary Jane now. To come back: ssh -p 2222 'Mary Jane'@192.0.2.7"
    );

    let mut server = server.restart();
    assert_eq!(
        server.json("cy", "standings")[0],
        json!({"name": "Mary Jane", "games": 1, "wins": 1})
    );
    assert_eq!(server.history("mary jane+p").len(), 1);
    assert!(server.ask("bob+b|", "history").contains("Mary Jane wins"));
    assert!(server.ask("bob+b|", "review").contains("pi"));
    let phone = server.come_with_password("Mary Jane", "truffle", "");
    server.sees(phone, "Welcome, Mary Jane");
}

#[test]
fn the_old_name_is_free_and_the_old_keys_still_come_in_by_it() {
    let mut server = with_pi();
    server.ask("pi+p", "rename Dad");
    let other = server.come("pi+other", "new");
    server.sees(other, "The name pi is yours now");
    let dad = server.come("pi+p", "");
    server.sees(dad, "Welcome, Dad");
    assert!(server.history("pi+other").is_empty());
}

#[test]
fn it_is_in_the_menu_and_mends_capitals() {
    let mut server = with_pi();
    let pi = server.come("pi+p", "");
    server.send(pi, "m");
    server.sees(pi, "Rename...");
    server.send(pi, "\x1b[F\rPi\r");
    server.sees(pi, "Welcome, Pi");
}

#[test]
fn a_key_that_owns_no_name_yet_can_start_with_another() {
    let mut server = TestServer::new();
    assert!(
        server
            .ask("root+k|", "rename Gran")
            .starts_with("You are Gran now.")
    );
    let gran = server.come("root+k", "");
    server.sees(gran, "Welcome, Gran");
}

#[test]
fn each_refusal_has_a_way_on_and_changes_nothing() {
    let mut server = with_pi();
    for (who, command, words) in [
        ("pi+p", "rename BOB", "taken. Try another"),
        ("pi+p", "rename 'Easy bot'", "the game uses it"),
        ("guest", "rename Gus", "connect as"),
        ("pi+thief", "rename Gus", "The name pi is taken"),
    ] {
        let asker = server.come(who, command);
        server.ended(asker, 1, words);
    }
    let pi = server.come("pi+p", "new --seats 2 -b easy");
    server.send(pi, "q");
    assert!(
        server
            .ask("pi+p", "rename Dad")
            .contains("Finish it or give it up")
    );
    assert_eq!(server.json("cy", "standings")[0]["name"], "pi");
}

#[test]
fn it_counts_as_a_new_name_and_a_ban_follows_it() {
    let mut server = TestServer::with_options(|options| options.max_new_names_per_address = 3);
    server.ask("teacher+moderator", "tables");
    assert!(server.ask("eve+e", "rename Evie").contains("You are Evie"));
    assert!(
        server
            .ask("eve+e", "rename Eva")
            .contains("all the names that it may")
    );
    server.ask("teacher+moderator", "ban Evie");
    let eve = server.come("eve+e", "");
    server.ended(eve, 1, "banned");
}

#[test]
fn another_visit_sits_down_under_the_new_name() {
    let mut server = with_pi();
    let earlier = server.come("pi+p", "");
    server.ask("pi+p", "rename Dad");
    server.send(earlier, "b1");
    server.sees(earlier, "Dad: it is your turn");
}
