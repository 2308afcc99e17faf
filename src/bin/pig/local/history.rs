//! Reading the saved games for the screen, without keeping it waiting.

use std::sync::Arc;

use crate::cache::{Cache, Worker};
use crate::saves::{self, Store};
use crate::stats::{Costs, History, ToReview};
use crate::view::Needs;

/// What is known of the saved games, and the work to know more.
pub struct HistoryReader {
    pub history: Option<Arc<History>>,
    pub costs: Option<Arc<Costs>>,
    /// `None` with `--no-save`.
    store: Option<Store>,
    /// Goes up whenever the folder may have changed.
    version: u64,
    histories: Cache<(Store, u64), Arc<History>>,
    reviews: Cache<(Store, ToReview), Arc<Costs>>,
}

impl HistoryReader {
    pub fn new(store: Option<Store>, worker: Worker) -> HistoryReader {
        let read = |(store, _): &(Store, u64)| {
            Arc::new(saves::read_history(store).unwrap_or_else(History::unreadable))
        };
        let review = |(store, games): &(Store, ToReview)| Arc::new(saves::read_costs(store, games));
        HistoryReader {
            history: None,
            costs: None,
            store,
            version: 0,
            histories: Cache::new(read, 1, worker.clone()),
            reviews: Cache::new(review, 1, worker),
        }
    }

    pub fn update(&mut self, needs: Needs) {
        self.costs = None;
        let Some(store) = self.store.clone().filter(|_| needs.history) else {
            self.history = None;
            self.version += 1;
            return;
        };
        if let Some(history) = self.histories.get(&(store.clone(), self.version)) {
            self.history = Some(history);
        }
        if let Some(history) = self.history.as_ref().filter(|_| needs.costs) {
            let to_review = Costs::to_review(&history.standings.ranked());
            self.costs = self.reviews.get(&(store, to_review));
        }
    }

    /// Takes a game out of the list at once. The standings follow when they have been read again.
    pub fn remove(&mut self, id: &str) {
        if let Some(history) = &mut self.history {
            Arc::make_mut(history).games.retain(|game| game.id != id);
        }
        self.version += 1;
    }
}
