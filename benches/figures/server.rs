//! `pig serve` on loopback: beside OpenSSH's server, under load, and idle.

use std::path::Path;
use std::time::{Duration, Instant};

use russh::client::{Config, Handle, Msg};
use russh::{Channel, ChannelMsg};
use tokio::time::{sleep_until, timeout};

use crate::measure::{self, PIG, QUIET, drain, heading, median, row, time};
use crate::pig_serve::{RUNTIME, Server, Trusting, log_in, run_in_terminal};
use crate::screen::keys_of_a_game;
use crate::sshd::Sshd;
use crate::terminal::{self, Terminal};

const TABLES: u32 = 500;
const SECONDS: u32 = 20;
const ROOMY: &str = "--max-connections 2000 --max-per-address 2000";

/// A connection, and the channel of its visit.
type Link = (Handle<Trusting>, Channel<Msg>);

pub fn run() {
    let mut limit = rustix::process::getrlimit(rustix::process::Resource::Nofile);
    limit.current = limit.maximum;
    rustix::process::setrlimit(rustix::process::Resource::Nofile, limit).unwrap();

    heading(&["`pig serve`", ""]);
    for part in [beside_sshd, crowd, large_windows, coming_and_going] {
        part(tempfile::tempdir().unwrap().path());
    }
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

fn crowd(home: &Path) {
    let server = Server::start(PIG, home, ROOMY);
    let before = resident_kilobytes(&server);
    let tables: Vec<[Link; 2]> = (0..TABLES).map(|_| new_table(&server)).collect();

    let start = Instant::now() + Duration::from_secs(1);
    let mut games = Vec::new();
    for (number, links) in (0..).zip(tables) {
        let first_move = start + Duration::from_secs(1) * number / TABLES;
        games.push(RUNTIME.spawn(play(links, first_move)));
    }
    let (mut seconds, mut still_open) = (Vec::new(), Vec::new());
    for game in games {
        let (times, links) = RUNTIME.block_on(game).unwrap();
        seconds.extend(times);
        still_open.push(links);
    }

    seconds.sort_by(f64::total_cmp);
    let [half, most] = [50, 99].map(|percent| time(seconds[seconds.len() * percent / 100]));
    let lost = (TABLES * SECONDS) as usize - seconds.len();
    let figures = format!(
        "median {half}, 99% within {most}, {lost} of {} lost",
        TABLES * SECONDS
    );
    row(
        "A move to the opponent, with 1,000 visitors at 500 tables",
        &[figures],
    );
    let each = (resident_kilobytes(&server) - before) / u64::from(2 * TABLES);
    row(
        "Memory for each of those visitors, at 80x24",
        &[format!("{each} kB")],
    );
}

/// The most that a screen can cost: the largest window, at a table of two.
fn large_windows(home: &Path) {
    let server = Server::start(PIG, home, ROOMY);
    let before = resident_kilobytes(&server);
    let mut links: Vec<Link> = (0..100).flat_map(|_| new_table(&server)).collect();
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

fn new_table(server: &Server) -> [Link; 2] {
    let mut ann = server.visit("Ann", None, "new --seats 2 --target 1000 --no-animation");
    let join = format!("join {} --no-animation", ann.word_after("join "));
    [ann, server.visit("Bob", None, &join)].map(|mut visitor| {
        visitor.wait_for("Q quit").wait_for("Scores");
        (visitor.ssh, visitor.channel)
    })
}

/// Each turn is a roll, and then a hold unless it was a pig. Returns the time that each move took.
async fn play(mut links: [Link; 2], first_move: Instant) -> (Vec<f64>, [Link; 2]) {
    let (mut seconds, mut key) = (Vec::new(), "r");
    for second in 0..SECONDS {
        sleep_until((first_move + Duration::from_secs(second.into())).into()).await;
        let [(_, mover), (_, opponent)] = &mut links;
        let start = Instant::now();
        mover.data_bytes(key).await.unwrap();
        let Some(mut frame) = next_output(opponent, Duration::from_secs(5)).await else {
            break;
        };
        seconds.push(start.elapsed().as_secs_f64());

        while let Some(more) = next_output(opponent, 10 * QUIET).await {
            frame.extend(more);
        }
        while next_output(mover, QUIET).await.is_some() {}
        let has_rung = frame.contains(&b'\x07');
        key = if has_rung { "r" } else { "h" };
        if has_rung {
            links.swap(0, 1);
        }
    }
    (seconds, links)
}

async fn next_output(channel: &mut Channel<Msg>, patience: Duration) -> Option<Vec<u8>> {
    loop {
        if let ChannelMsg::Data { data } = timeout(patience, channel.wait()).await.ok()?? {
            return Some(data.to_vec());
        }
    }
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

    // tokio lets its spare threads go after ten seconds.
    std::thread::sleep(Duration::from_secs(15));
    let before = measure::wake_ups(server.process.id());
    std::thread::sleep(Duration::from_secs(10));
    let wake_ups = measure::wake_ups(server.process.id()) - before;
    row("Wake-ups in 10 s with no visitors", &[wake_ups.to_string()]);
}

fn resident_kilobytes(server: &Server) -> u64 {
    measure::status(format!("/proc/{}/status", server.process.id()), "VmRSS").unwrap() * 1024 / 1000
}
