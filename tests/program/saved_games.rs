//! No game is ever lost.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use rustix::process::Signal;
use serde_json::json;

use crate::home::{self, GAME, Home, MOVES, saved_game};

#[test]
fn killed_after_every_move_a_game_still_ends_as_it_would_have() {
    let home = Home::new();
    for (index, key) in MOVES.replace(' ', "").chars().enumerate() {
        let mut terminal = home.open(if index == 0 {
            GAME
        } else {
            "resume --no-animation"
        });
        if terminal.text().contains("Press Enter") {
            terminal.send(" ").wait_for("your turn").wait_for("H hold");
        }
        terminal.repainted();
        // The first byte of the result is all that is waited for: the move must be saved by then.
        terminal.output.clear();
        terminal
            .send(key.to_string())
            .wait_until(|terminal| !terminal.output.is_empty());
        terminal.signal(Signal::KILL);
        assert_eq!(terminal.exit_status(), None);
    }
    assert_eq!(
        (home.position(), home.games().len()),
        ((vec![23, 53], 0), 1)
    );
    assert!(home.open("resume").text().contains("Elmer wins"));
}

#[test]
fn a_resumed_game_looks_as_it_did() {
    for (keys, sign) in [("rrrhrr", "reach 8"), ("rrrhrrrrrrrrrrr", "40 points lost")] {
        let home = Home::new();
        let mut first = home.open(GAME);
        first.send(keys).wait_for(sign);
        let resumed = home.open("resume").text();
        first.wait_until(|first| first.text() == resumed);
    }
}

#[test]
fn resuming_takes_the_game_over() {
    let home = Home::new();
    let mut old = home.open(GAME);
    old.send("rr").wait_for("reach 4");
    let mut new = home.open("resume");
    let saved = fs::read(&home.games()[0]).unwrap();

    assert_eq!(old.send("h").exit_status(), Some(1));
    assert!(old.is_as_it_was() && old.text().contains("went on elsewhere"));
    assert_eq!(fs::read(&home.games()[0]).unwrap(), saved);
    new.send("rh").wait_for("holds 9");
    assert_eq!(home.position(), (vec![9, 0], 0));
}

#[test]
fn games_at_once_leave_each_other_alone_and_the_last_played_resumes() {
    let home = Home::new();
    let (mut first, mut second) = (home.open(GAME), home.open("-p Ann -p Bob --seed 0"));
    first.send("r").wait_for("reach 2");
    second.send("r").wait_for("reach 4");
    first.send("rr").wait_for("reach 9");
    assert!(
        home.open("resume")
            .text()
            .contains("Ziggy: roll again, or hold and reach 9")
    );
    second.send("h").wait_for("holds 4");
}

#[test]
fn a_bare_pig_remembers_the_players_and_offers_the_game() {
    let home = Home::new();
    home.run(GAME, "y\ny\nn\nq\n");
    let mut terminal = home.open("");
    let text = terminal.text();
    assert!(text.contains("Resume: Ziggy 9, Elmer 0 (just now)") && text.contains("standard"));
    assert!(!text.contains("125"));
    terminal
        .send("\r\r\r")
        .wait_for("Ziggy: it is your turn")
        .wait_for("first to 50");
    home.open("--rules quick")
        .send("\r\r\r")
        .wait_for("first to 20");
    home.open("").send("\x1b[A\r").wait_for("Elmer: roll again");
}

#[test]
fn no_save_neither_writes_nor_reads() {
    let home = Home::new();
    home.run(&format!("{GAME} --no-save"), home::answers());
    assert_eq!(fs::read_dir(home.path()).unwrap().count(), 0);
    home.run(GAME, "y\n");
    assert!(!home.open("--no-save").text().contains("Ziggy"));
}

#[test]
fn saves_are_private() {
    let home = Home::new();
    home.run(GAME, "y\n");
    let mode = |path: &std::path::Path| path.metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!(
        (mode(&home.store()), mode(&home.games()[0])),
        (0o700, 0o600)
    );
}

#[test]
fn files_of_version_1_open() {
    for (name, winner, scores, turn_total) in [
        ("mid-turn", None, vec![9, 0], 16),
        ("pass-and-pig", None, vec![0, 0, 0], 0),
        ("fair-start", Some("Perfect bot"), vec![54, 111], 0),
        ("even-turns", Some("Ann"), vec![44, 0, 20], 0),
    ] {
        let home = Home::new();
        home.add_game("old", saved_game(name));
        assert_eq!(home.position(), (scores, turn_total), "{name}");
        assert_eq!(home.json("history")[0]["winner"], json!(winner), "{name}");
        assert_eq!(home.run("resume", "q\n").status, Some(0), "{name}");
    }
}

#[test]
fn a_torn_file_from_a_windows_editor_plays_on() {
    let home = Home::new();
    let edited = format!(
        "\u{feff}{}{{\"seat\":2,\"mo",
        saved_game("mid-turn").replace('\n', "\r\n\r\n")
    );
    home.add_game("edited", edited);
    assert!(
        home.run("resume edited", "n\nq\n")
            .out
            .contains("Ziggy: 9\tElmer: 16")
    );
    assert_eq!(home.position(), (vec![9, 16], 3));
}

#[test]
fn a_bad_file_is_named_and_kept_and_hides_no_other() {
    let good = saved_game("mid-turn");
    for (contents, cause) in [
        (
            good.replace("\"version\":1", "\"version\":3"),
            "newer version",
        ),
        (good.replace("[5]", "[6]"), "line 4: these are not the dice"),
        (good.replace("Ziggy", "\\u001b[2J"), "control"),
        (good.replace("Ziggy", "ELMER"), "names must differ"),
        (good.replace("standard", "\\u001b[2J"), "unknown variant"),
        (
            good.replacen("{\"seat\"", "oops", 1),
            "line 2: the line is not JSON",
        ),
        (String::new(), "empty"),
    ] {
        let home = Home::new();
        home.add_game("good", &good);
        let path = home.add_game("bad", &contents);
        for (command, status) in [("resume bad", 1), ("history", 0), ("stats", 0)] {
            let run = home.run(command, "");
            assert_eq!(run.status, Some(status));
            assert!(
                run.err.contains("bad.jsonl") && run.err.contains(cause),
                "{}",
                run.err
            );
            assert!(!run.err.contains('\x1b'));
        }
        assert_eq!(home.json("history")[0]["id"], "good");
        assert_eq!(fs::read_to_string(path).unwrap(), contents);
    }
}

#[test]
fn a_huge_file_is_refused_and_an_id_is_never_a_path() {
    let home = Home::new();
    fs::File::create(home.add_game("huge", ""))
        .unwrap()
        .set_len(1 << 36)
        .unwrap();
    assert!(home.run("resume huge", "").err.contains("32 MiB at most"));

    home.add_game("../outside", saved_game("mid-turn"));
    for command in ["resume ../outside", "review ../outside"] {
        assert!(home.run(command, "").err.contains("is not a game's ID"));
    }
}

#[test]
fn where_saving_fails_the_game_says_so_once_and_plays_on() {
    let home = Home::new();
    let mut no_home = home.piped(GAME);
    no_home.env_remove("HOME");
    fs::write(home.path().join(".local"), "not a folder").unwrap();
    for run in [
        home::run(no_home, home::answers()),
        home.run(GAME, home::answers()),
    ] {
        assert!(run.status == Some(0) && run.out.ends_with("Elmer wins!\n"));
        assert_eq!(run.err.matches("not being saved").count(), 1, "{}", run.err);
    }
}

#[test]
fn a_disk_that_fills_up_keeps_the_moves_that_fitted() {
    let home = Home::new();
    let mut terminal = home.script(&format!("ulimit -f 1; exec $PIG {GAME}"));
    terminal
        .wait_for("quit")
        .send(&MOVES[..10])
        .wait_for("not being saved");
    terminal.send(&MOVES[10..]).wait_for("Elmer wins");
    assert_eq!(home.position().0, [12, 0]);
}

#[test]
fn a_game_whose_file_is_lost_is_saved_again() {
    let mishaps: [fn(&Home); 3] = [
        |home| fs::remove_dir_all(home.store()).unwrap(),
        |home| fs::rename(home.store(), home.path().join("moved")).unwrap(),
        |home| fs::write(&home.games()[0], "").unwrap(),
    ];
    for mishap in mishaps {
        for (keys, turn_total) in [("q", 4), ("\x03", 4), ("rq", 9)] {
            let home = Home::new();
            let mut terminal = home.open(GAME);
            terminal.send("rr").repainted();
            mishap(&home);
            assert_eq!(terminal.send(keys).exit_status(), Some(0));
            assert!(terminal.text().contains("The game is saved"));
            assert_eq!(home.position(), (vec![0, 0], turn_total));
        }
    }
}

#[test]
fn if_it_cannot_be_saved_again_q_asks_first() {
    let home = Home::new();
    let mut terminal = home.open(GAME);
    terminal.send("rr").repainted();
    fs::remove_dir_all(home.store()).unwrap();
    fs::write(home.store(), "in the way").unwrap();
    terminal.send("q").wait_for("will be lost").send("y");
    assert_eq!(terminal.exit_status(), Some(0));
    assert!(!terminal.text().contains("is saved"));
}

#[test]
fn old_drafts_are_cleared_away_and_other_files_are_not() {
    for command in ["history", GAME] {
        let home = Home::new();
        fs::create_dir_all(home.store()).unwrap();
        let being_written = format!("new.{}.tmp", std::process::id());
        let names = ["old.2000000000.tmp", &being_written, "notes.tmp"];
        let paths = names.map(|name| home.store().join(name));
        for path in &paths {
            fs::write(path, "Ann").unwrap();
        }
        home.run(command, "q\n");
        assert_eq!(paths.map(|path| path.exists()), [false, true, true]);
    }
}

#[test]
fn a_link_to_nowhere_is_named() {
    for link in [".local", ".local/share/pig"] {
        let home = Home::new();
        let link = home.path().join(link);
        fs::create_dir_all(link.parent().unwrap()).unwrap();
        std::os::unix::fs::symlink("/no/such/disk", &link).unwrap();
        let cause = format!(
            "{} is a link to /no/such/disk, which does not exist.",
            link.display()
        );
        for command in [GAME, "history", "resume", "resume abc"] {
            assert!(home.run(command, "q\n").err.contains(&cause), "{command}");
        }
    }
}

#[test]
fn files_of_version_2_open() {
    for (name, wins_needed, games_won, turn_total) in [
        ("match", Some(3), [1, 0, 1], 0),
        ("take-back-and-stand-in", None, [0, 0, 0], 9),
    ] {
        let home = Home::new();
        let path = format!("{}/tests/saves/v2/{name}.jsonl", env!("CARGO_MANIFEST_DIR"));
        let saved = fs::read(path).unwrap();
        let copy = home.add_game("old", &saved);
        let game = &home.json("history")[0];
        assert_eq!(
            (&game["wins_needed"], &game["turn_total"]),
            (&json!(wins_needed), &json!(turn_total))
        );
        let wins = [0, 1, 2].map(|seat| game["players"][seat]["games_won"].as_u64().unwrap());
        assert_eq!(wins, games_won, "{name}");
        home.open("resume");
        assert_eq!(fs::read(copy).unwrap(), saved, "{name}");
    }
}

#[test]
fn a_file_of_version_1_is_resumed_whole_and_played_on() {
    let home = Home::new();
    let old = saved_game("mid-turn");
    let path = home.add_game("old", &old);
    home.open("resume")
        .wait_for("reach 16")
        .send("h")
        .wait_for("holds 16");
    let new = fs::read_to_string(path).unwrap();
    assert!(new.starts_with("{\"version\":2") && new.contains(old.split_once('\n').unwrap().1));
}

#[test]
fn the_tally_survives_a_kill_between_two_games() {
    for (options, next) in [("--wins 3", "game 2, first to 3 wins"), ("", "game 2")] {
        let home = Home::new();
        let mut terminal = home.open(&format!("{GAME} --target 9 {options}"));
        terminal
            .send("rrrhp")
            .wait_for("Elmer: it is your turn")
            .signal(Signal::KILL);
        let mut resumed = home.open("resume");
        resumed
            .wait_for("Ziggy wins")
            .send("p")
            .wait_for(next)
            .wait_for("Ziggy  0 ★");
    }
}

#[test]
fn review_goes_by_when_a_game_ended_and_not_by_its_files_time() {
    let home = Home::new();
    home.run("-p Ann -p Bob --seed 125 --target 4", "q\n");
    let first = home.json("history")[0]["id"].as_str().unwrap().to_string();
    home.run(GAME, home::answers());
    home.run(&format!("resume {first}"), "r\nh\n");
    home.add_game("copied", saved_game("fair-start").replace("2026-", "2020-"));
    assert_eq!(home.json("review")["id"], first);
}
