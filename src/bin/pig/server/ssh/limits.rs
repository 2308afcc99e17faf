//! Limits on connections: how many may be in, and how much work each may cause.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::jobs::lock;
use crate::server::people::address::network;

/// Past a limit, so many more are let in to be told so: in all, and from one address.
const MAX_TURNED_AWAY: usize = 100;
const MAX_TURNED_AWAY_PER_ADDRESS: usize = 25;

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
