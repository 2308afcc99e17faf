//! Work that is too slow to keep a key waiting, and its results.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use pig_dice::{GameSolver, NoExactOdds};

use crate::play::GameKind;

/// What a thread calls when its work is done, to wake whoever is waiting.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

/// Solvers by their kind of game. Any number of games can share one.
pub type Solvers = Cache<GameKind, Result<Arc<GameSolver>, NoExactOdds>>;

/// Works out a value for each key on a thread, one at a time, and keeps the latest few.
/// An error is a value like any other, so it reaches whoever asked.
pub struct Cache<Key, Value> {
    work: fn(&Key) -> Value,
    wake: Wake,
    capacity: usize,
    /// From the oldest to the newest.
    done: Vec<(Key, Value)>,
    running: Option<(Key, Receiver<Value>)>,
}

impl Solvers {
    pub fn solvers(capacity: usize, wake: Wake) -> Solvers {
        Cache::new(|kind| kind.solve().map(Arc::new), capacity, wake)
    }
}

impl<Key, Value> Cache<Key, Value>
where
    Key: Clone + PartialEq + Send + 'static,
    Value: Clone + Send + 'static,
{
    pub fn new(work: fn(&Key) -> Value, capacity: usize, wake: Wake) -> Self {
        Cache {
            work,
            wake,
            capacity,
            done: Vec::new(),
            running: None,
        }
    }

    /// The value, if it is ready. If not, ask again after the next [`collect`](Cache::collect).
    pub fn get(&mut self, key: &Key) -> Option<Value> {
        if let Some((_, value)) = self.done.iter().find(|(known, _)| known == key) {
            return Some(value.clone());
        }
        if self.running.is_none() {
            self.start(key);
        }
        None
    }

    /// Takes in the work that is running, if it ends within `patience`. Returns whether it did.
    pub fn collect(&mut self, patience: Duration) -> bool {
        let Some((key, receiver)) = &self.running else {
            return false;
        };
        let Ok(value) = receiver.recv_timeout(patience) else {
            return false;
        };
        if self.done.len() == self.capacity {
            self.done.remove(0);
        }
        self.done.push((key.clone(), value));
        self.running = None;
        true
    }

    fn start(&mut self, key: &Key) {
        let (sender, receiver) = mpsc::channel();
        self.running = Some((key.clone(), receiver));
        let (work, key, wake) = (self.work, key.clone(), self.wake.clone());
        let job = move || {
            let _ = sender.send(work(&key));
            wake();
        };
        // With no thread to be had, late is better than never.
        if thread::Builder::new().spawn(job.clone()).is_err() {
            job();
        }
    }
}

#[cfg(test)]
mod tests {
    use pig_dice::Rules;

    use super::*;

    fn cache() -> Solvers {
        Cache::solvers(2, Arc::new(|| {}))
    }

    #[test]
    fn work_is_done_one_at_a_time_and_then_shared() {
        let mut cache = cache();
        let (quick, standard) = (
            GameKind::for_two(Rules::quick()),
            GameKind::for_two(Rules::standard()),
        );
        assert!(cache.get(&quick).is_none() && cache.get(&standard).is_none());
        assert!(cache.collect(Duration::MAX));
        assert!(!cache.collect(Duration::MAX), "only one was started");

        let first = cache.get(&quick).unwrap().unwrap();
        let second = cache.get(&quick).unwrap().unwrap();
        assert!(Arc::ptr_eq(&first, &second));
    }

    #[test]
    fn an_error_reaches_whoever_asked() {
        let mut cache = cache();
        let mut rules = Rules::classic();
        rules.target = 5000;
        let kind = GameKind::for_two(rules);
        cache.get(&kind);
        cache.collect(Duration::MAX);
        assert!(matches!(
            cache.get(&kind),
            Some(Err(NoExactOdds::TargetTooHigh { .. }))
        ));
    }
}
