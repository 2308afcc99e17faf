//! Matches, and what can be changed during one.

use tempfile::TempDir;

use super::real_dice::switch_stand_in;
use super::{Driver, GAME, game};
use crate::play::STAND_IN;
use crate::saves::Store;

/// With these, Ziggy wins a game to 9.
pub const FIRST_GAME: &str = "rrrh";

/// A game to 9 that is saved in a folder of its own.
pub fn saved_game(options: &str) -> (Driver, Store, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::at(folder.path());
    let driver = Driver::saving_in(Some(store.clone()), &format!("{GAME} --target 9 {options}"));
    (driver, store, folder)
}

/// Rolls until holding wins, for whoever's turn it is.
pub fn play_out(mut driver: Driver) -> Driver {
    while !driver.record().is_over() {
        let keys = if driver.record().game().holding_wins() {
            "h"
        } else {
            "{enter}r"
        };
        driver = driver.keys(keys);
    }
    driver
}

#[test]
fn u_takes_back_a_hold_until_the_next_roll() {
    let driver = game("").keys("rrh").shows("U undo").keys("u");
    let driver = driver
        .shows("Ziggy takes back the hold")
        .shows("Ziggy  0 +4")
        .lacks("holds 4");
    let driver = driver.keys("rh").shows("holds 9").keys("r").lacks("undo");
    assert_eq!(driver.keys("u").shows("until the next roll").moves(), 5);
}

#[test]
fn u_never_takes_back_a_win_or_a_bots_roll() {
    game("--target 9")
        .keys(FIRST_GAME)
        .keys("u")
        .shows("Ziggy wins");
    let against_bot = || Driver::new("-p Ann -b easy --seed 125").keys("rh");
    assert_eq!(against_bot().after(700).keys("u").after(5000).moves(), 1);
    assert_eq!(against_bot().after(800).keys("u").moves(), 3);
}

#[test]
fn when_holding_would_win_r_needs_enter() {
    let asked = || {
        game("--target 9")
            .keys("rrr")
            .keys("rR{right}")
            .shows("holding wins!")
    };
    assert_eq!(asked().moves(), 3);
    assert_eq!(asked().keys("{enter}").record().game().turn_total(), 12);
    assert_eq!(asked().keys("{esc}{enter}").moves(), 3);
    asked().keys("h").shows("Ziggy wins");
}

#[test]
fn a_match_ends_on_a_champions_screen() {
    let mut driver = game("--target 9 --wins 2")
        .shows("game 1, first to 2 wins")
        .keys(FIRST_GAME);
    driver = driver.lacks("champion").shows("Ready for game 2?");
    while driver.record().champion().is_none() {
        driver = play_out(driver.keys("p").shows("★"));
    }
    let driver = driver
        .shows("is the champion")
        .sized(40, 10)
        .shows("champion");
    driver.keys("p").shows("game 1").lacks("★");
}

#[test]
fn a_player_keeps_their_colour_when_the_seats_move_round() {
    let driver = game("-p Cy --target 9");
    let colors = |driver: &Driver| ["Ziggy", "Elmer", "Cy"].map(|name| driver.swatch(name));
    let before = colors(&driver.keys(FIRST_GAME));
    assert!(before[0] != before[1] && before[1] != before[2]);
    assert_eq!(
        colors(&play_out(
            game("-p Cy --target 9").keys(FIRST_GAME).keys("p")
        )),
        before
    );
}

#[test]
fn a_bot_plays_for_somebody_until_they_take_the_seat_back() {
    let toggle = "m{up}{enter}{enter}{esc}{esc}";
    let driver = game("")
        .keys(toggle)
        .shows("Ziggy lets a bot play")
        .shows("(bot)");
    let driver = driver.keys("r").after(800).after(800);
    assert_eq!(driver.moves(), 2);
    let driver = driver.keys(toggle).after(5000).shows("Ziggy is back");
    driver.keys("h").shows("holds 4");
}

#[test]
fn the_menu_sets_the_coach_and_the_pace() {
    let driver = Driver::new("-b medium -p Ann --seed 125");
    let driver = driver
        .in_menu("Coach")
        .keys("{left}{down}{down}{down}{down}{right}")
        .shows("fast");
    assert_eq!(driver.keys("m").shows("Coach").after(250).moves(), 1);
}

#[test]
fn a_new_game_asks_before_an_unsaved_one_is_lost() {
    let asked = || {
        game("")
            .keys("rm{enter}{pgdn}{enter}")
            .shows("will be lost")
    };
    assert_eq!(
        asked()
            .keys("n{esc}{esc}")
            .shows("Ziggy: roll again")
            .moves(),
        1
    );
    assert_eq!(asked().keys("y").shows("Hello Ziggy").moves(), 0);
}

#[test]
fn five_scores_are_in_view_at_40_by_12() {
    let driver = game("-p Lily -p Gran -p Hamlet --coach")
        .sized(40, 12)
        .keys("rrrh");
    driver
        .shows("Ziggy   9")
        .shows("Hamlet  0")
        .shows("Elmer: ");
}

#[test]
fn the_cursor_rests_on_the_question_or_the_selected_row() {
    for (columns, rows) in [(40, 10), (80, 24), (200, 50)] {
        for (keys, row) in [
            ("r", "Ziggy: roll"),
            ("rq", "Y  Quit"),
            ("m{down}", "> Coach"),
            ("m{enter}{pgdn}{down}{down}", "> More rules"),
            ("?", "Roll as often"),
            ("rrrhrrrrrh", "Another game?"),
            ("rrrhrrrrrhv", "> Ziggy held"),
        ] {
            let driver = game("--target 18").sized(columns, rows).keys(keys).solved();
            assert!(driver.row_at_cursor().contains(row), "{}", driver.text());
        }
        let review = game("--target 18")
            .sized(columns, rows)
            .keys("rrrhrrrrrhv")
            .solved();
        assert!(
            review
                .keys("{enter}")
                .row_at_cursor()
                .contains("Replay: move")
        );
    }
}

#[test]
fn a_number_is_whole_or_absent_and_a_name_is_cut_only_for_want_of_room() {
    let seed = "1234567890123456789";
    for columns in 40..100 {
        let driver = Driver::new(&format!("-p Sol -b perfect --target 1 --seed {seed}"));
        let text = driver
            .sized(columns, 24)
            .keys("rh")
            .shows("Perfect bot")
            .lacks("..")
            .keys("v")
            .solved()
            .keys("{end}")
            .text();
        assert!(text.contains(seed), "{text}");
    }
}

/// Lilly has won the first game of a match against Dad and Gran.
fn between_two_games() -> Driver {
    Driver::new("-p Lilly -p Dad -p Gran --wins 2 --target 5 --seed 125").keys("rrrh")
}

#[test]
fn between_two_games_the_players_can_change_and_keep_their_wins() {
    for (keys, names, wins) in [
        (
            "Lily{enter}{enter}{enter}{enter}",
            &["Dad", "Gran", "Lily"][..],
            &[0, 0, 1][..],
        ),
        ("{down}{ctrl-x}{pgdn}{enter}", &["Gran", "Lilly"], &[0, 1]),
        (
            "{down}{down}{down}{enter}Cy{pgdn}{enter}",
            &["Dad", "Gran", "Cy", "Lilly"],
            &[0, 0, 0, 1],
        ),
        (
            "Dad{down}Lilly{pgdn}{enter}",
            &["Dad", "Lilly", "Gran"],
            &[0, 1, 0],
        ),
        (
            "{right}{pgdn}{enter}",
            &["Dad", "Gran", "Easy bot"],
            &[0, 0, 0],
        ),
    ] {
        let driver = between_two_games()
            .keys("s")
            .shows("keep their wins: Lilly 1")
            .keys(keys)
            .solved();
        let is_asked = driver.text().contains("Lilly is now Lily.");
        let driver = if is_asked {
            driver.keys("y").solved()
        } else {
            driver
        };
        let record = driver.record();
        assert_eq!(record.names(), names);
        assert_eq!((&record.start.games_won[..], record.seed()), (wins, 126));
    }
}

#[test]
fn new_rules_or_a_new_game_start_afresh_and_say_so_until_it_is_done() {
    for (keys, words) in [
        ("s{pgdn}30", "Changing the rules ends this match"),
        ("m{enter}Lily{pgdn}", "A new game ends this match"),
    ] {
        let driver = between_two_games()
            .keys(keys)
            .keys("{down}{up}")
            .shows(words);
        let driver = driver.sized(40, 12).shows(words).keys("{enter}").keys("y");
        assert_eq!(driver.record().start.games_won, [0, 0, 0]);
        assert_eq!(driver.moves(), 0);
    }
}

#[test]
fn a_match_whose_players_changed_is_saved_with_its_wins() {
    let (driver, store, _folder) = saved_game("--wins 2");
    let driver = driver
        .keys(FIRST_GAME)
        .keys("sZig{pgdn}{enter}")
        .solved()
        .keys("y")
        .solved()
        .keys("r");
    let saved = store.load(&store.last().unwrap()).unwrap().record;
    assert_eq!((&saved, saved.games_won(1)), (driver.record(), 1));
}

#[test]
fn the_champions_screen_lists_the_players_by_games_won() {
    let mut driver = game("-p Cy -p Di -p Eve --target 2 --wins 2");
    while driver.record().champion().is_none() {
        driver = play_out(driver.keys("p"));
    }
    let record = driver.record();
    let text = driver.text();
    let mut seats: Vec<usize> = record.seats().collect();
    seats.sort_by_key(|&seat| text.find(&format!("▌{}", record.name(seat))).unwrap());
    let wins: Vec<u32> = seats
        .iter()
        .rev()
        .map(|&seat| record.games_won(seat))
        .collect();
    assert!(wins.is_sorted() && wins.contains(&1), "{text}");
}

#[test]
fn a_win_that_a_bot_played_for_says_so() {
    let mut driver = game("--target 9 --wins 1").keys("m{up}{enter}{enter}{esc}{esc}{enter}");
    for (columns, rows) in [(40, 10), (80, 24), (200, 50)] {
        driver = driver
            .sized(columns, rows)
            .shows("champion")
            .shows("A bot played for Ziggy.");
    }
    assert!(
        driver
            .farewell()
            .unwrap()
            .contains("A bot played for Ziggy.")
    );
    game("--target 9").keys(FIRST_GAME).lacks("A bot played");
}

#[test]
fn a_perfect_bot_gets_a_new_solver_when_the_number_of_players_changes() {
    let driver = Driver::new("-p Ann -b perfect --seed 125 --target 5")
        .solved()
        .keys("rrrh")
        .solved();
    let driver = driver
        .keys("s{down}{down}{enter}Cy{pgdn}{enter}")
        .shows("is thinking");
    assert_eq!(driver.solved().after(800).moves(), 1);
}

#[test]
fn whoever_is_a_person_in_set_up_plays_for_themselves() {
    let driver = game("--target 2").keys("m{up}{enter}{down}{enter}{esc}{esc}rh");
    assert!(driver.record().is_over() && driver.record().stand_in(1).is_some());
    let driver = driver
        .keys("s{pgdn}{enter}")
        .shows("Elmer: it is your turn");
    assert_eq!(driver.record().start.stand_ins, [None, None]);
}

#[test]
fn a_new_seat_is_not_among_those_who_keep_their_wins() {
    between_two_games()
        .keys("s{enter}{enter}{enter}")
        .shows("or type another player's name")
        .shows("keep their wins: Lilly 1, Dad 0, Gran 0.");
}

#[test]
fn a_bot_that_stands_in_plays_on_in_an_even_rematch_as_in_any_other() {
    for key in ["p", "e"] {
        let (driver, _store, _folder) = saved_game("-p Ann");
        let driver = switch_stand_in(driver, "Elmer").keys(FIRST_GAME).keys(key);
        let record = driver.record();
        assert_eq!(record.names(), ["Elmer", "Ann", "Ziggy"]);
        assert_eq!(record.start.stand_ins, [Some(STAND_IN), None, None]);
        assert_eq!(record.start.games_won, [0, 0, 1]);
    }
}
