//! The list of past games, and their reviews and replays.

use super::matches::{FIRST_GAME, play_out, saved_game};
use super::{Driver, game};

const PAST_GAMES: &str = "m{down}{enter}";

#[test]
fn past_games_do_not_keep_the_screen_waiting() {
    let (driver, _store, _folder) = saved_game("");
    let driver = driver
        .keys("r")
        .keys(PAST_GAMES)
        .shows("Reading the saved games");
    driver
        .solved()
        .shows("Ziggy 0, Elmer 0")
        .shows("unfinished");
    assert_eq!(game("").menu_rows()[..2], ["New game", "Coach"]);
}

#[test]
fn a_past_game_can_be_resumed_reviewed_and_replayed() {
    let (driver, _store, _folder) = saved_game("");
    let driver = driver
        .keys(FIRST_GAME)
        .after(1)
        .keys("pr")
        .solved()
        .keys(PAST_GAMES)
        .solved();
    let driver = driver
        .keys("{down}{enter}{down}{enter}")
        .solved()
        .shows("Ziggy won");
    let driver = driver.keys("{esc}{down}{enter}").shows("move 0 of 4");
    let driver = driver
        .keys("{right}{right}{right}{left}")
        .shows("Ziggy  0 +4");
    let driver = driver
        .keys("{end}")
        .shows("Ziggy wins")
        .keys("rh{esc}{esc}");
    assert_eq!(driver.moves(), 1);
    driver.keys("{enter}{enter}").shows("Ziggy wins!");
}

#[test]
fn a_past_game_is_deleted_only_after_a_yes() {
    let (driver, store, _folder) = saved_game("");
    let count = || store.games().unwrap().count();
    let driver = driver
        .keys(FIRST_GAME)
        .after(1)
        .keys("pr")
        .solved()
        .keys(PAST_GAMES)
        .solved();
    let driver = driver
        .keys("{down}{enter}{up}{enter}")
        .shows("cannot be brought back");
    let driver = driver.keys("{enter}n");
    assert_eq!(count(), 2);
    let driver = driver
        .keys("{enter}")
        .keys("y")
        .shows("Game 1 of 1.")
        .lacks("Ziggy wins");
    assert_eq!(count(), 1);

    // The game in play is closed, so that it is not saved again.
    let mut driver = driver.keys("{delete}").keys("y{esc}").shows("Start game");
    assert_eq!((driver.farewell(), count()), (None, 0));
}

#[test]
fn the_menus_pages_are_reached_from_set_up_too() {
    let (driver, store, _folder) = saved_game("");
    driver.keys(FIRST_GAME).solved();
    let menu = || Driver::saving_in(Some(store.clone()), "").keys("{up}{enter}");
    menu().keys("{down}{enter}").solved().shows("Ziggy wins");
    menu()
        .keys("{down}{down}{enter}")
        .solved()
        .shows("Best turn")
        .shows("Elmer");
}

#[test]
fn a_review_lists_everybodys_mistakes_by_cost_and_opens_the_replay_at_one() {
    let driver = game("--target 20")
        .sized(120, 34)
        .keys("rrrhrhrhrrhrrhrrrhv")
        .solved();
    let text = driver.text();
    let place = |words| text.find(words).expect(words);
    let order = [
        "instead of holding",
        "54.3%",
        "47.2%",
        "34.9%",
        "Elmer won",
        "Chance to win",
        "The dice code, or seed, was",
    ];
    assert!(order.map(place).is_sorted(), "{text}");
    driver
        .keys("{down}{enter}")
        .shows("Here Elmer held. Rolling was 47.2% better.")
        .shows("Elmer  3 +8");
}

#[test]
fn a_small_review_shows_a_whole_lesson_without_scrolling() {
    let driver = play_out(game("--target 30").keys("rrrhrhrh")).sized(40, 12);
    driver.keys("v").solved().shows("% better.");
}

#[test]
fn deleting_the_game_before_leaves_the_match_in_play() {
    let (driver, _store, _folder) = saved_game("--wins 2");
    let driver = driver.keys(FIRST_GAME).keys("p").keys(PAST_GAMES).solved();
    driver.keys("{delete}").keys("y{esc}{esc}").shows("game 2");
}
