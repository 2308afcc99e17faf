//! The solvers that all tables share.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use pig_dice::GameSolver;

use super::limits::lock;
use super::room::VisitorId;
use crate::cache::{self, Solvers, Wake};
use crate::play::GameKind;

/// Up to this target a solver for two is quick to make, and takes under 1 MB.
const MAX_SMALL_TARGET: u32 = 200;
const SMALL_KEPT: usize = 32;
/// A large one takes up to 8 MB, and one for three players 16 MB.
const LARGE_KEPT: usize = 4;

/// Three caches, each with one thread, so that a usual game never waits behind a long solve.
pub struct SharedSolvers {
    small: Mutex<Solvers>,
    large: Mutex<Solvers>,
    for_three: Mutex<Solvers>,
    waiting: Arc<Mutex<HashMap<VisitorId, Wake>>>,
}

impl SharedSolvers {
    pub fn new() -> SharedSolvers {
        let waiting: Arc<Mutex<HashMap<VisitorId, Wake>>> = Arc::default();
        let to_wake = Arc::clone(&waiting);
        let wake_all: Wake = Arc::new(move || lock(&to_wake).drain().for_each(|(_, wake)| wake()));
        let worker = cache::on_threads(wake_all);
        SharedSolvers {
            small: Mutex::new(Solvers::solvers(SMALL_KEPT, Arc::clone(&worker))),
            large: Mutex::new(Solvers::solvers(LARGE_KEPT, Arc::clone(&worker))),
            for_three: Mutex::new(Solvers::solvers(LARGE_KEPT, worker)),
            waiting,
        }
    }

    /// The solver if it is ready. If not, the visitor is woken when it may be.
    pub fn get(&self, kind: GameKind, visitor: VisitorId, wake: &Wake) -> Option<Arc<GameSolver>> {
        // Asking to be woken comes first, or the work could end in between.
        lock(&self.waiting).insert(visitor, Arc::clone(wake));
        let mut cache = lock(if kind.players > 2 {
            &self.for_three
        } else if kind.rules.target <= MAX_SMALL_TARGET {
            &self.small
        } else {
            &self.large
        });
        let solved = cache.get(&kind)?;
        lock(&self.waiting).remove(&visitor);
        solved
    }
}
