//! The files of the releases before the database.

use std::fs;
use std::path::Path;

use serde_json::json;

use super::test_server::TestServer;
use crate::server::database::folder::Folder;
use crate::server::database::games;

const GRANS_KEY: &str = "SHA256:rUBrQCc94l4RiWWTODMW54dGKMrIdK3W/5d/Pd+d95g";
const VERSION_2: [(&str, &str); 2] = [("server-v2/tables", "tables"), ("server-v2/games", "games")];

/// Copies files from `tests/saves`: each folder there, and the one that it goes to.
fn copy_old_files(folders: &[(&str, &str)], server: &Path) {
    let saves = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves");
    for (from, to) in folders {
        fs::create_dir_all(server.join(to)).unwrap();
        for file in fs::read_dir(saves.join(from)).unwrap().flatten() {
            // A table's date is moved on, or it would be deleted for its age.
            let text = fs::read_to_string(file.path())
                .unwrap()
                .replace("\"visited\":\"20", "\"visited\":\"90");
            fs::write(server.join(to).join(file.file_name()), text).unwrap();
        }
    }
}

fn upgraded(folders: &[(&str, &str)], change: impl FnOnce(&Path)) -> TestServer {
    TestServer::new().restart_after(|server| {
        copy_old_files(folders, server);
        change(server);
    })
}

/// A game between Dad and a bot, at the target 2, with these moves of Dad's.
fn game(day: u32, moves: &[&str]) -> String {
    let seats = [
        json!({"name": "Dad", "score": 0}),
        json!({"name": "Easy bot", "bot": "easy", "score": 0}),
    ];
    let mut lines = vec![json!({
        "version": 2, "started": format!("2026-12-{day:02}T12:00:00Z"), "rules": "classic",
        "target": 2, "faces": 6, "seats": seats, "seed": 125, "seed_given": true,
    })];
    for step in moves {
        lines.push(match step.parse::<u32>() {
            Ok(face) => json!({"seat": 1, "move": "roll", "dice": [face]}),
            Err(_) => json!({"seat": 1, "move": "hold", "ended": "2026-12-25T12:00:00Z"}),
        });
    }
    lines.iter().map(|line| format!("{line}\n")).collect()
}

/// Writes Dad's table `7HKD`, with this game.
fn add_table(server: &Path, key: &str, game: &str) {
    let rules = json!({"rule_set": "classic", "target": 2, "faces": 6, "variant": "one-die", "even_turns": false, "fair_start": false});
    let member = json!({"user": "dad", "name": "Dad", "key": key, "ticket": "3CDF4HJK", "has_given_up": false});
    let table = json!({
        "version": 2, "id": "table", "last_kept": 0, "address": "127.0.0.1", "visited": "9026-12-25T19:00:00Z",
        "private": false, "coach": false, "seats_wanted": 2, "rules": rules, "wins_needed": null,
        "seats": [["Dad", null], ["", "easy"]], "members": [member],
        "turned_out": [{"user": "eve", "name": "eve", "key": null}],
    });
    fs::create_dir_all(server.join("tables")).unwrap();
    fs::write(server.join("tables/7HKD.json"), table.to_string()).unwrap();
    fs::write(server.join("tables/7HKD.jsonl"), game).unwrap();
}

#[test]
fn a_table_in_format_1_opens_with_a_guests_name_and_its_code() {
    let mut server = upgraded(&[("server-v1", "tables")], |_| {});
    let ann = server.come("ann", "join K7MP");
    server.sees(ann, "ann: roll again, or hold and reach 4?");
    while !server.text(ann).contains(" wins!") {
        server.send(ann, "h\rr");
    }
    assert_eq!(server.count_rows("games"), 1);
}

#[test]
fn a_table_in_format_2_and_kept_games_open_whole_and_the_files_are_moved_aside() {
    let mut server = upgraded(&VERSION_2, |_| {});
    let bob = server.come("bob", "");
    // The old files have no address, so it takes the code.
    server.sees(bob, "It also opens with its table's code");
    server.send(bob, "jXT6XMDFHRW\r");
    server.sees(bob, "game 2, round 1");
    assert_eq!(
        server.history(&format!("gran+{GRANS_KEY}")),
        ["sftbw4p9-2", "sftbw4p9-1"]
    );
    assert!(server.ask("gran+other|", "history").contains("is taken"));

    let folder = server.folder.path();
    assert!(!folder.join("tables").exists() && !folder.join("games").exists());
    for id in ["48r6jh6b-1", "sftbw4p9-1", "sftbw4p9-2"] {
        let old = fs::read(folder.join(format!("old-files/games/{id}.jsonl"))).unwrap();
        let new = server
            .registry
            .read(|sql| games::load(sql, games::find(sql, id, None)?.unwrap()));
        assert_eq!(new.unwrap(), crate::saves::read_game(&old).unwrap());
    }
}

#[test]
fn games_that_the_index_has_lost_are_brought_in() {
    for (lines_left, grans) in [(2, 2), (0, 0)] {
        let mut server = upgraded(&VERSION_2, |server| {
            let index = fs::read_to_string(server.join("games/index")).unwrap();
            let start: String = index.split_inclusive('\n').take(lines_left).collect();
            fs::write(server.join("games/index"), start + "{\"version\":1,\"id").unwrap();
        });
        assert_eq!(server.count_rows("games"), 3);
        assert_eq!(server.history(&format!("gran+{GRANS_KEY}")).len(), grans);
    }
}

#[test]
fn a_name_goes_to_the_key_that_used_it_first_and_another_keeps_its_games() {
    let mut server = upgraded(&[], |server| {
        fs::create_dir(server.join("games")).unwrap();
        let mut index = String::new();
        for (id, day, key) in [
            ("a-1", 3, "phone"),
            ("b-1", 2, "laptop"),
            ("c-1", 4, "phone"),
        ] {
            fs::write(
                server.join(format!("games/{id}.jsonl")),
                game(day, &["2", "hold"]),
            )
            .unwrap();
            index += &format!(
                "{}\n",
                json!({"version": 1, "id": id, "seats": [{"name": "dad", "key": key}]})
            );
        }
        fs::write(server.join("games/index"), index).unwrap();
        add_table(server, "phone", &game(5, &["2"]));
    });
    assert_eq!(server.history("Dad+laptop"), ["b-1"]);
    for who in ["Dad+phone", "Dad 2+phone"] {
        assert_eq!(server.history(who), ["c-1", "a-1"]);
    }
    assert!(
        server
            .ask("dad+phone|", "stats")
            .contains("You are Dad 2 here")
    );
    let thief = server.come("Dad", "");
    server.sees(thief, "The name Dad is taken.");
    let phone = server.come("Dad+phone", "");
    server.sees(phone, "You are Dad 2 here");
    server.send(phone, "h");
    assert_eq!(
        ["Dad+laptop", "Dad+phone"].map(|who| server.history(who).len()),
        [1, 3]
    );
}

#[test]
fn a_table_that_a_full_disk_damaged_is_as_it_was_last_seen() {
    // The dice are 2, 2, 5, 3 and 5. A hold was refused, and the roll after it was never written.
    for (moves, turn_total) in [
        (&["2", "hold", "5"][..], 9),
        (&["2", "hold", "5", "hold", "5"], 17),
        (&["2", "hold", "6"], 2),
        (&["2", "2", "6", "3"], 4),
    ] {
        let server = upgraded(&[], |server| add_table(server, "k", &game(1, moves)));
        let game = server.record("7HKD").game().clone();
        assert_eq!(
            (game.turn_total(), game.winner()),
            (turn_total, None),
            "{moves:?}"
        );
    }
}

#[test]
fn a_game_that_had_ended_and_was_not_kept_yet_is_kept() {
    let mut server = upgraded(&[], |server| {
        add_table(server, "k", &game(1, &["2", "hold"]))
    });
    assert_eq!(server.history("Dad+k"), ["table-1"]);
}

#[test]
fn an_upgrade_that_is_cut_short_at_any_step_loses_and_doubles_nothing() {
    let counts =
        |server: &TestServer| ["tables", "games", "players"].map(|table| server.count_rows(table));
    for step in ["games", "tables", "players", "keys"] {
        let server = TestServer::new();
        server.sql(&format!(
            "CREATE TRIGGER cut AFTER INSERT ON {step} BEGIN SELECT raise(FAIL, 'cut'); END"
        ));
        let folder = server.folder.path();
        copy_old_files(&VERSION_2, folder);
        assert!(
            Folder::lock(folder.into())
                .unwrap()
                .open_database()
                .is_err()
        );
        assert_eq!(counts(&server), [0, 0, 0]);
        server.sql("DROP TRIGGER cut");
        assert_eq!(counts(&server.restart()), [1, 3, 2]);
    }
    // The transaction is over, and one folder or both have yet to be moved.
    for not_moved in [&["games"][..], &["games", "tables"]] {
        let server = upgraded(&VERSION_2, |_| {}).restart_after(|server| {
            for name in not_moved {
                fs::rename(server.join("old-files").join(name), server.join(name)).unwrap();
            }
        });
        assert_eq!(counts(&server), [1, 3, 2]);
        assert!(server.folder.path().join("old-files/games/index").exists());
    }
}

#[test]
fn a_game_that_was_kept_stays_finished_though_its_table_is_behind() {
    let mut server = upgraded(&[], |server| {
        add_table(server, "k", &game(1, &["2"]));
        fs::create_dir(server.join("games")).unwrap();
        for id in ["table-1", "table-2"] {
            fs::write(
                server.join(format!("games/{id}.jsonl")),
                game(1, &["2", "hold"]),
            )
            .unwrap();
        }
    });
    let dad = server.come("Dad+k", "");
    server.sees(dad, "Dad wins");
    server.send(dad, "p");
    for _ in 0..5 {
        server.wait(1000);
    }
    server.sees(dad, "Easy bot wins");
    assert_eq!(server.history("Dad+k").len(), 3);
}

#[test]
fn any_old_name_gets_a_player_for_each_of_its_keys() {
    let unseen = format!("a{}", "\u{2061}".repeat(31));
    for user in [
        "moderator",
        "player",
        "easy bot",
        &"x".repeat(32),
        &"x".repeat(40),
        &unseen,
        "",
    ] {
        let mut server = upgraded(&[], |server| {
            fs::create_dir(server.join("games")).unwrap();
            let mut index = String::new();
            for key in ["a", "b"] {
                fs::write(
                    server.join(format!("games/{key}-1.jsonl")),
                    game(1, &["2", "hold"]),
                )
                .unwrap();
                index += &format!(
                    "{}\n",
                    json!({"id": format!("{key}-1"), "seats": [{"name": user, "key": key}]})
                );
            }
            fs::write(server.join("games/index"), index).unwrap();
        });
        for key in ["a", "b"] {
            assert_eq!(
                server.history(&format!("{user}+{key}")),
                [format!("{key}-1")],
                "{user}"
            );
        }
    }
}
