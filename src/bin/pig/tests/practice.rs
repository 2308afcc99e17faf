//! Practice on the screen.

use pig_dice::Rules;

use super::matches::{FIRST_GAME, saved_game};
use super::{Driver, GAME};
use crate::practice::RoundOptions;
use crate::saves::Store;
use crate::view::{Reply, Report};

fn answer_all(mut driver: Driver, answer: &str) -> Driver {
    for _ in 0..10 {
        driver = driver
            .shows("Where do")
            .keys(answer)
            .keys("{enter}")
            .shows("Best is to");
        driver = driver.keys("{enter}");
    }
    driver
}

#[test]
fn a_round_goes_from_the_menu_to_what_was_learned_and_on_to_the_next() {
    for (columns, rows) in [(80, 24), (40, 12)] {
        let folder = tempfile::tempdir().unwrap();
        let driver = Driver::saving_in(Some(Store::at(folder.path())), GAME);
        let driver = driver
            .sized(columns, rows)
            .in_menu("Practice")
            .keys("{enter}");
        let driver = driver
            .shows("Who is practising?")
            .keys("{down}{enter}")
            .solved()
            .shows("Practice: Elmer");
        let driver = driver
            .keys("{enter}")
            .shows("Type a number, or W")
            .keys("2.5{enter}")
            .shows("understand");
        let driver = driver
            .shows("Question 1 of 10")
            .keys(&"{backspace}".repeat(3));
        let driver = answer_all(driver, "32{backspace}")
            .shows(" of 10 right")
            .shows("You lost most");
        let driver = driver.keys("{enter}").solved().shows("Question 1 of 10");
        let driver = driver
            .keys("win")
            .shows("Roll for the  win")
            .keys("{enter}")
            .shows(" costs");
        driver.keys("{esc}{esc}{esc}r").shows("Ziggy");
    }
}

#[test]
fn the_review_and_a_players_page_lead_to_it_and_the_page_shows_the_results() {
    let (driver, _store, _folder) = saved_game("");
    let driver = driver
        .keys(FIRST_GAME)
        .keys("v")
        .solved()
        .keys("d")
        .shows("Who is practising?");
    let driver = driver
        .keys("{esc}{esc}")
        .in_menu("Standings")
        .keys("{enter}")
        .solved();
    let driver = driver
        .keys("{enter}")
        .solved()
        .keys("d")
        .solved()
        .shows("Practice: Ziggy");
    answer_all(driver, "w")
        .keys("{esc}")
        .solved()
        .shows("Right in practice, oldest first: 10/10.");
}

#[test]
fn the_arrows_give_an_answer_too() {
    let mut options = RoundOptions::new(Rules::classic());
    options.seed = Some(1);
    let mut driver = Driver::new("-p Ann -b easy");
    driver.app.host.news = Some(Reply::Show(Report::Practice(options)));
    driver
        .after(0)
        .solved()
        .after(1000)
        .keys("{left}{left}")
        .shows("Hold at  20")
        .keys("{enter}")
        .shows("Holding at 20");
}
