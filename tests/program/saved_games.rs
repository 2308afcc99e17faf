//! The files of saved games: old ones, damaged ones, and folders that fail.

use std::fs;
use std::io::Write;
use std::process::{Child, Stdio};
use std::sync::Arc;

use serde_json::json;
use wait_timeout::ChildExt;

use crate::home::{self, GAME, Home, saved_game};
use crate::output::{Output, PATIENCE};

#[test]
#[cfg(unix)]
fn saves_are_private() {
    use std::os::unix::fs::PermissionsExt;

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
            good.replace("\"version\":1", "\"version\":4"),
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
        .set_len(1 << 30)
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
    no_home.env_remove("HOME").env_remove("XDG_DATA_HOME");
    fs::write(home.path().join(".local"), "not a folder").unwrap();
    let mut runs = vec![home.run(GAME, home::answers())];
    // Windows knows of a home whatever the environment says.
    if cfg!(unix) {
        runs.push(home::run(no_home, home::answers()));
    }
    for run in runs {
        assert!(run.status == Some(0) && run.out.ends_with("Elmer wins!\n"));
        assert_eq!(run.err.matches("not being saved").count(), 1, "{}", run.err);
    }
}

#[test]
#[cfg(unix)]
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
#[cfg(unix)]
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
        let saved = fs::read_to_string(path).unwrap().replace('\r', "");
        let copy = home.add_game("old", &saved);
        let game = &home.json("history")[0];
        assert_eq!(
            (&game["wins_needed"], &game["turn_total"]),
            (&json!(wins_needed), &json!(turn_total))
        );
        let wins = [0, 1, 2].map(|seat| game["players"][seat]["games_won"].as_u64().unwrap());
        assert_eq!(wins, games_won, "{name}");
        assert_eq!(home.run("resume", "q\n").status, Some(0));
        let resumed = saved.replace("\"version\":2", "\"version\":3");
        assert_eq!(fs::read_to_string(copy).unwrap(), resumed, "{name}");
    }
}

#[test]
fn files_of_version_3_open() {
    for (name, scores, head_start) in [
        ("real-dice", [17, 20], json!(null)),
        ("head-start", [24, 5], json!(20)),
        ("strategy", [4, 0], json!(null)),
    ] {
        let home = Home::new();
        let path = format!("{}/tests/saves/v3/{name}.jsonl", env!("CARGO_MANIFEST_DIR"));
        let saved = fs::read_to_string(path).unwrap().replace('\r', "");
        let copy = home.add_game("old", &saved);
        assert_eq!(home.position().0, scores, "{name}");
        assert_eq!(
            home.json("history")[0]["players"][0]["head_start"],
            head_start
        );
        assert_eq!(home.run("resume", "q\n").status, Some(0));
        assert_eq!(fs::read_to_string(copy).unwrap(), saved, "{name}");
    }
}

#[test]
fn a_head_start_that_cannot_be_is_a_usage_error_that_names_it() {
    for (args, cause) in [
        ("-p Mum -p Lily --head-start Tom=5", "Tom"),
        ("--head-start Tom=5", "Tom"),
        ("-p Mum -p Lily --head-start Lily=-5", "Lily=-5"),
        ("--head-start Lily=100", "100 for Lily"),
        ("--head-start Lily=5 --head-start auto", "auto"),
        ("--dice real --seed 1", "seed"),
    ] {
        let run = Home::new().run(args, "\nMum\nLily\nr\n");
        assert_eq!(run.status, Some(2), "{args}");
        assert!(run.err.contains(cause), "{}", run.err);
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

/// Adds a finished game that was played when the clock was so many hours ahead of now.
fn add_game_from_ahead(home: &Home, hours: i64) {
    let elsewhere = Home::new();
    elsewhere.run(GAME, home::answers());
    let time = jiff::Timestamp::now() + jiff::SignedDuration::from_hours(hours);
    let mut text = String::new();
    for line in fs::read_to_string(&elsewhere.games()[0]).unwrap().lines() {
        let mut line: serde_json::Value = serde_json::from_str(line).unwrap();
        for field in ["started", "ended"] {
            if let Some(value) = line.get_mut(field) {
                *value = json!(time);
            }
        }
        text += &format!("{line}\n");
    }
    home.add_game("ahead", text);
    fs::write(home.store().join("last"), "ahead\n").unwrap();
}

fn last_played(home: &Home) -> String {
    let note = fs::read_to_string(home.store().join("last")).unwrap();
    note.trim().to_string()
}

#[test]
fn games_keep_their_order_when_the_clock_is_set_back() {
    for (hours, is_listed_first) in [(1, true), (24 * 365, false)] {
        let home = Home::new();
        add_game_from_ahead(&home, hours);
        for _ in 0..3 {
            home.run(GAME, home::answers());
            let last = last_played(&home);
            // The order is in the games themselves, so a copy has it too.
            let copy = Home::new();
            for path in home.games() {
                let id = path.file_stem().unwrap().to_str().unwrap();
                copy.add_game(id, fs::read(&path).unwrap());
            }
            assert_eq!(copy.json("review")["id"], last);
            // A date that is far out is not passed on to later games.
            let first = if is_listed_first { &last } else { "ahead" };
            assert_eq!(copy.json("history")[0]["id"], first);
        }
    }
}

#[test]
fn an_old_game_that_ends_after_the_clock_is_set_back_is_the_one_finished_last() {
    let home = Home::new();
    home.run("-p Ann -p Bob --seed 125 --target 4", "q\n");
    let old = last_played(&home);
    add_game_from_ahead(&home, 1);
    home.run(&format!("resume {old}"), "r\nq\n");
    home.run("resume", "h\n");
    assert_eq!(home.json("review")["id"], old);
}

const REAL: &str = "-p Ann -p Bob --dice real --target 10";

/// A process that is left open while others run.
struct Window(Child, Arc<Output>);

impl Window {
    /// Types `input`, and waits for the `sign` that it has been dealt with.
    fn open(home: &Home, args: &str, input: &str, sign: &str) -> Window {
        let mut command = home.piped(args);
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        let output = Output::of(child.stdout.take().unwrap());
        let mut window = Window(child, output);
        window.send(input);
        window.1.wait_for(sign);
        window
    }

    fn send(&mut self, input: &str) {
        let stdin = self.0.stdin.as_mut().unwrap();
        // A window that has noticed a take-over has ended already. Its status is what is checked.
        let _ = stdin.write_all(input.as_bytes());
    }

    fn status_after(&mut self, input: &str) -> Option<i32> {
        self.send(input);
        self.0.wait_timeout(PATIENCE).unwrap().unwrap().code()
    }

    #[track_caller]
    fn assert_is_taken_over(mut self, home: &Home, input: &str) {
        let files = || Vec::from_iter(home.games().iter().map(|path| fs::read(path).unwrap()));
        let before = files();
        assert_eq!(self.status_after(input), Some(1));
        Output::of(self.0.stderr.take().unwrap()).wait_for("went on elsewhere");
        assert_eq!(files(), before);
    }
}

#[test]
fn a_window_on_a_finished_game_never_overwrites_newer_moves() {
    for (options, newer) in [
        ("", "undo\nundo\n1\n5\n5\nh\nn\n"),
        ("", "undo\nq\n"),
        ("--wins 1", "undo\n2\nh\nn\n"),
        ("--wins 2", "y\n5\nq\n"),
    ] {
        let home = Home::new();
        home.run(&format!("{REAL} {options}"), "6\n6\nh\nq\n");
        let old = Window::open(&home, "resume", "", "(Y/N)");
        assert_eq!(home.run("resume", newer).status, Some(0));
        old.assert_is_taken_over(&home, "undo\nq\n");
    }
}

#[test]
fn of_two_windows_on_a_finished_game_the_first_to_change_it_keeps_it() {
    for has_first_moved in [true, false] {
        let home = Home::new();
        let first = Window::open(&home, REAL, "6\n6\nh\n", "Play again?");
        let second = Window::open(&home, "resume", "", "Play again?");
        let (mut mover, other) = match has_first_moved {
            true => (first, second),
            false => (second, first),
        };
        assert_eq!(mover.status_after("undo\nq\n"), Some(0));
        other.assert_is_taken_over(&home, "undo\nq\n");
        assert_eq!(home.position(), (vec![0, 0], 12));
    }
}

#[test]
fn a_window_on_a_finished_game_does_not_write_an_old_name_back() {
    let home = Home::new();
    home.run(&REAL.replace("Ann", "Anne"), "6\n6\nh\nn\n");
    home.run(REAL, "6\n6\nh\nn\n");
    let mut old = Window::open(&home, "resume", "", "Play again?");
    let renamed = home.run(REAL, "rename Ann=Anne\ny\nq\n");
    assert!(renamed.out.contains("Anne now has"), "{}", renamed.out);
    assert_eq!(old.status_after("undo\ny\nq\n"), Some(0));
    for game in home.games() {
        assert!(!fs::read_to_string(game).unwrap().contains("\"Ann\""));
    }
}

#[test]
fn newer_moves_that_are_copied_into_an_open_games_file_are_not_overwritten() {
    let (home, elsewhere) = (Home::new(), Home::new());
    let old = Window::open(&home, REAL, "5\n", "Points: 5");
    let copy = elsewhere.add_game("copy", fs::read(&home.games()[0]).unwrap());
    elsewhere.run("resume", "2\nq\n");
    fs::write(&home.games()[0], fs::read(copy).unwrap()).unwrap();
    old.assert_is_taken_over(&home, "3\nq\n");
}

#[test]
fn if_two_windows_have_a_game_that_is_deleted_the_moves_of_both_are_kept() {
    let home = Home::new();
    let mut old = Window::open(&home, REAL, "5\n", "Points: 5");
    let mut new = Window::open(&home, "resume", "2\n", "Points: 7");
    fs::remove_file(&home.games()[0]).unwrap();
    assert_eq!(old.status_after("3\nq\n"), Some(0));
    assert_eq!(new.status_after("q\n"), Some(0));

    let history = home.json("history");
    let mut totals = [0, 1].map(|game| history[game]["turn_total"].as_u64());
    totals.sort();
    assert_eq!(totals, [Some(7), Some(8)]);
}

#[test]
fn a_game_is_taken_over_from_a_process_that_still_has_it() {
    let home = Home::new();
    let old = Window::open(&home, GAME, "", "(Y/N) ");
    let new = home.run("resume", "y\ny\nq\n");
    assert_eq!((new.status, new.err.as_str()), (Some(0), ""));
    old.assert_is_taken_over(&home, "n\n");
    assert_eq!(home.position(), (vec![0, 0], 9));
    assert_eq!(
        fs::read_dir(home.store()).unwrap().count(),
        2,
        "the game and the note of it"
    );
}

#[test]
fn a_pipe_takes_back_a_win_unasked_from_the_next_game_or_another_run() {
    let (one_run, two_runs) = (Home::new(), Home::new());
    let options = format!("{REAL} --wins 2");
    let run = one_run.run(&options, "6\n6\nh\ny\nundo\nq\n");
    assert!(run.out.contains("win is taken back"), "{}", run.out);
    two_runs.run(&options, "6\n6\nh\ny\nq\n");
    two_runs.run("resume", "undo\nq\n");
    for home in [one_run, two_runs] {
        assert_eq!((home.position(), home.games().len()), ((vec![0, 0], 12), 1));
    }
}
