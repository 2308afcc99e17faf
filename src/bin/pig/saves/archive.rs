//! Reading every saved game, for the screens that sum them up.

use super::Store;
use crate::table::Archive;

/// One reading of a store. A higher version asks for a fresh one.
#[derive(Clone, PartialEq)]
pub struct Scan {
    pub store: Store,
    pub version: u64,
}

impl Scan {
    pub fn run(&self) -> Archive {
        let mut archive = Archive::default();
        match self.store.games() {
            Ok(games) => {
                for game in games {
                    match game {
                        Ok(saved) => archive.standings.add(&saved.record),
                        Err(error) => archive.problems.push(error.to_string()),
                    }
                }
            }
            Err(error) => archive.problems.push(error.to_string()),
        }
        archive
    }
}
