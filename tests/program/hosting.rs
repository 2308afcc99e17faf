//! `pig players` and `pig serve --backup`.

use std::fs;

use serde_json::json;

use crate::home::Home;
use crate::pig_serve::new_key;
use crate::serving::start;

const GAME: &str = "new --seats 2 -b easy --target 2 --no-animation";

#[test]
fn a_reset_ends_a_names_visits_and_leaves_one_new_password() {
    let (home, key) = (Home::new(), new_key());
    assert_eq!(home.json("players"), json!([]));
    let server = start(&home, "");
    server.set_password("Ann", Some(&key), "truffle");
    let mut ann = server.visit("Ann", Some(&key), GAME);
    ann.send("rh").wait_for("Ann wins");
    let listed = home.json("players");
    assert!(listed[0]["name"] == "Ann" && listed[0]["last_came"].is_string());

    let run = home.run("players reset ANN", "");
    let password = run.out.strip_suffix('\n').unwrap();
    assert!(password.len() == 12 && run.err.is_empty());
    assert!(ann.exit_status() == Some(1) && ann.text().contains("reset") && ann.is_as_it_was());
    assert!(server.visit_by_password("Ann", "truffle", "").is_none());
    let (status, history) = server
        .visit_by_password("Ann", password, "history")
        .unwrap()
        .outcome();
    assert!(status == Some(0) && history.contains("Ann wins"));

    let said = server.log_with("with a password")
        + &home.run("players", "").out
        + &home.json("players").to_string();
    for secret in ["truffle", password, "argon2"] {
        assert!(!said.contains(secret), "{said}");
    }
    drop(server);
    assert_eq!(home.json("players")[0]["keys"], 0);
    let run = home.run("players reset Bob", "");
    assert!(run.status == Some(1) && run.out.is_empty() && run.err.contains("No player is called"));
}

#[test]
fn a_removed_names_games_are_kept_and_do_not_pass_to_its_next_owner() {
    let home = Home::new();
    let server = start(&home, "");
    let mut first = server.visit("Ann", Some(&new_key()), GAME);
    first.send("rh").wait_for("Ann wins");
    assert_eq!(home.run("players remove Ann", "").status, Some(0));
    assert_eq!(first.exit_status(), Some(1));

    let key = new_key();
    server
        .visit("Ann", Some(&key), "new")
        .wait_for("Start the game");
    let (_, history) = server.visit("Ann", Some(&key), "history").outcome();
    assert!(history.contains("No saved games"), "{history}");
    assert!(
        home.run("history --server", "")
            .out
            .contains("Ann (removed) wins")
    );
}

#[test]
fn the_host_finds_a_guests_ticket() {
    let home = Home::new();
    let server = start(&home, "");
    let ticket = server
        .visit("Ann", None, GAME)
        .wait_for("Q quit")
        .word_after("ticket ");
    assert!(home.run("players ticket ann", "").out.starts_with(&ticket));
    assert_eq!(home.run("players ticket bob", "").status, Some(1));
}

#[test]
fn a_backup_is_whole_private_and_of_one_moment() {
    let (home, key) = (Home::new(), new_key());
    let backup = home.path().join("backup.db");
    let back_up = || home.run(&format!("serve --backup {}", backup.display()), "");
    assert!(back_up().err.contains("nothing to back up"));

    let server = start(&home, "");
    let mut ann = server.visit("Ann", Some(&key), GAME);
    ann.send("r").wait_for("hold to win");
    assert_eq!(back_up().status, Some(0));
    ann.send("h").wait_for("Ann wins");
    assert!(back_up().err.contains("there already"));
    #[cfg(unix)]
    assert_eq!(
        std::os::unix::fs::PermissionsExt::mode(&backup.metadata().unwrap().permissions()) & 0o777,
        0o600
    );

    let restored = Home::new();
    fs::create_dir_all(restored.store().join("server")).unwrap();
    fs::copy(&backup, restored.store().join("server/pig.db")).unwrap();
    assert_eq!(restored.json("history --server"), json!([]));
    let server = start(&restored, "");
    server
        .visit("Ann", Some(&key), "play --no-animation")
        .send("r\rh")
        .wait_for("Ann wins");
    assert_eq!(
        restored.json("history --server")[0]["players"][0]["score"],
        4
    );
}
