//! How a table ends before its players are done with it.

use super::test_server::{TestServer, login};

const DAY: u64 = 24 * 3_600_000;

/// Somebody at this address starts a game against a bot and leaves it. Returns its code.
fn leave_a_game(server: &mut TestServer, who: &str, address: u8) -> String {
    let mut login = login(who);
    login.address = [192, 0, 2, address].into();
    let visitor = server.come_as(&login, "new --seats 2 -b easy");
    let code = server.word_after(visitor, "Table ");
    server.send(visitor, "q");
    server.wait(1000);
    code
}

fn still_there<const N: usize>(server: &TestServer, codes: [String; N]) -> [bool; N] {
    codes.map(|code| server.has_table(&code))
}

#[test]
fn a_table_goes_with_its_last_player_after_the_game() {
    let (mut server, code) = TestServer::with_game("ann", "bob", "--target 2");
    server.send(0, "rhq");
    assert!(server.registry.index().room(&code).is_ok());
    server.send(1, "q");
    assert!(server.registry.index().room(&code).is_err());
}

#[test]
fn a_game_is_kept_for_30_days_without_a_visit() {
    let (mut server, code) = TestServer::with_game("ann+k", "bob", "");
    server.send(0, "q");
    server.send(1, "q");
    let mut server = server.restart();
    for (wait, is_there) in [(30 * DAY - 60_000, true), (DAY / 12, false)] {
        server.wait(wait);
        server.come("cy", "tables");
        assert_eq!(server.has_table(&code), is_there);
    }
    assert_eq!(server.count_rows("moves"), 0);
    let ann = server.come("ann+k", "");
    server.sees(ann, "for 30 days");
}

#[test]
fn a_clock_that_is_slow_for_one_visit_makes_no_table_old() {
    let (mut server, old) = TestServer::with_game("ann+k", "bob", "");
    server.send(0, "q");
    server.send(1, "q");
    server.set_clock_error(-60);
    let ann = server.come("ann+k", "");
    server.send(ann, "rq");
    let new = leave_a_game(&mut server, "cy", 1);
    let mut server = server.restart();
    server.come("dee", "tables");
    assert_eq!(still_there(&server, [old, new]), [true, true]);
}

fn roomy_server() -> TestServer {
    TestServer::with_options(|options| {
        (options.max_tables, options.max_tables_per_address) = (100, 100)
    })
}

/// Ann and Bob start a game and leave it. Returns its code.
fn leave_a_game_for_two(server: &mut TestServer, bob: &str) -> String {
    let ann = server.come("ann+a", "new --seats 2");
    let code = server.word_after(ann, "join ");
    let bob = server.come(bob, &format!("join {code}"));
    server.send(ann, "q");
    server.send(bob, "q");
    code
}

#[test]
fn past_20_tables_a_name_loses_its_own_oldest_with_no_other_person_and_is_told() {
    let mut server = roomy_server();
    let shared = leave_a_game_for_two(&mut server, "bob");
    let others = leave_a_game(&mut server, "cy+c", 1);
    let own: Vec<String> = (0..19)
        .map(|_| leave_a_game(&mut server, "ann+a", 1))
        .collect();
    assert_eq!(server.count_rows("tables"), 21);

    let ann = server.come("ann+a", "new");
    server.sees(ann, &format!("Your oldest table, {}, is closed.", own[0]));
    let codes = [shared, others, own[0].clone(), own[1].clone()];
    assert_eq!(still_there(&server, codes), [true, true, false, true]);
}

#[test]
fn a_name_whose_20_tables_all_have_other_people_gets_no_more() {
    let mut server = roomy_server();
    for _ in 0..20 {
        leave_a_game_for_two(&mut server, "bob");
    }
    let ann = server.come("ann+a", "new");
    server.ended(ann, 1, "You have 20 unfinished tables");
    assert_eq!(server.count_rows("tables"), 20);
}

#[test]
fn nobodys_game_goes_for_what_another_does_even_under_the_same_guests_name() {
    let mut server = TestServer::with_options(|options| {
        (options.max_tables, options.max_tables_per_address) = (26, 25)
    });
    for _ in 0..25 {
        leave_a_game(&mut server, "ann", 1);
    }
    leave_a_game(&mut server, "ann", 2);
    for (address, words) in [
        (1, "Your address has made"),
        (2, "all the tables that it can hold"),
    ] {
        let mut login = login("bob+b");
        login.address = [192, 0, 2, address].into();
        let bob = server.come_as(&login, "new");
        server.ended(bob, 1, words);
    }
    assert_eq!(server.count_rows("tables"), 26);
}

#[test]
fn a_moderator_closes_a_table_and_its_players_are_told() {
    let (mut server, code) = TestServer::with_game("ann+k", "bob", "--private");

    server.drop_link(1);
    for who in ["ann+k", "moderator"] {
        let other = server.come(who, &format!("close {code}"));
        server.ended(other, 1, "Only a moderator");
    }
    let teacher = server.come("dee+moderator", &format!("close {}", code.to_lowercase()));
    server.ended(teacher, 0, "closed");
    server.sees(0, "A moderator has closed your table");
    let bob = server.come("bob", &format!("join {code}"));
    server.ended(bob, 1, "A moderator has closed your table");
    assert!(server.history("ann+k").is_empty() && !server.has_table(&code));
}

#[test]
fn only_a_moderator_closes_a_table_from_the_lobby() {
    for (who, command, keys, is_closed) in [
        ("dee+k", "", "\x1b[B\x18y", false),
        ("dee+k|", "", "close 1\n", false),
        ("dee+moderator", "", "\x1b[B\x18n", false),
        ("dee+moderator", "", "\x1b[B\x18y", true),
        ("dee+moderator", "play --plain", "close 1\ry\r", true),
    ] {
        let (mut server, code) = TestServer::with_game("ann", "bob", "");
        let dee = server.come(who, command);
        for keys in keys.split_inclusive('\x18') {
            server.send(dee, keys);
        }
        assert_eq!(server.has_table(&code), !is_closed, "{who} {keys:?}");
    }
}

#[test]
fn a_script_whose_table_is_closed_ends_there() {
    let (mut server, code) = TestServer::with_game("ann", "bob|", "");
    server.send(1, "h\n".repeat(100));
    server.come("dee+moderator", &format!("close {code}"));
    server.ended(1, 1, "A moderator has closed");
    server.lacks(1, "no table with that code");
}
