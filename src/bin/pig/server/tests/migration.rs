//! A database of version 1, as a release wrote it.

use std::fs;
use std::path::Path;

use rusqlite::Connection;
use serde_json::json;

use super::test_server::TestServer;
use crate::server::database::upgrade::{self, FROM_1};
use crate::server::database::{Database, players};
use crate::server::people::passwords;

const OLD: &[u8] = include_bytes!("../../../../../tests/saves/server-database-v1/pig.db");

const ANN: &str = "Ann+SHA256:SITR6FUl441iy3yI4BEU9YvyDAuXCjDShGORBiGbB88";
const BOB: &str = "Bob+SHA256:XLF5IV3SulzX/9mc342WrIZWvRai7zKeYGT4mPsoryQ";
const MUM: &str = "mum+SHA256:nrp8iTbG2flC8LUUFVC5zAIWe8/a85CvsHpTQF8fqdQ";
/// Cy took that name when asked for another, and Ann has added this key to hers.
const CYS_KEY: &str = "SHA256:nin/iGNpOZjIP8/rM+x8dllCoTcJGS9aUD3UCZiGJn4";

/// Its table and its guest's ban are brought up to today, so that neither has run out.
fn write_old(folder: &Path) {
    for name in ["pig.db-wal", "pig.db-shm"] {
        let _ = fs::remove_file(folder.join(name));
    }
    fs::write(folder.join("pig.db"), OLD).unwrap();
    let today =
        "UPDATE tables SET state = json_set(state, '$.visited', strftime('%Y-%m-%dT%H:00:00Z'));
        UPDATE guest_bans SET until = (unixepoch() + 3600) * 1000000";
    Connection::open(folder.join("pig.db"))
        .unwrap()
        .execute_batch(today)
        .unwrap();
}

fn migrated() -> TestServer {
    TestServer::new().restart_after(write_old)
}

/// Every row of every table, and the schema.
fn dump(sql: &Connection) -> String {
    let mut text = String::new();
    let mut tables = sql
        .prepare("SELECT name FROM sqlite_schema WHERE type = 'table'")
        .unwrap();
    let names = tables.query_map([], |row| row.get::<_, String>(0)).unwrap();
    for name in names.map(Result::unwrap).chain([
        "sqlite_schema".to_string(),
        "pragma_user_version".to_string(),
    ]) {
        let mut query = sql.prepare(&format!("SELECT * FROM {name}")).unwrap();
        let mut rows = query.query([]).unwrap();
        while let Some(row) = rows.next().unwrap() {
            text += &format!("{row:?}\n");
        }
    }
    text
}

#[test]
fn players_keep_their_keys_passwords_games_and_practice() {
    let mut server = migrated();
    assert_eq!(server.history(ANN).len(), 4);
    assert_eq!(server.history(&format!("Ann+{CYS_KEY}")).len(), 4);
    let cy = server.come(&format!("Medium bot+{CYS_KEY}"), "");
    server.sees(cy, "Welcome, Cy");
    for (name, password) in [("Ann", "´geheim1"), ("Dee", "truffle")] {
        let player = server
            .registry
            .read(|sql| players::find(sql, name))
            .unwrap()
            .unwrap();
        assert!(passwords::matches(password, &player.password.unwrap()));
    }
    assert_eq!(server.count_rows("practice"), 1);
    let ema = server.come("Ema+new", "new");
    server.sees(ema, "The name Ema is yours now");
    assert_eq!(server.registry.read(players::last_id), Ok(7));
}

#[test]
fn bans_hold_and_can_be_lifted() {
    let mut server = migrated();
    for (who, name) in [(MUM, "Mum"), ("Eve", "Eve")] {
        let banned = server.come(who, "");
        server.ended(banned, 1, "banned");
        server.ask("teacher+moderator", &format!("unban {name}"));
        let back = server.come(who, "");
        server.sees(back, "Welcome");
    }
}

#[test]
fn a_guests_seat_opens_by_name() {
    let mut server = migrated();
    let bob = server.come(BOB, "");
    let gran = server.come_from(9, "Gran", "");
    server.send(bob, "l");
    server.sees(gran, "Bob is playing");
    assert_eq!(server.record("9N37").score(0), 4);
}

/// Ann won two, of which one had a head start, and Bob's bot the one that he gave up.
#[test]
fn stored_games_count_as_they_ended() {
    assert_eq!(
        migrated().json(ANN, "standings"),
        json!([{"name": "Ann", "games": 3, "wins": 2}, {"name": "Bob", "games": 3, "wins": 1}])
    );
}

#[test]
fn it_ends_with_the_columns_and_indexes_of_a_new_database() {
    let query = "SELECT group_concat(it, ' ' ORDER BY it) FROM (
        SELECT s.name || '.' || cid || c.name || c.type || \"notnull\" || pk AS it
            FROM sqlite_schema s, pragma_table_info(s.name) c WHERE s.type = 'table'
        UNION SELECT name FROM sqlite_schema)";
    let shape = |server: TestServer| {
        let read = server
            .registry
            .read(|sql| Ok(sql.query_row(query, [], |row| row.get::<_, String>(0))?));
        read.unwrap()
    };
    assert_eq!(shape(migrated()), shape(TestServer::new()));
}

#[test]
fn stopped_at_any_step_it_has_changed_nothing_and_can_run_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("pig.db");
    write_old(folder.path());
    let before = dump(&Connection::open(&path).unwrap());
    let ends = FROM_1.match_indices(";\n").map(|(end, _)| end + 1);
    for end in ends {
        let database = Database::open(&path).unwrap();
        database.start_log().unwrap();
        assert!(upgrade::migrate(&database, &format!("{} STOP", &FROM_1[..end])).is_err());
        drop(database);
        assert!(dump(&Connection::open(&path).unwrap()) == before);
    }
    upgrade::migrate(&Database::open(&path).unwrap(), FROM_1).unwrap();
}

#[test]
fn a_damaged_table_does_not_stop_it() {
    let server = TestServer::new().restart_after(|folder| {
        write_old(folder);
        let damage =
            r#"INSERT INTO tables VALUES ('A', '{'), ('B', '{"members": ["x"]}'), ('C', '{}')"#;
        Connection::open(folder.join("pig.db"))
            .unwrap()
            .execute_batch(damage)
            .unwrap();
    });
    assert_eq!(server.count_rows("tables"), 4);
}

#[test]
fn forms_of_names_are_made_again_when_unicode_changes_and_nobody_is_lost() {
    let server = migrated();
    // Under the tables of that day these were two names, and now they look alike.
    server.sql(
        "UPDATE players SET name = '\u{410}nn' WHERE name = 'Bob';
        UPDATE players SET folded = id, shape = id;
        UPDATE notes SET value = 'older' WHERE name = 'likeness'",
    );
    let server = server.restart();
    for (name, id) in [("ann", 1), ("\u{430}nn", 2), ("ＥＲＮＡ", 3)] {
        let found = server
            .registry
            .read(|sql| players::find(sql, name))
            .unwrap();
        assert_eq!(found.map(|player| player.id), Some(id));
    }
}
