//! Slowing down whoever guesses at codes or passwords.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use crate::server::people::PlayerId;

/// After so many wrong guesses each guess waits, and each wrong one adds to the wait.
const FREE_GUESSES: u32 = 3;
const WAIT_PER_GUESS: Duration = Duration::from_millis(250);
const MAX_WAIT: Duration = Duration::from_secs(3);
const MAX_QUEUE: Duration = Duration::from_secs(30);
const GUESSES_FORGOTTEN: Duration = Duration::from_secs(600);
const MAX_GUESSERS: usize = 10_000;

/// Whose wrong guesses are counted.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Guesser {
    /// As `address::network` gives it.
    Address(IpAddr),
    /// Anybody who tries this player's password.
    Name(PlayerId),
}

/// Recent wrong guesses.
#[derive(Default)]
pub struct Guesses(HashMap<Guesser, Run>);

/// One guesser's.
#[derive(Clone, Copy)]
struct Run {
    wrong: u32,
    last_wrong: Instant,
    next_turn: Instant,
}

impl Guesses {
    /// Right guesses wait too, or the wait would tell them apart. It is short, so nobody is locked out.
    pub fn wait(&self, guesser: Guesser, now: Instant) -> Duration {
        let wrong = self.recent(guesser, now);
        (WAIT_PER_GUESS * wrong.saturating_sub(FREE_GUESSES)).min(MAX_WAIT)
    }

    /// When a password may be tried. Those that have to wait also take turns, so that more
    /// connections get no more guesses. There is no turn if the queue is too long.
    pub fn take_turn(&mut self, guesser: Guesser, now: Instant) -> Option<Instant> {
        let wait = self.wait(guesser, now);
        let Some(run) = self.0.get_mut(&guesser).filter(|_| !wait.is_zero()) else {
            return Some(now);
        };
        let turn = run.next_turn.max(now + wait);
        if turn > now + MAX_QUEUE {
            return None;
        }
        run.next_turn = turn + WAIT_PER_GUESS;
        Some(turn)
    }

    /// Returns how many there have been lately.
    pub fn note_wrong(&mut self, guesser: Guesser, now: Instant) -> u32 {
        if self.0.len() >= MAX_GUESSERS
            && let Some((&oldest, _)) = self.0.iter().min_by_key(|(_, run)| run.last_wrong)
        {
            self.0.remove(&oldest);
        }
        let wrong = self.recent(guesser, now).saturating_add(1);
        let next_turn = self.0.get(&guesser).map_or(now, |run| run.next_turn);
        self.0.insert(
            guesser,
            Run {
                wrong,
                last_wrong: now,
                next_turn,
            },
        );
        wrong
    }

    fn recent(&self, guesser: Guesser, now: Instant) -> u32 {
        match self.0.get(&guesser) {
            Some(run) if now < run.last_wrong + GUESSES_FORGOTTEN => run.wrong,
            _ => 0,
        }
    }
}
