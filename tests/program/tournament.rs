//! `pig tournament`, with files as a class would hand them in.

use std::fs;

use serde_json::Value;

use crate::home::{self, Home, Run};

/// A strategy file that always holds at one turn total.
fn table(hold_at: u32, target: u32) -> String {
    let mut table = "score,opponent,hold_at\n".to_string();
    for score in 0..target {
        for opponent in 0..target {
            table += &format!("{score},{opponent},{hold_at}\n");
        }
    }
    table
}

fn write(home: &Home, name: &str, contents: impl AsRef<[u8]>) {
    let path = home.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, contents).unwrap();
}

fn run(home: &Home, args: &str) -> Run {
    pig(home, &format!("tournament {args}"), "")
}

fn json(home: &Home, args: &str) -> Value {
    let run = run(home, &format!("{args} --json"));
    assert_eq!(run.status, Some(0), "{}", run.err);
    serde_json::from_str(&run.out).unwrap()
}

fn names(json: &Value) -> Vec<String> {
    let entries = json["entries"].as_array().unwrap().iter();
    entries
        .map(|entry| {
            entry["name"]
                .as_str()
                .unwrap()
                .replace(std::path::MAIN_SEPARATOR, "/")
        })
        .collect()
}

#[track_caller]
fn assert_near(value: &Value, right: f64) {
    assert!(
        (value.as_f64().unwrap() - right).abs() < 1e-9,
        "{value} is not {right}"
    );
}

#[test]
fn the_json_has_the_entries_in_the_order_given() {
    let home = Home::new();
    // As PowerShell's `>` writes it.
    let text = format!("\u{feff}{}", table(25, 100).replace('\n', "\r\n"));
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    write(&home, "bold.csv", bytes);
    let json = json(&home, "Medium bold.csv");
    assert_eq!(names(&json), ["medium", "bold"]);
    assert_near(&json["chances"][1][0], 0.5117242531);
    assert_near(&json["chances"][0][0], 0.5);
    let medium = &json["entries"][0];
    assert_near(&medium["mean"], 1.0 - 0.5117242531);
    let lost = ["held_too_early", "rolled_too_long"].map(|field| medium[field].as_f64().unwrap());
    assert_near(&medium["against_perfect"], 0.5 - lost[0] - lost[1]);
    assert!(lost[0] > lost[1]);
}

#[test]
fn one_file_serves_a_shorter_game_and_other_dice() {
    let home = Home::new();
    write(&home, "a.csv", table(10, 100));
    write(&home, "b.csv", table(40, 100));
    assert_near(
        &json(&home, "a.csv hold-at-1000 --rules quick")["chances"][0][1],
        0.3308996889,
    );
    assert_near(
        &json(&home, "b.csv hold-at-20 --variant big")["chances"][0][1],
        0.5216697605,
    );
}

#[test]
fn one_entry_is_told_where_it_loses_most() {
    let home = Home::new();
    write(&home, "mine.csv", table(20, 100));
    let out = run(&home, "mine.csv").out.replace('\n', " ");
    assert!(
        out.starts_with("mine wins 46.01% of its games against perfect play"),
        "{out}"
    );
    assert!(
        out.contains("mine loses most in the final race, by holding at about"),
        "{out}"
    );
    assert!(run(&home, "hard").out.contains("hard wins 49.54%"));
    assert!(
        run(&home, "perfect")
            .out
            .contains("perfect gave nothing away")
    );

    write(&home, "best.csv", home.run("policy --csv", "").out);
    assert!(
        run(&home, "best.csv")
            .out
            .contains("best gave away under 0.1%")
    );
    assert_eq!(json(&home, "best.csv")["entries"][0]["mean"], Value::Null);
}

#[test]
fn a_ranking_has_ties_and_the_grid_where_it_fits() {
    let home = Home::new();
    insta::assert_snapshot!(run(&home, "easy hold-at-20 perfect medium").out);
    let out = run(&home, &format!("--target 9{}", " easy".repeat(15))).out;
    assert!(
        out.contains("too wide") && out.lines().all(|line| line.len() <= 80),
        "{out}"
    );
}

#[test]
fn a_folder_stands_for_its_files_and_names_keep_enough_to_differ() {
    let home = Home::new();
    for name in [
        "a/cy.csv",
        "a/ann.csv",
        "a/Bob.CSV",
        "b/ann.csv",
        "b/easy.csv",
        "cy.txt",
    ] {
        write(&home, name, table(3, 5));
    }
    for name in ["a/notes.txt", "a/._ann.csv", "a/old.csv/di.csv"] {
        write(&home, name, "no strategy");
    }
    assert_eq!(
        names(&json(&home, "a b easy cy.txt --target 5")),
        ["Bob", "a/ann", "a/cy", "b/ann", "b/easy", "easy", "cy.txt"]
    );
}

#[test]
fn all_bad_entries_are_named_in_one_run() {
    let home = Home::new();
    write(&home, "class/good.csv", table(3, 5));
    write(&home, "class/short.csv", table(3, 4));
    write(&home, "class/words.csv", table(7, 5).replace(",7", ",lots"));
    write(&home, "ann.xlsx", "PK");
    write(&home, "class/huge.csv", table(3, 5) + &"\n".repeat(4 << 20));
    write(&home, "none/notes.txt", "");
    let run = run(
        &home,
        "class none gone.csv ann.xlsx hold-at-0 *.csv --target 5",
    );
    assert_eq!(run.status, Some(1));
    assert!(run.out.starts_with("good wins"), "{}", run.out);
    let faults = [
        "notes.txt is left out, since its name does not end in .csv",
        "huge.csv: it is over 4 MiB",
        "short.csv: no row covers score 0, opponent 4",
        "words.csv: line 2: hold_at is \"lots\"",
        "none: this folder has no .csv files",
        "gone.csv: cannot read it",
        "ann.xlsx: this is a workbook. Save its sheet as CSV",
        "hold-at-0: no such file, folder or bot; a bot is",
        "*.csv: no such file. For all the .csv files in a folder",
    ];
    assert_eq!(run.err.lines().count(), faults.len(), "{}", run.err);
    for (line, words) in run.err.lines().zip(faults) {
        assert!(line.contains(words), "{line}");
    }
}

#[test]
fn other_games_and_too_many_entries_are_refused_before_any_file_is_read() {
    let home = Home::new();
    let crowd = String::from_iter((0..200).map(|number| format!(" gone{number}.csv")));
    for (args, words) in [
        ("--variant two-dice", "pig simulate"),
        ("--target 201", "pig simulate"),
        ("--even-turns", "pig simulate"),
        ("--fair-start", "pig simulate"),
        (&crowd, "up to 200 entries"),
    ] {
        let run = run(&home, &format!("gone.csv {args}"));
        assert_eq!(run.status, Some(2));
        assert!(
            run.err.contains(words) && !run.err.contains("gone"),
            "{}",
            run.err
        );
    }
    assert_eq!(
        names(&json(&home, &format!("--target 2{}", " easy".repeat(200)))).len(),
        200
    );
}

#[cfg(unix)]
#[test]
fn a_files_name_stays_text() {
    let home = Home::new();
    write(&home, "good/\x1b[2J\u{9b}\n.csv", table(3, 5));
    write(&home, "bad/\x1b[2J\u{9b}\n.csv", "");
    for args in ["good", "good easy", "good --json", "bad"] {
        let run = run(&home, &format!("{args} --target 5"));
        let printed = run.out + &run.err;
        assert!(
            printed.contains("[2J") && !printed.contains(['\x1b', '\u{9b}']),
            "{printed:?}"
        );
    }
}

#[test]
#[ignore = "needs python3"]
fn the_python_example_prints_a_strategy() {
    let mut python = std::process::Command::new("python3");
    python.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/strategy.py"));
    let home = Home::new();
    write(&home, "mine.csv", home::run(python, "").out);
    assert_near(
        &json(&home, "mine.csv hold-at-25")["chances"][0][1],
        0.4952910229,
    );
}

#[test]
fn a_program_or_a_file_that_notepad_has_renamed_is_named() {
    let home = Home::new();
    let class = home.path().join("class");
    std::fs::create_dir(&class).unwrap();
    std::fs::write(class.join("bob.csv.txt"), "").unwrap();
    let run = home.run(&format!("tournament {} strategy.py", class.display()), "");
    assert_eq!(run.status, Some(1));
    for words in ["bob.csv.txt is left out", "strategy.py: Pig runs no code"] {
        assert!(run.err.contains(words), "{}", run.err);
    }
}

const THREE_LINES: &str = "score,opponent,hold_at\n71+,*,win\n*,71+,win\n0-70,0-70,21\n";

fn pig(home: &Home, args: &str, input: &str) -> Run {
    let mut command = home.piped(args);
    command.current_dir(home.path());
    home::run(command, input)
}

#[test]
fn a_file_can_come_on_standard_input_and_is_entered_once() {
    let home = Home::new();
    write(&home, "class/ann.csv", THREE_LINES);
    let piped = pig(
        &home,
        "tournament class - class/ann.csv ./class --json",
        THREE_LINES,
    );
    let piped: Value = serde_json::from_str(&piped.out).unwrap();
    assert_eq!(names(&piped), ["ann", "-"]);
    assert_near(&piped["chances"][0][1], 0.5);
}

#[test]
fn a_teacher_gets_a_row_of_marks_for_each_entry_with_names_as_text() {
    let home = Home::new();
    write(&home, "class/=1+1.csv", table(20, 100));
    let out = run(&home, "class perfect --csv").out;
    let rows: Vec<&str> = out.lines().collect();
    assert_eq!(
        rows[0],
        "name,rank,mean,against_perfect,held_too_early,rolled_too_long,problem"
    );
    assert!(
        rows[1].starts_with("'=1+1,2,0.46008") && rows[2].starts_with("perfect,1,0.53992"),
        "{out}"
    );
}

#[test]
fn a_bad_file_has_its_row_and_holds_back_no_marks() {
    let home = Home::new();
    write(&home, "class/ann.csv", table(20, 100));
    write(&home, "class/cy.csv", THREE_LINES);
    let without = run(&home, "class --csv").out;
    write(&home, "class/bob.csv", "");

    let csv = run(&home, "class --csv");
    let mut rows: Vec<&str> = csv.out.lines().collect();
    assert_eq!(rows.remove(2), "bob,,,,,,it is empty.");
    assert_eq!(rows, Vec::from_iter(without.lines()));
    assert!(csv.status == Some(1) && csv.err.contains("bob.csv: it is empty"));

    let json: Value = serde_json::from_str(&run(&home, "class --json").out).unwrap();
    assert_eq!(names(&json), ["ann", "cy"]);
    let unrated = serde_json::json!([{"name": "bob", "problem": "it is empty."}]);
    assert_eq!(json["unrated"], unrated);
    let alone = run(&home, "class/bob.csv");
    assert_eq!((alone.status, &*alone.out), (Some(1), ""));
}

#[test]
fn the_help_has_a_strategy_to_save() {
    let help = run(&Home::new(), "--help").out;
    assert!(help.ends_with(&format!("\n\n{THREE_LINES}")), "{help}");
}

#[test]
fn both_commands_end_with_a_row_to_paste() {
    let home = Home::new();
    write(&home, "mine.csv", "score;opponent;hold_at\n*;*;20\n");
    let advice = &json(&home, "mine.csv hard")["entries"][0]["advice"];
    assert!(advice["gain"].as_f64().unwrap() > 0.01);
    for command in ["tournament mine.csv", "policy mine.csv"] {
        let out = pig(&home, command, "").out;
        assert_eq!(out.lines().last(), advice["row"].as_str(), "{out}");
    }
    insta::assert_snapshot!(pig(&home, "policy mine.csv --ascii", "").out);
    let csv = pig(&home, "policy mine.csv --csv", "").out;
    assert!(
        csv.starts_with("score,opponent,hold_at,best,cost\n0,0,20,21,0.000"),
        "{csv}"
    );
}

#[test]
fn a_file_is_simulated_like_the_bot_that_it_describes() {
    let home = Home::new();
    write(&home, "mine.csv", "score,opponent,hold_at\n*,*,25\n");
    let wins = |bot: &str| {
        let out = pig(
            &home,
            &format!("simulate easy {bot} hard --even-turns --games 500 --seed 1 --json"),
            "",
        )
        .out;
        let json: Value = serde_json::from_str(&out).unwrap();
        assert_eq!(json["bots"][1]["bot"], bot);
        json["bots"][1]["wins"].clone()
    };
    assert_eq!(wins("mine.csv"), wins("hold-at-25"));
}

#[test]
fn a_game_against_a_file_resumes_after_it_has_changed_or_gone() {
    let play = |change: fn(&Home)| {
        let home = Home::new();
        write(&home, "mine.csv", THREE_LINES);
        let first = pig(&home, "-p Ann -b mine.csv --seed 125", "h\nq\n");
        assert!(
            first.out.contains("mine.csv scored 21 points"),
            "{}",
            first.out
        );
        change(&home);
        pig(&home, "resume", &"h\n".repeat(100)).out
    };
    let unchanged = play(|_| {});
    assert!(unchanged.contains("mine.csv wins!"), "{unchanged}");
    assert_eq!(
        play(|home| write(home, "mine.csv", table(2, 100))),
        unchanged
    );
    assert_eq!(
        play(|home| std::fs::remove_file(home.path().join("mine.csv")).unwrap()),
        unchanged
    );

    let gone = pig(&Home::new(), "-p Ann -b mine.csv", "");
    assert!(gone.status == Some(1) && gone.err.contains("mine.csv: cannot read it"));
}
