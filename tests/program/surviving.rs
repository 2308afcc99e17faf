//! A real server that is killed, or whose disk is full or damaged.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use crate::home::{Home, MOVES};
use crate::output::PATIENCE;
use crate::pig_serve::new_key;
use crate::serving::start;

const GAME: &str = "new --seats 2 -b easy --target 2 --no-animation";

fn database(home: &Home) -> rusqlite::Connection {
    rusqlite::Connection::open(home.store().join("server/pig.db")).unwrap()
}

pub fn count_rows(home: &Home, table: &str) -> u64 {
    let query = format!("SELECT count(*) FROM {table}");
    database(home)
        .query_row(&query, [], |row| row.get(0))
        .unwrap()
}

/// Makes any transaction stay at this step for ever.
fn stall_at(home: &Home, step: &str) {
    let endless =
        "WITH RECURSIVE again AS (SELECT 1 UNION ALL SELECT 1 FROM again) SELECT * FROM again";
    let trigger =
        format!("CREATE TRIGGER stall AFTER {step} BEGIN SELECT count(*) FROM ({endless}); END");
    database(home).execute_batch(&trigger).unwrap();
}

/// Waits for another process to hold the lock for writing, and to keep it.
fn wait_for_stall(home: &Home) {
    let (database, start) = (database(home), Instant::now());
    database.busy_timeout(Duration::from_millis(300)).unwrap();
    while database.execute_batch("BEGIN IMMEDIATE; ROLLBACK").is_ok() {
        assert!(start.elapsed() < PATIENCE);
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn killed_after_every_move_a_game_still_ends_as_it_would_have() {
    let (home, key) = (Home::new(), new_key());
    let mut server = start(&home, "");
    let mut ziggy = server.visit("Ziggy", Some(&key), "new --seats 2 --rules standard");
    let mut elmer = server.visit(
        "Elmer",
        None,
        &format!("join {}", ziggy.word_after("join ")),
    );
    elmer.wait_for("Ziggy is playing");

    for (turn, moves) in MOVES.split_inclusive(['h', ' ']).enumerate() {
        for key_pressed in moves.trim().chars() {
            drop(server);
            server = start(&home, "");
            let mut player = match turn % 2 {
                0 => server.visit("Ziggy", Some(&key), ""),
                _ => server.visit("Elmer", None, ""),
            };
            // The first byte of the result is all that is waited for: the move must be saved by then.
            let seen = player
                .wait_until(|player| {
                    player.output.ends_with(b"H") || player.output.ends_with(b"\x07")
                })
                .output
                .len();
            player
                .send(key_pressed.to_string())
                .wait_until(|player| player.output.len() > seen);
            server.process.kill().unwrap();
        }
    }
    drop(server);
    let server = start(&home, "");
    let mut elmer = server.visit("Elmer", None, "");
    assert_eq!(
        elmer.wait_for("Elmer wins").send("q").exit_status(),
        Some(0)
    );
    assert!(elmer.text().contains("Ziggy 23, Elmer 53") && elmer.is_as_it_was());
    assert_eq!(home.json("history"), serde_json::json!([]));
}

#[test]
fn killed_at_each_step_of_a_move_or_an_ending_a_game_is_as_it_was_last_seen() {
    for (seen, key, step) in [
        ("", "r", "INSERT ON moves"),
        ("r", "h", "INSERT ON moves"),
        ("r", "h", "INSERT ON games"),
        ("r", "h", "INSERT ON records"),
        ("r", "h", "INSERT ON results WHEN new.seat = 1"),
    ] {
        let (home, ann) = (Home::new(), new_key());
        let question = if seen.is_empty() {
            "it is your turn"
        } else {
            "hold to win"
        };
        let server = start(&home, "");
        let mut visitor = server.visit("ann", Some(&ann), GAME);
        visitor.send(seen).wait_for(question);
        stall_at(&home, step);
        visitor.send(key);
        wait_for_stall(&home);
        drop(server);
        database(&home).execute_batch("DROP TRIGGER stall").unwrap();
        assert_eq!(count_rows(&home, "games") + count_rows(&home, "results"), 0);

        let server = start(&home, "");
        let mut visitor = server.visit("ann", Some(&ann), "play --no-animation");
        visitor
            .wait_for(question)
            .send(&"rh"[seen.len()..])
            .wait_for("ann wins");
        drop(server);
        let history = home.json("history --server");
        assert!(
            history[0]["players"][0]["score"] == 2 && history[1].is_null(),
            "{step}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_disk_that_fills_at_any_page_of_a_move_or_an_ending_changes_nothing() {
    use rustix::process::{Pid, Resource, Rlimit, prlimit};

    let (home, ann) = (Home::new(), new_key());
    let server = start(&home, "");
    let limit_files_to = |current| {
        let limit = Rlimit {
            current,
            maximum: None,
        };
        prlimit(
            Some(Pid::from_child(&server.process)),
            Resource::Fsize,
            limit,
        )
        .unwrap();
    };
    let mut visitor = server.visit("ann", Some(&ann), GAME);
    visitor.wait_for("it is your turn");

    let mut refusals = 0;
    for (key, result, rows) in [("r", "hold to win", 1), ("h", "ann wins", 2)] {
        let mut room = home
            .store()
            .join("server/pig.db-wal")
            .metadata()
            .unwrap()
            .len();
        loop {
            limit_files_to(Some(room));
            // The help in between shows when the key has been dealt with.
            visitor
                .send(format!("{key}?"))
                .wait_for("How to play")
                .send("?")
                .wait_for("Q quit")
                .wait_for("first to");
            if visitor.text().contains(result) {
                break;
            }
            visitor.wait_for("cannot save");
            assert_eq!(
                (count_rows(&home, "moves"), count_rows(&home, "games")),
                (rows, 0)
            );
            refusals += 1;
            room += 4096;
        }
    }
    assert!(refusals > 6, "{refusals}");
    drop(server);
    assert_eq!(home.json("history --server")[0]["winner"], "ann");
}

#[test]
fn an_upgrade_that_is_killed_loses_nothing() {
    let home = Home::new();
    drop(start(&home, ""));
    let folder = home.store().join("server");
    for name in ["games", "tables"] {
        fs::create_dir(folder.join(name)).unwrap();
        let old = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves/server-v2");
        for file in fs::read_dir(old.join(name)).unwrap().flatten() {
            fs::copy(file.path(), folder.join(name).join(file.file_name())).unwrap();
        }
    }
    for step in ["INSERT ON records", "INSERT ON moves", "INSERT ON keys"] {
        stall_at(&home, step);
        let mut upgrading = home.piped("history --server").spawn().unwrap();
        wait_for_stall(&home);
        upgrading.kill().unwrap();
        upgrading.wait().unwrap();
        database(&home).execute_batch("DROP TRIGGER stall").unwrap();
        assert_eq!(count_rows(&home, "games"), 0);
    }
    let run = home.run("players", "");
    assert!(
        run.out.contains("gran") && run.err.contains("1 table and 3 kept games"),
        "{}",
        run.err
    );
    assert!(folder.join("old-files/games/index").exists());
}

#[test]
fn damage_that_is_met_while_it_runs_stops_the_server_with_the_cause() {
    use std::io::{Seek, SeekFrom, Write};

    use wait_timeout::ChildExt;

    let (home, ann) = (Home::new(), new_key());
    let mut server = start(&home, "");
    server
        .visit("ann", Some(&ann), GAME)
        .send("rh")
        .wait_for("ann wins")
        .send("q")
        .exit_status();
    let database = database(&home);
    database
        .execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")
        .unwrap();
    let query = "SELECT rootpage FROM sqlite_schema WHERE name = 'records'";
    let page: u64 = database.query_row(query, [], |row| row.get(0)).unwrap();
    drop(database);
    let mut file = fs::OpenOptions::new()
        .write(true)
        .open(home.store().join("server/pig.db"))
        .unwrap();
    file.seek(SeekFrom::Start((page - 1) * 4096)).unwrap();
    file.write_all(&[0xff; 4096]).unwrap();

    let (status, _) = server.visit("ann", Some(&ann), "review").outcome();
    assert_eq!(status, Some(1));
    assert_eq!(
        server
            .process
            .wait_timeout(PATIENCE)
            .unwrap()
            .unwrap()
            .code(),
        Some(1)
    );
    let run = home.run("serve --port 0", "");
    assert!(
        run.status == Some(1) && run.err.contains("damaged"),
        "{}",
        run.err
    );
}
