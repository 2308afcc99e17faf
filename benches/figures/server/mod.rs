//! `pig serve` on loopback: beside OpenSSH's server, under load, and idle.
//!
//! The rows beside sshd time each move of the same five games to the first byte of its result, through OpenSSH's
//! client. All others use russh's. A visitor's memory is the growth in `VmRSS` from an empty server, divided among
//! them. Peak memory is `VmHWM`. Wake-ups are counted from 15 seconds after the last visitor.

mod harm;
mod stored;
mod tables;

use std::path::Path;
use std::process::Stdio;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use russh::client::Config;

use crate::measure::{self, PIG, QUIET, drain, heading, median, row, time};
use crate::pig_serve::{RUNTIME, Server, Visitor, log_in, run_in_terminal};
use crate::screen::keys_of_a_game;
use crate::slow_link::SlowLink;
use crate::sshd::Sshd;
use crate::terminal::{self, Terminal};
use tables::{Link, Table, next_output, play_all};

const TABLES: u32 = 500;
const SECONDS: u32 = 20;
const ROOMY: &str = "--max-connections 2000 --max-per-address 2000";

pub fn run() {
    let mut limit = rustix::process::getrlimit(rustix::process::Resource::Nofile);
    limit.current = limit.maximum;
    rustix::process::setrlimit(rustix::process::Resource::Nofile, limit).unwrap();

    heading(&["`pig serve`", ""]);
    for part in [
        beside_sshd,
        crowd,
        slow_link,
        large_windows,
        coming_and_going,
        stored::old_database,
        stored::kept_games,
        stored::idle_tables,
    ] {
        part(tempfile::tempdir().unwrap().path());
    }
    harm::run();
}

/// The same game is played key by key on both servers, through OpenSSH's client.
fn beside_sshd(home: &Path) {
    let sshd = Sshd::start(home);
    let (mut theirs, mut ours) = (Vec::new(), Vec::new());
    for _ in 0..5 {
        let home = tempfile::tempdir().unwrap();
        let server = Server::start(PIG, home.path(), "--seed 125");
        let mut players = seat_two(&server, home.path());
        let game = format!("{PIG} -p Ziggy -p Elmer --seed 125 --no-animation");
        let mut alone =
            Terminal::open(terminal::command("ssh", home.path()).args(sshd.client("-t", &game)));
        drain(alone.wait_for("quit"), 10 * QUIET);

        for key in keys_of_a_game() {
            let (seconds, _) = measure::press(&mut alone, key, QUIET);
            if key != "\r" {
                let [mover, opponent] = &mut players;
                let start = Instant::now();
                mover.send(key);
                assert!(opponent.has_output(Duration::from_secs(5)));
                ours.push(start.elapsed().as_secs_f64());
                theirs.push(seconds);
                drain(mover, QUIET);
                drain(opponent, QUIET);
            }
            if key != "r" {
                players.swap(0, 1);
            }
        }
        players[0].wait_for("wins");
    }
    row("A key to the opponent's screen", &[time(median(ours))]);
    row(
        "A key to one's own screen, with local `pig` through sshd",
        &[time(median(theirs))],
    );
}

fn seat_two(server: &Server, home: &Path) -> [Terminal; 2] {
    let visit = |user: &str, command: String| {
        let words = server.ssh(user, &format!("{command} --no-animation"));
        Terminal::open(terminal::command("ssh", home).args(words))
    };
    let mut ziggy = visit("Ziggy", "new --seats 2".to_string());
    let text = ziggy.wait_for("Q quit").text();
    let elmer = visit(
        "Elmer",
        text[text.find("join ").unwrap()..][..9].to_string(),
    );
    [ziggy, elmer].map(|mut player| {
        drain(player.wait_for("Scores"), 10 * QUIET);
        player
    })
}

/// At every fifth table the games keep ending.
fn seat_crowd(server: &Server) -> Vec<Table> {
    (0..TABLES)
        .map(|number| Table::new(server, number % 5 == 0))
        .collect()
}

fn crowd(home: &Path) {
    let server = Server::start(PIG, home, ROOMY);
    let before = resident_kilobytes(&server);
    let played = play_all(seat_crowd(&server), SECONDS);
    let history = measure::pig("history --server --csv", home)
        .stdout(Stdio::piped())
        .output()
        .unwrap();
    let kept = String::from_utf8_lossy(&history.stdout)
        .matches(",won")
        .count();
    row(
        "Games that ended in the crowd, and were kept",
        &[format!("{}, {}", played.endings, kept)],
    );
    let each = (resident_kilobytes(&server) - before) / u64::from(2 * TABLES);
    row(
        "Memory for each visitor of the crowd, at 80x24",
        &[format!("{each} kB")],
    );
}

/// A visitor watches 98 fast bots for 20 seconds, and opens the help now and then.
fn slow_link(home: &Path) {
    let mut slowest = Vec::new();
    for (columns, rows) in [(80_u16, 24_u16), (200, 50)] {
        let server = Server::start(PIG, home, "--pace fast");
        let link = SlowLink::to(server.port);
        let ssh = RUNTIME.block_on(log_in(link.port, Config::default(), "Ann", None));
        let mut ann = Visitor::begin(
            ssh.unwrap(),
            &format!("new --seats 99 {}", "-b easy ".repeat(98)),
        );
        RUNTIME
            .block_on(ann.channel.window_change(columns.into(), rows.into(), 0, 0))
            .unwrap();
        ann.screen
            .screen_mut()
            .set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        ann.wait_for("Q quit").send("rh");
        link.bytes_a_second.store(10_000, Ordering::SeqCst);

        let mut seconds: f64 = 0.0;
        for _ in 0..4 {
            let watching = Instant::now();
            ann.wait_until(|_| watching.elapsed() > Duration::from_secs(5));
            let start = Instant::now();
            ann.send("?").wait_for("How to play");
            seconds = seconds.max(start.elapsed().as_secs_f64());
            ann.send("?");
        }
        slowest.push(time(seconds));
    }
    row(
        "The slowest answer to a key at 10 kB/s, beside fast bots: 80x24, 200x50",
        &[slowest.join(", ")],
    );
}

/// The most that a screen can cost: the largest window, at a table of two.
fn large_windows(home: &Path) {
    let server = Server::start(PIG, home, ROOMY);
    let before = resident_kilobytes(&server);
    let mut links: Vec<Link> = (0..100)
        .flat_map(|_| Table::new(&server, false).links)
        .collect();
    RUNTIME.block_on(async {
        for (_, channel) in &mut links {
            channel.window_change(250, 80, 0, 0).await.unwrap();
            while next_output(channel, 5 * QUIET).await.is_some() {}
        }
    });
    let each = (resident_kilobytes(&server) - before) / links.len() as u64;
    row(
        "Memory for each of 200 visitors, at 250x80",
        &[format!("{each} kB")],
    );
}

fn coming_and_going(home: &Path) {
    let server = Server::start(PIG, home, ROOMY);
    let mut memory = Vec::new();
    for visit in 1..=10_000 {
        RUNTIME.block_on(async {
            let ssh = log_in(server.port, Config::default(), "Ann", None)
                .await
                .unwrap();
            let mut channel = run_in_terminal(&ssh, "new").await;
            next_output(&mut channel, Duration::from_secs(5))
                .await
                .unwrap();
        });
        if [1000, 5000, 10_000].contains(&visit) {
            memory.push(measure::megabytes(server.process.id(), "VmRSS").unwrap());
        }
    }
    row(
        "Memory after 1,000, 5,000 and 10,000 arrivals and departures",
        &[memory.join(", ")],
    );
}

fn resident_kilobytes(server: &Server) -> u64 {
    measure::status(format!("/proc/{}/status", server.process.id()), "VmRSS").unwrap() * 1024 / 1000
}
