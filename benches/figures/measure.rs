//! Clocks, gauges and tables.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::terminal::{self, Terminal};

pub const PIG: &str = env!("CARGO_BIN_EXE_pig");

/// Output that pauses for this long has ended a frame.
pub const QUIET: Duration = Duration::from_millis(10);

pub fn heading(cells: &[&str]) {
    println!(
        "\n| {} |\n|{}",
        cells.join(" | "),
        "---|".repeat(cells.len())
    );
}

pub fn row(label: &str, cells: &[String]) {
    println!("| {label} | {} |", cells.join(" | "));
}

pub fn median(mut seconds: Vec<f64>) -> f64 {
    seconds.sort_by(f64::total_cmp);
    seconds[seconds.len() / 2]
}

pub fn time(seconds: f64) -> String {
    match seconds {
        1.0.. => format!("{seconds:.2} s"),
        0.01.. => format!("{:.0} ms", 1e3 * seconds),
        _ => format!("{:.2} ms", 1e3 * seconds),
    }
}

pub fn open(program: &str, args: &str, home: &Path) -> Terminal {
    Terminal::open(terminal::command(program, home).args(args.split_whitespace()))
}

/// Reads until the output pauses, and returns how many bytes came.
pub fn drain(terminal: &mut Terminal, quiet: Duration) -> usize {
    std::iter::repeat_with(|| terminal.read(quiet))
        .take_while(|&count| count > 0)
        .sum()
}

/// The seconds from the start to the last byte of the first frame, and its bytes.
pub fn first_frame(terminal: &mut Terminal) -> (f64, usize) {
    let mut last = Instant::now();
    while terminal.has_output(if terminal.output.len() < 500 {
        Duration::from_secs(5)
    } else {
        QUIET
    }) {
        last = Instant::now();
        assert!(terminal.read(Duration::ZERO) > 0, "the program has ended");
    }
    (
        (last - terminal.started).as_secs_f64(),
        terminal.output.len(),
    )
}

/// The seconds from a key to the first byte of its answer, and the bytes up to a pause.
pub fn press(terminal: &mut Terminal, key: &str, quiet: Duration) -> (f64, usize) {
    let start = Instant::now();
    assert!(
        terminal.send(key).has_output(Duration::from_secs(5)),
        "{}",
        terminal.text()
    );
    (start.elapsed().as_secs_f64(), drain(terminal, quiet))
}

/// The median seconds that `pig` takes as a whole process.
pub fn whole_process(args: &str, home: &Path, runs: usize) -> f64 {
    let run = |_| {
        let start = Instant::now();
        assert!(pig(args, home).status().unwrap().success());
        start.elapsed().as_secs_f64()
    };
    median((0..runs).map(run).collect())
}

pub fn pig(args: &str, home: &Path) -> Command {
    let mut command = Command::new(PIG);
    command
        .args(args.split(' '))
        .env_clear()
        .env("HOME", home)
        .stdout(Stdio::null());
    command
}

/// A number from a Linux `status` file.
pub fn status(file: impl AsRef<Path>, field: &str) -> Option<u64> {
    let status = fs::read_to_string(file).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix(field))?;
    line.trim_matches(|c: char| !c.is_ascii_digit())
        .parse()
        .ok()
}

pub fn megabytes(pid: u32, field: &str) -> Option<String> {
    let kibibytes = status(format!("/proc/{pid}/status"), field)?;
    Some(format!("{:.1} MB", kibibytes as f64 * 1024.0 / 1e6))
}

/// The voluntary context switches of all of a process's threads.
pub fn wake_ups(pid: u32) -> u64 {
    let mut count = 0;
    for thread in fs::read_dir(format!("/proc/{pid}/task")).unwrap() {
        let file = thread.unwrap().path().join("status");
        count += status(file, "voluntary_ctxt_switches").unwrap_or(0);
    }
    count
}
