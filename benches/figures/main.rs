//! Measures the release build, and prints the tables of `docs/performance.md`.
//!
//! `cargo bench` runs all three parts; `cargo bench -- screen`, `saves` or `strategy` runs one.
#![allow(
    clippy::print_stdout,
    clippy::unwrap_used,
    reason = "a benchmark prints, or fails loudly"
)]

mod measure;
mod saves;
mod screen;
mod strategy;
#[path = "../../tests/program/terminal.rs"]
mod terminal;
#[path = "../../tests/library/textbook.rs"]
mod textbook;

fn main() {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let parts: [(&str, fn()); 3] = [
        ("screen", screen::run),
        ("saves", saves::run),
        ("strategy", strategy::run),
    ];
    for (name, run) in parts {
        // Under `cargo test` there is no `--bench`, and nothing should be measured.
        if args == ["--bench"] || args.iter().any(|arg| arg == name) {
            run();
        }
    }
}
