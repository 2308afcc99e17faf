//! Taking back a win with real dice: after resuming, and from the next game.

use tempfile::TempDir;

use super::Driver;
use super::matches::{FIRST_GAME, saved_game};
use super::real_dice::switch_stand_in;
use super::support::start_of_time;
use crate::play::{Record, STAND_IN};
use crate::saves::Store;
use crate::view::{Host, LocalCommand, Request};

const TABLE: &str = "-p Mum -p Lily --dice real --target 10";
const QUESTION: &str = "Take back the win?";

/// Mum has just won with 12.
fn won(options: &str) -> (Driver, Store, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::at(folder.path());
    let driver = Driver::saving_in(Some(store.clone()), &format!("{TABLE} {options}"));
    (driver.keys("66h").shows("Mum wins"), store, folder)
}

fn resumed(store: &Store) -> Driver {
    let mut driver = Driver::saving_in(Some(store.clone()), "");
    let resume = Request::Local(LocalCommand::Resume(None));
    driver.app.host.request(resume, start_of_time()).unwrap();
    driver.after(0).after(1000)
}

fn last_saved(store: &Store) -> Record {
    store.load(&store.last().unwrap()).unwrap().record
}

/// The first game is all that there is, on the screen and on the disk, and Mum is still to hold.
#[track_caller]
fn assert_is_before_the_win(driver: &Driver, store: &Store) {
    assert_eq!(store.ids().unwrap().len(), 1);
    for record in [driver.record(), &last_saved(store)] {
        assert_eq!((record.name(0), record.in_hand(0)), ("Mum", 12));
        assert_eq!((record.games_won(0), record.ended), (0, None));
    }
}

#[test]
fn no_single_key_takes_back_a_win_from_an_earlier_run() {
    for options in ["", "--wins 1", "--wins 2"] {
        for keys in ["u", "{backspace}", "pu"] {
            let (_, store, _folder) = won(options);
            let driver = resumed(&store).keys(keys).shows(QUESTION);
            let driver = driver.keys("uu{backspace}").after(1000).keys("n");
            assert!(last_saved(&store).is_over());

            let driver = driver.lacks(QUESTION).keys("u").after(1000).keys("y");
            assert_is_before_the_win(&driver, &store);
            // From here on, the game is this run's.
            assert_is_before_the_win(&driver.keys("hu").lacks(QUESTION), &store);
        }
    }
}

#[test]
fn a_resumed_win_that_cannot_be_taken_back_is_not_asked_about() {
    let (driver, store, _folder) = saved_game("");
    driver.keys(FIRST_GAME);
    let driver = resumed(&store).keys("u").lacks(QUESTION);
    assert!(
        driver
            .keys("pu")
            .lacks(QUESTION)
            .record()
            .events()
            .is_empty()
    );
}

#[test]
fn until_the_next_game_has_a_move_undo_goes_back_into_the_last() {
    for options in ["", "--wins 1", "--wins 2"] {
        for keys in ["p", "e", "p5u"] {
            let (driver, store, _folder) = won(options);
            let driver = driver.keys(keys).shows("U undo").keys("u");
            assert_is_before_the_win(&driver, &store);
        }
    }
    let unsaved = Driver::new(TABLE).keys("66hpu");
    assert_eq!(unsaved.record().in_hand(0), 12);
}

#[test]
fn a_match_goes_on_from_the_game_that_was_put_right() {
    let (driver, store, _folder) = won("--wins 2");
    let first = store.last().unwrap();
    driver
        .keys("p5uu")
        .keys("155h")
        .shows("Lily wins")
        .keys("p4");
    assert_eq!(store.last().unwrap(), format!("{first}-2"));
    let second = last_saved(&store);
    assert_eq!((second.name(0), second.in_hand(0)), ("Lily", 4));
    assert_eq!(second.start.games_won, [1, 0]);
}

#[test]
fn undo_goes_back_through_a_resumed_match_and_asks_at_each_win() {
    let (driver, store, _folder) = won("--wins 3");
    driver.keys("p66hp5");
    let mut driver = resumed(&store);
    for throws in ["u", "uu"] {
        driver = driver
            .keys(throws)
            .lacks(QUESTION)
            .keys("u")
            .shows(QUESTION);
        driver = driver.after(1000).keys("y");
    }
    assert_is_before_the_win(&driver, &store);
}

#[test]
fn whoever_has_left_since_the_win_is_still_away() {
    let (driver, store, _folder) = won("--wins 2");
    let driver = switch_stand_in(driver.keys("p"), "Lily").keys("u");
    assert_is_before_the_win(&driver, &store);
    assert_eq!(last_saved(&store).stand_in(1), Some(STAND_IN));
}
