//! The commands that print and end, and usage errors.

#[cfg(unix)]
use std::process::Command;

use serde_json::{Value, json};

use crate::home::{self, GAME, Home, saved_game};

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn a_usage_error_names_the_cause_and_what_is_allowed() {
    let crowd = format!("-p Ann{}", " -b easy".repeat(99));
    let long = format!("-p {}", "x".repeat(33));
    for (args, words) in [
        ("--target 0", "from 1 to 1000"),
        ("--target -5", "from 1 to 1000"),
        ("--faces 101", "from 2 to 100"),
        ("--seed 9223372036854775808", "64 bits"),
        ("--rules \x1b[2J", "quick, standard, classic"),
        ("--variant big --faces 8", "6 faces only"),
        ("-b clever", "easy, medium, hard, perfect or hold-at-N"),
        ("-b easy -b hard", "must be a person"),
        ("-p Ann -p ann", "names must differ"),
        ("-p A\u{202e}nn", "direction-override"),
        (&long, "up to 32"),
        (&crowd, "2 to 99"),
        ("-p A -p B -p C --fair-start", "two players only"),
        ("--fair-start --even-turns", "even turns"),
        (
            "--fair-start --variant two-dice --target 201",
            "up to target 200",
        ),
        ("--no-save history", "do not go with a command"),
        ("odds --score 100", "below the target"),
        ("odds --even-turns --target 201", "up to target 200"),
        (
            "odds --even-turns --score 104 --opponent 90",
            "That game is over",
        ),
        ("odds --seat 2", "--even-turns"),
        ("odds --even-turns --seat 3", "from 1 to 2"),
        (
            "odds --opponent 1 --opponent 2 --opponent 3",
            "two or three players",
        ),
        ("odds --opponent 1 --opponent 100", "below the target"),
        (
            "odds --opponent 1 --opponent 2 --fair-start",
            "two players only",
        ),
        ("policy --even-turns", "two players without even turns"),
        ("simulate easy", "2 to 99"),
        (
            "simulate easy easy --games 100000001",
            "from 1 to 100000000",
        ),
    ] {
        let run = Home::new().run(args, "");
        assert_eq!((run.status, run.out.as_str()), (Some(2), ""), "{args}");
        assert!(
            run.err.contains(words) && !run.err.contains('\x1b'),
            "{args}: {}",
            run.err
        );
    }
}

#[test]
fn seats_play_in_the_order_given() {
    let out = Home::new().run("-p Ann -b easy -p Bob -b easy", "q\n").out;
    assert!(out.contains("Hello Ann, Easy bot, Bob and Easy bot 2,"));
}

#[test]
fn odds() {
    let home = Home::new();
    let odds = home.json("odds --score 41 --opponent 49 --turn-total 22");
    assert!((number(&odds["roll"]) - 0.6012742530).abs() < 1e-9);
    assert!((number(&odds["hold"]) - 0.6023047021).abs() < 1e-9);
    assert_eq!(odds["best"], "hold");
    assert_eq!(
        home.json("odds --fair-start"),
        home.json("odds --opponent 4")
    );
    assert_eq!(home.json("odds --turn-total 150")["hold"], 1.0);
    assert!(
        home.run("odds --rules quick --target 100", "")
            .out
            .contains("roll: 0.5306")
    );
}

#[test]
fn odds_with_even_turns_and_for_three() {
    let home = Home::new();
    let chase = home.json("odds --even-turns --seat 2 --score 80 --opponent 104 --turn-total 24");
    assert!((number(&chase["hold"]) - 0.6954654450).abs() < 1e-9);
    assert!((number(&chase["chances"][0]) - 5.0 / 6.0).abs() < 1e-9);

    let three = home.json("odds --target 20 --score 4 --opponent 11 --opponent 0 --turn-total 9");
    for (place, chance) in [0.7072582821, 0.2374393745, 0.0553023435]
        .into_iter()
        .enumerate()
    {
        assert!((number(&three["chances"][place]) - chance).abs() < 1e-9);
    }
}

#[test]
fn a_review_for_three_lists_every_move_and_balances() {
    let home = Home::new();
    home.run(
        "-p Ann -b easy -b perfect --target 40 --seed 3",
        "r\nh\n".repeat(50),
    );
    let (review, game) = (home.json("review"), &home.json("history")[0]);
    let moves = review["moves"].as_array().unwrap();
    assert_eq!(
        moves[0],
        json!({"seat": 1, "move": "roll", "turn_total": 0, "best": "roll", "cost": 0.0})
    );
    for (seat, player) in (1..).zip(review["players"].as_array().unwrap()) {
        let [start, luck, cost, gain] =
            ["start", "luck", "cost", "gain_from_others"].map(|field| number(&player[field]));
        assert!(
            (start + luck - cost + gain - f64::from(player["name"] == game["winner"])).abs() < 1e-9
        );
        let own_moves = moves.iter().filter(|made| made["seat"] == seat);
        assert!((own_moves.map(|made| number(&made["cost"])).sum::<f64>() - cost).abs() < 1e-12);
        assert_eq!(
            cost == 0.0,
            seat == 3,
            "only the perfect bot gives nothing away"
        );
    }
}

#[test]
fn the_policy_holds_where_the_odds_say_so() {
    let home = Home::new();
    let csv = home.run("policy --csv", "").out;
    assert!(csv.starts_with("score,opponent,hold_at\n0,0,21\n") && csv.lines().count() == 10_001);
    for row in csv.lines().skip(1).step_by(997) {
        let cells: Vec<u32> = row.split(',').map(|cell| cell.parse().unwrap()).collect();
        let position = format!("odds --score {} --opponent {}", cells[0], cells[1]);
        let best = |total| home.json(&format!("{position} --turn-total {total}"))["best"].clone();
        assert_eq!(
            [best(cells[2] - 1), best(cells[2])],
            ["roll", "hold"],
            "{row}"
        );
    }
    insta::assert_snapshot!(home.run("policy --ascii", "").out);
    assert!(
        home.run("policy --plain", "")
            .out
            .contains("At 60 against 80: roll for the win, at 40.")
    );
}

#[test]
fn simulate() {
    let home = Home::new();
    let args = "simulate easy perfect --games 2000 --seed -3 --variant two-dice --fair-start";
    let result = home.json(args);
    assert_eq!(result, home.json(args));
    let wins = |seat: usize| number(&result["bots"][seat]["wins"]);
    assert_eq!(
        (wins(0) + wins(1), &result["bots"][1]["bot"]),
        (2000.0, &json!("perfect"))
    );
    assert!(wins(1) > wins(0) && (900.0..1100.0).contains(&number(&result["starter_wins"])));
    assert!(
        home.run("simulate perfect hard hard hard --games 9", "")
            .err
            .contains("rule of thumb")
    );

    let endless = home.run("simulate hold-at-1000 hold-at-1000 --target 1000", "");
    assert!(endless.status == Some(1) && endless.err.contains("10 million rolls"));
}

#[test]
fn history_lists_the_newest_first() {
    let home = Home::new();
    assert_eq!(home.json("history"), json!([]));
    for copy in 0..21 {
        home.add_game(
            &format!("old{copy}"),
            saved_game("mid-turn").replace("2026-", "2020-"),
        );
    }
    home.run(GAME, home::answers());
    let games = home.json("history");
    assert_eq!(
        (games.as_array().unwrap().len(), &games[0]["winner"]),
        (22, &json!("Elmer"))
    );
    assert!(
        home.run("history", "")
            .out
            .ends_with("And 2 older: pig history --all\n")
    );
    assert_eq!(home.run("history --all", "").out.lines().count(), 23);
}

#[test]
fn stats_know_one_person_by_any_spelling() {
    let home = Home::new();
    for seats in [
        "-p Zoe\u{308} -p Elmer",
        "-p elmer -p ZO\u{cb}",
        "--player= -p Zo\u{eb}",
    ] {
        home.run(
            &format!("{seats} --rules standard --seed 125"),
            home::answers(),
        );
    }
    home.run(GAME, "y\n");
    assert_eq!(
        home.json("stats")[0]["against"],
        json!([{"name": "elmer", "wins": 1, "losses": 1}])
    );
    insta::assert_snapshot!(home.run("stats", "").out);
}

#[test]
fn a_few_games_by_other_rules_do_not_change_a_grade() {
    let home = Home::new();
    let grade = || {
        let page = home.run("stats Lily --plain", "").out;
        let line = page.lines().find(|line| line.contains("easy bot"));
        line.unwrap().to_string()
    };
    for seed in 1..=7 {
        home.run(
            &format!("-p Lily -b hard --seed {seed}"),
            "r\nh\n".repeat(450),
        );
    }
    let before = grade();
    assert!(before.contains("does not yet play as well as the easy bot"));
    for _ in 0..2 {
        home.run("-p Lily -p Al --seed 125 --target 8", "r\nr\nh\n");
    }
    assert_eq!(grade(), before);
}

#[test]
fn a_players_page_has_their_last_twenty_games() {
    let home = Home::new();
    home.add_game(
        "no-odds",
        saved_game("even-turns").replace("2026-", "2020-"),
    );
    let unknown = home.run("stats Nobody", "");
    assert!(unknown.status == Some(1) && unknown.err.contains("Nobody called"));
    let name = home.json("stats")[0]["name"].as_str().unwrap().to_string();
    assert_eq!(
        home.json(&format!("stats {name}"))["recent"][0]["cost"],
        Value::Null
    );

    for seed in 0..21 {
        let answers = "r\n".repeat(seed % 7) + "h\n";
        home.run(
            &format!("-p Zed -b hard --rules standard --seed {seed}"),
            answers.repeat(99),
        );
    }
    let (page, review) = (home.json("stats zED"), home.json("review"));
    let recent = page["recent"].as_array().unwrap();
    assert_eq!(
        (&page["name"], &page["games"], recent.len()),
        (&json!("Zed"), &json!(21), 20)
    );
    assert_eq!(recent[19]["id"], review["id"]);
    assert!((number(&recent[19]["cost"]) - number(&review["players"][0]["cost"])).abs() < 1e-12);
    assert_eq!(
        home.run("stats Zed --plain", "")
            .out
            .matches("\nGame ")
            .count(),
        20
    );
    insta::assert_snapshot!(home.run("stats Zed", "").out);
}

#[test]
fn the_moves_that_a_bot_made_for_somebody_do_not_count() {
    let home = Home::new();
    home.run(
        "-p Ann -p Bob --target 18 --seed 125",
        "r\nr\nh\nr\nr\nr\nr\nh\n",
    );
    let cost = || number(&home.json("stats Ann")["recent"][0]["cost"]);
    assert!(cost() > 0.1);

    let path = &home.games()[0];
    let mut lines: Vec<String> = std::fs::read_to_string(path)
        .unwrap()
        .lines()
        .map(String::from)
        .collect();
    let stand_in = r#"{"seat":1,"move":"stand-in","bot":"medium"}"#.to_string();
    // Her one mistake is her fourth move, a hold. A bot makes only that one, and then all of them.
    lines.insert(4, stand_in.clone());
    std::fs::write(path, lines.join("\n")).unwrap();
    assert_eq!(cost(), 0.0);
    lines.insert(1, stand_in);
    std::fs::write(path, lines.join("\n")).unwrap();
    assert_eq!(home.json("stats").as_array().unwrap().len(), 1);
}

#[test]
fn a_review_balances() {
    let home = Home::new();
    assert!(home.run("review", "").err.contains("no finished game"));
    home.run(GAME, home::answers());
    home.run(GAME, "y\n");
    let review = home.json("review");
    let (ziggy, elmer) = (&review["players"][0], &review["players"][1]);
    let balance =
        0.5461508442 + number(&ziggy["luck"]) - number(&ziggy["cost"]) + number(&elmer["cost"]);
    assert!(balance.abs() < 1e-9 && number(&ziggy["mistakes"]) > 0.0);

    let text = home
        .run("review --ascii", "")
        .out
        .replace(review["id"].as_str().unwrap(), "ID");
    assert!(
        text.is_ascii() && text.lines().count() < 24 && text.lines().all(|line| line.len() <= 80)
    );
    insta::assert_snapshot!(text);
}

#[test]
fn with_no_exact_odds_a_review_charts_the_scores() {
    let home = Home::new();
    home.add_game("three", saved_game("even-turns"));
    let review = home.json("review three");
    assert_eq!(review["players"][0]["luck"], Value::Null);
    assert_eq!(
        review["moves"][0],
        json!({"seat": 1, "move": "roll", "turn_total": 0, "best": null, "cost": null})
    );
    insta::assert_snapshot!(home.run("review three", "").out);
}

#[test]
fn help_completions_and_the_manual_know_the_same_options() {
    for args in [
        "--help",
        "completions bash",
        "completions zsh",
        "completions fish",
        "man",
    ] {
        let run = Home::new().run(args, "");
        let text = run.out.replace("\\-", "-");
        assert!(
            run.status == Some(0) && text.contains("fair-start") && text.contains("simulate"),
            "{args}"
        );
    }
}

#[test]
fn a_command_lists_the_shared_options_that_apply_and_accepts_them_all() {
    let home = Home::new();
    let shared = ["--plain", "--ascii", "--color", "--no-animation", "--pace"];
    let mut commands = vec![("resume", &shared[..])];
    for command in ["stats", "review", "policy"] {
        commands.push((command, &["--plain", "--ascii"]));
    }
    for command in ["history", "odds", "simulate", "completions", "man"] {
        commands.push((command, &[]));
    }
    if cfg!(feature = "serve") {
        commands.push(("serve", &["--pace"]));
    }

    let manual = home.run("man", "").out.replace("\\-", "-");
    let all = "--plain --ascii --color never --no-animation --pace fast";
    for (command, expected) in commands {
        let help = home.run(&format!("{all} {command} {all} --help"), "");
        assert_eq!(help.status, Some(0), "{}", help.err);
        let heading = format!("S pig {command}\n");
        let section = manual.split("\n.S").find(|part| part.starts_with(&heading));
        for text in [&help.out, section.unwrap()] {
            let mut listed = shared.to_vec();
            listed.retain(|option| text.contains(option));
            assert_eq!(listed, expected, "{command}");
        }
    }
    let odds = home.run("odds", "").out;
    assert_eq!(home.run(&format!("odds {all}"), "").out, odds);
    assert_eq!(home.run(&format!("{all} odds"), "").out, odds);
}

#[test]
fn simulate_gives_both_bounds_of_its_interval() {
    let home = Home::new();
    let args = "simulate hold-at-1 perfect --games 10 --seed 2";
    assert!(home.run(args, "").out.contains("0.00% to 27.75%"));
    let bots = &home.json(args)["bots"];
    assert_eq!(
        (number(&bots[0]["low"]), number(&bots[1]["high"])),
        (0.0, 1.0)
    );
    assert!((number(&bots[0]["high"]) - 0.277540).abs() < 1e-6);
    assert!((number(&bots[0]["margin"]) - 0.138770).abs() < 1e-6);
}

#[test]
#[cfg(unix)]
fn bash_completes_bots_and_never_file_names() {
    let home = Home::new();
    let script = home.run("completions bash", "").out;
    assert!(!script.contains("-o default"));
    for (option, offered) in [
        ("-b", "easy medium hard perfect hold-at-25"),
        ("--target", ""),
        ("-p", ""),
    ] {
        let complete = format!("COMP_WORDS=(pig {option} ''); COMP_CWORD=2; _pig pig '' {option}");
        let input = format!("{script}\n{complete}; echo ${{COMPREPLY[@]}}");
        assert_eq!(home::run(Command::new("bash"), input).out.trim(), offered);
    }
}

#[test]
#[cfg(unix)]
#[ignore = "needs mandoc: run with `cargo test --test program -- --ignored`"]
fn the_manual_page_is_whole_and_clean() {
    let page = Home::new().run("man", "").out;
    for section in ["EXIT STATUS", "FILES", "ENVIRONMENT", "EXAMPLES"] {
        assert!(page.contains(&format!(".SH {section}")));
    }
    let mut mandoc = Command::new("mandoc");
    mandoc.args(["-T", "lint"]);
    let lint = home::run(mandoc, page);
    assert_eq!(
        (lint.status, lint.out + &lint.err),
        (Some(0), String::new())
    );
}

#[test]
fn a_plain_review_has_words_in_place_of_the_chart() {
    let home = Home::new();
    home.run(GAME, home::answers());
    let id = home.json("history")[0]["id"].as_str().unwrap().to_string();
    home.add_game("three", saved_game("even-turns"));
    let words = |command: &str| {
        home.run(command, "")
            .out
            .split_once('\n')
            .unwrap()
            .1
            .to_string()
    };
    insta::assert_snapshot!(
        words(&format!("review {id} --plain")) + &words("review three --plain")
    );
}

#[test]
fn a_spreadsheet_gets_the_games_since_a_day_with_names_as_text() {
    let home = Home::new();
    for (id, day, name) in [("old", "08-31", "Ann"), ("new", "09-01", "=1+1")] {
        let start = format!(
            r#"{{"version":2,"started":"2026-{day}T12:00:00Z","rules":"classic","target":2,"faces":6,"seats":[{{"name":"{name}","score":0}},{{"name":"Bob","score":0}}],"seed":125,"seed_given":true}}"#
        );
        let moves = "{\"seat\":1,\"move\":\"roll\",\"dice\":[2]}\n{\"seat\":1,\"move\":\"hold\"}";
        home.add_game(id, format!("{start}\n{moves}\n"));
    }
    for day in ["2026-09-01", "2026/9/1", "2026.09.01"] {
        assert_eq!(
            home.run(&format!("stats --csv --since {day}"), "").out,
            "name,games,wins,best_turn,pig_rate\n'=1+1,1,1,2,0.0000\nBob,1,0,0,0.0000\n"
        );
    }
    assert_eq!(
        home.run("stats bob --csv", "").out,
        "name,games,wins,best_turn,pig_rate\nBob,2,0,0,0.0000\n"
    );
    let history = home.run("history --csv", "").out;
    let rows: Vec<&str> = history.lines().collect();
    assert_eq!(
        (rows[0], rows.len()),
        ("id,started,name,score,result,head_start", 5)
    );
    assert!(rows[1].starts_with("new,2026-09-0") && rows[1].ends_with(",'=1+1,2,won,0"));

    for day in ["01/09/2026", "26-09-01", "2026-02-30"] {
        let run = home.run(&format!("history --since {day}"), "");
        assert!(run.status == Some(2) && run.err.contains("such as 2026-09-01"));
    }
}
