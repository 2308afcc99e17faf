//! Work that is too slow to keep a key waiting.

use jiff::Timestamp;
use pig_dice::{Rules, Solver};

use crate::saves::Store;
use crate::table::Standings;

pub enum Job {
    Solve(Rules),
    /// For the result screen of the game that started at this time.
    Standings(Store, Timestamp),
}

pub enum Done {
    Solved(Rules, Solver),
    Standings(Standings, Timestamp),
}

impl Job {
    pub fn run(self) -> Option<Done> {
        match self {
            Job::Solve(rules) => Some(Done::Solved(rules, Solver::new(rules).ok()?)),
            Job::Standings(store, game) => {
                let mut standings = Standings::default();
                store
                    .games()
                    .ok()?
                    .flatten()
                    .for_each(|saved| standings.add(&saved.record));
                Some(Done::Standings(standings, game))
            }
        }
    }
}
