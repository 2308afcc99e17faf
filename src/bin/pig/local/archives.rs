//! Reading the saved games for the screen, without keeping it waiting.

use std::sync::Arc;
use std::time::Duration;

use crate::cache::{Cache, Wake};
use crate::saves::{Scan, Store};
use crate::stats::{Costs, History, ToReview};

/// The best that is known of the saved games, and the work to know more.
pub struct Archives {
    /// `None` with `--no-save`.
    scan: Option<Scan>,
    all: Cache<Scan, Arc<History>>,
    newest: Cache<Scan, Arc<History>>,
    known: Option<Arc<History>>,
    costs: Cache<(Store, ToReview), Arc<Costs>>,
}

impl Archives {
    pub fn new(store: Option<Store>, wake: Wake) -> Archives {
        Archives {
            scan: store.map(|store| Scan { store, version: 0 }),
            all: Cache::new(|scan| Arc::new(scan.read_all()), 1, wake.clone()),
            newest: Cache::new(|scan| Arc::new(scan.read_newest()), 1, wake.clone()),
            costs: Cache::new(|(store, games)| Arc::new(store.costs(games)), 1, wake),
            known: None,
        }
    }

    /// The archive, once it is read. For a list, the newest games will do until then.
    pub fn get(&mut self, is_for_list: bool) -> Option<Arc<History>> {
        let Some(scan) = &self.scan else {
            return Some(Arc::new(History {
                is_complete: true,
                problems: vec!["With --no-save, no saved game is read.".to_string()],
                ..History::default()
            }));
        };
        if let Some(all) = self.all.get(scan) {
            self.known = Some(all);
        } else if self.known.is_none() && is_for_list {
            self.known = self.newest.get(scan);
        }
        self.known.clone()
    }

    /// What everybody gave away in their recent games. This comes after the archive itself.
    pub fn costs(&mut self) -> Option<Arc<Costs>> {
        let archive = self.known.as_ref().filter(|archive| archive.is_complete)?;
        let to_review = Costs::to_review(&archive.standings.ranked());
        self.costs
            .get(&(self.scan.as_ref()?.store.clone(), to_review))
    }

    /// Notes that the folder may have changed by the next time that it is wanted.
    pub fn forget(&mut self) {
        self.known = None;
        self.read_again();
    }

    /// Takes a game out of the list at once. The standings follow when they have been read again.
    pub fn remove(&mut self, id: &str) {
        if let Some(known) = &mut self.known {
            Arc::make_mut(known).games.retain(|game| game.id != id);
        }
        self.read_again();
    }

    fn read_again(&mut self) {
        if let Some(scan) = &mut self.scan {
            scan.version += 1;
        }
    }

    pub fn collect(&mut self, patience: Duration) {
        self.costs.collect(patience);
        self.newest.collect(patience);
        self.all.collect(patience);
    }
}
