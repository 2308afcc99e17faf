//! No game on the full screen is ever lost.

use std::fs;

use rustix::process::Signal;

use crate::home::{self, GAME, Home, MOVES, saved_game};
use crate::unix::terminal::Terminal;

#[test]
fn killed_after_every_move_a_game_still_ends_as_it_would_have() {
    let home = Home::new();
    for (index, key) in MOVES.replace(' ', "").chars().enumerate() {
        let mut terminal = home.open(if index == 0 {
            GAME
        } else {
            "resume --no-animation"
        });
        if terminal.text().contains("Go on") {
            terminal.send(" ").wait_for("your turn").wait_for("Hold");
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
    for (keys, sign) in [("rrrhrr", "reach 8"), ("rrrhrrrrrrrrrrr", "Elmer loses 40")] {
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
fn only_the_set_up_screen_remembers_a_head_start() {
    let after = |first_game: &str| {
        let home = Home::new();
        home.run(&format!("{GAME} {first_game}"), "y\nq\n");
        home
    };
    let home = after("--head-start Elmer=20");
    assert!(home.open("").text().contains("head start 20"));
    for options in ["--target 60", "-p Elmer", "-p Ziggy -p Elmer"] {
        let text = home.open(options).text();
        assert!(
            !text.contains("start 20") && !text.contains("from 20"),
            "{text}"
        );
    }
    let piped = home.run("--rules standard", "1\nZiggy\nElmer\nq\n");
    assert!(piped.out.contains("Ziggy's turn") && !piped.out.contains("head start"));

    let text = after("--fair-start").open("").text();
    assert!(
        text.contains("Ziggy 0, Elmer 5") && !text.contains("start 5"),
        "{text}"
    );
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
fn a_file_of_version_1_is_resumed_whole_and_played_on() {
    let home = Home::new();
    let old = saved_game("mid-turn");
    let path = home.add_game("old", &old);
    home.open("resume")
        .wait_for("reach 16")
        .send("h")
        .wait_for("holds 16");
    let new = fs::read_to_string(path).unwrap();
    assert!(new.starts_with("{\"version\":3") && new.contains(old.split_once('\n').unwrap().1));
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
fn a_win_that_could_not_be_saved_is_saved_once_it_can_be() {
    // The keys before and after there is room, and what the first lead to.
    for (before, sign, after) in [
        ("", "Ziggy wins", "prq"),
        ("p", "Elmer: it is your turn", "rq"),
        ("pr", "Elmer rolls", "q"),
    ] {
        let home = Home::new();
        let obstacle = home.path().join(".local");
        fs::write(&obstacle, "in the way").unwrap();
        let mut terminal = home.open(&format!("{GAME} --target 9"));
        terminal.send("rrrh").wait_for("Ziggy wins");
        terminal.send(before).wait_for(sign);
        fs::remove_file(obstacle).unwrap();

        assert_eq!(terminal.send(after).exit_status(), Some(0));
        assert!(terminal.text().contains("The game is saved"));
        let history = home.json("history");
        assert_eq!(history[1]["winner"], "Ziggy", "{before}");
        home.open("resume").wait_for("Elmer: roll again");
    }
}

#[test]
fn a_win_that_can_never_be_saved_is_owned_up_to() {
    let home = Home::new();
    // There is room for a game of one move, and not for a whole one.
    let mut terminal = home.script(&format!("ulimit -f 1; exec $PIG {GAME}"));
    terminal.wait_for("quit").send(MOVES).wait_for("Elmer wins");
    assert_eq!(terminal.send("prq").exit_status(), Some(0));
    let text = terminal.text();
    assert!(
        text.contains("An earlier game could not be saved"),
        "{text}"
    );
    home.open("resume").wait_for("Elmer: roll again");
}

#[test]
fn a_match_is_taken_over_between_two_games() {
    for has_new_moved in [false, true] {
        let home = Home::new();
        let mut old = home.open(&format!("{GAME} --target 9 --wins 3"));
        old.send("rrrhp").wait_for("Elmer: it is your turn");
        let mut new = home.open("resume --no-animation");
        new.wait_for("Ziggy wins");
        if has_new_moved {
            new.send("pr").wait_for("Elmer rolls");
        }
        assert_eq!(old.send("r").exit_status(), Some(1));
        assert!(old.text().contains("went on elsewhere"));
        assert_eq!(home.games().len(), 1 + usize::from(has_new_moved));
    }
}

#[test]
fn resuming_an_earlier_game_of_a_match_takes_over_the_latest() {
    let home = Home::new();
    let mut old = home.open(&format!("{GAME} --target 2 --wins 3"));
    old.send("rh").wait_for("Ziggy wins");
    let first = home.json("history")[0]["id"].as_str().unwrap().to_string();
    old.send("prh").wait_for("Elmer wins");
    old.send("pr").wait_for("Ziggy rolls");

    home.open(&format!("resume {first}")).wait_for("game 3");
    assert_eq!(old.send("h").exit_status(), Some(1));
    assert!(old.text().contains(&format!("pig resume {first}-3")));
    assert_eq!(home.games().len(), 3);
}

#[test]
fn line_mode_at_a_terminal_asks_before_it_takes_back_an_old_win() {
    let home = Home::new();
    home.run("-p Ann -p Bob --dice real --target 10", "6\n6\nh\nn\n");
    let mut terminal = Terminal::open(home.command("resume --plain"));
    terminal.wait_for("Play again?").send("u\n");
    terminal.wait_for("Ann's win will not count");
    assert_eq!(home.position(), (vec![12, 0], 0));
    terminal.send("y\n").wait_for("takes back the hold");
    assert_eq!(home.position(), (vec![0, 0], 12));
}
