//! The moments of a game: a hold, a call-out, a pig, a win and the next game.

use super::Driver;

/// Each digit is a roll of the die.
fn real(options: &str) -> Driver {
    Driver::new(&format!("-p Priya -p Dad --dice real {options}"))
}

#[test]
fn a_hold_stays_on_show_until_the_next_roll() {
    let driver = Driver::animated("-p Priya -p Dad --seed 125")
        .keys("r")
        .after(1000);
    let driver = driver
        .keys("h")
        .after(1000)
        .shows("Priya holds")
        .shows("Dad's turn");
    let driver = driver.after(60_000).shows("Priya holds");
    driver.keys("r").after(1000).hides("Priya holds");
}

#[test]
fn only_the_holds_that_change_a_game_are_called_out() {
    for (keys, words) in [
        ("66h", None),
        ("66h666h", None),
        ("66h5h2h66h", Some("Dad takes the lead!")),
        ("66h5h2h45h", None),
        ("66h5h2h1", None),
        ("66665h", None),
        ("66666h", Some("Priya banks a huge turn!")),
        ("6666666666h16553h", None),
        (
            "6666666666h16662h",
            Some("Priya is one good turn from the win!"),
        ),
        ("6666666666h16662h12h", None),
    ] {
        let driver = real("").keys(keys);
        match words {
            Some(words) => driver.shows(words).keys("2").lacks("★"),
            None => driver.lacks("★"),
        };
    }
}

#[test]
fn the_pig_looks_and_speaks_by_what_was_lost() {
    for (keys, eyes, remark) in [
        ("1", "O   O", "Just saying hello!"),
        ("51", "o   -", "A little snack"),
        ("551", "^   ^", "Your luck will turn."),
        ("55551", ";   ;", "Sorry!"),
    ] {
        real("--ascii").keys(keys).shows(eyes).shows(remark);
    }
}

#[test]
fn hold_is_dim_while_it_is_not_allowed() {
    let is_dim = |driver: Driver| {
        let mut cells = driver.frame.content.iter();
        let arrow = cells.find(|cell| cell.symbol() == "←").unwrap();
        arrow.modifier.is_empty()
    };
    assert!(is_dim(real("")) && is_dim(real("").keys("2h")));
    assert!(!is_dim(real("").keys("2")) && !is_dim(real("--rules quick")));
}

#[test]
fn a_rematch_keeps_the_rows_marks_who_starts_and_leaves_out_the_rules() {
    let driver = real("--target 5")
        .shows("To win, reach 5 and then hold.")
        .keys("6h");
    assert_eq!(driver.text().matches("P ").count(), 1);
    let driver = driver
        .keys("p")
        .lacks("as you dare")
        .shows("Dad  0 (starts)");
    let text = driver.text();
    assert!(text.find("Priya  0") < text.find("Dad  0"), "{text}");
}

#[test]
fn no_sentence_is_cut_short_on_a_small_screen() {
    for (columns, rows) in [(40, 10), (40, 12), (50, 16), (80, 24)] {
        let mut driver = real("--target 60").sized(columns, rows);
        for key in "1h51551x3h4h2h6h66666h55551666h66hxp".chars() {
            driver = driver.keys(&key.to_string());
            let text = driver.text().replace("rolls ..", "").replace("...", "");
            assert!(!text.contains(".."), "{text}");
            // The second half of a rule that takes two rows.
            assert!(
                !text.contains("turn is over") || text.contains("A 1 is a pig"),
                "{text}"
            );
        }
    }
}
