//! A clean release build, beside that of the least program on the same four crates.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use crate::measure::{heading, row};

const BASELINE_MANIFEST: &str = r#"
[package]
name = "baseline"
edition = "2024"

[dependencies]
color-eyre = "0.6"
crossterm = "0.29"
rand = "0.10"
ratatui = "0.30"

[workspace]
"#;

const BASELINE_MAIN: &str = r#"
fn main() -> color_eyre::Result<()> {
    color_eyre::install()?;
    let roll = rand::random_range(1..=6).to_string();
    ratatui::run(|terminal| terminal.draw(|frame| frame.render_widget(roll, frame.area())).map(drop))?;
    crossterm::event::read()?;
    Ok(())
}
"#;

/// The seconds that a build took.
struct Times {
    wall: f64,
    cpu: f64,
}

pub fn run() {
    let project = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("clean-builds");
    let _ = fs::remove_dir_all(&folder);

    let baseline = folder.join("baseline");
    fs::create_dir_all(baseline.join("src")).unwrap();
    fs::write(baseline.join("Cargo.toml"), BASELINE_MANIFEST).unwrap();
    fs::write(baseline.join("src/main.rs"), BASELINE_MAIN).unwrap();
    // So that both have the same versions of what they share.
    fs::copy(project.join("Cargo.lock"), baseline.join("Cargo.lock")).unwrap();

    let theirs = build(&baseline, &baseline.join("target"));
    let ours = build(project, &folder.join("pig"));
    heading(&[
        "Clean `cargo build --release`",
        "Pig",
        "Five lines",
        "Ratio",
    ]);
    row("Time", &cells(ours.wall, theirs.wall));
    row("CPU time", &cells(ours.cpu, theirs.cpu));
}

fn cells(ours: f64, theirs: f64) -> [String; 3] {
    [
        format!("{ours:.0} s"),
        format!("{theirs:.0} s"),
        format!("{:.1}", ours / theirs),
    ]
}

fn build(project: &Path, target: &Path) -> Times {
    let cargo = |args: &[&str]| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(args).current_dir(project);
        cargo.env("CARGO_TARGET_DIR", target);
        // With a compiler's cache, the build would not be clean.
        cargo.env("RUSTC_WRAPPER", "");
        assert!(cargo.status().unwrap().success());
    };
    // Downloading is not timed.
    cargo(&["fetch", "--quiet", "--target", "host-tuple"]);
    let (start, cpu_before) = (Instant::now(), cpu_of_children());
    cargo(&["build", "--quiet", "--release", "--frozen"]);
    Times {
        wall: start.elapsed().as_secs_f64(),
        cpu: cpu_of_children() - cpu_before,
    }
}

/// The seconds that children who have ended, and their own children, spent on a processor.
fn cpu_of_children() -> f64 {
    let stat = fs::read_to_string("/proc/self/stat").unwrap();
    let (_, after_name) = stat.rsplit_once(") ").unwrap();
    let fields: Vec<&str> = after_name.split(' ').collect();
    // These are `cutime` and `cstime` in proc(5), in hundredths of a second.
    let user: f64 = fields[13].parse().unwrap();
    let system: f64 = fields[14].parse().unwrap();
    (user + system) / 100.0
}
