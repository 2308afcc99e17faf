//! `pig players` and `pig serve --backup`.

use std::fs;
use std::path::{Path, PathBuf};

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
    assert!(password.len() == 12 && run.err.contains("Ann now has no keys"));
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
fn the_hosts_commands_take_the_exact_name_and_are_logged_by_an_idle_server() {
    let home = Home::new();
    let server = start(&home, "");
    let mut erna = server.visit("Erna", Some(&new_key()), "new");
    erna.wait_for("Start the game");
    drop(erna);
    server.log_with(" left");
    for (command, typed) in [("remove", "Ema"), ("reset", "\u{415}rna")] {
        let run = home.run(&format!("players {command} {typed}"), "");
        assert!(
            run.status == Some(1) && run.err.contains("Do you mean \"Erna\"?"),
            "{}",
            run.err
        );
    }
    home.run("players reset erna", "");
    server.log_with("\"Erna\" was reset by the host.");
    assert!(
        home.run("players remove erna", "")
            .out
            .starts_with("Erna is removed")
    );
    let log = server.log_with("\"Erna\" was removed by the host.");
    assert!(!log.contains("no visit"), "{log}");
    let (_, tables) = server.visit("Cy", None, "tables").outcome();
    assert_eq!(tables.trim(), "No open tables.");
}

/// A home whose server was killed after Ann had taken her name.
fn after_a_kill() -> (Home, PathBuf) {
    let home = Home::new();
    start(&home, "")
        .visit("Ann", Some(&new_key()), "new")
        .wait_for("Start the game");
    let database = home.store().join("server/pig.db");
    (home, database)
}

fn players_in(database: &Path) -> usize {
    let home = Home::new();
    fs::create_dir_all(home.store().join("server")).unwrap();
    fs::copy(database, home.store().join("server/pig.db")).unwrap();
    home.json("players").as_array().unwrap().len()
}

#[test]
fn after_a_hosts_command_with_no_server_the_one_file_is_whole() {
    for command in ["players", "stats --server", "serve --backup"] {
        let (home, database) = after_a_kill();
        assert_eq!(players_in(&database), 0);
        let file = format!("backup {}", home.path().join("copy").display());
        assert_eq!(
            home.run(&command.replace("backup", &file), "").status,
            Some(0)
        );
        assert_eq!(players_in(&database), 1, "{command}");
        assert!(!database.with_extension("db-wal").exists());
    }
}

#[test]
fn a_backup_that_is_restored_beside_an_old_log_is_refused_until_that_is_deleted() {
    let home = Home::new();
    let (backup, database) = (
        home.path().join("backup.db"),
        home.store().join("server/pig.db"),
    );
    let server = start(&home, "");
    home.run(&format!("serve --backup {}", backup.display()), "");
    server
        .visit("Ann", Some(&new_key()), "new")
        .wait_for("Start the game");
    drop(server);

    fs::copy(&backup, &database).unwrap();
    for command in [
        "serve --port 0",
        "players",
        "history --server",
        "serve --backup other.db",
    ] {
        let run = home.run(command, "");
        assert!(
            run.status == Some(1) && run.err.contains("pig.db-wal is not the log"),
            "{}",
            run.err
        );
        assert!(fs::read(&database).unwrap() == fs::read(&backup).unwrap());
    }
    fs::remove_file(database.with_extension("db-wal")).unwrap();
    assert_eq!(home.json("players"), json!([]));
}

#[test]
#[cfg(unix)]
fn a_link_to_something_missing_stops_the_server_and_is_left_as_it_is() {
    for name in ["pig.db", "host_key"] {
        let home = Home::new();
        let link = home.store().join("server").join(name);
        fs::create_dir_all(link.parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(home.path().join("not mounted"), &link).unwrap();
        let run = home.run("serve --port 0", "");
        assert!(
            run.status == Some(1) && run.err.contains("is a link to"),
            "{}",
            run.err
        );
        assert!(link.is_symlink() && !link.exists());
    }
}

#[test]
fn a_backup_upgrades_nothing_and_no_command_does_under_a_running_server() {
    let old = include_bytes!("../saves/server-database-v1/pig.db");
    let home = Home::new();
    let folder = home.store().join("server");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("pig.db"), old).unwrap();
    let version = |path: &Path| fs::read(path).unwrap()[63];

    let backup = home.path().join("backup.db");
    assert_eq!(
        home.run(&format!("serve --backup {}", backup.display()), "")
            .status,
        Some(0)
    );
    let older_server = fs::File::open(folder.join("lock")).unwrap();
    older_server.lock().unwrap();
    assert!(home.run("players", "").err.contains("is an older one"));
    assert_eq!([version(&backup), version(&folder.join("pig.db"))], [1, 1]);

    drop(older_server);
    assert_eq!(home.json("players").as_array().unwrap().len(), 6);
    assert_eq!(version(&folder.join("pig.db")), 2);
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
