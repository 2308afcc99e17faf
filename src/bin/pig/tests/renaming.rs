//! One record for each person.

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
        .shows("Is it the same person?")
}

#[test]
fn this_sittings_games_go_with_a_corrected_name() {
    let (store, _folder) = empty_store();
    let driver = play(&store, "-p Rbo -p Ann --wins 3 --head-start Ann=1").keys("p6hp6h");
    let driver = retype_first_name(driver, "Rob")
        .shows("Rbo is now Rob.")
        .keys("y");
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
fn a_name_with_earlier_games_keeps_them_all() {
    let (store, _folder) = empty_store();
    play(&store, "-p Rob -p Cy");
    let driver = retype_first_name(play(&store, "-p Rob -p Ann"), "Robert").keys("y");
    let driver = driver.shows("Rob's games stay Rob's.");
    assert_eq!(driver.record().start.games_won, [0, 1]);
    assert_eq!(saved(&store), ["Ann Rob", "Cy Rob"]);
}

#[test]
fn the_standings_join_two_names_after_asking() {
    let (store, _folder) = empty_store();
    play(&store, "-p Rbo -p Ann");
    play(&store, "-p Rbo -b easy");
    let driver = play(&store, "-p Ann -p Rob")
        .in_menu("Standings")
        .keys("{enter}")
        .solved();
    let driver = driver
        .keys("j")
        .shows("Rbo is really")
        .hides("Easy bot")
        .hides("Ann");
    let driver = driver
        .keys("{enter}")
        .shows("2 games of Rbo's will be Rob's.")
        .keys("n");
    assert_eq!(saved(&store), ["Ann Rbo", "Ann Rob", "Easy bot Rbo"]);
    driver
        .keys("{enter}")
        .keys("y")
        .solved()
        .shows("Best turn")
        .hides("Rbo  ");
    assert_eq!(saved(&store), ["Ann Rob", "Ann Rob", "Easy bot Rob"]);
}

#[test]
fn the_game_in_play_goes_on_under_the_joined_name() {
    let (store, _folder) = empty_store();
    play(&store, "-p Ann -p Rob");
    let driver = play(&store, "-p Rbo -p Ann")
        .keys("p4")
        .in_menu("Standings")
        .keys("{enter}")
        .solved();
    let driver = driver
        .keys("j{enter}")
        .keys("y")
        .shows("Rob now has Rbo's 2 games.");
    driver.keys(WIN).shows("Ann wins");
    assert_eq!(saved(&store), ["Ann Rob"; 3]);
}

#[test]
fn a_head_start_follows_a_correction_and_leaves_with_its_player() {
    for (answer, points) in [("y", 2), ("n", 0)] {
        let (store, _folder) = empty_store();
        let driver = play(&store, "-p Rbo -p Ann --head-start Rbo=2");
        let driver = retype_first_name(driver, "Rob").keys(answer);
        assert_eq!(driver.record().start.scores(), [0, points]);
    }
    let (store, _folder) = empty_store();
    let driver = play(&store, "-p Cy -p Ann --head-start Cy=2");
    let driver = driver
        .keys("sTom{pgdn}{down}{down}{enter}{down}Tom=3{enter}")
        .keys("n");
    assert_eq!(driver.record().start.scores(), [0, 3]);

    let (store, _folder) = empty_store();
    let driver =
        play(&store, "-p Cy -p Ann -p Bob --head-start Cy=2").keys("s{ctrl-x}{pgdn}{enter}");
    assert_eq!(driver.record().start.scores(), [0, 0]);
}

#[test]
fn a_join_changes_neither_which_game_was_played_last_nor_when_any_was() {
    let (store, _folder) = empty_store();
    play(&store, "-p Ann -p Rob");
    play(&store, "-p Rbo -p Ann");
    let old = store.load(&store.last().unwrap()).unwrap();
    let driver = retype_first_name(play(&store, "-p Rbo -p Ann"), "Cy")
        .keys("n")
        .keys("2");
    let last = store.last().unwrap();
    let driver = driver.in_menu("Standings").keys("{enter}").solved();
    driver
        .keys("j{enter}")
        .keys("y")
        .shows("Rob now has Rbo's 2 games.");
    assert_eq!(
        (store.last().unwrap(), store.load(&old.id).unwrap().modified),
        (last, old.modified)
    );
}
