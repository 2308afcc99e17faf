//! What keys and time do to a game.

use super::{Driver, TO_THE_PIG, game};
use crate::saves::Store;

#[test]
fn every_spelling_of_roll_and_hold_works() {
    let driver = game("").keys("rhRHynYN{right}{left}");
    assert_eq!((driver.moves(), driver.record().game().round()), (10, 3));
}

#[test]
fn a_pig_stays_until_enter_and_the_next_turn_starts_clean() {
    let driver = game("")
        .keys(TO_THE_PIG)
        .keys("rhRH{right}{left}")
        .after(60_000);
    assert_eq!(driver.moves(), TO_THE_PIG.len());
    let driver = driver
        .shows("Press Enter first")
        .shows("Elmer loses 40")
        .shows("Next:  Ziggy")
        .keys(" {enter}{enter}");
    assert_eq!(
        driver
            .lacks("loses 40")
            .shows("Ziggy: it is your turn")
            .moves(),
        TO_THE_PIG.len()
    );
}

#[test]
fn a_hold_too_many_never_plays_the_next_turn() {
    assert_eq!(
        game("")
            .keys("rhh{enter}")
            .keys("h")
            .shows("Roll first")
            .moves(),
        2
    );
    let driver = game("--rules quick").keys("rhhhh").shows("Enter to pass");
    assert_eq!(driver.moves(), 2);
    driver
        .keys("{enter}")
        .shows("passes")
        .keys("h{esc}{enter}")
        .lacks("to pass the turn");
}

#[test]
fn a_key_that_means_nothing_gets_a_hint() {
    assert_eq!(
        game("").keys("psvк").shows("the right arrow rolls").moves(),
        0
    );
}

#[test]
fn a_hint_with_one_row_ends_at_a_sentence() {
    game("--coach")
        .sized(40, 12)
        .keys("x")
        .shows("the right arrow rolls.")
        .lacks("or the left");
}

#[test]
fn a_pig_does_not_hide_the_warning_about_saving() {
    // This seed's first roll is a 1, and its first move is when saving fails.
    let not_a_folder = tempfile::NamedTempFile::new().unwrap();
    let driver = Driver::saving_in(
        Some(Store::at(not_a_folder.path().join("pig"))),
        "-p Ann -p Bob --seed 2",
    );
    let driver = driver
        .sized(40, 10)
        .keys("r")
        .shows("Pig!")
        .shows("not being saved");
    let log = driver
        .keys("{enter}")
        .lacks("not being saved")
        .keys("{up}")
        .text();
    // Where the lines break depends on the length of the path.
    assert!(log.replace('\n', " ").contains("is not a folder"), "{log}");
}

#[test]
fn hold_to_win_shows_only_when_it_is_true() {
    game("--target 9")
        .keys("rr")
        .lacks("hold to win")
        .keys("r")
        .shows("hold to win with 9");
    let even = game("--target 8 --even-turns")
        .keys("rrr")
        .lacks("hold to win");
    even.keys("h")
        .shows("needs 10")
        .keys("rr")
        .shows("needs 2")
        .lacks("hold to win")
        .keys("r")
        .shows("hold to win with 14");
}

#[test]
fn a_pig_that_ends_the_game_is_shown_with_the_result() {
    let driver = game("--target 8 --even-turns")
        .keys("rrrhrrr")
        .keys(&"r{enter}".repeat(8))
        .shows("Ziggy wins");
    driver
        .sized(40, 12)
        .keys("r")
        .shows("40 points lost")
        .lacks("Press Enter");
}

#[test]
fn after_a_win_only_a_rematch_plays_and_it_starts_clean() {
    let driver = game("--target 9")
        .keys("rrrh")
        .keys("rh{enter} {right}{left}")
        .shows("Ziggy wins");
    assert_eq!(driver.moves(), 4);
    let mut driver = driver
        .keys("p")
        .shows("Game 2. Elmer starts.")
        .shows("Ziggy  0 ★");
    assert!(driver.farewell().unwrap().starts_with("Ziggy wins."));
    assert_eq!(driver.lacks("rolls 2 2").record().seed(), 126);
}

#[test]
fn a_drawn_seed_is_shown_only_in_the_review() {
    let mut driver = Driver::new("-p Ann -p Bob --target 2");
    let seed = driver.record().seed().to_string();
    while !driver.record().is_over() {
        driver = driver.hides(&seed).keys("{enter}rh");
    }
    driver
        .hides(&seed)
        .keys("v")
        .solved()
        .shows(&format!("The dice code, or seed, was {seed}."));
}

#[test]
fn while_the_log_is_scrolled_arrows_do_not_play_and_a_move_returns() {
    for (columns, rows) in [(80, 24), (40, 12)] {
        let driver = game("")
            .sized(columns, rows)
            .keys("rrrhrrrrhrhrh{home}{right}{left}")
            .shows("welcome to");
        assert_eq!(driver.moves(), 13);
        driver
            .keys("r")
            .lacks("scrolled back")
            .keys("{up}")
            .shows("scrolled back")
            .keys("{down}")
            .lacks("scrolled back");
    }
}

#[test]
fn paging_through_the_log_skips_nothing() {
    let mut driver = game("--rules quick --target 1000").sized(40, 12);
    driver = driver.keys(&"rh{enter}".repeat(40)).keys("{up}");
    let mut seen = String::new();
    while !seen.contains("Hello") {
        let before = driver.text();
        driver = driver.keys("{pgup}");
        seen = driver.text() + &before + &seen;
    }
    let record = driver.record();
    for turn in 0..record.turn_count() {
        let face = record.turn(turn)[0].throw().unwrap().dice()[0];
        let line = format!("{} rolls {face}", record.name(turn % 2));
        seen = seen.split_once(&line).expect(&line).1.to_string();
    }
}

#[test]
fn long_names_leave_the_standings_their_numbers() {
    let args = "-p Wolfeschlegelsteinhausenberger -p Maximiliana-Theodora --seed 125 --target 9";
    for (columns, rows) in [(80, 24), (40, 12)] {
        Driver::new(args)
            .sized(columns, rows)
            .keys("rrrh")
            .shows("ger ")
            .shows("  9  ")
            .shows("ora ");
    }
}

#[test]
fn the_current_player_stays_in_view_among_99() {
    let seats: String = (1..=99).map(|seat| format!("-p P{seat} ")).collect();
    for (columns, rows) in [(80, 24), (40, 12)] {
        let mut driver = Driver::new(&format!("{seats} --rules quick")).sized(columns, rows);
        for seat in 1..=99 {
            driver = driver.shows(&format!("> P{seat} ")).keys("h{enter}");
        }
    }
}

#[test]
fn the_help_is_whole_at_80_by_24_under_any_rules() {
    for rules in [
        "--variant big --even-turns",
        "--variant two-dice --fair-start",
        "--faces 100",
    ] {
        game(rules)
            .solved()
            .keys("?")
            .shows("repaint the screen")
            .shows("\n Esc close   Q quit")
            .keys("rh{esc}")
            .shows("round 1");
    }
    game("")
        .sized(40, 12)
        .keys("?{end}")
        .shows("repaint the screen");
}

#[test]
fn q_asks_only_when_a_game_would_be_lost() {
    assert!(game("").keys("q").has_quit);
    let driver = game("")
        .keys("rq")
        .shows("will be lost")
        .keys("r{right}n")
        .lacks("will be lost");
    assert!(!driver.has_quit && driver.moves() == 1);
    assert!(driver.keys("q").keys("y").has_quit);
}

#[test]
fn a_bot_keeps_a_pace_which_enter_skips_and_nobody_moves_for_it() {
    let driver = Driver::new("-b medium -p Ann --seed 125")
        .keys("rhrh")
        .after(100);
    assert_eq!(driver.moves(), 0);
    let driver = driver.after(800).keys("?").after(5000);
    assert_eq!(driver.moves(), 1);
    let driver = driver
        .keys("{esc}{enter}")
        .shows("holds 23")
        .keys("{enter}{enter}");
    assert_eq!((driver.moves(), driver.app.deadline()), (7, None));
}

#[test]
fn a_bots_pig_moves_on_by_itself() {
    let driver = Driver::new("-b hold-at-99 -p Ann --seed 125")
        .keys("{enter}")
        .shows("loses 49");
    driver
        .lacks("Go on")
        .after(2000)
        .lacks("loses 49")
        .shows("Ann: it is your turn");
}

#[test]
fn the_screen_says_when_it_waits_for_the_solver() {
    let driver = Driver::new("-b perfect -p Ann --seed 125")
        .after(5000)
        .keys("{enter}")
        .shows("thinking");
    assert_eq!(driver.app.deadline(), None);
    driver.solved().shows("holds 23");
    game("").keys("c").shows("thinking").solved().shows("53.1%");
    game("--target 9")
        .keys("rrrhv")
        .shows("Thinking")
        .solved()
        .shows("Ziggy won with 9.");

    assert!(game("--fair-start").shows("Working out").keys("q").has_quit);
    game("--fair-start")
        .keys("rr")
        .solved()
        .shows("Elmer starts with 4")
        .shows("reach 4");
}

#[test]
fn a_game_with_no_use_for_the_solver_does_not_run_it() {
    for driver in [
        game("--target 9").keys("rrrh"),
        game("--coach -b perfect -b easy").shows("plays by a rule of"),
    ] {
        assert!(!driver.jobs.run_all());
    }
}
