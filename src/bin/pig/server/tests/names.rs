//! Whose name it is.

use super::test_server::{TestServer, login};

/// A server on which Dad owns his name, and has a private game to go back to. Returns its code too.
fn with_dad() -> (TestServer, String) {
    let mut server = TestServer::new();
    let dad = server.come("Dad+d", "new --private --seats 2 -b easy");
    let code = server.word_after(dad, "Table ");
    server.send(dad, "q");
    (server.restart(), code)
}

#[test]
fn a_free_name_is_a_keys_from_its_first_seat_and_nothing_is_asked() {
    let mut server = TestServer::new();
    let first = server.come("Dad+one", "");
    let second = server.come("Dad+two", "");
    assert_eq!(server.count_rows("players"), 0);
    server.send(second, "b1");
    server.sees(second, "Dad: it is your turn");
    server.sees(second, "The name Dad is yours now. To change it");
    server.send(first, "b1");
    server.sees(first, "The name Dad is taken.");
}

#[test]
fn whoever_cannot_open_a_name_is_asked_for_another_and_learns_nothing_of_its_seats() {
    for (number, who) in ["Dad", "DAD+eve", "D\u{430}d", "Ｄad+eve"]
        .iter()
        .enumerate()
    {
        let (mut server, code) = with_dad();
        let eve = server.come(who, "");
        server.sees(eve, "is taken. If it is yours, connect again");
        server.hides(eve, &code);
        server.lacks(eve, "Your seat is waiting");
        server.send(eve, "dad\r");
        server.sees(eve, "The name dad is taken.");
        server.send(eve, format!("Eve {number}\rb1"));
        server.sees(eve, &format!("Eve {number}: it is your turn"));
        assert_eq!(server.moves(&code), 0);
    }
}

#[test]
fn a_command_that_needs_a_name_is_refused_without_it() {
    let (mut server, code) = with_dad();
    for who in ["Dad|", "Dad+eve|"] {
        for command in [
            "history",
            "stats --json",
            "review",
            "new",
            &format!("join {code}"),
        ] {
            let eve = server.come(who, command);
            server.ended(eve, 1, "The name Dad is taken.");
        }
        let eve = server.come(who, "tables");
        server.ended(eve, 0, "No open tables.");
    }
}

#[test]
fn the_bots_names_and_moderator_are_not_free() {
    for who in ["Moderator+k", "hard bot", "Easy bot 2+k"] {
        let mut server = TestServer::new();
        let eve = server.come(who, "new");
        server.sees(eve, "is taken: the game uses it");
        assert_eq!(
            server.count_rows("players") + server.count_rows("tables"),
            0
        );
    }
}

#[test]
fn a_key_owns_up_to_ten_names() {
    let mut server = TestServer::new();
    for number in 1..=11 {
        let child = server.come(&format!("child{number}+family"), "new");
        if number == 11 {
            server.sees(
                child,
                "You play as a guest. One key can own up to 10 names.",
            );
        }
        server.send(child, "q");
    }
    assert_eq!(server.count_rows("players"), 10);
}

#[test]
fn new_names_are_limited_for_an_address_for_a_day_and_for_the_server() {
    let mut server = TestServer::with_options(|options| {
        (options.max_new_names_per_address, options.max_names) = (1, 3);
    });
    for (name, address, hours, words) in [
        ("ann", 1, 0, "is yours now"),
        ("bob", 1, 23, "address has taken all the names"),
        ("bob", 2, 0, "is yours now"),
        ("cy", 1, 1, "is yours now"),
        ("dee", 3, 0, "server has all the names"),
    ] {
        server.wait(hours * 3_600_000);
        let mut login = login(&format!("{name}+{name}"));
        login.address = [192, 0, 2, address].into();
        let who = server.come_as(&login, "new");
        server.sees(who, words);
        server.send(who, "q");
    }
    assert_eq!(server.count_rows("players"), 3);
}

#[test]
fn a_guest_keeps_their_seat_when_a_key_takes_their_name() {
    let (mut server, code) = TestServer::with_game("ann", "bob", "--target 2");

    server.drop_link(0);
    let owner = server.come("ann+a", "new");
    server.send(owner, "q");

    let owner = server.come("ann+a", &format!("join {code}"));
    server.ended(owner, 1, "has started");
    let guest = server.come("ann", "");
    server.send(1, "l");
    server.send(guest, "rh");
    server.sees(guest, "ann wins");
    assert!(server.history("ann+a").is_empty());
}

#[test]
fn a_script_is_never_asked_for_a_name() {
    for (who, command, cause) in [
        (
            "Player 1+k|",
            "new --seats 2 -b easy --target 2",
            "the game uses it",
        ),
        ("Dad+eve|", "", "The name Dad is taken."),
        ("Dad|", "play", "The name Dad is taken."),
    ] {
        let (mut server, _) = with_dad();
        let script = server.come(who, command);
        server.send(script, "h\n".repeat(30));
        server.ended(script, 1, cause);
        assert_eq!(server.count_rows("players"), 1);
    }
}

#[test]
fn a_script_is_told_on_standard_error_that_its_key_has_taken_a_name() {
    let mut server = TestServer::new();
    for is_told in [true, false] {
        let root = server.pipe("root+k", "new --seats 2 -b easy --target 2", "h\n");
        let ending = server.visitors[root].ending.as_ref().unwrap();
        assert_eq!(ending.error.contains("use rename"), is_told);
        server.hides(root, "rename");
    }
}

#[test]
fn names_in_one_script_are_two_people_however_alike() {
    let mut server = TestServer::new();
    for name in ["Ian", "Lan", "Ema", "Erna"] {
        server.come(&format!("{name}+{name}"), "new");
    }
    assert_eq!(server.count_rows("players"), 4);
    assert!(
        server
            .ask("teacher+moderator", "ban Іan")
            .contains("No player is called")
    );
}

#[test]
fn a_moderators_name_is_theirs_on_arrival() {
    let mut server = TestServer::new();
    server.ask("teacher+moderator", "tables");
    let pupil = server.come("teacher+pupil", "new");
    server.sees(pupil, "The name teacher is taken.");
}

#[test]
fn an_invitation_has_no_name_to_fill_in() {
    let mut server = TestServer::new();
    let ann = server.come("ann", "new");
    let code = server.word_after(ann, "join ");
    server.sees(ann, &format!("ssh -t -p 2222 192.0.2.7 join {code}"));
}
