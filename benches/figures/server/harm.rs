//! The crowd's moves, beside a visitor who tries to use the server up.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use super::tables::{next_output, play_all};
use super::{ROOMY, SECONDS, seat_crowd};
use crate::measure::{self, PIG, heading, row};
use crate::pig_serve::{RUNTIME, Server, Visitor, log_in_by_password, new_key};

/// One round of harm, given how many have gone before.
type Harm = fn(&Server, usize);

const HARMS: [(&str, Harm); 10] = [
    ("Nobody", |_, _| thread::sleep(Duration::from_secs(1))),
    (
        "Leaves tables of two perfect bots, at five targets",
        leave_solvers,
    ),
    (
        "Sends 30 kB of letters at a table of 98 bots, and hangs up",
        flood_and_hang_up,
    ),
    (
        "Sends 4,000 keys at such a table, and stays",
        flood_and_stay,
    ),
    ("Holds 30 coached Two-Dice tables", hold_many_solvers),
    (
        "Holds six tables against `perfect`, at large targets",
        hold_large_solvers,
    ),
    ("Leaves game after game against a bot", leave_games),
    ("Guesses codes on 95 connections", guess),
    ("Guesses passwords on 95 connections", guess_passwords),
    ("Sets their password again and again", set_passwords),
];

pub fn run() {
    heading(&[
        "Another visitor, again and again",
        "A bystander's move",
        "Peak memory",
    ]);
    for (label, harm) in HARMS {
        let home = tempfile::tempdir().unwrap();
        let server = Server::start(PIG, home.path(), ROOMY);
        let tables = seat_crowd(&server);
        let is_over = AtomicBool::new(false);
        let played = thread::scope(|scope| {
            scope.spawn(|| {
                for round in (0..).take_while(|_| !is_over.load(Ordering::SeqCst)) {
                    harm(&server, round);
                }
            });
            let played = play_all(tables, SECONDS);
            is_over.store(true, Ordering::SeqCst);
            played
        });
        let memory = measure::megabytes(server.process.id(), "VmHWM").unwrap();
        row(label, &[played.figures(), memory]);
    }
}

fn sit_down(server: &Server, options: &str) -> Visitor {
    let mut eve = server.visit("Eve", None, &format!("new {options} --no-animation"));
    // An address can fill its share of tables, and is then refused.
    eve.wait_until(|eve| eve.text().contains("Q quit") || eve.text().contains("pig: "));
    eve
}

/// Plays on at these tables for a while, and hangs up.
fn stay(mut visitors: Vec<Visitor>, seconds: u32) {
    for _ in 0..seconds {
        for eve in &mut visitors {
            eve.send("rh");
            RUNTIME.block_on(next_output(&mut eve.channel, Duration::ZERO));
        }
        thread::sleep(Duration::from_secs(1));
    }
}

fn leave_solvers(server: &Server, round: usize) {
    let options = format!(
        "--seats 3 -b perfect -b perfect --target {}",
        96 + round % 5
    );
    stay(vec![sit_down(server, &options)], 1);
}

fn among_98_bots(server: &Server) -> Visitor {
    sit_down(server, &format!("--seats 99 {}", "-b easy ".repeat(98)))
}

fn flood_and_hang_up(server: &Server, _: usize) {
    among_98_bots(server).send("x".repeat(30_000));
}

fn flood_and_stay(server: &Server, _: usize) {
    among_98_bots(server)
        .send("x".repeat(4000) + "q")
        .exit_status();
}

fn hold_many_solvers(server: &Server, _: usize) {
    let options =
        |target| format!("--seats 2 -b easy --coach --variant two-dice --target {target}");
    stay(
        (171..=200)
            .map(|target| sit_down(server, &options(target)))
            .collect(),
        20,
    );
}

fn hold_large_solvers(server: &Server, _: usize) {
    let options = |target| format!("--seats 2 -b perfect --target {target}");
    stay(
        (995..=1000)
            .map(|target| sit_down(server, &options(target)))
            .collect(),
        20,
    );
}

fn leave_games(server: &Server, _: usize) {
    sit_down(server, "--seats 2 -b easy");
}

fn guess(server: &Server, _: usize) {
    let guesses: Vec<Visitor> = (0..95)
        .map(|_| server.visit("Eve", None, "join XXXXXXXXXX"))
        .collect();
    for mut eve in guesses {
        eve.exit_status();
    }
}

fn guess_passwords(server: &Server, round: usize) {
    if round == 0 {
        server.set_password("Dad", None, "truffle");
    }
    let guess = |_| RUNTIME.spawn(log_in_by_password(server.port, "Dad", "acorns"));
    for guess in Vec::from_iter((0..95).map(guess)) {
        assert!(RUNTIME.block_on(guess).unwrap().is_none());
    }
}

fn set_passwords(server: &Server, round: usize) {
    let key = new_key();
    for _ in 0..20 {
        server.set_password(&format!("Eve {round}"), Some(&key), "truffle");
    }
}
