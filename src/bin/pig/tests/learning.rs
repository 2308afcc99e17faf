//! What helps a player to get better: the tutor, the strategy map and a player's page.

use super::{Driver, GAME, game};
use crate::saves::Store;

const HELD_EARLY: &str = "Ziggy held 9. Rolling was 2.6% better. Best play holds at 21.";

#[test]
fn the_tutor_speaks_after_a_mistake_until_that_players_next_turn() {
    let driver = game("--tutor")
        .solved()
        .keys("rrr")
        .lacks("Tutor")
        .lacks("%");
    let driver = driver
        .keys("h")
        .shows(HELD_EARLY)
        .keys("rrrrr")
        .shows(HELD_EARLY);
    let driver = driver
        .keys("rrr")
        .shows("Elmer rolled on 26. Holding was")
        .shows("holds at 21");
    driver
        .keys("hr")
        .lacks("Ziggy held")
        .shows("Elmer rolled on");
}

#[test]
fn the_tutor_fits_a_phone_and_forgets_a_hold_that_is_taken_back() {
    let driver = game("").sized(40, 12).keys("rrrh").lacks("better");
    let driver = driver
        .keys("m{down}{down}{down}{down}{enter}{esc}")
        .solved();
    driver
        .shows("Ziggy: 2.6% better to roll on to 21.")
        .keys("u")
        .lacks("better");
}

#[test]
fn the_tutor_leaves_bots_alone_even_in_a_persons_seat() {
    let driver = Driver::new("-b easy -p Ann --seed 125 --tutor").solved();
    driver.keys("{enter}").shows("holds 12").lacks("Tutor");

    let mut driver = game("--tutor --target 30")
        .solved()
        .keys("m{up}{enter}{enter}{esc}{esc}");
    while driver.record().score(0) == 0 {
        driver = driver.after(800).lacks("Tutor");
    }
}

#[test]
fn the_tutor_teaches_three_players_and_says_when_it_cannot_teach() {
    game("--tutor -p Cy --target 18")
        .solved()
        .keys("rrrh")
        .shows("43.9% better. Best play rolls for the win.");
    game("--tutor -p Cy -p Di").shows("No tutor in this game.");
}

const MAP: &str = "m{up}{up}{up}{enter}";

#[test]
fn the_map_starts_at_the_games_own_position_and_reads_out_any_other() {
    let driver = game("")
        .keys("rrrh")
        .keys(MAP)
        .shows("Working out")
        .solved();
    let driver = driver.shows("At 0 against 9: hold at 21.");
    let driver = driver.keys("{end}{end}{end}{end}{right}{pgup}{pgup}{pgup}{pgup}");
    assert!(
        driver
            .row_at_cursor()
            .contains("At 41 against 49: hold at 22, but roll again at 27.")
    );
    let driver = driver.keys(&"{pgup}{end}".repeat(12)).sized(40, 10);
    driver
        .shows("At 99 against 99: roll for the win")
        .shows("X")
        .keys("{esc}{esc}r")
        .shows("rolls 3");
}

#[test]
fn the_map_says_which_games_it_is_for() {
    for options in ["-p Cy", "--even-turns"] {
        game(options)
            .keys(MAP)
            .solved()
            .shows("for two players without even turns");
    }
}

#[test]
fn the_map_is_drawn_for_any_target_at_any_size() {
    for target in [1, 2, 7, 300] {
        let mut driver = game(&format!("--target {target}")).keys(MAP).solved();
        for (columns, rows) in [(40, 10), (3, 2), (80, 24), (250, 80)] {
            driver = driver.sized(columns, rows).keys("{end}{up}");
            assert_eq!(driver.text().matches('X').count(), usize::from(rows >= 10));
        }
    }
}

#[test]
fn a_players_page_opens_from_the_standings_without_keeping_them_waiting() {
    let folder = tempfile::tempdir().unwrap();
    let driver = Driver::saving_in(
        Some(Store::at(folder.path())),
        &format!("{GAME} --target 18"),
    );
    let driver = driver.keys("rrrhrrrrrhm{down}{down}{enter}").solved();
    let driver = driver
        .shows("Given away")
        .shows("...")
        .solved()
        .lacks("...");
    let driver = driver
        .keys("{down}{enter}")
        .shows("Ziggy has won 0 of 1 game");
    let driver = driver
        .shows("by holding too early, and 0% by rolling")
        .shows("0-1 against Elmer");
    driver
        .sized(40, 10)
        .keys("{end}")
        .shows("0-1 against Elmer")
        .keys("{esc}")
        .shows("Standings");
}

#[test]
fn the_tutor_is_heard_after_a_mistake_that_ends_the_game_and_after_a_spare_enter() {
    let driver = game("--tutor --even-turns --target 10")
        .keys("rrrrrhrh")
        .solved();
    driver.shows("Ziggy wins").shows("Tutor: Elmer held 6.");
    game("--tutor")
        .solved()
        .keys("rrrh{enter}")
        .shows(HELD_EARLY);
}
