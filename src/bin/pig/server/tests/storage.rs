//! A database that is full, fails, is damaged or is deleted.

use std::fs;

use super::test_server::TestServer;
use crate::server::database::Survives;
use crate::server::database::folder::Folder;

/// Each write of a move, and then the others of a game's ending.
const STEPS: [&str; 6] = [
    "UPDATE ON tables",
    "INSERT ON moves",
    "INSERT ON games",
    "INSERT ON records",
    "INSERT ON results WHEN new.seat = 1",
    "UPDATE ON results",
];

fn fail_at(server: &TestServer, step: &str) {
    server.sql(&format!(
        "CREATE TEMP TRIGGER full AFTER {step} BEGIN SELECT raise(FAIL, 'database or disk is full'); END"
    ));
}

fn mend(server: &TestServer) {
    server.sql("DROP TRIGGER full");
}

#[test]
fn a_move_that_fails_at_any_step_is_seen_by_nobody_and_can_be_made_later() {
    for step in &STEPS[..2] {
        let (mut server, code) = TestServer::with_game("ann", "bob", "");
        // A table's own row is written when its last visit is in another hour.
        server.set_clock_error(1);
        fail_at(&server, step);
        server.send(0, "r");
        server.sees(0, "cannot save");
        server.sees(1, "disk is full");
        server.lacks(1, "rolls 2");
        assert_eq!(server.moves(&code), 0);

        mend(&server);
        server.send(0, "r");
        server.sees(1, "rolls 2");
        server.lacks(1, "cannot save");
        assert_eq!(server.restart().moves(&code), 1);
    }
}

#[test]
fn a_winning_hold_that_fails_at_any_step_leaves_the_game_as_it_was_seen() {
    for step in &STEPS[1..] {
        let (mut server, code) = TestServer::with_game("ann+a", "bob+b", "--target 2");
        server.send(0, "r");
        fail_at(&server, step);
        server.send(0, "h");
        server.sees(0, "cannot save");
        server.lacks(1, "ann wins");
        mend(&server);
        server.send(0, "r\rr\rq");

        let mut server = server.restart();
        assert_eq!(server.record(&code).game().turn_total(), 9, "{step}");
        assert_eq!(server.count_rows("games") + server.count_rows("results"), 0);
        let ann = server.come("ann+a", "");
        server.send(ann, "h");
        assert_eq!(server.restart().history("bob+b").len(), 1);
    }
}

#[test]
fn a_table_says_why_a_bots_winning_move_waits() {
    let mut server = TestServer::new();
    let ann = server.come("ann+a", "new --seats 2 -b easy --rules quick --target 2");
    let watcher = server.come(
        "bob|",
        &format!("watch {}", server.word_after(ann, "Table ")),
    );
    fail_at(&server, "INSERT ON games");
    server.resize(ann, 40, 12);
    server.send(ann, "h\r");
    for _ in 0..5 {
        server.wait(1000);
    }
    server.sees(ann, "cannot save");
    server.sees(watcher, "disk is full");
    let retry = server.visitors[ann].connection.as_ref().unwrap().deadline();
    assert!(retry > Some(server.now().instant), "it does not spin");

    mend(&server);
    server.wait(1000);
    server.sees(ann, "Easy bot wins");
    assert_eq!(server.history("ann+a").len(), 1);
}

#[test]
fn a_database_that_fills_up_loses_nothing_that_was_seen() {
    let (mut server, code) = TestServer::with_game("ann+a", "bob+b", "--target 2");
    // It may have no more pages than it has.
    server.sql("PRAGMA max_page_count = 1");
    let mut games = 0;
    while !server.text(0).contains("disk is full") {
        let record = server.record(&code);
        let mover = usize::from(record.game().current_player().name() == "bob");
        if record.is_over() {
            games += 1;
            server.send(0, "p");
            server.send(1, "p");
        } else {
            server.send(
                mover,
                if record.game().holding_wins() {
                    "h"
                } else {
                    "r"
                },
            );
        }
        assert!(games < 100);
    }
    let seen = server.record(&code);
    let mut server = server.restart();
    assert!(!seen.is_over() && server.record(&code) == seen);
    assert_eq!(server.history("ann+a").len(), games);
}

#[test]
fn only_an_ending_waits_for_the_disk() {
    const FULL: i64 = 2;
    let waits = |server: &TestServer| {
        let level = server
            .registry
            .read(|sql| Ok(sql.pragma_query_value(None, "synchronous", |row| row.get(0))?));
        level == Ok(FULL)
    };
    let mut server = TestServer::new();
    let ann = server.come("ann", "new --seats 2 -b easy --target 2");
    server.send(ann, "r");
    assert!(!waits(&server));
    let now = server.now();
    let connection = server.visitors[ann].connection.as_mut().unwrap();
    connection.receive(b"h", now);
    connection.work(now);
    assert!(waits(&server) && server.count_rows("games") == 1);
}

#[test]
fn a_damaged_table_is_left_as_it_is_and_hides_no_other() {
    let (server, code) = TestServer::with_game("ann", "bob", "");
    server.sql("INSERT INTO tables VALUES ('XXXX', '{')");
    let server = server.restart();
    assert!(server.moves(&code) == 0 && server.has_table("XXXX"));
}

#[test]
fn a_damaged_database_is_refused_with_the_cause_and_left_as_it_is() {
    let (mut server, _) = TestServer::with_game("ann+a", "bob+b", "--target 2");
    server.send(0, "rh");
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("pig.db");
    server.registry.database.copy_to(&path).unwrap();
    let good = fs::read(&path).unwrap();

    let changed = |place: std::ops::Range<usize>, byte| {
        let mut bytes = good.clone();
        bytes[place].fill(byte);
        bytes
    };
    for (bytes, words) in [
        (Vec::new(), "damaged"),
        (
            b"These are not the bytes of a database.".repeat(200),
            "not a database",
        ),
        (good[..good.len() / 2].to_vec(), "malformed"),
        (
            changed(good.len() - 8192..good.len() - 4096, 0xff),
            "it is damaged (",
        ),
        (changed(63..64, 9), "newer version of Pig (format 9)"),
    ] {
        fs::write(&path, &bytes).unwrap();
        let opened = Folder::lock(folder.path().into()).unwrap().open_database();
        let error = opened.err().unwrap().to_string();
        assert!(error.contains(words) && error.contains("pig.db"), "{error}");
        assert!(fs::read(&path).unwrap() == bytes);
    }
}

#[test]
#[cfg(unix)]
fn a_database_that_was_deleted_is_written_again_when_the_server_stops() {
    let (mut server, code) = TestServer::with_game("ann", "bob", "");
    server.send(0, "r");
    fs::remove_dir_all(server.folder.path()).unwrap();
    server.send(0, "r");
    server.registry.database.finish().unwrap();
    assert_eq!(server.restart().moves(&code), 2);
}

#[test]
fn a_full_disk_disconnects_nobody_in_line_mode() {
    let (mut server, code) = TestServer::with_game("ann|", "bob|", "--target 9");
    fail_at(&server, "INSERT ON moves");
    server.send(0, "r\nr\nh\n");
    server.wait(5000);
    server.sees(0, "disk is full");
    mend(&server);
    server.wait(1000);
    // No answer was lost or moved to another question.
    server.sees(0, "ann wins");
    assert_eq!(server.moves(&code), 4);

    let mut server = TestServer::new();
    let ann = server.come("ann", "new --seats 2 -b easy --target 9 --plain");

    fail_at(&server, "INSERT ON moves");
    server.send(ann, "r\r");
    server.sees(ann, "disk is full");
    mend(&server);
    server.send(ann, "r\rr\rh\r");
    server.sees(ann, "ann wins");
}

#[test]
fn a_write_lock_that_another_program_holds_is_like_a_full_disk() {
    let (mut server, code) = TestServer::with_game("ann", "bob", "");
    let other = rusqlite::Connection::open(server.folder.path().join("pig.db")).unwrap();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    server.send(0, "r");
    server.sees(0, "cannot save");
    let refusal = server
        .registry
        .write(Survives::Kill, |_| Ok(()))
        .unwrap_err();
    assert!(refusal.to_string().contains("another program is writing"));
    let cy = server.come("cy", "");
    server.sees(cy, "ann to move");

    other.execute_batch("ROLLBACK").unwrap();
    server.send(0, "r");
    assert_eq!(server.moves(&code), 1);
}
