//! A game between separate terminals.

use super::test_server::{TestServer, login};

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";

#[test]
fn a_key_moves_only_its_owners_seat_and_is_not_kept_for_later() {
    let (mut server, code) = TestServer::with_game("ann", "bob", "");
    let cy = server.come("cy", &format!("watch {}", code.to_lowercase()));
    server.send(1, "rrh\r");
    server.send(cy, "rh\rb");
    server.send(0, "rhrru");
    assert_eq!(server.moves(&code), 2);
    server.sees(0, "nothing takes back");
    server.sees(cy, "ann and bob here, 1 watching");
}

#[test]
fn a_pig_stays_in_view_and_nobody_has_to_press_enter() {
    let (mut server, _) = TestServer::with_game("ann", "bob", "");
    server.send(0, "r".repeat(20));
    server.wait(10_000);
    for who in [0, 1] {
        server.sees(who, "ann loses 49");
        server.sees(who, "> bob");
    }
    server.send(1, "r");
    server.lacks(0, "loses");
}

#[test]
fn the_bell_rings_once_when_another_persons_turn_ends() {
    let (mut server, _) = TestServer::with_game("ann", "bob", "");
    server.send(0, "rh");
    server.send(1, "r?\x0c");
    let bells = [0, 1].map(|who| server.visitors[who].output.matches('\x07').count());
    assert_eq!(bells, [0, 1]);
}

#[test]
fn a_bot_is_offered_for_a_player_who_is_away_or_slow() {
    let (mut server, code) = TestServer::with_game("ann+k", "bob", "");
    server.wait(59_000);
    server.send(1, "b");
    server.sees(1, "Nobody is holding up");
    server.wait(1000);
    server.sees(1, "Press B");
    server.send(1, "b");
    server.wait(800);
    server.sees(0, "A bot is playing for you");
    server.send(0, "r");
    server.wait(5000);
    assert_eq!(server.moves(&code), 1);

    server.drop_link(0);
    server.sees(1, "ann away");
    server.send(1, "b");
    let ann = server.come("ann+k", "");
    server.sees(ann, "ann: roll again");
}

#[test]
fn a_rematch_waits_a_minute_for_those_who_are_there() {
    let (mut server, code) = TestServer::with_game("ann", "bob", "--target 2 --wins 3");
    server.send(0, "rhp");
    server.sees(0, "Waiting for bob");
    server.send(1, "p");
    assert_eq!(server.record(&code).seed(), 126);

    server.send(1, "rhp");
    server.wait(60_000);
    server.send(1, "b");
    let record = server.record(&code);
    assert_eq!(
        (record.start.game_number(), record.bot(0).is_some()),
        (3, true)
    );
}

#[test]
fn a_seat_that_is_given_up_goes_to_a_bot_for_good() {
    let (mut server, code) = TestServer::with_game("ann", "bob", "");

    server.send(0, format!("m{UP}{UP}\r"));
    server.send(0, "y");
    server.sees(0, "Welcome, ann");
    server.wait(800);
    assert_eq!(server.moves(&code), 1);
    let again = server.come("ann", &format!("join {code}"));
    server.ended(again, 1, "has started");
}

#[test]
fn the_coach_is_allowed_where_the_table_says_so_or_against_bots() {
    let (mut server, _) = TestServer::with_game("ann", "bob", "");
    server.send(0, "c");
    server.sees(0, "not allowed");
    server.send(0, "m");
    server.sees(0, "Standings");
    server.lacks(0, "Coach");
    server.lacks(0, "Strategy map");
    server.send(0, "m");
    server.lacks(0, "Coach");
    let alone = server.come("cy", "new --seats 2 -b perfect --fair-start");
    server.sees_soon(alone, "cy: it is your turn");
    server.send(alone, "c");
    server.sees_soon(alone, "Chance to win");

    let (mut server, _) = TestServer::with_game("ann", "bob", "--coach");
    server.sees_soon(0, "53.1%");
    server.send(1, format!("m{}\r", DOWN.repeat(5)));
    server.sees_soon(1, "At 0 against 0: hold at 21.");
}

#[test]
fn a_hosts_seed_is_never_shown_and_the_review_is_open_to_all() {
    let (mut server, code) = TestServer::with_game("ann", "bob", "--target 9");
    let (cy, dee) = (
        server.come("cy", &format!("watch {code}")),
        server.come("dee|", &format!("watch {code}")),
    );
    server.sees(0, "seeded the dice");
    server.send(0, "rrrh");
    server.send(cy, "v");
    server.sees_soon(cy, "ann won");
    server.send(cy, "\r\x1b[F");
    server.sees(dee, "ann wins!");
    for who in [0, cy, dee] {
        server.hides(who, "125");
    }
}

#[test]
fn talk_is_marked_as_talk_and_can_be_muted() {
    let (mut server, code) = TestServer::with_game("ann", "bob", "");
    server.send(1, format!("t{}  ann rolls 6\r", "x".repeat(62)));
    server.sees(0, "» bob says: xxx");
    server.sees(0, "» bob says: ann rolls 6");
    assert_eq!(server.moves(&code), 0);
    server.send(0, format!("m{}\r\x1b", DOWN.repeat(4)));
    server.lacks(0, "says");
}

#[test]
fn the_visitors_terminal_decides_on_colour_and_unicode() {
    for (term, locale, has_color, is_ascii) in [
        ("xterm", "", true, false),
        ("xterm", "C", true, true),
        ("vt100", "", false, true),
    ] {
        let mut server = TestServer::new();
        let mut login = login("ann");
        login.client.term = Some(term.to_string());
        login.client.locale[2] = locale.to_string();
        let ann = server.come_as(&login, "");
        let output = &server.visitors[ann].output;
        assert_eq!(
            (output.contains("[35;"), output.is_ascii()),
            (has_color, is_ascii),
            "{term} {locale}"
        );
    }
}

#[test]
fn the_screens_of_a_server() {
    let mut screens = String::new();
    for (columns, rows) in [(80, 24), (40, 12)] {
        let mut server = TestServer::new();
        let ann = server.come("Ann+k", "new -b hard --wins 2");
        let code = server.word_after(ann, "join ");
        let bob = server.come("Bob+k", "");
        let mut show = |server: &mut TestServer, who| {
            server.resize(who, columns, rows);
            screens += &format!("{}\n\n", server.text(who).replace(&code, "CODE"));
        };
        show(&mut server, bob);
        server.send(bob, "\r");
        show(&mut server, ann);
        server.send(ann, "\rrr");
        server.send(bob, "tGood luck!\r");
        server.drop_link(bob);
        show(&mut server, ann);
    }
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(screens);
    });
}

#[test]
fn one_reads_the_help_and_scrolls_back_while_the_others_play_on() {
    let (mut server, code) = TestServer::with_game("ann", "bob", "");
    let cy = server.come("cy", &format!("watch {code}"));
    server.send(cy, "?");
    server.send(0, "rrrh");
    server.send(1, "rrrrh");
    server.sees(cy, "How to play");

    server.send(cy, "?\x1b[H");
    server.send(0, "rh");
    server.send(1, "r");
    server.sees(cy, "welcome to Pig");
    server.sees(0, "bob  16 +2");
    server.send(cy, "\x1b[F");
    server.sees(cy, "holds 3");
}

#[test]
fn a_seat_follows_its_player_through_a_rematch() {
    let (mut server, code) = TestServer::with_game("ann", "bob", "--target 9");
    server.send(0, "rrrhp");
    server.send(1, "p");
    server.send(0, "r");
    assert_eq!(server.moves(&code), 0);
    server.sees(0, "Game 2. bob starts.");
    server.send(1, "r");
    assert_eq!(server.moves(&code), 1);
}

#[test]
fn an_old_terminal_is_sent_only_what_it_has() {
    for (term, locale, lacks) in [
        ("linux", "C.UTF-8", "▀▄▆▌▓★╭"),
        ("screen-256color", "ja_JP.UTF-8", "─│█▀·"),
        ("vt100", "", "─"),
    ] {
        let mut server = TestServer::new();
        let mut login = login("ann");
        login.client.term = Some(term.to_string());
        login.client.locale[2] = locale.to_string();
        let ann = server.come_as(&login, "new --seats 2 -b easy --target 9");
        server.send(ann, "rrr");
        server.send(ann, "h");
        server.sees(ann, "ann wins");
        let output = &server.visitors[ann].output;
        assert!(!output.contains(|c| lacks.contains(c)), "{term}");
        // A VT100 can move its cursor, clear and set a style, and ignores private modes.
        for code in output.split("\x1b[").skip(1) {
            assert!(
                code.matches(char::is_alphabetic)
                    .next()
                    .is_some_and(|end| "HJmhl".contains(end))
            );
        }
    }
}

#[test]
fn neither_an_opponent_nor_a_spectator_nor_the_bell_gives_a_roll_away() {
    let mut server = TestServer::new();
    server.animates = true;
    let ann = server.come("ann", "new --seats 2");
    let code = server.word_after(ann, "join ");
    let [bob, cy] = ["join", "watch"].map(|verb| server.come(verb, &format!("{verb} {code}")));
    server.send(ann, "r".repeat(13));
    server.wait(1000);
    server.send(ann, "r");
    server.wait(399);
    for who in [ann, bob, cy] {
        server.sees(who, "> ann  0 +49");
        server.lacks(who, "loses");
        assert!(!server.visitors[who].output.contains('\x07'));
    }
    server.wait(1);
    server.sees(cy, "ann loses 49");
    assert!(server.visitors[bob].output.contains('\x07'));
}

#[test]
fn a_visitor_turns_the_mouse_on_in_the_menu_and_it_is_off_when_they_leave() {
    let (mut server, code) = TestServer::with_game("ann", "bob", "");
    assert!(!server.visitors[0].output.contains("\x1b[?1000h"));
    server.send(0, format!("m{}\rm", DOWN.repeat(3)));
    server.send(0, "\x1b[<0;50;15M");
    server.send(0, "q");
    let (_, while_on) = server.visitors[0].output.split_once("\x1b[?1000h").unwrap();
    assert!(while_on.contains("\x1b[?1000l") && server.moves(&code) == 1);
}

#[test]
fn the_others_are_told_who_wants_a_rematch() {
    let (mut server, _) = TestServer::with_game("ann", "bob", "--target 2");
    server.send(0, "rhp");
    server.sees(1, "ann wants to play again. Press P");
}

#[test]
fn a_small_screen_names_the_speaker_and_a_spectator_is_told_that_they_cannot_talk() {
    let (mut server, code) = TestServer::with_game("ann", "bob", "");
    let cy = server.come("cy", &format!("watch {code}"));
    server.resize(0, 40, 12);
    server.send(1, "tshall we play to 50 instead of 100 tonight\r");
    server.sees(0, "bob says: ");
    server.send(cy, "t");
    server.sees(cy, "Spectators cannot talk");
}

#[test]
fn a_drawn_seed_is_in_the_review_and_not_on_the_result() {
    let mut server = TestServer::with_options(|options| options.first_seed = None);
    let ann = server.come("ann", "new --seats 2 -b easy --target 2");
    let code = server.word_after(ann, "Table ");
    while !server.record(&code).is_over() {
        server.send(ann, "rh\r");
    }
    let seed = server.record(&code).seed().to_string();
    server.hides(ann, &seed);
    server.send(ann, "v");
    server.sees_soon(ann, " won");
    server.sees(ann, &format!("The dice code, or seed, was {seed}."));
}

#[test]
fn with_no_talk_no_key_offers_it_and_none_gets_through() {
    let mut server = TestServer::with_options(|options| options.allows_talk = false);
    let ann = server.come("ann", "new --seats 2");
    server.lacks(ann, "talk");
    let bob = server.come("bob|", &format!("join {}", server.word_after(ann, "join ")));
    for keys in ["", "m", "m?\x1b[F"] {
        server.send(ann, keys);
        server.lacks(ann, "talk");
    }
    server.send(ann, "?t");
    server.sees(ann, "There is no talk");
    server.lacks(bob, "say WORDS");
    server.send(bob, "say hello\n");
    server.sees(bob, "There is no talk");
    server.hides(ann, "hello");
}

#[test]
fn a_repaint_sets_the_terminals_modes_again() {
    let mut server = TestServer::new();
    let ann = server.come("ann", "play --mouse always");
    server.visitors[ann].output.clear();
    server.send(ann, "\x0c");
    for mode in ["\x1b[?1049h", "\x1b[?2004h", "\x1b[?1000h"] {
        assert!(server.visitors[ann].output.contains(mode), "{mode:?}");
    }
}
