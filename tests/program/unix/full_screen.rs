//! Whole games on the full screen, in every kind of terminal.

use crate::home::{GAME, Home, MOVES};
use crate::unix::terminal::Terminal;

fn play_to_the_end(terminal: &mut Terminal) {
    terminal.wait_for("quit").send(MOVES).wait_for("Elmer wins");
}

/// The numbers in every "select graphic rendition" code that was sent.
fn styles_sent(terminal: &Terminal) -> Vec<u32> {
    let output = String::from_utf8_lossy(&terminal.output);
    let codes = output.split("\x1b[").filter_map(|code| {
        let end = code.find(|c: char| c.is_ascii_alphabetic())?;
        code[end..].starts_with('m').then(|| &code[..end])
    });
    codes
        .flat_map(|code| code.split(';'))
        .map(|number| number.parse().unwrap())
        .collect()
}

#[test]
fn two_people_type_their_names_and_play_to_a_winner() {
    let home = Home::new();
    let mut terminal = home.open("--rules standard --seed 125");
    terminal
        .send("Ziggy\rElmer\r\r")
        .wait_for("Hello Ziggy and Elmer");
    play_to_the_end(&mut terminal);
    terminal.wait_for("0-1 against Elmer").send("q");
    assert_eq!(terminal.exit_status(), Some(0));
    assert!(terminal.is_as_it_was());
    assert!(
        terminal
            .text()
            .contains("Elmer wins. Scores: Ziggy 23, Elmer 53.")
    );
}

#[test]
fn a_bot_plays_by_itself_and_hands_back() {
    let home = Home::new();
    let mut terminal = home.open("-b hold-at-2 -p Ann --seed 125");
    terminal
        .wait_for("holds 2")
        .wait_for("Ann: it is your turn");
    assert_eq!(home.position(), (vec![2, 0], 0));
}

#[test]
fn a_terminal_with_16_colours_is_sent_only_those() {
    let home = Home::new();
    for (option, no_color, coloured) in [
        ("", "", true),
        ("", "1", false),
        ("--color never", "", false),
        ("--color always", "1", true),
    ] {
        let mut terminal = Terminal::open(
            home.command(&format!("{GAME} {option}"))
                .env("TERM", "xterm-16color")
                .env("NO_COLOR", no_color),
        );
        play_to_the_end(&mut terminal);
        let styles = styles_sent(&terminal);
        assert!(
            styles.iter().all(|style| matches!(
                style,
                0 | 1 | 4 | 7 | 22 | 24 | 27 | 30..=37 | 39..=47 | 49 | 91 | 95 | 97 | 101 | 105 | 107
            )),
            "{styles:?}"
        );
        assert_eq!(
            styles.iter().any(|&style| style > 30),
            coloured,
            "{option} {no_color}"
        );
        assert!(styles.contains(&1) && styles.contains(&7));
    }
}

#[test]
fn without_utf8_all_is_ascii() {
    let home = Home::new();
    for (option, variable, locale) in [
        ("--ascii", "LANG", "C.UTF-8"),
        ("", "LANG", "C"),
        ("", "LC_ALL", "POSIX"),
    ] {
        let mut terminal = Terminal::open(
            home.command(&format!("{GAME} {option}"))
                .env(variable, locale),
        );
        play_to_the_end(&mut terminal);
        terminal
            .send("v")
            .wait_for("Costliest")
            .send("?")
            .wait_for("Keys");
        assert!(terminal.output.is_ascii(), "{option} {variable}={locale}");
    }
}

#[test]
fn a_size_of_nothing_plays_as_80_by_24() {
    let home = Home::new();
    let mut sizeless = Terminal::sized(home.command(GAME), 0, 0);
    assert_eq!(sizeless.wait_for("quit").text(), home.open(GAME).text());
}

#[test]
fn a_resize_loses_nothing_and_a_tiny_window_takes_no_moves() {
    let home = Home::new();
    let mut terminal = home.open(GAME);
    let before = terminal.send("rrr").repainted();
    terminal.resize(40, 12).wait_for("reach 9?");
    terminal.resize(200, 50).wait_for("welcome to Pig");
    terminal.resize(14, 5).wait_for("too");
    terminal
        .resize(80, 24)
        .wait_until(|terminal| terminal.text() == before);
    terminal.resize(39, 12).wait_for("too small").send("rhq");
    assert_eq!(terminal.exit_status(), Some(0));
    assert_eq!(home.position(), (vec![0, 0], 9));
}

#[test]
fn thousands_of_keys_typed_ahead_all_count() {
    let home = Home::new();
    let mut terminal = home.open("-p Ann -p Bob --rules quick");
    terminal.send("h\r".repeat(3000)).wait_for("round 1501");
}

#[test]
fn a_split_key_and_a_paste_play_no_move() {
    let home = Home::new();
    let mut terminal = home.open(GAME);
    terminal.send("rrr").wait_for("reach 9");
    for tail in ["[H", "OH", "[1;5H"] {
        // The hint going shows that Esc has been read by itself.
        terminal.send("x").wait_for("right arrow").send("\x1b");
        terminal
            .wait_until(|terminal| !terminal.text().contains("right arrow"))
            .send(tail);
    }
    terminal.send("\x1b[200~rhrh\n\x1b[201~\x12\x1br\x03");
    assert_eq!(terminal.exit_status(), Some(0));
    assert_eq!(home.position(), (vec![0, 0], 9));
}

#[test]
fn other_codes_for_enter_and_backspace_work_and_a_paste_is_text() {
    for enter in ["\r", "\n", "\r\n", "\r\0"] {
        let home = Home::new();
        let keys = format!("Annx\x08y\x7f{enter}\x1b[200~Бабушка\n\x1b[201~!{enter}{enter}");
        home.open("").send(keys).wait_for("Hello Ann and Бабушка!,");
    }
}

#[test]
fn ctrl_l_repaints() {
    let home = Home::new();
    let mut terminal = home.open(GAME);
    assert_eq!(terminal.text(), terminal.repainted());
}

#[test]
fn with_no_word_from_the_locale_the_terminal_decides_on_unicode() {
    let home = Home::new();
    for (locale, is_ascii) in [
        ("", false),
        ("en_IN", false),
        ("C", true),
        ("de_DE.ISO-8859-1", true),
    ] {
        let mut terminal = Terminal::marked_utf8(home.command(GAME).env("LANG", locale));
        assert_eq!(
            terminal.wait_for("quit").output.is_ascii(),
            is_ascii,
            "{locale}"
        );
    }
    let mut unmarked = Terminal::open(home.command(GAME).env("LANG", ""));
    assert!(unmarked.wait_for("quit").output.is_ascii());
}

#[test]
fn ctrl_c_ends_a_paste_that_was_never_finished() {
    let home = Home::new();
    let mut terminal = home.open(GAME);
    terminal
        .send("r\x1b[200~hello")
        .wait_for("rolls 2")
        .send("\x03");
    assert_eq!(terminal.exit_status(), Some(0));
    assert_eq!(home.position(), (vec![0, 0], 2));
}

#[test]
fn a_name_in_latin_1_is_refused_with_the_cause() {
    let home = Home::new();
    let mut terminal = home.open("");
    terminal
        .send(b"M\xfcller\r")
        .wait_for("UTF-8")
        .wait_for("ller");
}

#[test]
fn the_history_and_the_standings_fit_40_columns() {
    let home = Home::new();
    let game = "-p Wolfeschlegelsteinhausenberger -p Maximiliana-Theodora --seed 125 --target 9";
    home.open(game).send("rrrh").wait_for("Standings");
    for (command, words) in [("history", "ger wins"), ("stats", "Against")] {
        let mut terminal = Terminal::sized(home.command(command), 40, 24);
        assert_eq!(terminal.exit_status(), Some(0));
        let output = String::from_utf8_lossy(&terminal.output);
        assert!(output.contains(words), "{output}");
        assert!(output.lines().all(|line| line.len() <= 40), "{output}");
    }
}

#[test]
fn the_mouse_is_on_here_and_off_over_ssh_and_after_the_game() {
    let home = Home::new();
    for (option, variable, is_on) in [
        ("", "NOT_SSH", true),
        ("", "SSH_CONNECTION", false),
        ("--mouse always", "SSH_CONNECTION", true),
        ("--mouse never", "NOT_SSH", false),
    ] {
        let mut terminal =
            Terminal::open(home.command(&format!("{GAME} {option}")).env(variable, "1"));
        let mode = terminal.wait_for("quit").screen().mouse_protocol_mode();
        assert_eq!(mode != vt100::MouseProtocolMode::None, is_on, "{option}");
        assert_eq!(terminal.send("q").exit_status(), Some(0));
        assert!(terminal.is_as_it_was());
    }
}
