//! Keeping a name with a password, and adding keys.

use russh::keys::{Algorithm, PrivateKey};

use super::test_server::TestServer;
use crate::server::people::keys;

/// A new key's line, and its fingerprint.
pub fn new_key() -> (String, String) {
    let key = PrivateKey::random(&mut rand::rng(), Algorithm::Ed25519).unwrap();
    (
        key.public_key().to_openssh().unwrap(),
        keys::fingerprint(key.public_key()),
    )
}

#[test]
fn a_guest_keeps_their_name_at_the_result_and_this_visits_games_become_theirs() {
    let (mut server, _) = TestServer::with_game("ann", "bob+b", "--target 2");
    server.send(0, "rhq");
    server.send(1, "q");
    let ann = server.come("ann", "new --seats 2 -b easy --target 2");
    let code = server.word_after(ann, "Table ");
    server.resize(ann, 40, 12);
    server.send(ann, "rh");
    server.sees(ann, "O password");
    server.send(ann, "otruffle");
    server.sees(ann, "*******");
    server.send(ann, "\rtruffle\r");
    server.sees(ann, "The name ann is yours.");
    server.send(ann, "p");
    server.drop_link(ann);
    assert!(!server.visitors[ann].output.contains("truffle"));

    let mut server = server.restart();
    let thief = server.come("ann", &format!("join {code}"));
    server.sees(thief, "The name ann is taken.");
    let phone = server.come_with_password("ann|", "truffle", "history --json");
    let history = &server.visitors[phone].ending.as_ref().unwrap().output;
    assert!(history.contains("Easy bot") && !history.contains("bob") && !history.contains("guest"));
    let phone = server.come_with_password("ann", "truffle", "");
    server.sees(phone, "game 2");
    server.send(phone, "q");
    server.ended(phone, 0, "To come back: ssh -p 2222 ann@192.0.2.7");
}

#[test]
fn the_lobby_offers_a_guest_their_name_and_a_bad_password_changes_nothing() {
    for (command, start) in [("", "o"), ("play --plain", "password\r")] {
        let mut server = TestServer::new();
        let ann = server.come("ann", command);
        server.sees(ann, "password");
        server.send(ann, start);
        server.send(ann, "12345\r");
        server.sees(ann, "6 to 200 characters");
        server.send(ann, "truffle\r");
        server.send(ann, "trufle\r");
        server.sees(ann, "differ");
        assert_eq!(server.count_rows("players"), 0);

        server.send(ann, "truffle\r");
        server.send(ann, "truffle\r");
        server.sees(ann, "The name ann is yours.");
        assert!(!server.visitors[ann].output.contains("truf"));
        server.come_with_password("ann", "truffle", "");
    }
}

#[test]
fn a_name_that_was_taken_while_its_guest_typed_is_not_kept() {
    let mut server = TestServer::new();
    let guest = server.come("ann", "");
    server.send(guest, "otruffle\r");
    server.come("ann+a", "new");
    server.send(guest, "truffle\r");
    server.sees(guest, "The name ann is taken.");
    assert_eq!(server.count_rows("players WHERE password IS NOT NULL"), 0);
}

#[test]
fn the_command_asks_twice_and_unseen_at_a_terminal() {
    for (keys, status, words) in [
        ("truffle\rtruffle\r", 0, "is yours"),
        ("truffle\racorn!\r", 1, "differ"),
        ("truffle\r\x03", 1, "nothing was changed"),
    ] {
        let mut server = TestServer::new();
        let ann = server.come("ann+a", "password");
        server.sees(ann, "New password:");
        keys.split_inclusive('\r')
            .for_each(|line| server.send(ann, line));
        server.ended(ann, status, words);
        server.sees(ann, "The same again:");
        server.hides(ann, "truffle");
        assert_eq!(server.count_rows("players"), u64::from(1 - status));
    }
}

#[test]
fn the_command_takes_one_line_of_standard_input() {
    let mut server = TestServer::new();
    for (input, password) in [
        ("truffle", "truffle"),
        ("\u{feff}two words \r\nmore\n", "two words"),
    ] {
        let ann = server.pipe("ann+a", "password", input);
        server.ended(ann, 0, "password");
        server.come_with_password("ann", password, "");
    }
    for (who, input, words) in [
        ("ann+a", &b"short\n"[..], "6 to 200"),
        ("ann+a", b"", "Nothing was given"),
        ("ann+a", b"caf\xe9 au lait\n", "UTF-8"),
        ("ann+a", &[b'x'; 40_000], "32 KiB"),
        ("ann+eve", b"truffle\n", "is taken"),
        ("ann", b"truffle\n", "is taken"),
    ] {
        let refused = server.pipe(who, "password", input);
        server.ended(refused, 1, words);
    }
    server.come_with_password("ann", "two words", "");
}

#[test]
fn an_added_key_is_the_same_player() {
    let (mut server, code) = TestServer::with_game("ann+a", "bob", "");
    let ((line, phone), (other_line, tablet)) = (new_key(), new_key());
    let adding = server.pipe(
        "ann+a",
        "add-key",
        format!("# mine\r\n{line} ann@phone\r\n\r\n{line}"),
    );
    server.ended(adding, 0, "the name ann now");
    let on_phone = server.come(&format!("ann+{phone}"), "play --plain");
    server.ended(0, 1, "another connection");
    server.send(on_phone, format!("add-key {other_line}\r"));
    server.sees(on_phone, "That key opens the name ann now.");
    let on_tablet = server.come(&format!("ann+{tablet}"), "");
    server.send(on_tablet, "r");
    assert_eq!(server.moves(&code), 2);
}

#[test]
fn a_bad_key_line_or_a_name_that_is_not_theirs_adds_nothing() {
    let (mut server, _) = TestServer::with_game("ann+a", "bob", "");
    let (line, _) = new_key();
    let many: Vec<String> = (0..20).map(|_| new_key().0).collect();
    for (who, input, words) in [
        (
            "ann+a",
            format!("{line}\nnonsense"),
            "Line 2: this is not a public key",
        ),
        (
            "ann+a",
            "-----BEGIN OPENSSH PRIVATE KEY-----".to_string(),
            "a private key",
        ),
        ("ann+a", format!("from=\"::1\" {line}"), "cannot honour"),
        ("ann+a", "# none".to_string(), "no key"),
        ("ann+a", many.join("\n"), "up to 20 keys"),
        ("ann+eve", line.clone(), "is taken"),
        ("bob", line.clone(), "A guest has no keys"),
    ] {
        let refused = server.pipe(who, "add-key", input);
        server.ended(refused, 1, words);
    }
    assert_eq!(server.count_rows("keys"), 1);
}

#[test]
fn a_new_password_ends_the_other_visits_that_came_by_the_old_one() {
    let mut server = TestServer::new();
    server.pipe("ann+a", "password", "truffle\n");
    let by_key = server.come("ann+a", "");
    let thief = server.come_with_password("ann", "truffle", "");
    let owner = server.come_with_password("ann", "truffle", "play --plain");
    server.send(owner, "password\r");
    server.send(owner, "acorn 12\r");
    server.send(owner, "acorn 12\r");
    server.ended(thief, 1, "password was changed");
    server.sees(owner, "Your password is set.");
    assert!(server.visitors[by_key].ending.is_none() && server.visitors[owner].ending.is_none());
}

#[test]
fn without_a_terminal_it_is_said_first_that_a_password_will_be_shown() {
    for (command, input) in [("password", ""), ("play", "password\n")] {
        let mut server = TestServer::new();
        let ann = server.come("ann|", command);
        server.send(ann, input);
        assert!(server.visitors[ann].warnings.contains("is shown"));
    }
    let mut server = TestServer::new();
    let ann = server.come("ann", "password");
    assert_eq!(server.visitors[ann].warnings, "");
}
