//! The game as questions and answers.

use std::process::Stdio;

use crate::home::{self, GAME, Home};
#[cfg(unix)]
use crate::unix::terminal::Terminal;

/// The transcript is the one in the manual, so that the two cannot drift apart.
#[test]
#[cfg(unix)]
fn the_transcript() {
    let manual = include_str!("../../docs/line-mode.md").replace('\r', "");
    let transcript = manual
        .split("```text\n")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    let home = Home::new();
    let mut terminal = Terminal::open(home.command("--plain --rules standard"));
    let output = |terminal: &Terminal| String::from_utf8_lossy(&terminal.output).replace('\r', "");
    let asks = |output: &str| output.ends_with(": ") || output.ends_with(") ");

    let mut answered = 0;
    for answer in ["125", "Ziggy", "Elmer", "Y", "Y", "N", "XXX", "y", ""] {
        terminal.wait_until(|terminal| terminal.output.len() > answered && asks(&output(terminal)));
        answered = terminal.output.len();
        if !answer.is_empty() {
            terminal.send(format!("{answer}\n"));
        }
    }
    assert_eq!(
        output(&terminal),
        format!("{transcript}Roll again, Elmer? (Y/N) ")
    );
}

#[test]
fn a_piped_game_runs_to_its_winner_with_no_escape_codes() {
    let run = Home::new().run(GAME, home::answers());
    assert_eq!((run.status, run.err.as_str()), (Some(0), ""));
    assert!(
        run.out
            .contains("\tYou rolled 1\n\t!!! PIG! No points earned, sorry Elmer\n")
    );
    assert!(
        run.out
            .ends_with("--- SCORES\tZiggy: 23\tElmer: 53 ---\nElmer wins!\n")
    );
    assert!(!run.out.contains('\x1b'));
}

#[test]
fn answers_are_taken_as_people_type_and_save_them() {
    let home = Home::new();
    let tidy = home.run(GAME, home::answers()).out;
    for (roll, hold) in [
        ("ROLL\r\n", " Hold \r\n"),
        ("\tYes\n", "nO\n"),
        ("Y\r", "N\r"),
    ] {
        let spell = |answer| if answer == "r" { roll } else { hold };
        let answers: String = home::answers().lines().map(spell).collect();
        assert_eq!(
            home.run(GAME, format!("\u{feff}{}", answers.trim_end()))
                .out,
            tidy
        );
    }
}

#[test]
fn anything_else_is_quoted_back_harmlessly() {
    let endless = [b"r".as_slice(), &[b' '; 1 << 20], b"x\n"].concat();
    let run = Home::new().run(
        "-p Ann -p Bob --seed 125",
        [b"\n\x1b[2J\xff\n", &endless[..], b"q\n"].concat(),
    );
    assert_eq!(run.status, Some(0));
    assert!(
        run.out
            .contains(r#"I don't understand: "\u{1b}[2J?" Please enter either "R" or "H"."#)
    );
    assert_eq!(run.out.matches("I don't understand").count(), 2);
    assert_eq!(run.out.matches("Roll or hold, Ann? (R/H) ").count(), 4);
    assert!(run.out.len() < 1000 && run.out.contains("pig resume"));
}

#[test]
fn it_asks_only_for_what_the_command_line_lacks() {
    let home = Home::new();
    let out = home.run("", "soon\n\nAnn\nANN\n\n").out;
    assert_eq!(out.matches("Enter seed value: ").count(), 2);
    assert!(out.contains("names must differ") && out.contains("Hello Ann and Player 2,"));
    assert!(
        home.run("--seed 1", "")
            .out
            .starts_with("Pig Dice\nEnter name for player 1: ")
    );
    assert!(
        home.run("-b easy", "")
            .out
            .starts_with("Pig Dice\nEnter name for player 2: ")
    );
}

#[test]
fn under_quick_the_first_roll_is_asked_for() {
    let out = Home::new().run("-p Ann -p Bob --rules quick", "h\n").out;
    assert!(out.contains("Ann's turn ----------\nRoll or hold, Ann? (R/H) \tYou scored 0 points"));
}

#[test]
#[cfg(unix)]
fn a_dumb_terminal_gets_lines_and_waits_after_a_pig() {
    let home = Home::new();
    let mut terminal = Terminal::open(home.command("-p Ann -p Bob --seed 0").env("TERM", "dumb"));
    terminal
        .wait_for("(R/H)")
        .send("r\nr\n")
        .wait_for("(enter to continue)");
    assert!(!terminal.text().contains("Bob's turn"));
    terminal.send("\n").wait_for("Bob's turn");
    assert!(!terminal.output.contains(&0x1b));
}

#[test]
#[cfg(unix)]
fn a_person_is_told_when_holding_wins_and_a_script_is_not() {
    let (home, game) = (Home::new(), "--plain -p Ann -p Bob --seed 125 --target 2");
    Terminal::open(home.command(game)).wait_for("Hold now, and you win with 2!");
    assert!(!home.run(game, "h\n").out.contains("Hold now"));
}

#[test]
fn input_that_ends_early_gets_one_sentence() {
    let run = Home::new().run(GAME, "y\n");
    assert_eq!((run.status, run.err.lines().count()), (Some(1), 1));
    assert!(run.err.contains("input ended"));
}

#[test]
fn a_closed_output_pipe_ends_it_quietly() {
    for args in [GAME, "odds", "man", "--help"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let home = Home::new();
        // A sibling test may fork while the reader is open, so input is there for a whole game.
        std::fs::write(home.path().join("answers"), home::answers()).unwrap();
        let answers = std::fs::File::open(home.path().join("answers")).unwrap();
        let output = home
            .piped(args)
            .stdin(answers)
            .stdout(writer)
            .stderr(Stdio::piped())
            .output()
            .unwrap();
        assert_eq!(
            (output.status.code(), output.stderr),
            (Some(0), vec![]),
            "{args}"
        );
    }
}

#[test]
fn bots_the_coach_and_house_rules_are_all_here() {
    let home = Home::new();
    let answers = "h\n".repeat(200);
    let out = home
        .run(
            "-p Ann -b perfect --seed 125 --coach --fair-start",
            &answers,
        )
        .out;
    assert!(out.contains("Perfect bot starts with 4, which leaves Ann a 50.2% chance."));
    assert!(out.contains("Best: roll.") && out.ends_with("Perfect bot wins!\n"));

    let out = home
        .run(
            "-b perfect -p Ann --seed 125 --variant big --even-turns --target 201",
            &answers,
        )
        .out;
    assert!(out.contains("rule of thumb") && out.contains("Last round: Ann needs"));
    assert!(out.contains("Perfect bot rolled 2 and 2 (a double pays 8)"));
}

#[test]
fn help_the_scores_and_the_odds_can_be_asked_for_and_play_no_move() {
    let home = Home::new();
    let out = home
        .run("-p Ann -p Bob --seed 125", "?\nHELP\nscore\nodds\nq\n")
        .out;
    assert_eq!(out.matches("The first to 100 wins.").count(), 2);
    assert!(out.contains("Ann to play, turn total 2. Scores: Ann 0, Bob 0."));
    assert!(
        out.contains("To win: roll 53.6%, hold 48.4%. Best: roll."),
        "{out}"
    );
    assert_eq!(home.position(), (vec![0, 0], 2));
}

#[test]
fn a_match_is_played_to_its_champion_and_can_be_left_half_way() {
    let options = "-p Ann -p Bob --seed 125 --target 2 --wins 2";
    let whole = Home::new().run(options, "h\n".repeat(3));
    assert!(whole.out.contains("Ann wins!\nGames won: Ann 1, Bob 0.\n"));
    assert!(whole.out.ends_with("is the champion!\n"), "{}", whole.out);

    let home = Home::new();
    assert_eq!(home.run(options, "h\n").status, Some(1));
    let rest = home.run("resume", "h\nh\n").out;
    assert_eq!(rest.lines().last(), whole.out.lines().last());
    let last = &home.json("history")[0];
    let games_won = |seat: usize| last["players"][seat]["games_won"].as_u64().unwrap();
    assert_eq!(
        (last["wins_needed"].as_u64(), games_won(0).max(games_won(1))),
        (Some(2), 2)
    );
}

#[test]
fn the_coach_answers_a_mistake_and_nothing_else() {
    let out = Home::new()
        .run("-p Ann -p Bob --seed 125 --tutor", "r\nr\nh\nq\n")
        .out;
    assert!(
        out.contains("\tCoach: Ann held 9. Rolling was 2.6% better. Best play holds at 21.\n"),
        "{out}"
    );
    assert_eq!(out.matches('%').count(), 1);
}
