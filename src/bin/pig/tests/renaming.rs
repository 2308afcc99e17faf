//! Giving a person another name.

use tempfile::TempDir;

use super::Driver;
use crate::saves::Store;

/// Whoever starts wins with these.
const WIN: &str = "6h";

fn play(store: &Store, players: &str) -> Driver {
    Driver::saving_in(
        Some(store.clone()),
        &format!("{players} --dice real --target 5"),
    )
    .keys(WIN)
}

fn empty_store() -> (Store, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    (Store::at(folder.path()), folder)
}

/// The players of each saved game, sorted.
fn saved(store: &Store) -> Vec<String> {
    let mut games = Vec::new();
    for game in store.games().unwrap() {
        let mut names = game.unwrap().record.names();
        names.sort();
        games.push(names.join(" "));
    }
    games.sort();
    games
}

fn retype_first_name(driver: Driver, name: &str) -> Driver {
    driver
        .keys(&format!("s{name}{{pgdn}}{{enter}}"))
        .solved()
        .shows("Is it the same person?")
}

#[test]
fn the_games_and_the_wins_go_with_a_corrected_name() {
    let (store, _folder) = empty_store();
    let driver = play(&store, "-p Rbo -p Ann --wins 3 --head-start Ann=1").keys("p6hp6h");
    let driver = retype_first_name(driver, "Rob")
        .shows("Rbo is now Rob.")
        .shows("3 games will move")
        .keys("y")
        .solved();
    assert_eq!(driver.record().start.games_won, [1, 2]);
    driver.keys("2");
    assert_eq!(saved(&store), ["Ann Rob"; 4]);
}

#[test]
fn somebody_else_takes_neither_games_nor_wins_and_esc_goes_back() {
    let (store, _folder) = empty_store();
    let driver = retype_first_name(play(&store, "-p Mum -p Ann"), "Dad");
    let driver = driver
        .keys("{enter}{esc}")
        .shows("Start game")
        .keys("{enter}")
        .keys("n");
    assert_eq!(driver.record().start.games_won, [0, 0]);
    driver.keys(WIN);
    assert_eq!(saved(&store), ["Ann Dad", "Ann Mum"]);
}

#[test]
fn earlier_games_move_too_but_a_default_name_has_only_this_run() {
    let (store, _folder) = empty_store();
    play(&store, "-p Rob -p Cy");
    let driver = retype_first_name(play(&store, "-p Rob -p Ann"), "Robert");
    let driver = driver.shows("2 games will move").keys("y").solved();
    assert_eq!(driver.record().start.games_won, [0, 1]);
    assert_eq!(saved(&store), ["Ann Robert", "Cy Robert"]);

    let (store, _folder) = empty_store();
    let driver = Driver::saving_in(Some(store.clone()), "--dice real --target 5");
    let driver = driver.keys("{pgdn}{enter}").keys(WIN).in_menu("New game");
    let driver = driver
        .keys("{enter}{pgdn}{enter}")
        .keys(WIN)
        .keys("p")
        .keys(WIN);
    retype_first_name(driver, "Rob")
        .shows("2 games will move")
        .keys("y")
        .solved();
    assert_eq!(
        saved(&store),
        ["Player 1 Player 2", "Player 2 Rob", "Player 2 Rob"]
    );
}

#[test]
fn somebody_who_has_played_against_the_old_name_is_another() {
    let (store, _folder) = empty_store();
    play(&store, "-p Mum -p Dad");
    let driver = play(&store, "-p Mum -p Ann")
        .keys("sDad{pgdn}{enter}")
        .solved();
    let driver = driver
        .sized(40, 12)
        .shows("Mum and Dad have played")
        .shows("games.");
    assert_eq!(driver.record().start.games_won, [0, 0]);
    assert_eq!(saved(&store), ["Ann Mum", "Dad Mum"]);
}

/// Answers yes to a rename of whoever is first in the standings. The files have yet to change.
fn rename_the_leader(driver: Driver, name: &str) -> Driver {
    let driver = driver.in_menu("Standings").keys("{enter}").solved();
    driver
        .keys(&format!("n{name}{{enter}}"))
        .shows("Rename?")
        .keys("y")
}

#[test]
fn the_standings_rename_after_giving_both_counts() {
    let (store, _folder) = empty_store();
    play(&store, "-p Rbo -p Ann");
    play(&store, "-p Rbo -b easy");
    let driver = play(&store, "-p Ann -p Rob")
        .in_menu("Standings")
        .keys("{enter}")
        .solved();
    let driver = driver.keys("nann{enter}").shows("have played each other");
    let driver = driver
        .keys("nRob{enter}")
        .shows("2 games will move")
        .shows("1 game. This cannot");
    let driver = driver.shows("undone").keys("n");
    assert_eq!(saved(&store), ["Ann Rbo", "Ann Rob", "Easy bot Rbo"]);
    driver
        .keys("nRob{enter}")
        .keys("y")
        .solved()
        .shows("Best turn")
        .hides("Rbo  ");
    assert_eq!(saved(&store), ["Ann Rob", "Ann Rob", "Easy bot Rob"]);
}

#[test]
fn play_goes_on_under_the_new_name_before_and_after_the_files_have_it() {
    let (store, _folder) = empty_store();
    let driver = rename_the_leader(play(&store, "-p Rbo -p Ann").keys("p2"), "Rob");
    let driver = driver
        .keys("2")
        .shows("Rob")
        .hides("Rbo")
        .keys("q")
        .shows("not finished")
        .keys("n");
    assert_eq!(saved(&store), ["Ann Rbo"; 2]);
    let driver = driver.solved().shows("Rob now has Rbo's 2 games.");
    let driver = driver.keys(WIN).shows("Ann wins");
    assert_eq!(saved(&store), ["Ann Rob"; 2]);
    let last = store.load(&store.last().unwrap()).unwrap();
    assert_eq!(last.record.entries(), driver.record().entries());
}

#[test]
fn another_window_takes_up_the_new_name() {
    for (before, after, games) in [
        ("p2", "6h", 3),
        ("", "p6h", 3),
        ("p", "6h", 3),
        ("", "uh", 2),
    ] {
        let (store, _folder) = empty_store();
        let other = play(&store, "-p Rbo -p Ann --wins 3").keys(before);
        rename_the_leader(play(&store, "-p Rbo -p Ann"), "Rob").solved();
        other.keys(after).shows("Rob").hides("Rbo");
        assert_eq!(saved(&store), vec!["Ann Rob"; games], "{before} {after}");
    }
}

#[test]
fn practice_moves_unless_the_new_name_has_its_own() {
    let practise = |store: &Store, players, answers| {
        let driver = play(store, players)
            .in_menu("Practice")
            .keys("{enter}")
            .solved();
        driver.keys(answers);
    };
    let (store, _folder) = empty_store();
    practise(&store, "-p Rbo -b easy", "1{enter}");
    let progress = store.read_practice("Rbo").unwrap();
    assert!(progress.is_some());
    rename_the_leader(play(&store, "-p Rbo -b easy"), "Rob").solved();
    assert_eq!(store.read_practice("Rob").unwrap(), progress);
    assert_eq!(store.read_practice("Rbo").unwrap(), None);

    practise(&store, "-p Bob -b easy", "2{enter}");
    let own = store.read_practice("Bob").unwrap();
    rename_the_leader(play(&store, "-p Rob -b easy"), "Bob").solved();
    assert_eq!(store.read_practice("Bob").unwrap(), own);
    assert_eq!(saved(&store), ["Bob Easy bot"; 4]);
}

#[test]
fn a_head_start_follows_a_correction_and_leaves_with_its_player() {
    for (answer, points) in [("y", 2), ("n", 0)] {
        let (store, _folder) = empty_store();
        let driver = play(&store, "-p Rbo -p Ann --head-start Rbo=2");
        let driver = retype_first_name(driver, "Rob").keys(answer).solved();
        assert_eq!(driver.record().start.scores(), [0, points]);
    }
    let (store, _folder) = empty_store();
    let driver = play(&store, "-p Cy -p Ann --head-start Cy=2");
    let driver = driver.keys("sTom+3{pgdn}{enter}").solved().keys("n");
    assert_eq!(driver.record().start.scores(), [0, 3]);

    let (store, _folder) = empty_store();
    let driver =
        play(&store, "-p Cy -p Ann -p Bob --head-start Cy=2").keys("s{ctrl-x}{pgdn}{enter}");
    assert_eq!(driver.record().start.scores(), [0, 0]);
}

#[test]
fn a_rename_changes_neither_which_game_was_played_last_nor_when_any_was() {
    let (store, _folder) = empty_store();
    play(&store, "-p Ann -p Rob");
    play(&store, "-p Rbo -p Ann");
    let old = store.load(&store.last().unwrap()).unwrap();
    let driver = retype_first_name(play(&store, "-p Rbo -p Ann"), "Cy")
        .keys("n")
        .keys("2");
    let last = store.last().unwrap();
    rename_the_leader(driver, "Rob")
        .solved()
        .shows("Rob now has Rbo's 2 games.");
    assert_eq!(
        (store.last().unwrap(), store.load(&old.id).unwrap().modified),
        (last, old.modified)
    );
}
