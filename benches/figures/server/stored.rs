//! What kept games and idle tables cost.

use std::fs;
use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use rusqlite::Connection;
use russh::keys::HashAlg;
use serde_json::json;

use super::ROOMY;
use crate::measure::{self, PIG, median, row, time};
use crate::pig_serve::{Server, new_key};
use crate::saves;

/// 100,000 games between 1,000 players, of which every hundredth is Ann's. They are written as the
/// files of the releases before the database, and upgraded.
pub fn kept_games(home: &Path) {
    let game = String::from_utf8(saves::classic_game(home)).unwrap();
    let game = game.replace(r#""name":"Hard bot","bot":"hard""#, r#""name":"Bob""#);
    let key = new_key();
    let fingerprint = key.fingerprint(HashAlg::Sha256).to_string();
    let games = home.join(".local/share/pig/server/games");
    fs::create_dir_all(&games).unwrap();
    let mut index = String::new();
    for number in 0..100_000 {
        let id = format!("g{number:07}-1");
        fs::write(games.join(format!("{id}.jsonl")), &game).unwrap();
        let first = match number % 100 {
            0 => "ann".to_string(),
            _ => format!("p{}", number % 500),
        };
        let seats = [first, format!("q{}", number % 503)]
            .map(|name| json!({"name": name, "key": fingerprint}));
        index += &format!("{}\n", json!({"version": 1, "id": id, "seats": seats}));
    }
    fs::write(games.join("index"), index).unwrap();
    row(
        "The upgrade of 100,000 kept games",
        &[time(measure::whole_process("players", home, 1))],
    );

    let start = Instant::now();
    let server = Server::start(PIG, home, "");
    let started = time(start.elapsed().as_secs_f64());
    let memory = measure::megabytes(server.process.id(), "VmHWM").unwrap();
    row(
        "With those: start and peak memory",
        &[format!("{started}, {memory}")],
    );

    let open = |keys: &str, words: &str| {
        let once = |_| {
            let mut ann = server.visit("Ann", Some(&key), "");
            ann.wait_for("1000 games");
            let start = Instant::now();
            ann.send(keys).wait_for(words);
            start.elapsed().as_secs_f64()
        };
        time(median((0..5).map(once).collect()))
    };
    row("The shared standings", &[open("e", "Win rate")]);
    row(
        "Past games, for a player with 1,000 of them",
        &[open("m\r", "Game 1 of 1000")],
    );
    row(
        "`pig stats --server`",
        &[time(measure::whole_process("stats --server", home, 3))],
    );
}

/// The games of a database of version 1 are copied until there are 100,000, each with a classic game's moves.
pub fn old_database(home: &Path) {
    let game = String::from_utf8(saves::classic_game(home)).unwrap();
    let folder = home.join(".local/share/pig/server");
    fs::create_dir_all(&folder).unwrap();
    let path = folder.join("pig.db");
    fs::write(
        &path,
        include_bytes!("../../../tests/saves/server-database-v1/pig.db"),
    )
    .unwrap();

    let sql = Connection::open(&path).unwrap();
    sql.execute_batch(
        "CREATE TEMP TABLE copies AS
            WITH RECURSIVE numbers(copy) AS (
                SELECT max(number) + 1 FROM games
                UNION ALL SELECT copy + 1 FROM numbers WHERE copy < 100000)
            SELECT copy, copy % (SELECT max(number) FROM games) + 1 AS original FROM numbers;
        INSERT INTO games
            SELECT copy, 'g' || copy || '-1', started, finished + copy, rules, wins_needed, winner,
                turn_total, is_contest
            FROM copies JOIN games ON number = original;
        INSERT INTO results
            SELECT copy, seat, name, player, is_guest, ticket, score, head_start, games_won,
                best_turn, turns, pigs, was_stood_in_for, won_by
            FROM copies JOIN results ON game = original;",
    )
    .unwrap();
    sql.execute("INSERT INTO records SELECT copy, ?1 FROM copies", [game])
        .unwrap();
    drop(sql);

    row(
        "The upgrade of a database of version 1, with 100,000 games",
        &[time(measure::whole_process("players", home, 1))],
    );
}

pub fn idle_tables(home: &Path) {
    let server = Server::start(PIG, home, ROOMY);
    let pid = server.process.id();
    let open_files = || fs::read_dir(format!("/proc/{pid}/fd")).unwrap().count();
    let when_empty = open_files();
    for number in 0..2000 {
        let command = format!(
            "new --seats 2 -b perfect --target {} --no-animation",
            50 + number % 50
        );
        server
            .visit("Ann", None, &command)
            .wait_for("Q quit")
            .send("rhq")
            .exit_status();
    }
    // tokio lets its spare threads go after ten seconds.
    sleep(Duration::from_secs(15));
    let before = measure::wake_ups(pid);
    sleep(Duration::from_secs(10));
    let (files, wake_ups) = (open_files() - when_empty, measure::wake_ups(pid) - before);
    let memory = measure::megabytes(pid, "VmRSS").unwrap();
    row(
        "2,000 idle tables: open files, wake-ups in 10 s, memory",
        &[format!("{files}, {wake_ups}, {memory}")],
    );
}
