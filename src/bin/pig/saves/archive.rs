//! Reading many saved games, for the screens that list them and sum them up.

use super::{Store, StoreError};
use crate::stats::{Costs, History, Summary, ToReview};

/// How many games a quick scan reads.
const NEWEST: usize = 200;

/// One reading of a store. A higher version asks for a fresh one.
#[derive(Clone, PartialEq)]
pub struct Scan {
    pub store: Store,
    pub version: u64,
}

impl Scan {
    pub fn read_all(&self) -> History {
        let mut archive = self.read(self.store.ids());
        archive.is_complete = true;
        archive
    }

    /// The files that changed last, for a list to show while a large folder is being read.
    pub fn read_newest(&self) -> History {
        self.read(self.store.newest_ids(NEWEST))
    }

    fn read(&self, ids: Result<Vec<String>, StoreError>) -> History {
        let mut archive = History::default();
        let ids = ids.unwrap_or_else(|error| {
            archive.problems.push(error.to_string());
            Vec::new()
        });
        for id in ids {
            match self.store.load(&id) {
                Ok(saved) => {
                    archive.standings.add(&id, &saved.record);
                    archive.games.push(Summary::new(&id, &saved.record));
                }
                Err(error) => archive.problems.push(error.to_string()),
            }
        }
        crate::stats::sort_newest_first(&mut archive.games);
        archive
    }
}

impl Store {
    /// Reviews some games. One that has no odds, or can no longer be read, is left out.
    pub fn costs(&self, to_review: &ToReview) -> Costs {
        let mut costs = Costs::default();
        for (kind, ids) in to_review {
            let Ok(solver) = kind.solve() else { continue };
            for saved in ids.iter().filter_map(|id| self.load(id).ok()) {
                costs.add(&saved.id, &saved.record, &solver);
            }
        }
        costs
    }
}
