//! The full screen, driven as the event loop drives it: keys and time in, frames out.

mod anything;
mod driver;
mod even_games;
mod grades;
mod head_starts;
mod imports;
mod learning;
mod look;
mod matches;
mod moments;
mod mouse;
#[cfg(unix)]
mod panic;
mod past_games;
mod playing;
mod practice;
mod real_dice;
mod renaming;
mod rolling;
mod set_up;
mod snapshots;
pub mod support;
mod two_windows;
mod undoing_a_win;
mod unseen;

use driver::Driver;

/// A game whose dice start 2 2 5 3 5 6 2 3 2 5 3 5 6 1.
const GAME: &str = "-p Ziggy -p Elmer --seed 125";

/// After these, Elmer has just lost 40 points to a pig.
const TO_THE_PIG: &str = "rrrhrrrrrrrrrrr";

/// [`GAME`] with more options.
fn game(options: &str) -> Driver {
    Driver::new(&format!("{GAME} {options}"))
}
