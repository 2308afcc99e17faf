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
fn rolling_again_above_the_best_hold_is_told_only_if_a_throw_can_get_there() {
    let run = Home::new().run("practice Cy --count 100 --seed 1", "20\n".repeat(100));
    let told: Vec<&str> = run.out.matches("but roll again").collect();
    assert_eq!(told.len(), 1, "{}", run.out);
    assert!(run.out.contains("hold at 20, but roll again at 24."));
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
        let (score, opponent) = position(row);
        let again = home.run(
            &format!("review {} --plain", row["game"].as_str().unwrap()),
            "",
        );
        assert!(
            again
                .out
                .contains(&format!("with {score} against {opponent} ")),
            "{row}\n{}",
            again.out
        );
    }
    assert!(
        preview(&home, "ann --target 50")
            .iter()
            .all(|row| row["game"].is_null())
    );
}

#[test]
fn what_was_missed_comes_back_next_and_what_is_known_less_and_less_often() {
    let home = home_of_a_timid_player();
    let first = answer(&home, "Ann --seed 1", 3);
    let second = answer(&home, "Ann --seed 1", 0);
    assert!(first[..3].iter().all(|missed| second.contains(missed)));
    assert!(first[3..].iter().all(|known| !second.contains(known)));

    let later: Vec<Vec<Position>> = (0..6).map(|_| answer(&home, "Ann --seed 1", 0)).collect();
    let times = |known| later.iter().filter(|round| round.contains(known)).count();
    assert!(
        first.iter().any(|known| times(known) > 0) && first.iter().all(|known| times(known) <= 2)
    );
    let page = home.run("stats Ann --plain", "").out;
    assert!(
        page.contains("oldest first: 7/10, 10/10") && page.contains("Improving"),
        "{page}"
    );
}

#[test]
fn rounds_at_the_same_time_lose_no_answer() {
    let home = Home::new();
    // Two targets keep one person's questions apart.
    let rounds = ["Ann --target 100", "Ann --target 90", "Bob --target 100"];
    let practise = |args| {
        let rows = round(&home, &format!("{args} --count 60"), &"2\n".repeat(60));
        HashSet::<Position>::from_iter(rows.iter().map(position)).len()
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
fn a_record_of_version_1_opens() {
    let home = Home::new();
    fs::create_dir_all(home.store()).unwrap();
    let saved = format!("{}/tests/saves/practice-v1", env!("CARGO_MANIFEST_DIR"));
    fs::copy(saved, home.store().join("practice")).unwrap();
    assert!(home.run("stats Zoë", "").out.contains("oldest first: 1/2"));
    assert_eq!(
        position(&round(&home, "Zoë --count 1", "20\n")[0]),
        (62, 80)
    );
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
    fs::write(&path, "ann\t{\"version\":2}\n").unwrap();
    assert!(
        home.run("practice Ann --count 1", "20\n")
            .out
            .contains("newer Pig")
    );
    home.run("practice Bob --count 1", "20\n");
    assert!(
        fs::read_to_string(path)
            .unwrap()
            .ends_with("\nann\t{\"version\":2}\n")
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
