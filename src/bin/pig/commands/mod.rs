//! The commands that answer a question and end. Each returns the text to print.

pub mod history;
pub mod manual;
pub mod odds;
pub mod progress;
pub mod review;
pub mod simulate;
pub mod stats;

use crate::failure::Failure;
use crate::platform;
use crate::saves::{Saved, Store};
use crate::text;

pub fn store() -> Result<Store, Failure> {
    Store::find().map_err(|why| Failure::Trouble(text::sentence(why)))
}

/// Every game that can be read. The others are named on standard error.
fn readable_games(store: &Store) -> Result<impl Iterator<Item = Saved>, Failure> {
    let games = store.games().map_err(Failure::Trouble)?;
    Ok(games.filter_map(|game| game.map_err(|why| platform::warn(&why)).ok()))
}

fn headings(headings: &[&str]) -> Vec<Vec<String>> {
    vec![headings.iter().map(|heading| heading.to_string()).collect()]
}
