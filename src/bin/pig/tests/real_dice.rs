//! Keeping the score of a game with real dice.

use pig_dice::Event;

use super::Driver;
use super::support::start_of_time;
use crate::saves::Store;
use crate::view::{Host, LocalCommand, Request};

const TABLE: &str = "-p Mum -p Lily --dice real";

fn table(options: &str) -> Driver {
    Driver::new(&format!("{TABLE} {options}"))
}

fn scores(driver: &Driver) -> (u32, u32, u32) {
    let record = driver.record();
    (record.score(0), record.score(1), record.game().turn_total())
}

/// Lets a bot play for somebody, or has them come back.
pub fn switch_stand_in(mut driver: Driver, name: &str) -> Driver {
    let request = Request::Local(LocalCommand::SwitchStandIn(name.to_string()));
    driver.app.host.request(request, start_of_time()).unwrap();
    driver.after(0)
}

#[test]
fn a_digit_is_a_throw_and_nothing_waits_after_a_pig() {
    let driver = Driver::animated(TABLE).shows("Mum: it is your turn. Throw");
    let driver = driver
        .keys("66h51")
        .shows("Pig!")
        .shows("Mum: it is your turn");
    assert_eq!(scores(&driver.keys("4").lacks("rolls...")), (12, 0, 4));
}

#[test]
fn every_key_for_holding_holds() {
    for key in ["h", "N", "{left}"] {
        assert_eq!(scores(&table("").keys("6").keys(key)), (6, 0, 0));
    }
}

#[test]
fn a_face_that_the_die_lacks_changes_nothing_and_nor_does_r() {
    let driver = table("")
        .keys("57")
        .shows("There is no 7: the faces are 1-6.");
    let driver = driver.keys("0r").shows("Type the face, 1-6.");
    assert_eq!(
        (driver.record().entries().len(), scores(&driver)),
        (1, (0, 0, 5))
    );
}

#[test]
fn u_takes_back_any_entry_one_at_a_time() {
    let driver = table("--target 10").keys("5h4166h").shows("Mum wins");
    let driver = driver.keys("u").shows("Mum takes back the hold.");
    assert_eq!((scores(&driver), driver.record().ended), ((5, 0, 12), None));
    let driver = driver.keys("uuu").shows("Lily takes back the 1.");
    assert_eq!(scores(&driver), (5, 0, 4));
    let driver = driver
        .keys("uu{backspace}u")
        .shows("There is nothing to take back.");
    assert!(driver.record().events().is_empty() && driver.record().turn_count() == 0);
}

#[test]
fn two_dice_take_two_digits() {
    let driver = table("--variant big")
        .keys("3")
        .shows("Mum threw 3, and what else?");
    let driver = driver.keys("9h").shows("Finish the throw").keys("3");
    assert_eq!(scores(&driver), (0, 0, 12));
    // The first U only rubs out the digit.
    assert_eq!(scores(&driver.keys("5u11")), (0, 0, 37));
}

#[test]
fn a_die_of_over_nine_faces_takes_a_number_and_enter() {
    let driver = table("--faces 20")
        .keys("1")
        .shows("Mum threw 1? Press Enter.");
    let driver = driver
        .keys("0{enter}25")
        .shows("There is no 25")
        .keys("{enter}7{enter}");
    assert_eq!(scores(&driver), (0, 0, 17));
}

#[test]
fn a_person_throws_for_a_bot_which_holds_at_once() {
    let driver = Driver::new("-b easy -p Lily --dice real").shows("Easy bot wants to roll");
    let driver = driver
        .keys("6h")
        .shows("The bot wants to roll.")
        .after(5000);
    let driver = driver.keys("5").shows("Easy bot holds").shows("holds 11");
    assert_eq!(scores(&driver), (11, 0, 0));
    assert_eq!(
        scores(&driver.keys("u").shows("takes back the 5")),
        (0, 0, 6)
    );
}

#[test]
fn a_persons_hold_is_one_entry_though_a_bot_has_stood_in_since() {
    let driver = switch_stand_in(table("").keys("56h"), "Mum");
    assert_eq!(scores(&driver.keys("u")), (0, 0, 11));

    // Here the bot holds too, and that hold is its own.
    let driver = switch_stand_in(table("").keys("6665h"), "Mum").keys("u");
    assert_eq!(scores(&driver), (23, 0, 0));
    assert_eq!(scores(&driver.keys("u")), (0, 0, 18));
}

#[test]
fn a_stand_ins_hold_goes_with_its_throw_unless_the_person_is_back() {
    let held = || switch_stand_in(table(""), "Mum").keys("6665");
    assert_eq!(scores(&held()), (23, 0, 0));
    assert_eq!(scores(&held().keys("u")), (0, 0, 18));
    let back = switch_stand_in(held(), "Mum");
    assert_eq!(scores(&back.keys("u")), (0, 0, 23));
}

#[test]
fn a_face_can_be_clicked() {
    let driver = table("").click("5     6").click("4     5");
    assert_eq!(scores(&driver), (0, 0, 9));
}

#[test]
fn what_was_taken_back_is_in_no_review_or_record() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::at(folder.path());
    let driver = Driver::saving_in(Some(store.clone()), &format!("{TABLE} --target 10"));
    let driver = driver.keys("66h").solved().shows("Mum wins").keys("uu155h");
    let driver = driver.solved().shows("0-1 against Lily").keys("v").solved();
    driver.shows("Lily won with").shows("The dice were real.");

    let saved = store.load(&store.last().unwrap()).unwrap().record;
    assert!(saved.has_real_dice() && saved.ended.is_some());
    assert!(matches!(saved.events()[1], Event::Pig { lost: 6, .. }));
    assert_eq!((saved.game().winner(), saved.moves().len()), (Some(1), 5));
}

#[test]
fn the_dice_stay_real_through_a_match() {
    let driver = table("--target 5 --wins 2").keys("6hp").shows("game 2");
    assert_eq!(scores(&driver.keys("4")), (0, 0, 4));
}
