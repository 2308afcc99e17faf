//! Measures the release build, and prints the tables of `docs/performance.md`.
//!
//! `cargo bench` runs all the parts; `cargo bench -- screen`, `saves`, `strategy` or `server` runs one.
#![allow(
    clippy::print_stdout,
    clippy::unwrap_used,
    reason = "a benchmark prints, or fails loudly"
)]

mod measure;
#[path = "../../tests/program/server.rs"]
mod pig_serve;
mod saves;
mod screen;
mod server;
#[path = "../../tests/program/sshd.rs"]
mod sshd;
mod strategy;
#[path = "../../tests/program/terminal.rs"]
mod terminal;
#[path = "../../tests/library/textbook.rs"]
mod textbook;

fn main() {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let parts: [(&str, fn()); 4] = [
        ("screen", screen::run),
        ("saves", saves::run),
        ("strategy", strategy::run),
        ("server", server::run),
    ];
    for (name, run) in parts {
        // Under `cargo test` there is no `--bench`, and nothing should be measured.
        if args == ["--bench"] || args.iter().any(|arg| arg == name) {
            run();
        }
    }
}
