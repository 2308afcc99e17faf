//! However the program ends or stops, the terminal is as it was.

use std::fs;

use rustix::process::{Pid, Signal, kill_process};

use crate::home::{GAME, Home, PIG, saved_game};
use crate::unix::terminal::{self, Terminal};

#[test]
fn q_and_ctrl_c_quit_and_say_how_to_resume() {
    for key in ["q", "Q", "\x03"] {
        let home = Home::new();
        let mut terminal = home.open(GAME);
        assert!(!terminal.is_as_it_was());
        assert_eq!(terminal.send("rrrh").send(key).exit_status(), Some(0));
        assert!(terminal.is_as_it_was());
        let text = terminal.text();
        assert!(
            text.contains("Ziggy 9, Elmer 0") && text.contains("pig resume"),
            "{text}"
        );
    }
}

#[test]
fn each_ending_signal_restores_the_terminal() {
    for mode in ["", "--plain"] {
        for signal in [Signal::TERM, Signal::INT, Signal::HUP, Signal::QUIT] {
            let home = Home::new();
            let mut terminal = Terminal::open(home.command(&format!("{GAME} {mode}")));
            terminal.wait_for("Hello").signal(signal);
            // An interrupt has to kill the program for real, which leaves it no status of its own.
            let status = (signal != Signal::INT).then_some(128 + signal.as_raw());
            assert_eq!(terminal.exit_status(), status);
            assert!(terminal.is_as_it_was());
        }
    }
}

#[test]
fn a_closed_terminal_ends_the_program() {
    let home = Home::new();
    let mut terminal = home.open(GAME);
    terminal.hang_up();
    assert_eq!(terminal.exit_status(), Some(129));
}

#[test]
fn a_closed_terminal_ends_the_program_with_no_sighup_too() {
    for mode in ["", "--plain"] {
        let home = Home::new();
        // The shell takes the SIGHUP and lives on, so none is passed to the program.
        let mut terminal = home.script(&format!(
            "trap '' HUP; $PIG {GAME} {mode}; echo $? > ~/status"
        ));
        terminal.wait_for("Hello").hang_up();
        terminal.exit_status();
        let status = fs::read_to_string(home.path().join("status")).unwrap();
        assert_eq!(status, "129\n", "{mode}");
    }
}

fn game_under_a_shell(home: &Home) -> Terminal {
    let shell = terminal::command("sh", home.path())
        .arg("-i")
        .envs([("PS1", "ready> "), ("PIG", PIG)]);
    let mut terminal = Terminal::open(shell);
    // Where `sh` is bash, its line editor would change the terminal's settings too.
    terminal.wait_for("ready>").send(format!(
        "set +o emacs; sh -c 'echo $$ > ~/pid; exec $PIG {GAME}'\n"
    ));
    terminal
        .wait_for("quit")
        .send("rrr")
        .wait_for("reach 9")
        .wait_for("Q quit");
    terminal
}

fn signal_the_game(home: &Home, signal: Signal) {
    let pid = fs::read_to_string(home.path().join("pid")).unwrap();
    kill_process(Pid::from_raw(pid.trim().parse().unwrap()).unwrap(), signal).unwrap();
}

fn wait_for_the_shell(terminal: &mut Terminal) {
    terminal.wait_until(|terminal| !terminal.screen().alternate_screen());
    terminal.wait_until(|terminal| {
        terminal.text().trim_end().ends_with("ready>") && terminal.text().contains("Stopped")
    });
}

#[test]
fn ctrl_z_and_sigtstp_suspend_and_fg_repaints() {
    for by_key in [true, false] {
        let home = Home::new();
        let mut terminal = game_under_a_shell(&home);
        let game = terminal.text();
        if by_key {
            terminal.send("\x1a");
        } else {
            signal_the_game(&home, Signal::TSTP);
        }
        wait_for_the_shell(&mut terminal);
        assert!(terminal.is_as_it_was());
        terminal
            .send("fg\n")
            .wait_until(|terminal| terminal.text() == game);
        terminal.send("h").wait_for("holds 9");
    }
}

#[test]
fn after_sigstop_and_a_reset_fg_sets_every_mode_again() {
    // The first leaves the terminal raw, so nothing tells the game that it has been reset.
    for reset in ["printf '\\033c'", "stty sane; printf '\\033c'"] {
        let home = Home::new();
        let mut terminal = game_under_a_shell(&home);
        let (game, modes) = (terminal.text(), terminal.screen().input_mode_formatted());
        signal_the_game(&home, Signal::STOP);
        terminal.wait_for("ready>").send(format!("{reset}\n"));
        terminal.wait_until(|terminal| !terminal.screen().alternate_screen());

        terminal
            .send("fg\n")
            .wait_until(|terminal| terminal.text() == game);
        let screen = terminal.screen();
        assert!(screen.alternate_screen() && screen.bracketed_paste());
        assert_ne!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(screen.input_mode_formatted(), modes);
        terminal.send("h").wait_for("holds 9");
    }
}

#[test]
fn a_suspended_game_can_be_killed() {
    let home = Home::new();
    let mut terminal = game_under_a_shell(&home);
    wait_for_the_shell(terminal.send("\x1a"));
    terminal
        .send("kill $(cat ~/pid); fg > /dev/null; echo status $?\n")
        .wait_for("status 143");
    assert!(terminal.is_as_it_was());
}

#[test]
#[cfg(target_os = "linux")]
fn a_game_started_in_the_background_can_be_killed() {
    let home = Home::new();
    // `wait` returns when the game stops, and `cat` when the game's end of the pipe is closed.
    let script = format!(
        "set -m; mkfifo ~/pipe; $PIG {GAME} 3> ~/pipe & exec 4< ~/pipe; wait $!; \
         grep -q stopped /proc/$!/status && kill $! && kill -CONT $! && cat <&4"
    );
    let mut terminal = home.script(&script);
    assert_eq!(terminal.exit_status(), Some(0));
    assert!(terminal.is_as_it_was());
}

#[test]
fn with_no_shell_to_go_back_to_ctrl_z_does_not_freeze_the_game() {
    let home = Home::new();
    home.open(GAME)
        .send("\x1a")
        .wait_for("no shell")
        .send("r")
        .wait_for("Ziggy rolls 2");
}

#[test]
fn two_ctrl_z_at_once_stop_the_game_once() {
    let home = Home::new();
    let mut terminal = game_under_a_shell(&home);
    let game = terminal.text();
    wait_for_the_shell(terminal.send("\x1a\x1a"));
    terminal
        .send("fg\n")
        .wait_until(|terminal| terminal.text() == game);
    terminal.send("h").wait_for("holds 9");
}

#[test]
fn ctrl_c_in_line_mode_stops_the_shells_loop() {
    let home = Home::new();
    let script = format!("exec bash -c 'for i in 1 2; do echo game $i; $PIG {GAME} --plain; done'");
    let mut terminal = home.script(&script);
    terminal.wait_for("(Y/N)").send("\x03");
    assert_eq!(terminal.exit_status(), None);
    let text = terminal.text();
    assert!(
        text.contains("pig resume") && !text.contains("game 2"),
        "{text}"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_that_was_ignored_at_the_start_stays_ignored() {
    let home = Home::new();
    let mut terminal = home.script(&format!("trap '' HUP INT; exec $PIG {GAME} --plain"));
    terminal.wait_for("Points: 2");
    terminal.signal(Signal::HUP);
    terminal.signal(Signal::INT);
    terminal.send("y\n").wait_for("Points: 4").send("q\n");
    assert_eq!(terminal.exit_status(), Some(0));
}

#[test]
fn a_terminal_that_was_left_non_blocking_is_waited_for() {
    let home = Home::new();
    let mut lines = Terminal::left_non_blocking(home.command(&format!("{GAME} --plain")));
    lines
        .wait_for("Points: 2")
        .send("y\n")
        .wait_for("Points: 4");

    // Far more than the terminal holds, so that the program has to wait for room.
    for copy in 0..2000 {
        home.add_game(&format!("copy{copy}"), saved_game("mid-turn"));
    }
    let mut list = Terminal::left_non_blocking(home.command("history --json"));
    assert_eq!(list.exit_status(), Some(0));
    assert!(list.output.ends_with(b"]\r\n"));
}
