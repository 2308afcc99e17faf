//! A head start: given by number, or worked out from past games.

use std::fs::File;
use std::time::{Duration, SystemTime};

use pig_dice::{Action, Bot, Rules, Solver};
use tempfile::TempDir;

use super::Driver;
use super::support::{new_match, settings};
use crate::play::Record;
use crate::saves::{Autosave, Store};

/// A whole game in which Mum and Lily each hold at a steady number.
fn steady_game(hold_ats: [u32; 2], seed: u32) -> Record {
    let mut record = new_match(&format!("-p Mum -p Lily --seed {seed}"))
        .record()
        .clone();
    while !record.is_over() {
        let bot = Bot::HoldAt(hold_ats[record.game().current_seat()]);
        let action: Action = bot.choose(record.game(), None);
        record.play(action).unwrap();
    }
    record
}

fn empty_store() -> (Store, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    (Store::at(folder.path()), folder)
}

fn after_five_games() -> (Store, TempDir) {
    let (store, folder) = empty_store();
    for seed in 0..5 {
        Autosave::new(Some(store.clone()))
            .save(&steady_game([20, 10], seed))
            .unwrap();
    }
    (store, folder)
}

fn starts(driver: &Driver) -> Vec<(String, u32)> {
    let record = driver.record();
    record
        .names()
        .into_iter()
        .zip(record.start.scores())
        .collect()
}

fn named(scores: [(&str, u32); 2]) -> Vec<(String, u32)> {
    scores
        .map(|(name, score)| (name.to_string(), score))
        .to_vec()
}

#[test]
fn a_head_start_follows_its_player_and_is_marked_in_the_history() {
    let (store, _folder) = empty_store();
    let args = "-p Mum -p Lily --head-start LILY=4 --dice real --target 10 --wins 2";
    let driver = Driver::saving_in(Some(store.clone()), args).shows("Lily starts with 4");
    let driver = driver
        .shows("4 from 4")
        .keys("16h")
        .shows("Lily wins")
        .keys("p2");
    assert_eq!(starts(&driver), named([("Lily", 4), ("Mum", 0)]));
    let driver = driver.in_menu("Past games").keys("{enter}").solved();
    driver.shows("Mum 0, Lily (+4) 10");

    let (mut resumed, _) = Autosave::resume(&store, &store.last().unwrap()).unwrap();
    resumed.play(Action::Hold).unwrap();
    assert_eq!(resumed.next_start(resumed.start.time).scores(), [0, 4]);
}

#[test]
fn the_coach_and_the_review_allow_for_it() {
    let driver =
        Driver::new("-p Mum -p Lily --head-start Mum=41 --head-start Lily=49 --coach --dice real");
    driver.keys("66532").solved().shows("60.1%").shows("60.2%");
    let record = new_match("-p Mum -p Lily --head-start Lily=20")
        .record()
        .clone();
    let solver = Solver::new(Rules::classic()).unwrap();
    let start = record.review(&solver).unwrap().players[0].start;
    assert_eq!(start, solver.odds(0, 20, 0).unwrap().roll);
}

#[test]
fn one_that_cannot_be_is_refused_by_name() {
    for (args, cause) in [
        (
            "--head-start Tom=5",
            "Tom has a head start, but nobody of that name",
        ),
        (
            "--head-start Lily=100",
            "100 for Lily must be below the target, 100",
        ),
        ("--head-start auto --fair-start", "or a fair start"),
    ] {
        let error = settings(&format!("-p Mum -p Lily {args}"))
            .checked()
            .unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn it_is_typed_or_stepped_on_the_players_row() {
    for keys in ["+5", "+{right}{right}{left}", "+ 5", "{enter}+5"] {
        let driver = Driver::new("").keys("Mum{enter}Mimi{up}{down}").keys(keys);
        let driver = driver.shows("head start").keys("{enter}{enter}");
        assert_eq!(starts(&driver), named([("Mum", 0), ("Mimi", 5)]));
    }
    let driver = Driver::new("").keys("Mum+Dad{enter}Mimi+100{pgdn}{enter}");
    let driver = driver.shows("from 0 to 99").keys("+7{pgdn}{enter}");
    assert_eq!(starts(&driver), named([("Mum+Dad", 0), ("Mimi", 7)]));
}

#[test]
fn one_from_the_command_line_waits_for_its_name() {
    let driver = Driver::new("--head-start mimi=5").keys("Mum{enter}Mim{pgdn}{enter}");
    let driver = driver
        .shows("mimi has a head start, but nobody")
        .keys("{down}Mimi");
    let driver = driver.shows("head start 5").keys("{pgdn}{enter}");
    assert_eq!(starts(&driver), named([("Mum", 0), ("Mimi", 5)]));
}

#[test]
fn set_up_keeps_it_for_the_same_players_and_rules() {
    for (change, points) in [
        ("", 20),
        ("{enter}{enter}", 20),
        ("Dad", 0),
        ("{right}", 0),
        ("{pgdn}50", 0),
        ("{down}{down}{enter}Gran", 0),
    ] {
        let driver = Driver::new("-p Mum -p Lily --head-start Lily=20").keys("m{enter}");
        let driver = driver.shows("head start 20").keys(change);
        assert_eq!(
            driver.text().contains("head start 20"),
            points > 0,
            "{change}"
        );
        let driver = driver.keys("{pgdn}{enter}");
        assert_eq!(driver.record().start.head_start(1), points, "{change}");
    }
}

#[test]
fn auto_goes_by_past_games_and_says_why() {
    let (store, _folder) = after_five_games();
    let auto = |players: &str| {
        Driver::saving_in(Some(store.clone()), &format!("{players} --head-start auto"))
            .sized(200, 50)
    };
    auto("-p Mum -p Lily").shows("Lily starts with 19 for an even game, since Mum holds at about 20 and Lily holds at about 10.");
    auto("-p Lily -b perfect").shows("Lily starts with 21 for an even game");
    auto("-p Mum -b easy").shows("Easy bot starts with 19");
    auto("-p Mum -p Lily --even-turns").shows("with 19 as an estimate");
    auto("-p Mum -p Lily -p Tom").shows("Tom has no games yet, and so no head");
    auto("-p Mum -p Tom").shows("Nobody gets a head start, since Tom has no games");
    auto("-p Mum -p Lily --faces 8").shows("Mum and Lily have no games with these dice");
    auto("-p Mum -p Lily")
        .sized(40, 12)
        .shows("Lily holds at 10, so starts with 19.");
}

#[test]
fn holding_only_to_win_a_short_game_is_not_taken_for_recklessness_in_a_long_one() {
    let (store, _folder) = empty_store();
    Driver::saving_in(
        Some(store.clone()),
        "-p Lily -p Mum --dice real --rules quick",
    )
    .keys("55h6653h");
    let driver =
        Driver::saving_in(Some(store), "-p Lily -p Mum --head-start auto").shows("as an estimate");
    assert_eq!(driver.record().start.scores(), [27, 0]);
}

#[test]
fn the_last_ten_games_go_by_when_they_were_played() {
    let (store, folder) = empty_store();
    for seed in 0..25 {
        let mut game = steady_game(if seed < 15 { [10, 20] } else { [20, 10] }, seed);
        game.start.time += Duration::from_secs(seed.into());
        let before = store.ids().unwrap();
        Autosave::new(Some(store.clone())).save(&game).unwrap();

        // As if they had been copied, newest first.
        let mut ids = store.ids().unwrap().into_iter();
        let id = ids.find(|id| !before.contains(id)).unwrap();
        let path = folder.path().join(format!("{id}.jsonl"));
        let time = SystemTime::now() - Duration::from_mins(seed.into());
        let file = File::options().write(true).open(&path).unwrap();
        file.set_modified(time).unwrap();
    }
    let driver = Driver::saving_in(Some(store), "-p Mum -p Lily --head-start auto");
    assert_eq!(driver.record().start.scores(), [0, 19]);
}

#[test]
fn e_is_shown_after_every_game_and_evens_the_next() {
    let (store, _folder) = empty_store();
    let args = "-p Mum -p Lily --dice real --target 20";
    // Lily banks 5 once, and Mum 24.
    let win = |driver: Driver| {
        let is_mums_start = driver.record().name(0) == "Mum";
        driver
            .after(1)
            .keys(if is_mums_start { "15h6666h" } else { "5h6666h" })
            .solved()
    };
    let mut driver = win(Driver::saving_in(Some(store), args)).shows("E even it up");
    for _ in 0..3 {
        driver = win(driver.keys("p").lacks("head start")).shows("E even it up");
    }

    let driver = driver.keys("e").shows("Lily starts with");
    assert_eq!(driver.record().start.games_won, [4, 0]);
    assert!(driver.record().start.scores()[1] > 5);
}
