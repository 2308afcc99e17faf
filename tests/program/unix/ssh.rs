//! The local game through a real OpenSSH server.

use std::process::Command;

use rustix::process::Signal;

use crate::home::{self, GAME, Home, MOVES, PIG};
use crate::unix::sshd::Sshd;
use crate::unix::terminal::{self, Terminal};

fn open(sshd: &Sshd, home: &Home, args: &str) -> Terminal {
    let words = sshd.client("-t", &format!("{PIG} {args}"));
    let mut terminal = Terminal::open(terminal::command("ssh", home.path()).args(words));
    terminal.wait_for("quit");
    terminal
}

#[test]
#[ignore = "needs an OpenSSH server: run with `cargo test --test program -- --ignored`"]
fn a_game_survives_its_client_being_killed() {
    let home = Home::new();
    let sshd = Sshd::start(home.path());
    let mut terminal = open(&sshd, &home, GAME);
    terminal.send(&MOVES[..7]).wait_for("reach 11");
    terminal.signal(Signal::KILL);
    // The game holds a lock on this file for as long as it runs.
    let mut flock = Command::new("flock");
    flock.arg(home.path().join("running")).arg("true");
    assert_eq!(home::run(flock, "").status, Some(0));

    let mut terminal = open(&sshd, &home, "resume");
    terminal
        .wait_for("reach 11")
        .send(&MOVES[7..])
        .wait_for("Elmer wins")
        .send("q");
    assert_eq!(terminal.exit_status(), Some(0));
    assert!(terminal.is_as_it_was() && terminal.text().contains("Ziggy 23, Elmer 53"));
}

#[test]
#[ignore = "needs an OpenSSH server: run with `cargo test --test program -- --ignored`"]
fn with_no_terminal_it_is_line_mode() {
    let home = Home::new();
    let sshd = Sshd::start(home.path());
    let mut client = Command::new("ssh");
    client.args(sshd.client("-T", &format!("{PIG} {GAME}")));
    let run = home::run(client, home::answers());
    assert_eq!(run.status, Some(0), "{}", run.err);
    assert!(run.out.ends_with("Elmer wins!\n") && !run.out.contains('\x1b'));
}
