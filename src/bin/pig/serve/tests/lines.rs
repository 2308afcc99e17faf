//! Line mode on a server.

use super::house::House;

#[test]
fn answers_piped_ahead_wait_for_their_own_questions() {
    let mut house = House::new();
    let ann = house.come("ann|", "new --seats 2 --target 12");
    house.send(ann, "r\nh\nr\nr\nh\nr\nh\n");
    house.end_input(ann);
    let code = house.word_after(ann, "join ");
    let bob = house.come("bob|", &format!("join {code}"));
    house.wait(120_000);
    house.send(bob, "r\nh\n");
    house.sees(ann, "\tbob rolled 5\n\tPoints: 5\n");
    house.sees(ann, "--- SCORES\tann: 17\tbob: 8 ---\nann wins!\n");
    house.ended(ann, 0, "");
    house.sees(bob, "Play again? (Y/N) ");
}

#[test]
fn input_that_ends_before_a_question_keeps_the_seat() {
    let (mut house, code) = House::with_game("ann|", "bob|", "");
    house.end_input(1);
    assert!(house.guests[1].ending.is_none());
    house.send(0, "h\n");
    house.ended(1, 1, "input ended");
    house.ended(1, 1, "ticket");
    assert_eq!(house.moves(&code), 3);
}

#[test]
fn the_lobby_is_a_numbered_list_and_starting_is_a_question() {
    let mut house = House::new();
    let ann = house.come("ann|", "");
    house.send(ann, "new --target 30\nbot hard\n");
    let bob = house.come("bob|", "");
    house.sees(bob, "\t1. ");
    house.send(bob, "1\nsay hello\n");
    house.sees(ann, "(talk) bob says: hello");
    house.sees(ann, "Start the game? (Y/N) ");
    house.send(ann, "y\n");
    house.sees(bob, "Hello ann, Hard bot and bob");
}

#[test]
fn calling_the_bot_is_asked_when_it_becomes_possible() {
    let (mut house, code) = House::with_game("ann", "bob|", "");
    house.lacks(1, "medium bot");
    house.drop_link(0);
    house.sees(1, "Let the medium bot play for ann");
    house.send(1, "y\n");
    house.wait(800);
    assert_eq!(house.moves(&code), 1);
}

#[test]
fn piped_answers_go_on_through_a_match() {
    let (mut house, _) = House::with_game("ann|", "bob|", "--target 2 --wins 2");
    for who in [0, 1] {
        house.send(who, "h\n".repeat(9));
        house.end_input(who);
    }
    for who in [0, 1] {
        house.sees(who, "is the champion!");
        house.ended(who, 0, "");
    }
}

#[test]
fn the_queue_of_answers_is_bounded() {
    let (mut house, code) = House::with_game("ann|", "bob|", "");
    house.send(1, "\n".repeat(1 << 20) + "h\n");
    house.send(0, "h\n");
    house.ended(1, 1, "Too many answers");
    assert_eq!(house.moves(&code), 3);
}

#[test]
fn a_long_line_and_control_codes_reach_nobody() {
    let (mut house, _) = House::with_game("ann|", "bob|", "");
    house.send(
        1,
        format!("say {}\nsay a\x1b[2J\u{202e}b\n", "x".repeat(100_000)),
    );
    house.sees(1, "too long");
    house.sees(0, r"bob says: a\u{1b}[2J\u{202e}b");
}

#[test]
fn at_a_terminal_it_echoes_and_edits_and_keeps_nothing_for_later() {
    let mut house = House::new();
    let ann = house.come("ann", "new --seats 2 --plain");
    let bob = house.come(
        "bob",
        &format!("join {} --plain", house.word_after(ann, "join ")),
    );
    house.send(bob, "h\r");
    house.send(ann, "x\x7fh\r");
    house.sees(ann, "x\x08 \x08h\r\n\tYou scored 2");
    house.sees(bob, "Roll or hold, bob? (R/H) ");
    house.lacks(bob, "You scored");
    house.send(bob, "\x03");
    house.ended(bob, 0, "seat is kept");
}

#[test]
fn the_odds_are_for_tables_that_allow_the_coach() {
    let (mut house, _) = House::with_game("ann|", "bob|", "");
    house.send(0, "odds\ncoach\nreview\n");
    house.sees(0, "not allowed");
    house.lacks(0, "%");
}

#[test]
fn the_tutor_follows_the_coachs_rule_and_speaks_only_to_its_pupil() {
    let (mut house, _) = House::with_game("ann|", "bob|", "");
    house.send(0, "tutor\nr\nr\nh\n");
    house.sees(0, "not allowed");
    house.lacks(0, "Tutor");

    let (mut house, _) = House::with_game("ann|", "bob", "--tutor");
    house.send(1, "m\x1b[B\rm");
    house.send(0, "r\nr\nh\n");
    house.sees_soon(0, "Tutor: ann held 9.");
    house.lacks(1, "Tutor");
    house.send(1, "rh");
    house.sees_soon(1, "Tutor: bob held 3.");
}

#[test]
fn a_typo_does_not_answer_the_question_about_a_bot() {
    let (mut house, code) = House::with_game("ann", "bob|", "");
    house.drop_link(0);
    house.send(1, "yse\n");
    house.send(1, "y\n");
    assert!(house.record(&code).stand_in(0).is_some());
}

#[test]
fn a_spectators_stray_line_holds_up_no_later_one() {
    let (mut house, code) = House::with_game("ann|", "bob|", "");
    let cy = house.come("cy|", &format!("watch {code}"));
    house.send(cy, "foo\nquit\n");
    house.ended(cy, 0, "");
    house.lacks(cy, "welcome back");
    house.lacks(1, "welcome back");
}

#[test]
fn a_change_of_rules_keeps_the_others() {
    let mut house = House::new();
    let ann = house.come("ann|", "new --target 10 --wins 2");
    house.send(ann, "rules --variant big\n");
    house.sees(ann, "first to 10, Big Pig, match to 2 wins");
    let bob = house.come("bob|", "new --seats 2 -b easy -b easy");
    house.ended(bob, 2, "none for you");
}

#[test]
fn a_mistyped_ticket_is_asked_for_again() {
    let (mut house, _) = House::with_game("ann|", "bob|", "");
    let ticket = house.word_after(1, "with your ticket ");
    let bob = house.come("bob|", "play");
    house.send(bob, "XXXXXXXX\n");
    assert_eq!(house.text(bob).matches("A seat is waiting").count(), 2);
    house.send(bob, format!("{ticket}\n"));
    house.sees(bob, "ann's turn");
}
