//! The set-up form.

use pig_dice::Variant;

use super::Driver;

/// From the first name to the row that opens the other rules, and into them.
const MORE_RULES: &str = "{pgdn}{down}{down}{enter}{down}{down}";

fn names_after(keys: &str) -> Vec<String> {
    Driver::new("").keys(keys).record().names()
}

#[test]
fn the_defaults_start_a_game_in_two_keys() {
    assert_eq!(names_after("{enter}{enter}"), ["Player 1", "Player 2"]);
}

#[test]
fn enter_after_the_last_name_opens_a_blank_one_and_enter_on_that_starts() {
    let driver = Driver::new("").keys("Mum{enter}Dad{enter}Lily{enter}");
    assert!(!driver.has_game());
    let driver = driver.shows("Press Enter to start").keys("{enter}");
    assert_eq!(driver.record().names(), ["Mum", "Dad", "Lily"]);
    assert_eq!(driver.moves(), 0);
}

#[test]
fn a_blank_name_that_enter_opened_goes_away_when_it_is_left() {
    assert_eq!(
        names_after("Ann{enter}Bob{enter}{down}{down}{enter}"),
        ["Ann", "Bob"]
    );
    assert_eq!(
        names_after("Ann{enter}Bob{enter}{right}{enter}{enter}"),
        ["Ann", "Bob", "Easy bot"]
    );
}

#[test]
fn letters_that_are_keys_elsewhere_are_text_in_a_name() {
    assert_eq!(names_after("qrh?{enter}M c{enter}{enter}"), ["qrh?", "M c"]);
}

#[test]
fn options_fill_it_in_and_typing_replaces_them() {
    let start = |args, keys: &str| Driver::new(args).keys(keys).keys("{enter}{enter}");
    start("-p Ann --target 30", "")
        .shows("Hello Ann and Player 2")
        .shows("first to 30");
    start("-p Ann", "Bo").shows("Hello Bo and");
    start("-p Ann", "{end}e{left}{left}a").shows("Hello Anane and");
    start("-b hold-at-7", "Cy").shows("Hello Hold-at-7 bot and Cy");
}

#[test]
fn seats_are_added_removed_and_given_to_bots() {
    let keys =
        "Ann{enter}Bob{down}{enter}Cy{down}{enter}{left}{left}30{up}{up}{delete}{pgdn}{enter}";
    assert_eq!(names_after(keys), ["Ann", "Cy", "Hold-at-30 bot"]);
    let driver = Driver::new("").keys("{delete}").shows("2 to 99");
    driver
        .keys("{down}")
        .keys(&"{down}{enter}".repeat(98))
        .shows("not 100");
}

#[test]
fn the_other_rules_wait_behind_more_rules() {
    Driver::new("")
        .shows("Target")
        .shows("Match")
        .lacks("Faces")
        .keys(MORE_RULES)
        .shows("Faces");
    Driver::new("--variant big")
        .lacks("Variant")
        .shows("More rules: Big Pig");
}

#[test]
fn every_rule_can_be_set() {
    let driver = Driver::new("").keys(MORE_RULES);
    let driver = driver
        .keys("{right}{down}{down}{left}{down} {down}{down}-7{pgdn}{down}{right}{right}{enter}");
    let (rules, settings) = (
        driver.record().game().rules(),
        &driver.record().start.settings,
    );
    assert_eq!((rules.target, rules.may_pass), (20, true));
    assert_eq!((rules.variant, rules.even_turns), (Variant::Big, true));
    assert_eq!(
        (settings.dice.given_seed(), settings.wins_needed),
        (Some(-7), Some(3))
    );
}

#[test]
fn an_input_methods_digits_are_digits() {
    Driver::new("")
        .keys("{pgdn}５０{enter}")
        .shows("first to 50");
}

#[test]
fn a_wrong_field_is_explained_and_keeps_what_was_typed() {
    let long = "x".repeat(33) + "{enter}";
    let more = |keys: &str| MORE_RULES.to_string() + keys;
    for (keys, complaint, kept) in [
        ("Ann{enter}ANN{enter}", "names must differ", "> ▌2  ANN"),
        (&long, "up to 32", "xxxxxxxx"),
        ("A\u{202e}", "direction-override", "> ▌1  A "),
        (
            "{right}{down}{right}{pgdn}{enter}",
            "must be a person",
            "easy",
        ),
        (
            "{pgdn}5000{down}{enter}",
            "from 1 to 1000",
            "> Target        5000",
        ),
        (
            "{pgdn}{down}100{enter}",
            "from 1 to 99",
            "> Match         100",
        ),
        (
            &more("{down}8{down}{right}{enter}"),
            "6 faces only",
            "> Faces         8",
        ),
        (
            &more("{down}{down}{down}{right}{down}{right}{enter}"),
            "no exact odds with even turns",
            "> Fair start",
        ),
        (
            &more("{down}{down}{down}{down}{down}soon{enter}"),
            "18 digits",
            "> Dice code     soon",
        ),
    ] {
        Driver::new("").keys(keys).shows(complaint).shows(kept);
    }
}

#[test]
fn the_way_back_from_a_result_keeps_all_and_shows_that_the_seed_goes_on() {
    let driver = Driver::new("-p Ann -p Bob --target 9 --seed 125").keys("rrrhs");
    let mut driver = driver
        .shows("1  Ann")
        .shows("Target        9")
        .shows("a dice code");
    assert_eq!(
        driver.farewell().unwrap(),
        "Ann wins. Scores: Ann 9, Bob 0."
    );
    driver.keys("{esc}").shows("Ann wins");
}

#[test]
fn each_screens_help_has_its_own_keys() {
    let help = Driver::new("").keys("?");
    help.shows("to the rules").lacks("go on, confirm, hurry");
    let help = Driver::new("-p Ann -p Bob").keys("m?");
    help.shows("the row below").lacks("go on, confirm, hurry");
}

#[test]
fn a_list_that_does_not_fit_has_a_scrollbar_and_keeps_its_selection_in_view() {
    let driver = Driver::new("").sized(40, 12);
    let mut driver = driver
        .lacks("█")
        .keys("{down}")
        .keys(&"{down}{enter}".repeat(20));
    for seat in (1..=22).rev() {
        assert!(
            driver.row_at_cursor().starts_with(&format!("> ▌{seat}")),
            "{}",
            driver.text()
        );
        driver = driver.shows("█").keys("{up}");
    }
}

#[test]
fn enter_visits_every_name() {
    let settings = super::support::settings("-p Mum -p Dad -p Lily");
    let driver = Driver::open(
        settings,
        false,
        None,
        super::support::STILL,
        Default::default(),
    );
    let driver = driver.keys("{enter}{enter}Lilly{enter}Gran{enter}{enter}");
    assert_eq!(driver.record().names(), ["Mum", "Dad", "Lilly", "Gran"]);
    assert_eq!(driver.moves(), 0);
}

#[test]
fn a_strategy_file_takes_a_seat_and_a_bad_one_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mq.csv");
    let keys = format!("Ann{{down}}{{left}}{}{{pgdn}}{{enter}}", path.display());
    let driver = Driver::new("").keys(&keys).shows("cannot read");
    std::fs::write(&path, "score,opponent,hold_at\n*,*,win\n").unwrap();
    assert_eq!(driver.keys("{enter}").record().names(), ["Ann", "mq.csv"]);
}

#[test]
fn a_strategy_file_that_is_seated_between_games_plays_and_is_saved() {
    let (driver, store, folder) = super::matches::saved_game("");
    let path = folder.path().join("timid.csv");
    std::fs::write(&path, "score,opponent,hold_at\n*,*,0\n").unwrap();
    let driver = driver.keys(super::matches::FIRST_GAME);
    let driver = driver.keys(&format!(
        "s{{down}}{{left}}{}{{pgdn}}{{enter}}",
        path.display()
    ));
    let driver = driver.keys("rh").after(2000).after(2000).after(2000);
    let saved = store.load(&store.last().unwrap()).unwrap().record;
    assert_eq!(&saved, driver.record());
    let seat = saved
        .names()
        .iter()
        .position(|name| name == "timid.csv")
        .unwrap();
    assert!(
        saved.bot(seat) == Some(pig_dice::Bot::HoldAt(1)) && saved.start.games_won.contains(&1)
    );
}
