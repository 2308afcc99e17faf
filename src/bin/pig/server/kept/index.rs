//! What is held in memory of each kept game: enough to find a player's, and to pick one to delete.

use std::collections::{HashMap, VecDeque};
use std::hash::{BuildHasher, RandomState};
use std::net::IpAddr;

use super::file::Line;

/// The games, oldest first.
#[derive(Default)]
pub struct KeptIndex {
    games: VecDeque<Game>,
    bytes: u64,
    by_address: HashMap<IpAddr, Usage>,
    /// It is keyed afresh at each start, so nobody can pick a name that hashes like another's.
    hasher: RandomState,
}

/// One kept game.
struct Game {
    id: String,
    address: IpAddr,
    bytes: u64,
    /// A hash of each name and key that sat in it, which is far smaller than they are.
    players: Box<[u64]>,
}

/// What the games from one address come to.
#[derive(Default)]
struct Usage {
    games: u64,
    bytes: u64,
}

impl KeptIndex {
    pub fn count(&self) -> usize {
        self.games.len()
    }

    pub fn has(&self, id: &str) -> bool {
        self.games.iter().rev().any(|game| game.id == id)
    }

    pub fn add(&mut self, line: &Line) {
        let mut players = Vec::new();
        for seat in &line.seats {
            if let Some(key) = &seat.key {
                players.push(self.hash(&seat.name, key));
            }
        }
        let usage = self.by_address.entry(line.address).or_default();
        usage.games += 1;
        usage.bytes += line.bytes;
        self.bytes += line.bytes;
        self.games.push_back(Game {
            id: line.id.clone(),
            address: line.address,
            bytes: line.bytes,
            players: players.into(),
        });
    }

    pub fn ids_of(&self, name: &str, key: &str) -> Vec<String> {
        let player = self.hash(name, key);
        let own = self
            .games
            .iter()
            .filter(|game| game.players.contains(&player));
        own.map(|game| game.id.clone()).collect()
    }

    fn hash(&self, name: &str, key: &str) -> u64 {
        self.hasher.hash_one((name, key))
    }

    /// Past a limit, takes out the oldest game of the address that has the most. So nobody can flush
    /// out other people's games.
    pub fn take_excess(&mut self, max_games: usize, max_bytes: u64) -> Option<String> {
        let share: fn(&Usage) -> u64 = if self.games.len() > max_games {
            |usage| usage.games
        } else if self.bytes > max_bytes {
            |usage| usage.bytes
        } else {
            return None;
        };
        let most = self.by_address.values().map(share).max()?;
        let has_most = |game: &Game| self.by_address.get(&game.address).map(share) == Some(most);
        let oldest = self.games.iter().position(has_most)?;
        let game = self.games.remove(oldest)?;

        let usage = self.by_address.get_mut(&game.address)?;
        usage.games -= 1;
        usage.bytes -= game.bytes;
        self.bytes -= game.bytes;
        if usage.games == 0 {
            self.by_address.remove(&game.address);
        }
        Some(game.id)
    }
}
