//! A roll, as the clock steps through it.

use ratatui::buffer::Buffer;

use super::{Driver, GAME, TO_THE_PIG, game};

fn animated(options: &str) -> Driver {
    Driver::animated(&format!("{GAME} {options}"))
}

/// Every frame of the next so many milliseconds, with its colours.
fn film(mut driver: Driver, milliseconds: usize) -> (Vec<Buffer>, Driver) {
    let mut frames = vec![driver.frame.clone()];
    for _ in 1..milliseconds {
        driver = driver.after(1);
        if frames.last() != Some(&driver.frame) {
            frames.push(driver.frame.clone());
        }
    }
    (frames, driver)
}

#[test]
fn nothing_gives_the_result_away_before_the_die_lands() {
    for (options, (columns, rows)) in [
        ("--coach --tutor --target 30", (80, 24)),
        ("--coach --target 2", (40, 12)),
        ("--variant two-dice --target 30", (120, 40)),
        ("--faces 20 --ascii", (80, 24)),
    ] {
        // The first roll from seed 2 is a pig, and that from seed 125 is not.
        let [pig, points] = [2, 125].map(|seed| {
            let driver = Driver::animated(&format!("-p Ann -p Bob --seed {seed} {options}"));
            film(driver.sized(columns, rows).solved().keys("r"), 400)
        });
        assert!(pig.0 == points.0 && pig.0.len() == 4, "{options}");
        assert_eq!(pig.1.moves(), 1, "the move itself waits for nothing");
        assert_ne!(pig.1.after(1).text(), points.1.after(1).text());
    }
}

#[test]
fn a_pig_that_ends_the_game_is_not_given_away_either() {
    let driver = animated("--target 8 --even-turns")
        .keys("rrrhrrr")
        .keys(&"r{enter}".repeat(7))
        .after(1000);
    let driver = driver.keys("r{enter}").after(399).shows("Elmer rolls...");
    assert!(driver.record().is_over());
    driver.lacks("wins!").after(1).shows("Ziggy wins!");
}

#[test]
fn every_animation_stops_by_itself_where_a_still_screen_is_at_once() {
    for (options, keys) in [
        ("", "rrr"),
        ("", "rrrh"),
        ("", TO_THE_PIG),
        ("--target 9", "rrrh"),
    ] {
        let driver = animated(options).keys(keys);
        assert!(driver.app.deadline().is_some());
        let rested = driver.after(2000);
        assert_eq!(rested.app.deadline(), None);
        assert!(rested.frame == game(options).keys(keys).frame, "{keys}");
    }
}

#[test]
fn a_hold_is_seen_going_into_the_score() {
    let driver = animated("")
        .keys("rrrh")
        .shows("Ziggy holds")
        .shows("Ziggy  3 +6");
    driver
        .after(100)
        .shows("Ziggy  5 +4")
        .after(300)
        .shows("Elmer's turn")
        .shows("Ziggy  9 ");
}

#[test]
fn a_new_key_lands_the_die_and_then_counts() {
    let driver = animated("").keys("r").lacks("rolls 2").after(150).keys("r");
    let driver = driver
        .shows("rolls 2 ")
        .lacks("rolls 2 2")
        .after(10)
        .keys("x");
    let driver = driver.shows("rolls 2 2").keys("r").after(10).keys("h");
    assert_eq!(driver.shows("holds 9").moves(), 4);
}

#[test]
fn a_key_that_is_held_down_rolls_twice_at_most() {
    let lean_on = |mut driver: Driver, key| {
        driver = driver.keys(key).after(500);
        for _ in 0..12 {
            driver = driver.keys(key).after(33);
        }
        driver
    };
    for key in ["r", "{right}"] {
        let driver = lean_on(animated(""), key);
        assert_eq!(driver.moves(), 2);
        assert_eq!(driver.after(1000).keys("rrr").moves(), 5);
    }
    assert_eq!(lean_on(game(""), "r").moves(), 13);
}

#[test]
fn a_bots_tumble_takes_half_its_pace_at_most() {
    let driver = Driver::animated("-b medium -p Ann --seed 125");
    let fast = driver.keys("m{up}{up}{right}{esc}").after(250);
    fast.after(124).lacks("rolls 2").after(1).shows("rolls 2");
}

#[test]
fn a_key_that_is_held_down_before_a_fair_start_is_not_kept() {
    let mut driver = animated("--fair-start");
    for _ in 0..12 {
        driver = driver.keys("r").after(33);
    }
    assert_eq!(driver.solved().moves(), 1);
}
