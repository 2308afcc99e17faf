//! `pig practice` on a pipe.

use std::collections::HashSet;
use std::{fs, thread};

use serde_json::Value;

use crate::home::Home;

type Position = (u64, u64);

/// Ann has held after one roll in every turn of three games.
fn home_of_a_timid_player() -> Home {
    let home = Home::new();
    for seed in 1..=3 {
        home.run(&format!("-p Ann -b hard --seed {seed}"), "h\n".repeat(200));
    }
    home
}

fn round(home: &Home, args: &str, answers: &str) -> Vec<Value> {
    let run = home.run(&format!("practice {args} --json"), answers);
    assert_eq!(run.status, Some(0), "{}", run.err);
    serde_json::from_str(&run.out).unwrap()
}

fn position(row: &Value) -> Position {
    (
        row["score"].as_u64().unwrap(),
        row["opponent"].as_u64().unwrap(),
    )
}

/// The next round's questions, which this leaves as they were.
fn preview(home: &Home, args: &str) -> Vec<Value> {
    let path = home.store().join("practice");
    let before = fs::read(&path).unwrap_or_default();
    let rows = round(home, args, &"1\n".repeat(100));
    fs::write(path, before).unwrap();
    rows
}

/// Answers the first so many wrongly, and the rest with the best hold.
fn answer(home: &Home, args: &str, wrong: usize) -> Vec<Position> {
    let rows = preview(home, args);
    let mut answers = "2\n".repeat(wrong);
    answers.extend(
        rows[wrong..]
            .iter()
            .map(|row| format!("{}\n", row["hold_at"])),
    );
    round(home, args, &answers).iter().map(position).collect()
}

/// Where the review says that the first player gave something away by holding.
fn early_holds(home: &Home, id: &str) -> Vec<Position> {
    let (mut scores, mut positions) = ([0, 0], Vec::new());
    let review = home.json(&format!("review {id}"));
    let moves = review["moves"].as_array().unwrap();
    for hold in moves.iter().filter(|made| made["move"] == "hold") {
        let seat = hold["seat"].as_u64().unwrap() as usize - 1;
        if seat == 0 && hold["cost"].as_f64() > Some(0.0) {
            positions.push((scores[0], scores[1]));
        }
        scores[seat] += hold["turn_total"].as_u64().unwrap();
    }
    positions
}

#[test]
fn each_answer_has_the_best_hold_and_its_exact_cost() {
    let home = Home::new();
    let policy = home.run("policy --csv --variant big", "").out;
    let rows = round(
        &home,
        "--count 3 --seed 1 --variant big",
        "soon\n\n-3\n2\nWIN\n 30 \r\n",
    );
    assert_eq!(
        Value::from_iter(rows.iter().map(|row| row["answer"].clone())).to_string(),
        "[2,null,30]"
    );
    for row in &rows {
        let (score, opponent) = position(row);
        assert!(
            policy.contains(&format!("\n{score},{opponent},{}\n", row["hold_at"]))
                && row["game"].is_null()
        );
    }
    assert!(rows[0]["cost"].as_f64().unwrap() > 0.01);
}

#[test]
fn a_round_says_what_was_best_and_why_and_what_was_learned() {
    let run = Home::new().run(
        "practice Ann --count 4 --seed 1",
        "twenty\n20\n20\nwin\n20\n",
    );
    insta::assert_snapshot!(run.out);
}

#[test]
fn half_are_from_ones_own_games_and_the_same_seed_gives_the_same_questions() {
    let home = home_of_a_timid_player();
    let rows = preview(&home, "ann --seed 7");
    assert_eq!(rows, preview(&home, "--seed 7"));
    assert_ne!(rows, preview(&home, "ann --seed 8"));

    let own: Vec<&Value> = rows.iter().filter(|row| !row["game"].is_null()).collect();
    assert_eq!((rows.len(), own.len()), (10, 5));
    for row in own {
        let mistakes = early_holds(&home, row["game"].as_str().unwrap());
        assert!(mistakes.contains(&position(row)), "{row}");
    }
    assert!(
        preview(&home, "ann --target 50")
            .iter()
            .all(|row| row["game"].is_null())
    );
}

#[test]
fn what_was_missed_comes_back_until_it_is_answered_rightly() {
    let home = Home::new();
    let first = answer(&home, "Ann --seed 1", 3);
    let second = answer(&home, "Ann --seed 2", 0);
    assert!(first[..3].iter().all(|missed| second.contains(missed)));
    assert!(first[3..].iter().all(|known| !second.contains(known)));
    let third = answer(&home, "Ann --seed 3", 0);
    assert!(first.iter().all(|known| !third.contains(known)));

    let page = home.run("stats Ann --plain", "").out;
    assert!(
        page.contains("oldest first: 7/10, 10/10") && page.contains("Improving"),
        "{page}"
    );
}

#[test]
fn a_position_from_a_game_says_what_was_done_until_the_game_is_deleted() {
    let home = home_of_a_timid_player();
    let run = home.run("practice Ann --seed 1", "2\n".repeat(10));
    assert_eq!(run.out.matches("In your game you held ").count(), 5);

    for game in home.games() {
        fs::remove_file(game).unwrap();
    }
    let run = home.run("practice Ann --seed 2 --json", "2\n".repeat(10));
    assert_eq!(run.err.matches("which you missed before").count(), 5);
    assert_eq!(run.out.matches("\"game\": null").count(), 10);
    assert!(!run.err.contains("In your game"));
}

#[test]
fn rounds_at_the_same_time_lose_no_answer() {
    let home = Home::new();
    // Two targets keep one person's questions apart.
    let rounds = ["Ann --target 100", "Ann --target 90", "Bob --target 100"];
    let practise = |args| {
        let rows = round(&home, &format!("{args} --count 60"), &"2\n".repeat(60));
        let missed = rows
            .iter()
            .filter(|row| row["cost"].as_f64() >= Some(0.002));
        HashSet::<Position>::from_iter(missed.map(position)).len()
    };
    let asked = thread::scope(|scope| {
        let threads = rounds.map(|args| scope.spawn(move || practise(args)));
        threads.map(|thread| thread.join().unwrap())
    });

    let file = fs::read_to_string(home.store().join("practice")).unwrap();
    let cards = |start| {
        let json = file.lines().find_map(|line| line.strip_prefix(start));
        let progress: Value = serde_json::from_str(json.unwrap()).unwrap();
        progress["cards"].as_array().unwrap().len()
    };
    assert_eq!(cards("ann\t"), asked[0] + asked[1]);
    assert_eq!(cards("bob\t"), asked[2]);
}

#[test]
fn a_record_of_each_version_opens_with_its_missed_question_and_results() {
    for version in 1..=2 {
        let home = Home::new();
        fs::create_dir_all(home.store()).unwrap();
        let saved = format!(
            "{}/tests/saves/practice-v{version}",
            env!("CARGO_MANIFEST_DIR")
        );
        fs::copy(saved, home.store().join("practice")).unwrap();
        assert!(home.run("stats Zoë", "").out.contains("oldest first: 1/2"));
        let out = home.run("practice Zoë --seed 1", "20\n".repeat(10)).out;
        assert_eq!(out.matches("which you missed before").count(), 1);
        assert!(out.contains("missed before. You have 62, and they have 80."));
        assert!(home.run("stats Zoë", "").out.contains("first: 1/2, "));
    }
}

#[test]
fn damage_to_the_record_harms_no_game_and_a_newer_one_is_left_alone() {
    let home = home_of_a_timid_player();
    let (path, history) = (home.store().join("practice"), home.json("history"));
    for damaged in [&b"ann\t{\"version\":1,\"rou"[..], b"\xff\x00junk"] {
        fs::write(&path, damaged).unwrap();
        let run = home.run("practice Ann --count 1", "20\n");
        assert!(
            run.status == Some(0) && run.out.contains("is damaged"),
            "{}",
            run.out
        );
        assert!(
            !home
                .run("practice Ann --count 1", "20\n")
                .out
                .contains("is damaged")
        );
        assert_eq!(home.json("history"), history);
    }
    fs::write(&path, "ann\t{\"version\":3}\n").unwrap();
    assert!(
        home.run("practice Ann --count 1", "20\n")
            .out
            .contains("newer Pig")
    );
    home.run("practice Bob --count 1", "20\n");
    assert!(
        fs::read_to_string(path)
            .unwrap()
            .ends_with("\nann\t{\"version\":3}\n")
    );
}

#[test]
fn any_game_with_a_map_can_be_practised_and_others_are_refused() {
    let home = Home::new();
    for rules in [
        "--target 1",
        "--rules quick",
        "--variant two-dice",
        "--faces 2",
        "--faces 100",
    ] {
        assert_eq!(round(&home, rules, &"9\n".repeat(10)).len(), 10);
    }
    for (args, words) in [
        ("--even-turns", "without even turns"),
        ("--variant two-dice --target 201", "up to target 200"),
        ("--count 0", "from 1 to 100"),
    ] {
        let run = home.run(&format!("practice {args}"), "");
        assert!(
            run.status == Some(2) && run.err.contains(words),
            "{}",
            run.err
        );
    }
    let run = home.run("practice", "20\n");
    assert!(run.status == Some(1) && run.err.contains("ended before the round did"));
}
