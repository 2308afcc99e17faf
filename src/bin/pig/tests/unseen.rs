//! Input never acts on what the person has had no time to see.

use super::{Driver, GAME, game};
use crate::saves::Store;

/// The list of past games, with one in it.
fn past_games(store: &Store) -> Driver {
    let driver = Driver::animated_in(store.clone(), GAME).sized(80, 25);
    driver
        .keys("rm{down}{enter}")
        .solved()
        .after(1000)
        .shows("Game 1 of 1")
}

#[test]
fn no_double_or_triple_click_in_a_games_menu_deletes_it() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::at(folder.path());
    let mut driver = past_games(&store).keys("{enter}");
    let row = driver
        .text()
        .lines()
        .position(|line| line.contains("Delete"))
        .unwrap() as u16;
    for column in 16..64 {
        driver = driver.after(1000).click_at(column, row);
        for gap in [0, 150, 450] {
            driver = driver
                .after(gap)
                .click_at(column, row)
                .shows("Delete this game?");
        }
        driver = driver.keys("n");
    }
    assert_eq!(store.ids().unwrap().len(), 1);
    driver.click("Delete").click("Y  Delete");
    assert_eq!(store.ids().unwrap().len(), 0);
}

#[test]
fn a_yes_counts_only_once_the_question_is_on_the_screen() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::at(folder.path());
    let driver = past_games(&store).keys("{delete}y");
    assert_eq!(store.ids().unwrap().len(), 1);
    driver.after(1000).keys("y");
    assert_eq!(store.ids().unwrap().len(), 0);
}

#[test]
fn a_key_that_was_being_pressed_anyway_loses_no_game() {
    for key in ["q", "y"] {
        let mut driver = Driver::animated(GAME).keys("y").after(200).keys("q");
        for _ in 0..5 {
            driver = driver.after(300).keys(key).shows("Quit?");
        }
        assert!(!driver.has_quit && driver.after(1000).keys(key).has_quit);
    }
}

#[test]
fn a_double_click_on_roll_rolls_twice_but_does_not_dismiss_a_pig() {
    let twice = |driver: Driver| driver.click_at(45, 15).after(100).click_at(45, 15);
    assert_eq!(twice(game("")).moves(), 2);
    // This seed's first roll is a 1.
    twice(Driver::new("-p Ann -p Bob --seed 2")).shows("Pig!");
}

#[test]
fn a_held_key_rolls_twice_at_most_over_a_link_that_stalls() {
    for stall_after in 0..8 {
        for late_keys in [vec!["rrrr"], vec!["r", "r", "r", "r"]] {
            let mut driver = Driver::animated(GAME).keys("r").after(470);
            for _ in 0..=stall_after {
                driver = driver.after(30).keys("r");
            }
            driver = driver.after(120);
            for keys in late_keys {
                driver = driver.keys(keys);
            }
            driver = driver.after(30).keys("r");
            assert_eq!(driver.moves(), 2);
            assert_eq!(driver.after(500).keys("r").moves(), 3);
        }
    }
}
