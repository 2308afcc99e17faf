//! Line mode: the game as plain questions and answers, over any reader and writer.

mod console;
mod game;
pub mod narrator;
pub mod question;
mod set_up;
#[cfg(test)]
mod tests;

use crate::cli::AdviceOptions;
use crate::error::Error;
use crate::platform::{Input, Stderr, Stdout, terminal};
use crate::play::{Pace, Record, Settings};
use crate::saves::{Autosave, Store};
pub use console::{Console, Lines};
use game::LineGame;

/// What line mode starts with.
pub enum Opening {
    /// Settings that may still lack seats.
    New(Settings),
    Resumed(Box<(Record, Autosave)>),
}

/// Why line mode ends before the game does.
enum Stop {
    Quit,
    InputEnded,
    Failed(Error),
}

impl<Cause: Into<Error>> From<Cause> for Stop {
    fn from(cause: Cause) -> Stop {
        Stop::Failed(cause.into())
    }
}

/// Plays on standard input and output.
pub fn run(
    opening: Opening,
    store: Option<Store>,
    advice: AdviceOptions,
    pace: Pace,
) -> Result<(), Error> {
    let (mut input, mut output, mut warnings) = (Input::open()?, Stdout, Stderr);
    let mut console = Console::new(&mut input, &mut output, &mut warnings);
    console.is_typed = terminal::is_input();
    console.is_watched = terminal::is_input() && terminal::is_output();
    LineGame::new(console, store, advice, pace).run(opening)
}
