//! Keeping a rude visitor out.

use super::accounts::new_key;
use super::test_server::{TestServer, login};

const DAY: u64 = 24 * 3_600_000;

#[test]
fn a_banned_players_game_goes_on_and_their_name_and_keys_are_refused_until_unban() {
    let (mut server, code) = TestServer::with_game("eve+e", "bob+b", "");
    let waiting = server.come("eve+e", "new");
    for who in ["bob+b|", "cy|"] {
        assert!(server.ask(who, "ban eve").contains("Only a moderator"));
    }
    assert_eq!(server.ask("teacher+moderator", "ban EVE"), "eve is banned.");
    for eve in [0, waiting] {
        server.ended(eve, 1, "banned");
        assert!(
            !server.visitors[eve]
                .ending
                .as_ref()
                .unwrap()
                .output
                .contains("is kept")
        );
    }
    server.wait(1000);
    assert!(server.moves(&code) > 0 && server.count_rows("tables") == 1);

    let mut server = server.restart();
    server.wait(2 * DAY);
    for (who, command) in [
        ("eve+e", ""),
        ("eve", "tables"),
        ("evelyn+e", "new"),
        ("eve+e", "password"),
    ] {
        let eve = server.come(who, command);
        server.ended(eve, 1, "banned");
    }
    assert_eq!(
        server.ask("teacher+moderator", "unban eve"),
        "eve can come back."
    );
    assert!(
        server
            .ask("teacher+moderator", "unban eve")
            .contains("Nobody called")
    );
    let eve = server.come("eve+e", "");
    server.sees(eve, "Welcome, eve");
}

#[test]
fn a_guests_ban_keeps_new_guests_from_that_address_out_for_a_day() {
    let (mut server, code) = TestServer::with_game("eve", "bob", "");
    let join = format!("join {code}");
    server.come("ann+a", "new");
    server.ask("teacher+moderator", "ban eve");
    server.ended(0, 1, "banned");
    server.wait(1000);
    assert!(server.moves(&code) > 0);

    let mut server = server.restart();
    for (who, command) in [
        ("eve", join.as_str()),
        ("evelyn", ""),
        ("ann", "new"),
        ("evelyn", "password"),
        ("evelyn", &format!("watch {code}")),
    ] {
        let eve = server.come(who, command);
        server.ended(eve, 1, "new guests from your address");
    }
    let as_bob = server.come("bob", "");
    server.sees(as_bob, "PIG");
    // His seat is all that he gets.
    server.send(as_bob, "m\x1b[F\r");
    server.ended(as_bob, 1, "new guests from your address");

    let mut elsewhere = login("cy");
    elsewhere.address = [192, 0, 2, 9].into();
    for (who, words) in [
        (server.come("bob", &join), "Scores"),
        (server.come("ann+a", ""), "Players"),
        (server.come_as(&elsewhere, ""), "Welcome"),
    ] {
        server.sees(who, words);
    }
    server.wait(DAY);
    let eve = server.come("eve", "");
    server.sees(eve, "Welcome, eve");
}

#[test]
fn a_guest_who_has_gone_is_banned_by_their_seat_and_can_be_let_back_in() {
    let (mut server, _) = TestServer::with_game("eve", "bob+b", "");
    server.send(0, "q");
    server.come("eve+e", "new");
    assert!(
        server
            .ask("teacher+moderator", "ban zed")
            .contains("No player is called")
    );
    server.ask("teacher+moderator", "ban 'eve (guest)'");
    assert!(server.ask("cy|", "tables").contains("new guests"));
    assert!(server.ask("eve+e|", "tables").contains("waiting"));
    server.ask("teacher+moderator", "unban eve");
    assert!(server.ask("cy|", "tables").contains("waiting"));
}

#[test]
fn only_a_moderator_bans_from_the_lobby_and_is_asked_first() {
    for (who, command, keys, is_banned) in [
        (
            "dee+k",
            "",
            &["\x1b[B", "!", "\x1b[B", "\r", "y"][..],
            false,
        ),
        ("dee+k|", "", &["ban eve\n"], false),
        (
            "dee+moderator",
            "",
            &["\x1b[B", "!", "\x1b[B", "\r", "n"],
            false,
        ),
        (
            "dee+moderator",
            "",
            &["\x1b[B", "!", "\x1b[B", "\r", "y"],
            true,
        ),
        (
            "dee+moderator",
            "play --plain",
            &["ban\r", "eve\r", "y\r"],
            true,
        ),
    ] {
        let (mut server, _) = TestServer::with_game("ann", "eve", "");
        let dee = server.come(who, command);
        server.resize(dee, 40, 12);
        for key in keys {
            server.send(dee, key);
        }
        assert_eq!(
            server.visitors[1].ending.is_some(),
            is_banned,
            "{who} {keys:?}"
        );
        assert!(server.visitors[0].ending.is_none());
    }
}

#[test]
fn a_guest_who_is_turned_out_keeps_new_guests_from_that_table_for_a_day() {
    let mut server = TestServer::new();
    server.come("ann+a", "new");
    let join = format!("join {}", server.word_after(0, "join "));
    server.come("eve", &join);
    server.send(0, "\x1b[B\x18");
    let again = server.come("evelyn", &join);
    server.ended(again, 1, "turned you out");
    server.come("bob+b", &join);
    server.wait(DAY);
    server.come("cy", &join);
    server.sees(0, "ann, bob and cy here");
}

#[test]
fn a_key_is_banned_with_a_player_only_once_its_holder_has_been_that_player() {
    let mut server = TestServer::new();
    let [(anns_line, anns), (phone_line, phone)] = [new_key(), new_key()];
    server.pipe("eve+e", "add-key", format!("{anns_line}\n{phone_line}"));
    server.ask(&format!("eve+{phone}"), "history");
    let ann = server.come(&format!("ann+{anns}"), "new");
    server.ask("teacher+moderator", "ban eve");
    assert!(server.visitors[ann].ending.is_none());
    assert!(
        server
            .ask(&format!("ann+{anns}"), "tables")
            .contains("waiting")
    );
    assert!(
        server
            .ask(&format!("evelyn+{phone}"), "tables")
            .contains("banned")
    );
}

#[test]
fn a_ban_leaves_another_guest_of_that_name_alone() {
    let (mut server, code) = TestServer::with_game("sam", "bob+b", "");
    let mut elsewhere = login("sam");
    elsewhere.address = [192, 0, 2, 9].into();
    let others = [server.come_as(&elsewhere, "new"), server.come("sam", "new")];
    assert!(
        server
            .ask("teacher+moderator", "ban sam")
            .contains("Several guests")
    );
    assert!(server.visitors[0].ending.is_none());

    server.ask("teacher+moderator", &format!("ban sam --table {code}"));
    server.ended(0, 1, "banned");
    assert!(
        others
            .iter()
            .all(|&sam| server.visitors[sam].ending.is_none())
    );
    assert_eq!(server.count_rows("tables"), 3);
}

#[test]
fn a_key_that_can_own_no_more_names_is_banned_as_a_guest() {
    let mut server = TestServer::with_options(|options| options.max_names = 0);
    server.come("eve+e", "new");
    server.ask("teacher+moderator", "ban eve");
    let eve = server.come("evelyn+e", "new");
    server.ended(eve, 1, "new guests from your address");
}
