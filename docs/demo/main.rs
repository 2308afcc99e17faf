//! Plays the real program, hot-seat and then on `pig serve`, and writes that to `assets/demo.svg` as an animation.
//!
//! It needs Unix and `ssh`. Run it with `cargo build --release && cargo run --example demo`.
#![allow(clippy::unwrap_used, reason = "a maintainer's tool should fail loudly")]

#[cfg(unix)]
#[path = "../../tests/program/environment.rs"]
mod environment;
#[cfg(unix)]
mod game;
#[cfg(unix)]
#[path = "../../tests/program/output.rs"]
mod output;
#[cfg(unix)]
#[path = "../../tests/program/pig_serve.rs"]
mod pig_serve;
#[cfg(unix)]
mod svg;
#[cfg(unix)]
#[path = "../../tests/program/unix/terminal.rs"]
mod terminal;

fn main() {
    #[cfg(unix)]
    game::record(std::path::Path::new(env!("CARGO_MANIFEST_DIR")));
}
