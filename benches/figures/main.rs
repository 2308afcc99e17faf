//! Measures the release build, and prints the tables of `docs/performance.md`.
//!
//! `cargo bench` runs all the parts; `cargo bench -- screen`, `saves`, `strategy`, `server` or
//! `build` runs one.
#![allow(
    clippy::print_stdout,
    clippy::unwrap_used,
    reason = "a benchmark prints, or fails loudly"
)]

// The gauges read `/proc`, so on other systems there is nothing to run.
#[cfg(target_os = "linux")]
mod build;
#[cfg(target_os = "linux")]
#[path = "../../tests/program/environment.rs"]
mod environment;
#[cfg(target_os = "linux")]
mod measure;
#[cfg(target_os = "linux")]
#[path = "../../tests/program/output.rs"]
mod output;
#[cfg(target_os = "linux")]
#[path = "../../tests/program/pig_serve.rs"]
mod pig_serve;
#[cfg(target_os = "linux")]
mod saves;
#[cfg(target_os = "linux")]
mod screen;
#[cfg(target_os = "linux")]
mod server;
#[cfg(target_os = "linux")]
#[path = "../../tests/program/slow_link.rs"]
mod slow_link;
#[cfg(target_os = "linux")]
#[path = "../../tests/program/unix/sshd.rs"]
mod sshd;
#[cfg(target_os = "linux")]
mod strategy;
#[cfg(target_os = "linux")]
#[path = "../../tests/program/unix/terminal.rs"]
mod terminal;
#[cfg(target_os = "linux")]
#[path = "../../tests/library/textbook.rs"]
mod textbook;

const PARTS: &[(&str, fn())] = &[
    #[cfg(target_os = "linux")]
    ("screen", screen::run),
    #[cfg(target_os = "linux")]
    ("saves", saves::run),
    #[cfg(target_os = "linux")]
    ("strategy", strategy::run),
    #[cfg(target_os = "linux")]
    ("server", server::run),
    #[cfg(target_os = "linux")]
    ("build", build::run),
];

fn main() {
    let args: Vec<String> = std::env::args().skip(1).collect();
    for (name, run) in PARTS {
        // Under `cargo test` there is no `--bench`, and nothing should be measured.
        if args == ["--bench"] || args.iter().any(|arg| arg == name) {
            run();
        }
    }
}
