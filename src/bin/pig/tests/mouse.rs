//! Clicks, taps and the wheel.

use crossterm::event::{Event, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};

use super::{Driver, game};
use crate::saves::Store;

const WHEEL_UP: u8 = 64;
const WHEEL_DOWN: u8 = 65;

#[test]
fn a_game_is_played_and_reviewed_with_clicks_alone() {
    let driver = game("--target 18")
        .click("R  Roll")
        .click("R  Roll")
        .click("Hold 4");
    assert_eq!((driver.moves(), driver.record().score(0)), (3, 4));
    let driver = driver
        .keys("rrrr")
        .click("R  Roll")
        .shows("holding wins!")
        .click("Hold to win");
    let driver = driver
        .click("Review")
        .solved()
        .click("Ziggy held 4")
        .shows("Replay: move 2");
    driver
        .click("Forward")
        .shows("move 3")
        .click("Esc")
        .click("again")
        .shows("Elmer starts");
}

#[test]
fn on_a_phone_the_key_bar_has_the_moves() {
    let driver = game("").sized(40, 12).click("R→ roll").click("hold 2");
    assert_eq!(driver.moves(), 2);
    let driver = driver.click("Q quit").click("Play on");
    assert!(!driver.has_quit && driver.click("Q quit").click("Y  Quit").has_quit);
}

#[test]
fn set_up_takes_clicks_on_its_rows_choices_and_buttons() {
    let driver = Driver::new("")
        .click("Player 2")
        .keys("Bob")
        .click("Add a player")
        .click("person");
    let driver = driver.click("More rules").click("Dice").click("Start game");
    assert_eq!(driver.record().names(), ["Player 1", "Bob", "Easy bot"]);
    assert!(driver.record().has_real_dice());
}

#[test]
fn a_click_chooses_a_row_and_the_wheel_scrolls() {
    let folder = tempfile::tempdir().unwrap();
    let driver = Driver::saving_in(Some(Store::at(folder.path())), "-p Ann -p Bob --seed 125");
    let driver = driver
        .keys("rhrhrhrh")
        .mouse(WHEEL_UP, "Log")
        .shows("scrolled back");
    let driver = driver
        .mouse(WHEEL_DOWN, "Log")
        .lacks("scrolled back")
        .click("menu");
    let driver = driver
        .mouse(WHEEL_UP, "Menu")
        .mouse(WHEEL_DOWN, "Menu")
        .shows("> Past games");
    driver
        .click("Past games")
        .solved()
        .click("unfinished")
        .click("Replay")
        .shows("move 0 of 8");
}

#[test]
fn the_mouse_does_nothing_until_it_is_turned_on() {
    let driver = game("--mouse never").click("R  Roll");
    assert_eq!(driver.moves(), 0);
    let driver = driver.keys("m{up}{up}{up}{enter}{esc}").click("R  Roll");
    assert_eq!(driver.moves(), 1);
}

#[test]
fn a_click_quits_only_once_it_is_released() {
    let at_quit = |kind| {
        Event::Mouse(MouseEvent {
            kind,
            column: 41,
            row: 23,
            modifiers: KeyModifiers::NONE,
        })
    };
    let driver = game("").events(vec![at_quit(MouseEventKind::Down(MouseButton::Left))]);
    assert!(!driver.has_quit);
    assert!(
        driver
            .events(vec![at_quit(MouseEventKind::Up(MouseButton::Left))])
            .has_quit
    );
}

#[test]
fn each_moves_button_is_on_the_side_of_its_arrow() {
    let text = game("").keys("r").text();
    assert!(text.find("← H  Hold 2").unwrap() < text.find("R  Roll →").unwrap());
}
