//! Work that is too slow to keep a key waiting, and its results.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use pig_dice::GameSolver;

use crate::play::GameKind;

/// What a thread calls when its work is done, to wake whoever is waiting.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

/// One piece of slow work.
pub type Job = Arc<dyn Fn() + Send + Sync>;

/// What gets a job done. Tests have one that waits to be told.
pub type Worker = Arc<dyn Fn(Job) + Send + Sync>;

/// Solvers by their kind of game, or `None` for one without odds. Any number of games can share one.
pub type Solvers = Cache<GameKind, Option<Arc<GameSolver>>>;

/// Does each job on a thread of its own, and then calls `wake`.
pub fn on_threads(wake: Wake) -> Worker {
    Arc::new(move |job| {
        let wake = Arc::clone(&wake);
        let work = move || {
            job();
            wake();
        };
        // With no thread to be had, late is better than never.
        if thread::Builder::new().spawn(work.clone()).is_err() {
            work();
        }
    })
}

/// Works out a value for each key, one at a time, and keeps the latest few.
pub struct Cache<Key, Value> {
    work: fn(&Key) -> Value,
    worker: Worker,
    capacity: usize,
    /// From the oldest to the newest.
    done: Vec<(Key, Value)>,
    running: Option<(Key, Receiver<Value>)>,
}

impl Solvers {
    pub fn solvers(capacity: usize, worker: Worker) -> Solvers {
        Cache::new(|kind| kind.solve().ok().map(Arc::new), capacity, worker)
    }
}

impl<Key, Value> Cache<Key, Value>
where
    Key: Clone + PartialEq + Send + Sync + 'static,
    Value: Clone + Send + 'static,
{
    pub fn new(work: fn(&Key) -> Value, capacity: usize, worker: Worker) -> Self {
        Cache {
            work,
            worker,
            capacity,
            done: Vec::new(),
            running: None,
        }
    }

    /// The value, if it is ready. If not, ask again after being woken.
    pub fn get(&mut self, key: &Key) -> Option<Value> {
        self.collect();
        if let Some((_, value)) = self.done.iter().find(|(known, _)| known == key) {
            return Some(value.clone());
        }
        if self.running.is_none() {
            self.start(key);
        }
        None
    }

    fn collect(&mut self) {
        if let Some((key, receiver)) = &self.running
            && let Ok(value) = receiver.try_recv()
        {
            if self.done.len() == self.capacity {
                self.done.remove(0);
            }
            self.done.push((key.clone(), value));
            self.running = None;
        }
    }

    fn start(&mut self, key: &Key) {
        let (sender, receiver) = mpsc::channel();
        self.running = Some((key.clone(), receiver));
        let (work, key) = (self.work, key.clone());
        (self.worker)(Arc::new(move || drop(sender.send(work(&key)))));
    }
}

#[cfg(test)]
mod tests {
    use pig_dice::Rules;

    use super::*;
    use crate::tests::support::Jobs;

    #[test]
    fn work_is_done_one_at_a_time_and_then_shared() {
        let jobs = Jobs::default();
        let mut cache = Cache::solvers(2, jobs.worker());
        let [quick, standard] = [Rules::quick(), Rules::standard()].map(GameKind::for_two);
        assert!(cache.get(&quick).is_none() && cache.get(&standard).is_none());
        assert_eq!(jobs.finish(), 1);

        let first = cache.get(&quick).unwrap().unwrap();
        let second = cache.get(&quick).unwrap().unwrap();
        assert!(Arc::ptr_eq(&first, &second));
    }

    #[test]
    fn a_game_without_odds_is_an_answer_too() {
        let jobs = Jobs::default();
        let mut cache = Cache::solvers(2, jobs.worker());
        let mut rules = Rules::classic();
        rules.target = 5000;
        let kind = GameKind::for_two(rules);
        cache.get(&kind);
        jobs.finish();
        assert!(matches!(cache.get(&kind), Some(None)));
    }
}
