//! One pool for all work that is too slow to keep a key waiting.
//!
//! A job is done in steps. Addresses take turns at them, so on a server nobody can hold up the
//! others, and a job that nobody holds any more is dropped.

use std::net::{IpAddr, Ipv4Addr};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;

/// What is called when a job is done, to wake whoever is waiting.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

/// Whom a job is for.
#[derive(Clone)]
pub struct Client {
    pub address: IpAddr,
    pub wake: Wake,
}

/// Each has a thread while it has jobs, so a short job never waits behind a long one of another kind.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Queue {
    /// Games that are solved in a few hundredths of a second.
    QuickSolving,
    SlowSolving,
    Reading,
    /// Passwords.
    Hashing,
}

/// A clone shares the same jobs.
#[derive(Clone, Default)]
pub struct Pool {
    state: Arc<Mutex<State>>,
    is_manual: bool,
}

/// What is behind the pool's lock.
#[derive(Default)]
struct State {
    /// In the order in which they will be served.
    waiting: Vec<Task>,
    /// The queues that have a thread at work.
    running: Vec<Queue>,
}

/// The pool's side of a job.
struct Task {
    queue: Queue,
    address: IpAddr,
    /// Returns whether it is over.
    step: Box<dyn FnMut() -> bool + Send>,
}

/// A result that is on its way. A clone is the same job.
#[derive(Clone)]
pub struct Job<T>(Arc<Progress<T>>);

/// What all who hold a job share.
struct Progress<T> {
    result: OnceLock<T>,
    to_wake: Mutex<Vec<Wake>>,
}

/// Takes a lock, even if a thread has panicked with it: one table's fault must not end the others.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Client {
    /// Somebody at this machine.
    pub fn local(wake: Wake) -> Client {
        Client {
            address: Ipv4Addr::LOCALHOST.into(),
            wake,
        }
    }
}

impl Pool {
    /// A pool with no threads, whose jobs wait for [`run_all`](Pool::run_all).
    pub fn manual() -> Pool {
        Pool {
            is_manual: true,
            ..Pool::default()
        }
    }

    /// Has `step` called until it gives a result, and then wakes the client.
    pub fn start<T: Send + Sync + 'static>(
        &self,
        queue: Queue,
        client: &Client,
        mut step: impl FnMut() -> Option<T> + Send + 'static,
    ) -> Job<T> {
        let progress = Arc::new(Progress {
            result: OnceLock::new(),
            to_wake: Mutex::new(vec![Arc::clone(&client.wake)]),
        });
        let wanted = Arc::downgrade(&progress);
        let step = Box::new(move || {
            if wanted.strong_count() == 0 {
                return true;
            }
            let Some(result) = step() else { return false };
            if let Some(progress) = wanted.upgrade() {
                let _ = progress.result.set(result);
                lock(&progress.to_wake).drain(..).for_each(|wake| wake());
            }
            true
        });

        let mut state = lock(&self.state);
        state.waiting.push(Task {
            queue,
            address: client.address,
            step,
        });
        if !self.is_manual && !state.running.contains(&queue) {
            state.running.push(queue);
            drop(state);
            let pool = self.clone();
            // With no thread to be had, late is better than never.
            if thread::Builder::new()
                .spawn(move || pool.run(queue))
                .is_err()
            {
                self.run(queue);
            }
        }
        Job(progress)
    }

    /// Does every job that is waiting, on this thread. Returns whether there was any.
    pub fn run_all(&self) -> bool {
        let has_jobs = !lock(&self.state).waiting.is_empty();
        for queue in [
            Queue::QuickSolving,
            Queue::SlowSolving,
            Queue::Reading,
            Queue::Hashing,
        ] {
            self.run(queue);
        }
        has_jobs
    }

    /// The same for one queue.
    pub fn run(&self, queue: Queue) {
        while let Some(mut task) = self.next_task(queue) {
            let is_over = (task.step)();
            let address = task.address;
            let mut state = lock(&self.state);
            if !is_over {
                state.waiting.push(task);
            }
            // All who wait at that address go to the back.
            state.waiting.sort_by_key(|task| task.address == address);
        }
    }

    fn next_task(&self, queue: Queue) -> Option<Task> {
        let mut state = lock(&self.state);
        let Some(next) = state.waiting.iter().position(|task| task.queue == queue) else {
            state.running.retain(|&running| running != queue);
            return None;
        };
        Some(state.waiting.remove(next))
    }
}

impl<T> Job<T> {
    pub fn result(&self) -> Option<&T> {
        self.0.result.get()
    }

    /// Wakes another client too, at once if the job is done.
    pub fn notify(&self, client: &Client) {
        let mut to_wake = lock(&self.0.to_wake);
        if self.result().is_some() {
            (client.wake)();
        } else if !to_wake.iter().any(|wake| Arc::ptr_eq(wake, &client.wake)) {
            to_wake.push(Arc::clone(&client.wake));
        }
    }

    pub fn is_shared(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::support::client;

    #[test]
    fn addresses_take_turns_and_a_job_that_nobody_holds_is_dropped() {
        let (pool, done) = (Pool::manual(), Arc::new(Mutex::new(String::new())));
        let start = |address, letter: char| {
            let done = Arc::clone(&done);
            pool.start(Queue::Reading, &client(address), move || {
                lock(&done).push(letter);
                (lock(&done).matches(letter).count() == 2).then_some(letter)
            })
        };
        let jobs = [start(1, 'a'), start(1, 'b'), start(2, 'x')];
        drop(start(3, 'z'));
        assert!(pool.run_all());
        assert_eq!(*lock(&done), "axbxab");
        assert_eq!(
            jobs.map(|job| job.result().copied()),
            ['a', 'b', 'x'].map(Some)
        );
    }
}
