//! The set-up form.

use pig_dice::Variant;

use super::Driver;

#[test]
fn the_defaults_start_a_game_in_two_keys() {
    assert_eq!(
        Driver::new("").keys("{enter}{enter}").record().names(),
        ["Player 1", "Player 2"]
    );
}

#[test]
fn letters_that_are_keys_elsewhere_are_text_in_a_name() {
    assert_eq!(
        Driver::new("")
            .keys("qrh?{enter}Q c{enter}")
            .record()
            .names(),
        ["qrh?", "Q c"]
    );
}

#[test]
fn options_fill_it_in_and_typing_replaces_them() {
    Driver::new("-p Ann --target 30")
        .keys("{enter}{enter}")
        .shows("Hello Ann and Player 2")
        .shows("first to 30");
    Driver::new("-p Ann")
        .keys("Bo{enter}{enter}")
        .shows("Hello Bo and");
    Driver::new("-p Ann")
        .keys("{end}e{left}{left}a{enter}{enter}")
        .shows("Hello Anane and");
    Driver::new("-b hold-at-7")
        .keys("Cy{enter}")
        .shows("Hello Hold-at-7 bot and Cy");
}

#[test]
fn seats_are_added_removed_and_given_to_bots() {
    let driver = Driver::new("")
        .keys("Ann{enter}Bob{down}{enter}Cy{down}{enter}{left}30{up}{up}{delete}{enter}{enter}");
    assert_eq!(driver.record().names(), ["Ann", "Cy", "Hold-at-30 bot"]);
    Driver::new("")
        .keys("{delete}")
        .shows("2 to 99")
        .keys("{down}")
        .keys(&"{down}{enter}".repeat(98))
        .shows("not 100");
}

#[test]
fn every_rule_can_be_set() {
    let driver =
        Driver::new("").keys("{pgdn}{right}{down}{down}{down}{left}{down} {down}{down}-7{enter}");
    let rules = driver.record().game().rules();
    assert_eq!(
        (
            rules.target,
            rules.may_pass,
            rules.variant,
            rules.even_turns
        ),
        (20, true, Variant::Big, true)
    );
    assert_eq!(driver.record().start.seed, -7);
}

#[test]
fn a_wrong_field_is_explained_and_keeps_what_was_typed() {
    let long = "x".repeat(33) + "{enter}";
    for (keys, complaint, kept) in [
        ("Ann{enter}ANN{enter}", "names must differ", "> 2  ANN"),
        (&long, "up to 32", "xxxxxxxx"),
        ("A\u{202e}", "direction-override", "> 1  A "),
        ("{right}{down}{right}{enter}", "must be a person", "easy"),
        (
            "{pgdn}{down}5000{down}{down}{enter}",
            "from 1 to 1000",
            "> Target        5000",
        ),
        (
            "{pgdn}{down}{down}8{down}{right}{enter}",
            "6 faces only",
            "> Faces         8",
        ),
        (
            "{pgdn}{down}{down}{down}{down}{right}{down}{right}{enter}",
            "no exact odds with even turns",
            "> Fair start",
        ),
        ("{up}{up}soon{enter}", "64 bits", "> Seed          soon"),
    ] {
        Driver::new("").keys(keys).shows(complaint).shows(kept);
    }
}

#[test]
fn the_way_back_from_a_result_keeps_all_but_the_seed() {
    let driver = Driver::new("-p Ann -p Bob --target 9 --seed 125").keys("rrrhs");
    let mut driver = driver.shows("1  Ann").shows("Target        9").lacks("125");
    assert_eq!(
        driver.app.farewell().unwrap(),
        "Ann wins. Scores: Ann 9, Bob 0."
    );
}
