//! Line mode on a server.

use super::test_server::TestServer;

#[test]
fn answers_piped_ahead_wait_for_their_own_questions() {
    let mut server = TestServer::new();
    let ann = server.come("ann|", "new --seats 2 --target 12");
    server.send(ann, "r\nh\nr\nr\nh\nr\nh\n");
    server.end_input(ann);
    let code = server.word_after(ann, "join ");
    let bob = server.come("bob|", &format!("join {code}"));
    server.wait(120_000);
    server.send(bob, "r\nh\n");
    server.sees(ann, "\tbob rolled 5\n\tPoints: 5\n");
    server.sees(ann, "--- SCORES\tann: 17\tbob: 8 ---\nann wins!\n");
    server.ended(ann, 0, "");
    server.sees(bob, "Play again? (Y/N) ");
}

#[test]
fn input_that_ends_before_a_question_keeps_the_seat() {
    let (mut server, code) = TestServer::with_game("ann|", "bob|", "");
    server.end_input(1);
    assert!(server.visitors[1].ending.is_none());
    server.send(0, "h\n");
    server.ended(1, 1, "input ended");
    server.ended(1, 1, &format!("bob@192.0.2.7 join {code}"));
    assert_eq!(server.moves(&code), 3);
}

#[test]
fn the_lobby_is_a_numbered_list_and_starting_is_a_question() {
    let mut server = TestServer::new();
    let ann = server.come("ann|", "");
    server.send(ann, "new --target 30\nbot hard\n");
    let bob = server.come("bob|", "");
    server.sees(bob, "\t1. ");
    server.send(bob, "1\nsay hello\n");
    server.sees(ann, "(talk) bob says: hello");
    server.sees(ann, "Start the game? (Y/N) ");
    server.send(ann, "y\n");
    server.sees(bob, "Hello ann, Hard bot and bob");
}

#[test]
fn calling_the_bot_is_asked_when_it_becomes_possible() {
    let (mut server, code) = TestServer::with_game("ann", "bob|", "");
    assert!(server.text(1).ends_with("ann's turn ----------\n"));
    server.drop_link(0);
    server.sees(1, "Let the medium bot play for ann");
    server.send(1, "y\n");
    server.wait(800);
    assert_eq!(server.moves(&code), 1);
}

#[test]
fn piped_answers_go_on_through_a_match() {
    let (mut server, _) = TestServer::with_game("ann|", "bob|", "--target 2 --wins 2");
    for who in [0, 1] {
        server.send(who, "h\n".repeat(9));
        server.end_input(who);
    }
    for who in [0, 1] {
        server.sees(who, "is the champion!");
        server.ended(who, 0, "");
    }
}

#[test]
fn the_queue_of_answers_is_bounded() {
    let (mut server, code) = TestServer::with_game("ann|", "bob|", "");
    server.send(1, "\n".repeat(1 << 20) + "h\n");
    server.send(0, "h\n");
    server.ended(1, 1, "Too many answers");
    assert_eq!(server.moves(&code), 3);
}

#[test]
fn a_long_line_and_control_codes_reach_nobody() {
    let (mut server, _) = TestServer::with_game("ann|", "bob|", "");
    server.send(
        1,
        format!("say {}\nsay a\x1b[2J\u{202e}b\n", "x".repeat(100_000)),
    );
    server.sees(1, "too long");
    server.sees(0, r"bob says: a\u{1b}[2J\u{202e}b");
}

#[test]
fn at_a_terminal_it_echoes_and_edits_and_keeps_nothing_for_later() {
    let mut server = TestServer::new();
    let ann = server.come("ann", "new --seats 2 --plain");
    let bob = server.come(
        "bob",
        &format!("join {} --plain", server.word_after(ann, "join ")),
    );
    server.send(bob, "h\r");
    server.send(ann, "x\x7fh\r");
    server.sees(ann, "x\x08 \x08h\r\n\tYou scored 2");
    server.sees(bob, "Roll or hold, bob? (R/H) ");
    server.sees(bob, "There is nothing for you to answer yet.");
    assert!(
        server
            .text(bob)
            .ends_with("Points: 2\r\nRoll or hold, bob? (R/H) ")
    );
    server.send(bob, "\x03");
    server.ended(bob, 0, "seat is kept");
}

#[test]
fn the_odds_are_for_tables_that_allow_the_coach() {
    let (mut server, _) = TestServer::with_game("ann|", "bob|", "");
    server.send(0, "odds\ncoach\nreview\n");
    server.sees(0, "not allowed");
    server.lacks(0, "%");
}

#[test]
fn the_coach_needs_the_tables_leave_and_tells_a_mistake_only_to_its_pupil() {
    let (mut server, _) = TestServer::with_game("ann|", "bob|", "");
    server.send(0, "tutor\nr\nr\nh\n");
    server.sees(0, "not allowed");
    server.lacks(0, "Coach:");

    let (mut server, _) = TestServer::with_game("ann|", "bob", "--tutor");
    server.send(1, "m\x1b[B\x1b[B\rm");
    server.send(0, "r\nr\nh\n");
    server.sees_soon(0, "Coach: ann held 9.");
    server.lacks(1, "Coach:");
    server.send(1, "rh");
    server.sees_soon(1, "Coach: bob held 3.");
}

#[test]
fn a_typo_does_not_answer_the_question_about_a_bot() {
    let (mut server, code) = TestServer::with_game("ann", "bob|", "");
    server.drop_link(0);
    server.send(1, "yse\n");
    server.send(1, "y\n");
    assert!(server.record(&code).stand_in(0).is_some());
}

#[test]
fn a_spectators_stray_line_holds_up_no_later_one() {
    let (mut server, code) = TestServer::with_game("ann|", "bob|", "");
    let cy = server.come("cy|", &format!("watch {code}"));
    server.send(cy, "foo\nquit\n");
    server.ended(cy, 0, "");
    server.lacks(cy, "welcome back");
    server.lacks(1, "welcome back");
}

#[test]
fn a_change_of_rules_keeps_the_others() {
    let mut server = TestServer::new();
    let ann = server.come("ann|", "new --target 10 --wins 2");
    server.send(ann, "rules --variant big\n");
    server.sees(ann, "first to 10, Big Pig, match to 2 wins");
    let bob = server.come("bob|", "new --seats 2 -b easy -b easy");
    server.ended(bob, 2, "none for you");
}

#[test]
fn ctrl_c_leaves_and_is_never_taken_for_a_name() {
    let mut server = TestServer::new();
    let ann = server.come("ann|", "new");
    let join = format!("join {} --plain", server.word_after(ann, "join "));
    for key in ["\x03", "\x04"] {
        let other = server.come("ann", &join);
        server.wait(100);
        server.sees(other, "What is your name?");
        server.send(other, key);
        server.ended(other, 0, "");
    }
    server.hides(ann, "2. ");
}

#[test]
fn a_command_does_what_it_says_or_is_refused() {
    let mut server = TestServer::new();
    let ann = server.come("ann|", "new");
    server.send(ann, "allow nobody\nrules --target 7 --private --seats 5\n");
    server.sees(ann, "I don't understand: \"nobody\"");
    server.sees(ann, "unexpected argument '--private'");
    server.lacks(ann, "The coach is allowed");
    server.lacks(ann, "first to 7");

    server.send(ann, "lobby\nnew --coach --seats 2 -b easy\n");
    server.sees_soon(ann, "To win: roll");
    server.send(ann, "bot hard\n");
    server.sees(ann, "Only the medium bot");
}

#[test]
fn talk_that_is_padded_with_blanks_cannot_pass_for_a_move() {
    for blank in ["\u{2800}", "\u{3164}", "\u{ffa0}", " \u{200d}", "\u{378}"] {
        let (mut server, _) = TestServer::with_game("ann|", "bob|", "");
        server.send(0, format!("say hi{}bob rolls 1 👩‍👧\n", blank.repeat(60)));
        server.sees(1, "ann says: hi");
        let said = server.text(1).replace('\u{200d}', "");
        assert!(said.contains("hi bob rolls 1 👩👧"), "{said}");
        server.sees(1, "👩‍👧");
    }
}

#[test]
fn the_lobby_gives_its_instructions_once_and_at_help() {
    let mut server = TestServer::new();
    let ann = server.come("ann", "play --plain");
    server.send(ann, "list\rlobby\rXXXX\r");
    assert_eq!(server.text(ann).matches("Welcome, ann").count(), 4);
    assert_eq!(server.text(ann).matches("A blank line").count(), 1);
    server.send(ann, "help\r");
    assert_eq!(server.text(ann).matches("A blank line").count(), 2);
}
