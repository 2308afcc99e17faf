//! The solvers that all visitors share, and the queues for making them.
//!
//! One that is in use is never dropped, so it is never made twice. Addresses take turns, and a usual
//! game has a queue of its own, so that it never waits behind a long solve.

use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::thread;

use pig_dice::{GameSolver, Variant};

use super::limits::{self, lock};
use super::room::Refusal;
use super::visitor::{Visitor, VisitorId};
use crate::cache::Wake;
use crate::play::GameKind;

/// In bytes: the most that may be in use, in all and for one address, and the most that is kept besides.
const MAX_IN_USE: usize = 200_000_000;
const MAX_IN_USE_PER_ADDRESS: usize = 100_000_000;
const MAX_UNUSED: usize = 32_000_000;

/// A clone shares the same solvers.
#[derive(Clone, Default)]
pub struct SharedSolvers(Arc<Mutex<State>>);

/// What is behind the lock.
#[derive(Default)]
struct State {
    /// From the one used longest ago to the one used last.
    slots: Vec<Slot>,
    /// In the order in which they will be served. A visitor waits for one solver at a time.
    waiting: Vec<Waiter>,
    /// The queues that have a thread at work.
    running: Vec<Queue>,
}

/// A solver, or the room for one that is being waited for.
struct Slot {
    kind: GameKind,
    /// Who asked for it first.
    address: IpAddr,
    solver: Option<Arc<GameSolver>>,
}

/// A visitor who has asked for a solver, and has not been given it yet.
struct Waiter {
    visitor: VisitorId,
    address: IpAddr,
    kind: GameKind,
    wake: Wake,
}

/// Each is served by one thread.
#[derive(Clone, Copy, PartialEq)]
enum Queue {
    /// Games that take a few hundredths of a second and a tenth of a megabyte.
    Quick,
    Slow,
}

impl SharedSolvers {
    /// The solver if it is ready. If not, the visitor is woken when it is.
    pub fn get(
        &self,
        kind: GameKind,
        visitor: &Visitor,
    ) -> Result<Option<Arc<GameSolver>>, Refusal> {
        let mut state = lock(&self.0);
        let is_this = |waiter: &Waiter| waiter.visitor == visitor.id && waiter.kind == kind;
        if let Some(solver) = state.use_again(kind) {
            state.waiting.retain(|waiter| !is_this(waiter));
            return Ok(Some(solver));
        }
        if !state.waiting.iter().any(is_this) {
            let address = limits::network(visitor.address);
            state.forget(visitor.id);
            state.reserve(kind, address)?;
            let wake = Arc::clone(&visitor.wake);
            state.waiting.push(Waiter {
                visitor: visitor.id,
                address,
                kind,
                wake,
            });
        }
        let (queue, solvers) = (Queue::of(kind), self.clone());
        if !state.running.contains(&queue) {
            let spawned = thread::Builder::new().spawn(move || solvers.serve(queue));
            spawned.map_err(|_| Refusal::TooManySolvers)?;
            state.running.push(queue);
        }
        Ok(None)
    }

    /// Nothing more is solved for a visitor who has gone.
    pub fn forget(&self, visitor: VisitorId) {
        lock(&self.0).forget(visitor);
    }

    #[cfg(test)]
    pub fn count_in_use(&self) -> usize {
        let state = lock(&self.0);
        state
            .slots
            .iter()
            .filter(|slot| state.is_in_use(slot))
            .count()
    }

    fn serve(&self, queue: Queue) {
        loop {
            let Some(kind) = lock(&self.0).take_turn(queue) else {
                return;
            };
            let solver = kind.solve().ok().map(Arc::new);
            lock(&self.0).deliver(kind, solver);
        }
    }
}

impl State {
    fn use_again(&mut self, kind: GameKind) -> Option<Arc<GameSolver>> {
        let index = self.slots.iter().position(|slot| slot.kind == kind)?;
        self.slots[index..].rotate_left(1);
        self.slots.last()?.solver.clone()
    }

    fn is_in_use(&self, slot: &Slot) -> bool {
        let is_held = slot
            .solver
            .as_ref()
            .is_some_and(|solver| Arc::strong_count(solver) > 1);
        is_held || self.waiting.iter().any(|waiter| waiter.kind == slot.kind)
    }

    fn reserve(&mut self, kind: GameKind, address: IpAddr) -> Result<(), Refusal> {
        if self.slots.iter().any(|slot| slot.kind == kind) {
            return Ok(());
        }
        let (mut all, mut own) = (size(kind), size(kind));
        for slot in self.slots.iter().filter(|slot| self.is_in_use(slot)) {
            all += size(slot.kind);
            own += if slot.address == address {
                size(slot.kind)
            } else {
                0
            };
        }
        if Queue::of(kind) == Queue::Slow && (all > MAX_IN_USE || own > MAX_IN_USE_PER_ADDRESS) {
            return Err(Refusal::TooManySolvers);
        }
        self.slots.push(Slot {
            kind,
            address,
            solver: None,
        });
        Ok(())
    }

    fn forget(&mut self, visitor: VisitorId) {
        self.waiting.retain(|waiter| waiter.visitor != visitor);
        let mut unused = 0;
        for index in (0..self.slots.len()).rev() {
            let slot = &self.slots[index];
            if !self.is_in_use(slot) {
                unused += size(slot.kind);
                if unused > MAX_UNUSED || slot.solver.is_none() {
                    self.slots.remove(index);
                }
            }
        }
    }

    /// What to solve next. All who wait at that address then go to the back.
    fn take_turn(&mut self, queue: Queue) -> Option<GameKind> {
        let is_unsolved = |kind| {
            self.slots
                .iter()
                .any(|slot| slot.kind == kind && slot.solver.is_none())
        };
        let next = self
            .waiting
            .iter()
            .find(|waiter| Queue::of(waiter.kind) == queue && is_unsolved(waiter.kind));
        let Some(&Waiter { kind, address, .. }) = next else {
            self.running.retain(|&running| running != queue);
            return None;
        };
        self.waiting.sort_by_key(|waiter| waiter.address == address);
        Some(kind)
    }

    fn deliver(&mut self, kind: GameKind, solver: Option<Arc<GameSolver>>) {
        // Nobody asks for a game that has no odds, but one would otherwise be tried for ever.
        self.slots
            .retain(|slot| slot.kind != kind || solver.is_some());
        if let Some(slot) = self.slots.iter_mut().find(|slot| slot.kind == kind) {
            slot.solver = solver;
            // Somebody from another address may have come meanwhile, and is next.
            self.waiting
                .sort_by_key(|waiter| waiter.address == slot.address);
        }
        for waiter in self.waiting.iter().filter(|waiter| waiter.kind == kind) {
            (waiter.wake)();
        }
    }
}

impl Queue {
    fn of(kind: GameKind) -> Queue {
        let rules = kind.rules;
        let is_simple = kind.players == 2 && !rules.even_turns && rules.variant != Variant::TwoDice;
        if is_simple && rules.target <= 100 {
            Queue::Quick
        } else {
            Queue::Slow
        }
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

    fn kind(target: u32) -> GameKind {
        let mut rules = Rules::classic();
        rules.target = target;
        GameKind::for_two(rules)
    }

    fn ask(state: &mut State, visitor: u32, address: u8, kind: GameKind) -> Result<(), Refusal> {
        let (visitor, address, wake) =
            (visitor.into(), [192, 0, 2, address].into(), Arc::new(|| {}));
        state.reserve(kind, address)?;
        state.waiting.push(Waiter {
            visitor,
            address,
            kind,
            wake,
        });
        Ok(())
    }

    #[test]
    fn addresses_take_turns_and_a_usual_game_has_its_own_queue() {
        let mut state = State::default();
        for target in 101..130 {
            ask(&mut state, target, 1, kind(target)).unwrap();
        }
        assert_eq!(state.take_turn(Queue::Slow), Some(kind(101)));
        ask(&mut state, 1, 2, kind(200)).unwrap();
        ask(&mut state, 2, 1, kind(100)).unwrap();
        assert_eq!(state.take_turn(Queue::Quick), Some(kind(100)));
        state.deliver(kind(101), kind(1).solve().ok().map(Arc::new));
        assert_eq!(state.take_turn(Queue::Slow), Some(kind(200)));
    }

    #[test]
    fn an_address_has_its_share_and_nothing_is_solved_for_who_has_gone() {
        let mut state = State::default();
        let granted = (0..30).filter(|&n| ask(&mut state, n, 1, kind(1000 - n)).is_ok());
        assert_eq!(granted.count(), 12);
        assert!(
            ask(&mut state, 30, 2, kind(900)).is_ok() && ask(&mut state, 31, 1, kind(100)).is_ok()
        );
        (0..32).for_each(|visitor| state.forget(visitor));
        assert!(state.slots.is_empty() && state.take_turn(Queue::Slow).is_none());
    }

    #[test]
    fn only_a_solver_that_nobody_holds_is_dropped() {
        let mut state = State::default();
        let mut held = Vec::new();
        for visitor in 0..10 {
            ask(&mut state, visitor, 1, kind(1000 - visitor)).unwrap();
            state.deliver(kind(1000 - visitor), kind(1).solve().ok().map(Arc::new));
            held.push(state.use_again(kind(1000 - visitor)).unwrap());
            state.forget(visitor.into());
        }
        assert_eq!(state.slots.len(), 10);
        held.clear();
        state.forget(0);
        assert_eq!(state.slots.len(), 4);
    }
}
