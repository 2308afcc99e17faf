//! The full screen at 80x24, beside Debian's nudoku where that is installed.
//!
//! The first frame is timed to its last byte, over 41 starts. Each key follows 10 ms of quiet. Wake-ups are the
//! voluntary context switches of all threads, and memory is `VmRSS` after the game. The slow link is a reader that
//! sleeps for each byte.

use std::path::Path;
use std::time::{Duration, Instant};

use pig_dice::{Action, Bot, Event, PigGame, Rolls, Rules};

use crate::measure::{
    self, PIG, QUIET, drain, first_frame, heading, median, open, press, row, time,
};
use crate::terminal::Terminal;

const NUDOKU: &str = "/usr/games/nudoku";
const GAME: &str = "-p Ziggy -p Elmer --seed 125";

/// The keys of the game in which both hold at 20, with Enter after each pig.
pub fn keys_of_a_game() -> Vec<&'static str> {
    let mut game = PigGame::new(Rules::classic(), &["", ""], Rolls::seeded(125)).unwrap();
    let mut keys = Vec::new();
    while game.winner().is_none() {
        let action = Bot::Medium.choose(&game, None);
        keys.push(if action == Action::Roll { "r" } else { "h" });
        if matches!(game.play(action).unwrap()[0], Event::Pig { .. }) {
            keys.push("\r");
        }
    }
    keys
}

/// What was measured of one program: seconds and bytes, and two figures as text.
#[derive(Default)]
struct Samples {
    starts: Vec<(f64, usize)>,
    keys: Vec<(f64, usize)>,
    idle: String,
    memory: String,
}

impl Samples {
    fn figures(&self) -> [String; 6] {
        if self.starts.is_empty() {
            return std::array::from_fn(|_| "not installed".to_string());
        }
        let seconds =
            |samples: &[(f64, usize)]| time(median(samples.iter().map(|s| s.0).collect()));
        [
            seconds(&self.starts),
            self.starts[0].1.to_string(),
            seconds(&self.keys),
            mean_bytes(&self.keys).to_string(),
            self.idle.clone(),
            self.memory.clone(),
        ]
    }
}

fn mean_bytes(keys: &[(f64, usize)]) -> usize {
    keys.iter().map(|key| key.1).sum::<usize>() / keys.len()
}

pub fn run() {
    let home = tempfile::tempdir().unwrap();
    let still = format!("{GAME} --no-animation");
    let keys = keys_of_a_game();
    let mut programs = vec![(PIG, still.as_str(), keys.clone())];
    if Path::new(NUDOKU).exists() {
        programs.push((NUDOKU, "", ["l", "h"].repeat(keys.len() / 2)));
    }

    // The programs take turns, so that a busy moment is no more likely to hit one than the other.
    let mut samples: [Samples; 2] = Default::default();
    for round in 0..41 {
        for ((program, args, keys), samples) in programs.iter().zip(&mut samples) {
            let mut terminal = open(program, args, home.path());
            samples.starts.push(first_frame(&mut terminal));
            if round % 10 == 0 {
                samples
                    .keys
                    .extend(keys.iter().map(|key| press(&mut terminal, key, QUIET)));
            }
            if round == 40 {
                samples.idle = idle(&mut terminal);
                samples.memory = measure::megabytes(terminal.id(), "VmRSS").unwrap();
            }
        }
    }

    heading(&["", "Pig", "nudoku"]);
    let labels = [
        "Start to first frame",
        "First frame, bytes",
        "Key to first byte",
        "Bytes for a key, mean",
        "Idle for 5 s: bytes, wake-ups",
        "Resident memory",
    ];
    for (index, label) in labels.into_iter().enumerate() {
        row(
            label,
            &samples
                .each_ref()
                .map(|samples| samples.figures()[index].clone()),
        );
    }

    rolls(home.path());
    long_log(home.path());
}

/// Every roll and hold of the game, with animation.
fn rolls(home: &Path) {
    let mut terminal = open(PIG, GAME, home);
    first_frame(&mut terminal);
    let (mut rolls, mut holds) = (Vec::new(), Vec::new());
    for key in keys_of_a_game() {
        let sample = press(&mut terminal, key, 20 * QUIET);
        holds.extend((key == "h").then_some(sample.1));
        rolls.extend((key == "r").then_some(sample));
    }
    let most = rolls.iter().map(|roll| roll.1).max().unwrap();
    row(
        "Bytes for a roll with animation: mean, most",
        &[format!("{}, {most}", mean_bytes(&rolls)), String::new()],
    );

    let win = holds.pop().unwrap();
    row(
        "Bytes for a hold: most, and for the win",
        &[
            format!("{}, {win}", holds.iter().max().unwrap()),
            String::new(),
        ],
    );

    let command = crate::terminal::command(PIG, home).args(GAME.split_whitespace());
    let mut terminal = Terminal::sized(command, 200, 50);
    first_frame(&mut terminal);
    let mut seconds = Vec::new();
    for key in keys_of_a_game() {
        let taken = on_slow_link(&mut terminal, key);
        seconds.extend((key == "r").then_some(taken));
    }
    let longest = seconds.iter().copied().fold(0.0, f64::max);
    let times = format!("{}, {}", time(median(seconds)), time(longest));
    row(
        "A roll settles at 200x50 and 10 kB/s: median, longest",
        &[times, String::new()],
    );
}

/// The seconds until the last byte that a key causes would have crossed a link of 10 kB/s.
fn on_slow_link(terminal: &mut Terminal, key: &str) -> f64 {
    let (start, mut seconds) = (Instant::now(), 0.0);
    terminal.send(key);
    while let count @ 1.. = terminal.read(20 * QUIET) {
        std::thread::sleep(Duration::from_micros(100 * count as u64));
        seconds = start.elapsed().as_secs_f64();
    }
    seconds
}

fn idle(terminal: &mut Terminal) -> String {
    drain(terminal, 20 * QUIET);
    let before = measure::wake_ups(terminal.id());
    let bytes = drain(terminal, Duration::from_secs(5));
    format!("{bytes}, {}", measure::wake_ups(terminal.id()) - before)
}

/// A pass makes a log line, and never ends the game.
fn long_log(home: &Path) {
    let mut games = [10, 100_000].map(|lines| {
        let mut terminal = open(PIG, "-p Ziggy -p Elmer --rules quick --no-animation", home);
        terminal
            .wait_for("quit")
            .send("h\r".repeat(lines))
            .repainted();
        (terminal, Vec::new())
    });
    for _ in 0..100 {
        for (terminal, seconds) in &mut games {
            press(terminal, "h", QUIET);
            seconds.push(press(terminal, "\r", QUIET).0);
        }
    }
    for (lines, (_, seconds)) in ["10", "100,000"].into_iter().zip(games) {
        row(
            &format!("Key to first byte, after {lines} log lines"),
            &[time(median(seconds)), String::new()],
        );
    }
}
