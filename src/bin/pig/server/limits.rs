//! Limits that go by a visitor's address: how many may be in, and how fast they may guess.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use jiff::SignedDuration;

use super::database::players::PlayerId;
use crate::jobs::lock;

/// How long new guests are kept out at the address of a guest who was banned or turned out.
pub const GUEST_BAN: SignedDuration = SignedDuration::from_hours(24);

/// Past a limit, so many more are let in to be told so: in all, and from one address.
const MAX_TURNED_AWAY: usize = 100;
const MAX_TURNED_AWAY_PER_ADDRESS: usize = 25;

/// After so many wrong guesses each guess waits, and each wrong one adds to the wait.
const FREE_GUESSES: u32 = 3;
const WAIT_PER_GUESS: Duration = Duration::from_millis(250);
const MAX_WAIT: Duration = Duration::from_secs(3);
const MAX_QUEUE: Duration = Duration::from_secs(30);
const GUESSES_FORGOTTEN: Duration = Duration::from_secs(600);
const MAX_GUESSERS: usize = 10_000;

/// What counts as one address. In IPv6 one home has a whole /64.
pub fn network(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

/// Counts the connections.
pub struct ConnectionLimits {
    max_in_all: usize,
    max_per_address: usize,
    admitted: Arc<Mutex<Count>>,
    turned_away: Arc<Mutex<Count>>,
}

/// Connections, in all and by address.
#[derive(Default)]
struct Count {
    all: usize,
    by_address: HashMap<IpAddr, usize>,
}

/// One connection's place in a count, which it gives back when it is dropped.
pub struct Permit {
    count: Arc<Mutex<Count>>,
    address: IpAddr,
    /// What to tell a visitor who is over a limit.
    pub refusal: Option<&'static str>,
}

impl ConnectionLimits {
    pub fn new(max_in_all: u32, max_per_address: u32) -> ConnectionLimits {
        ConnectionLimits {
            max_in_all: max_in_all as usize,
            max_per_address: max_per_address as usize,
            admitted: Arc::default(),
            turned_away: Arc::default(),
        }
    }

    /// With no permit at all, a connection is closed without a word.
    pub fn admit(&self, address: IpAddr) -> Option<Permit> {
        let address = network(address);
        if let Some(permit) = Permit::take(
            &self.admitted,
            address,
            self.max_in_all,
            self.max_per_address,
        ) {
            return Some(permit);
        }
        let mut permit = Permit::take(
            &self.turned_away,
            address,
            MAX_TURNED_AWAY,
            MAX_TURNED_AWAY_PER_ADDRESS,
        )?;
        permit.refusal = Some(if lock(&self.admitted).all >= self.max_in_all {
            "The server is full. Try again later."
        } else {
            "The server is full for your address. Try again later."
        });
        Some(permit)
    }
}

impl Permit {
    fn take(
        count: &Arc<Mutex<Count>>,
        address: IpAddr,
        max_in_all: usize,
        max_per_address: usize,
    ) -> Option<Permit> {
        let mut counted = lock(count);
        let from_address = counted.by_address.get(&address).copied().unwrap_or(0);
        if counted.all >= max_in_all || from_address >= max_per_address {
            return None;
        }
        counted.all += 1;
        counted.by_address.insert(address, from_address + 1);
        Some(Permit {
            count: Arc::clone(count),
            address,
            refusal: None,
        })
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut count = lock(&self.count);
        count.all -= 1;
        if let Some(from_address @ 2..) = count.by_address.remove(&self.address) {
            count.by_address.insert(self.address, from_address - 1);
        }
    }
}

/// CPU share: one connection may keep the server busy for one part in so many, after a first burst.
const SHARE: u32 = 8;
const BURST: Duration = Duration::from_millis(250);
/// Work is done in short steps, so a longer one was spent waiting for the disk or a lock.
const LONGEST_STEP: Duration = Duration::from_millis(100);

/// Rate limit for one connection's CPU time: the time at which its allowance is full again.
pub struct CpuBudget(pub Instant);

impl CpuBudget {
    pub fn add(&mut self, start: Instant, end: Instant) {
        self.0 = self.0.max(start) + (end - start).min(LONGEST_STEP) * SHARE;
    }

    /// When more may be done, if not now.
    pub fn rest_until(&self, now: Instant) -> Option<Instant> {
        self.0.checked_sub(BURST * SHARE).filter(|&end| end > now)
    }
}

/// Whose wrong guesses are counted.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Guesser {
    /// As [`network`] gives it.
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
