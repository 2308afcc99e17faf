//! Reading all the saved games, for the screens and commands that list them and sum them up.

use jiff::tz::TimeZone;

use super::{Store, StoreError};
use crate::stats::{Costs, History, ToReview};

pub fn read_history(store: &Store) -> Result<History, StoreError> {
    let mut history = History::new(TimeZone::system());
    for saved in store.games()? {
        match saved {
            Ok(saved) => history.add(&saved.id, &saved.record),
            Err(error) => history.problems.push(error.to_string()),
        }
    }
    history.sort_newest_first();
    Ok(history)
}

/// Reviews some games. One that has no odds, or can no longer be read, is left out.
pub fn read_costs(store: &Store, to_review: &ToReview) -> Costs {
    let mut costs = Costs::default();
    for (kind, ids) in to_review {
        let Ok(solver) = kind.solve() else { continue };
        for saved in ids.iter().filter_map(|id| store.load(id).ok()) {
            costs.add(&saved.id, &saved.record, &solver);
        }
    }
    costs
}
