//! The solvers that are ready or on their way. Any number of games and visitors can share one.

use std::net::IpAddr;
use std::sync::{Arc, Mutex};

use pig_dice::{GameSolver, Variant};

use crate::jobs::{Client, Job, Pool, Queue, lock};
use crate::play::GameKind;

/// In bytes: the most that may be in use, in all and for one address, and the most that is kept besides.
const MAX_IN_USE: usize = 200_000_000;
const MAX_IN_USE_PER_ADDRESS: usize = 100_000_000;
const MAX_UNUSED: usize = 32_000_000;

/// A clone shares the same solvers. One that is in use is never dropped, so it is never made twice.
#[derive(Clone)]
pub struct Solvers {
    pub pool: Pool,
    /// A command has one that shows its progress.
    pub solve: fn(GameKind) -> Option<GameSolver>,
    /// From the one used longest ago to the one used last.
    slots: Arc<Mutex<Vec<Slot>>>,
}

/// One kind of game's solver.
#[derive(Clone)]
struct Slot {
    kind: GameKind,
    /// Who asked for it first.
    address: IpAddr,
    job: Job<Option<Arc<GameSolver>>>,
}

/// The solvers that one terminal is using or waiting for.
pub struct SolverClient {
    solvers: Solvers,
    client: Client,
    /// Each with whether it has been asked for since the last release.
    held: Vec<(Slot, bool)>,
}

/// The solvers in use take all the memory that they may.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("There is no room just now for the odds of this game. Pig will keep trying.")]
pub struct NoRoom;

impl Solvers {
    pub fn new(pool: Pool) -> Solvers {
        Solvers {
            pool,
            solve: |kind| kind.solve().ok(),
            slots: Arc::default(),
        }
    }

    /// The solver, if it has been made. This does not ask for it.
    #[cfg(feature = "serve")]
    pub fn ready(&self, kind: GameKind) -> Option<Arc<GameSolver>> {
        lock(&self.slots)
            .iter()
            .find(|slot| slot.kind == kind)?
            .solver()
    }

    #[cfg(test)]
    pub fn count_in_use(&self) -> usize {
        lock(&self.slots)
            .iter()
            .filter(|slot| slot.is_in_use())
            .count()
    }

    fn order(&self, kind: GameKind, client: &Client) -> Result<Slot, NoRoom> {
        let mut slots = lock(&self.slots);
        if let Some(index) = slots.iter().position(|slot| slot.kind == kind) {
            let slot = slots.remove(index);
            slot.job.notify(client);
            slots.push(slot.clone());
            return Ok(slot);
        }

        let (mut all, mut own) = (size(kind), size(kind));
        for slot in slots.iter().filter(|slot| slot.is_in_use()) {
            all += size(slot.kind);
            if slot.address == client.address {
                own += size(slot.kind);
            }
        }
        if queue(kind) == Queue::SlowSolving && (all > MAX_IN_USE || own > MAX_IN_USE_PER_ADDRESS) {
            return Err(NoRoom);
        }
        let solve = self.solve;
        let job = self
            .pool
            .start(queue(kind), client, move || Some(solve(kind).map(Arc::new)));
        let slot = Slot {
            kind,
            address: client.address,
            job,
        };
        slots.push(slot.clone());
        Ok(slot)
    }

    /// Drops what nobody is waiting for, and the oldest of what nobody is using.
    fn trim(&self) {
        let mut slots = lock(&self.slots);
        let mut unused = 0;
        for index in (0..slots.len()).rev() {
            let slot = &slots[index];
            if !slot.is_in_use() {
                unused += size(slot.kind);
                if unused > MAX_UNUSED || slot.job.result().is_none() {
                    slots.remove(index);
                }
            }
        }
    }
}

impl Slot {
    fn solver(&self) -> Option<Arc<GameSolver>> {
        self.job.result()?.clone()
    }

    fn is_in_use(&self) -> bool {
        let is_in_a_game =
            matches!(self.job.result(), Some(Some(solver)) if Arc::strong_count(solver) > 1);
        is_in_a_game || self.job.is_shared()
    }
}

impl SolverClient {
    pub fn new(solvers: Solvers, client: Client) -> SolverClient {
        SolverClient {
            solvers,
            client,
            held: Vec::new(),
        }
    }

    /// The solver for a game that has odds, if it is ready. If not, the client is woken when it is.
    pub fn get(&mut self, kind: GameKind) -> Result<Option<Arc<GameSolver>>, NoRoom> {
        if let Some((slot, is_wanted)) = self.held.iter_mut().find(|(slot, _)| slot.kind == kind) {
            *is_wanted = true;
            return Ok(slot.solver());
        }
        let slot = self.solvers.order(kind, &self.client)?;
        let solver = slot.solver();
        self.held.push((slot, true));
        Ok(solver)
    }

    /// Starts another kind of job for the same client.
    pub fn start<T: Send + Sync + 'static>(
        &self,
        queue: Queue,
        step: impl FnMut() -> Option<T> + Send + 'static,
    ) -> Job<T> {
        self.solvers.pool.start(queue, &self.client, step)
    }

    /// Lets go of those that have not been asked for since the last call.
    pub fn release_unused(&mut self) {
        let count = self.held.len();
        self.held
            .retain_mut(|(_, is_wanted)| std::mem::take(is_wanted));
        if self.held.len() < count {
            self.solvers.trim();
        }
    }
}

impl Drop for SolverClient {
    /// Nothing more is solved for somebody who has gone.
    fn drop(&mut self) {
        self.held.clear();
        self.solvers.trim();
    }
}

fn queue(kind: GameKind) -> Queue {
    let rules = kind.rules;
    let is_simple = kind.players == 2 && !rules.even_turns && rules.variant != Variant::TwoDice;
    if is_simple && rules.target <= 100 {
        Queue::QuickSolving
    } else {
        Queue::SlowSolving
    }
}

/// About how many bytes a solver takes: a figure or two for every set of scores.
fn size(kind: GameKind) -> usize {
    let positions = (kind.rules.target as usize).pow(kind.players as u32);
    let figures = if kind.players > 2 || kind.rules.even_turns {
        2
    } else {
        1
    };
    20_000 + 8 * figures * positions
}

#[cfg(test)]
mod tests {
    use pig_dice::Rules;

    use super::*;
    use crate::tests::support::client;

    fn kind(target: u32) -> GameKind {
        let mut rules = Rules::classic();
        rules.target = target;
        GameKind::for_two(rules)
    }

    /// They solve a tiny game, whatever they are asked for.
    fn solvers() -> Solvers {
        Solvers {
            solve: |_| kind(1).solve().ok(),
            ..Solvers::new(Pool::manual())
        }
    }

    #[test]
    fn a_solver_is_shared_and_a_usual_game_has_its_own_queue() {
        let solvers = solvers();
        let [mut ann, mut bob] =
            [1, 2].map(|address| SolverClient::new(solvers.clone(), client(address)));
        for target in [101, 100] {
            assert!(ann.get(kind(target)).unwrap().is_none());
        }
        solvers.pool.run(Queue::QuickSolving);
        assert!(ann.get(kind(101)).unwrap().is_none());
        let [anns, bobs] = [&mut ann, &mut bob].map(|it| it.get(kind(100)).unwrap().unwrap());
        assert!(Arc::ptr_eq(&anns, &bobs));
    }

    #[test]
    fn an_address_has_its_share_and_nothing_is_solved_for_who_has_gone() {
        let solvers = Solvers {
            solve: |_| panic!("nobody wants this"),
            ..solvers()
        };
        let [mut ann, mut bob] =
            [1, 2].map(|address| SolverClient::new(solvers.clone(), client(address)));
        let granted = (0..30).filter(|n| ann.get(kind(1000 - n)).is_ok());
        assert_eq!(granted.count(), 12);
        assert!(bob.get(kind(900)).is_ok() && ann.get(kind(100)).is_ok());
        drop((ann, bob));
        solvers.pool.run_all();
        assert!(lock(&solvers.slots).is_empty());
    }

    #[test]
    fn only_a_solver_that_nobody_holds_is_dropped() {
        let solvers = solvers();
        let mut in_games = Vec::new();
        for n in 0..10 {
            let mut visitor = SolverClient::new(solvers.clone(), client(1));
            visitor.get(kind(1000 - n)).unwrap();
            solvers.pool.run_all();
            in_games.push(visitor.get(kind(1000 - n)).unwrap().unwrap());
        }
        assert_eq!(solvers.count_in_use(), 10);
        in_games.clear();
        solvers.trim();
        assert_eq!(lock(&solvers.slots).len(), 4);
    }
}
