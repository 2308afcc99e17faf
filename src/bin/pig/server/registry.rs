//! All that the visitors of one server share: its tables, and the ways to find one.
//!
//! The index has a entry for each table, so that no search waits for a table's own lock. Whoever needs
//! both locks takes the table's first.

use std::collections::{BTreeMap, HashMap};
use std::net::IpAddr;
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use jiff::{SignedDuration, Timestamp};
use pig_dice::GameSolver;

use super::ServeError;
use super::limits::{self, Guesses, lock};
use super::log::Log;
use super::shared_room::SharedRoom;
use super::solvers::SharedSolvers;
use super::storage::Storage;
use crate::cache::Wake;
use crate::cli::ServeOptions;
use crate::lobby::{Listing, Member, Refusal, Room, Stage, TableOptions, VisitorId};
use crate::play::{GameKind, Moment, Pace, Start};
use crate::saves::Autosave;
use crate::text;

/// Seven days, and the hour to which a visit's time is saved.
const TABLE_LIFE: SignedDuration = SignedDuration::from_hours(7 * 24 + 1);

/// No vowels, so no words; nothing that looks like another character.
const CODE_LETTERS: &[u8] = b"34679CDFHJKMNPRTWXY";
const OPEN_CODE_LENGTH: usize = 4;
const TICKET_LENGTH: usize = 8;
const PRIVATE_CODE_LENGTH: usize = 10;

/// What the host has chosen.
pub struct RegistryOptions {
    pub max_tables: usize,
    pub max_tables_per_address: usize,
    pub first_seed: Option<i64>,
    pub pace: Pace,
}

/// One connection, and who it has proved to be.
pub struct Visitor {
    pub id: VisitorId,
    /// The SSH user name, as [`names::identity`](crate::play::names::identity) gives it.
    pub user: String,
    /// The fingerprint of their key, if they came with one.
    pub key: Option<String>,
    pub address: IpAddr,
    /// Tells their session that there is something new to show.
    pub wake: Wake,
}

/// The server's tables.
pub struct Registry {
    pub storage: Storage,
    pub log: Log,
    pub options: RegistryOptions,
    pub guesses: Mutex<Guesses>,
    index: Mutex<Index>,
    solvers: SharedSolvers,
    visits: AtomicU64,
    games: AtomicI64,
    is_closed: AtomicBool,
}

/// The tables by their codes, and the visitors who are looking at the list of them.
#[derive(Default)]
struct Index {
    tables: BTreeMap<String, (Arc<SharedRoom>, IndexEntry)>,
    in_lobby: HashMap<VisitorId, Wake>,
    /// The open tables, until one changes.
    listings: Option<Arc<Vec<Listing>>>,
}

/// What can be known of a table without its lock.
#[derive(Clone, PartialEq)]
pub struct IndexEntry {
    listing: Listing,
    is_private: bool,
    members: Vec<Member>,
    address: IpAddr,
    visited: Timestamp,
}

impl RegistryOptions {
    pub fn new(options: &ServeOptions, pace: Pace) -> RegistryOptions {
        // Unfinished games outlast their connections, so there is room for more tables than visitors.
        RegistryOptions {
            max_tables: 2 * options.max_connections.max(1000) as usize,
            max_tables_per_address: 2 * options.max_per_address.max(100) as usize,
            first_seed: options.seed,
            pace,
        }
    }
}

impl IndexEntry {
    pub fn new(room: &Room, address: IpAddr, visited: Timestamp) -> IndexEntry {
        let seated = room.members.iter().filter(|member| !member.has_given_up);
        IndexEntry {
            listing: room.listing(),
            is_private: room.options.is_private,
            members: seated.map(Member::as_saved).collect(),
            address,
            visited,
        }
    }
}

impl Registry {
    /// Loads the tables of the last run. One that cannot be read is named, and left as it is.
    pub fn open(
        storage: Storage,
        options: RegistryOptions,
        log: Log,
        now: Moment,
    ) -> Result<Registry, ServeError> {
        let mut index = Index::default();
        for code in storage.codes()? {
            match storage.load(&code, options.pace, now) {
                Ok((room, file, autosave)) => {
                    let entry = IndexEntry::new(&room, file.address, file.visited);
                    index.tables.insert(
                        code,
                        (
                            SharedRoom::new(room, file.address, file.visited, autosave),
                            entry,
                        ),
                    );
                }
                Err(error) => crate::platform::warn(error),
            }
        }
        let registry = Registry {
            storage,
            log,
            options,
            guesses: Mutex::default(),
            index: Mutex::new(index),
            solvers: SharedSolvers::new(),
            visits: AtomicU64::new(0),
            games: AtomicI64::new(0),
            is_closed: AtomicBool::new(false),
        };
        registry.delete_old_tables(now);
        Ok(registry)
    }

    /// From now on nobody counts as leaving, so that every table is there after a restart.
    pub fn close(&self) {
        self.is_closed.store(true, Ordering::SeqCst);
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed.load(Ordering::SeqCst)
    }

    pub fn next_visitor_id(&self) -> VisitorId {
        self.visits.fetch_add(1, Ordering::SeqCst)
    }

    /// This is done when somebody arrives, so that an idle server needs no timer.
    pub fn delete_old_tables(&self, now: Moment) {
        let is_old = |entry: &IndexEntry| now.timestamp.duration_since(entry.visited) > TABLE_LIFE;
        let old: Vec<Arc<SharedRoom>> = lock(&self.index)
            .tables
            .values()
            .filter(|(_, entry)| is_old(entry))
            .map(|(table, _)| Arc::clone(table))
            .collect();
        for table in old {
            let mut state = table.lock();
            if state.listeners.is_empty() && !state.is_deleted {
                state.delete(self);
            }
        }
    }

    /// A table with nobody at it, which is in no list until somebody is.
    pub fn create(
        &self,
        table: TableOptions,
        address: IpAddr,
        now: Moment,
    ) -> Result<Arc<SharedRoom>, Refusal> {
        let address = limits::network(address);
        let length = if table.is_private {
            PRIVATE_CODE_LENGTH
        } else {
            OPEN_CODE_LENGTH
        };
        let mut code = text::random_code(CODE_LETTERS, length);
        while self.storage.has(&code) {
            code += &text::random_code(CODE_LETTERS, 1);
        }

        let mut index = lock(&self.index);
        if index.tables.len() >= self.options.max_tables {
            return Err(Refusal::TooManyTables);
        }
        if index
            .tables
            .values()
            .filter(|(_, entry)| entry.address == address)
            .count()
            >= self.options.max_tables_per_address
        {
            return Err(Refusal::TooManyOwnTables);
        }
        while index.tables.contains_key(&code) {
            code += &text::random_code(CODE_LETTERS, 1);
        }
        let room = Room::new(code.clone(), table, None, self.options.pace, now);
        let entry = IndexEntry::new(&room, address, now.timestamp);
        let table = SharedRoom::new(room, address, now.timestamp, Autosave::new(None));
        index.tables.insert(code, (Arc::clone(&table), entry));
        Ok(table)
    }

    pub fn new_ticket(&self) -> String {
        text::random_code(CODE_LETTERS, TICKET_LENGTH)
    }

    /// The table with this code, unless its maker is still sitting down.
    pub fn table(&self, code: &str) -> Option<Arc<SharedRoom>> {
        let index = lock(&self.index);
        let (table, entry) = index.tables.get(code)?;
        (!entry.members.is_empty()).then(|| Arc::clone(table))
    }

    /// The table and the ticket of the latest seat under the visitor's name that `is_wanted`.
    pub fn seat(
        &self,
        visitor: &Visitor,
        is_wanted: impl Fn(&Member, &Listing) -> bool,
    ) -> Option<(Arc<SharedRoom>, String)> {
        let index = lock(&self.index);
        let mut found = Vec::new();
        for (table, entry) in index.tables.values() {
            for member in &entry.members {
                if member.user == visitor.user && is_wanted(member, &entry.listing) {
                    found.push((entry.visited, table, &member.ticket));
                }
            }
        }
        let (_, table, ticket) = found.into_iter().max_by_key(|&(visited, ..)| visited)?;
        Some((Arc::clone(table), ticket.clone()))
    }

    /// The open tables, those that are waiting first.
    pub fn listings(&self) -> Arc<Vec<Listing>> {
        let mut index = lock(&self.index);
        if let Some(listings) = &index.listings {
            return Arc::clone(listings);
        }
        let entries = index.tables.values().map(|(_, entry)| entry);
        let open = entries.filter(|entry| !entry.is_private && !entry.members.is_empty());
        let mut listings: Vec<Listing> = open.map(|entry| entry.listing.clone()).collect();
        listings.sort_by_key(|listing| listing.stage != Stage::Waiting);
        Arc::clone(index.listings.insert(Arc::new(listings)))
    }

    /// Wakes the visitor once, at the next change to the list.
    pub fn watch_lobby(&self, visitor: &Visitor) {
        lock(&self.index)
            .in_lobby
            .insert(visitor.id, Arc::clone(&visitor.wake));
    }

    pub fn stop_watching_lobby(&self, visitor: &Visitor) {
        lock(&self.index).in_lobby.remove(&visitor.id);
    }

    pub fn update_entry(&self, entry: IndexEntry) {
        let mut index = lock(&self.index);
        let Some((_, old)) = index.tables.get_mut(&entry.listing.code) else {
            return;
        };
        let has_changed = old.listing != entry.listing || old.members.len() != entry.members.len();
        *old = entry;
        if has_changed {
            index.announce();
        }
    }

    pub fn remove(&self, code: &str) {
        let mut index = lock(&self.index);
        index.tables.remove(code);
        index.announce();
    }

    /// Gives a game its seed. Those that the local game draws are short enough to be guessed.
    pub fn seed(&self, start: &mut Start) {
        let earlier = self.games.fetch_add(1, Ordering::SeqCst);
        start.settings.seed = self
            .options
            .first_seed
            .map(|first| first.wrapping_add(earlier));
        start.seed = start
            .settings
            .seed
            .unwrap_or_else(|| rand::random_range(0..=i64::MAX));
    }

    pub fn solver(&self, kind: GameKind, visitor: &Visitor) -> Option<Arc<GameSolver>> {
        self.solvers.get(kind, visitor.id, &visitor.wake)
    }
}

impl Index {
    fn announce(&mut self) {
        self.listings = None;
        self.in_lobby.drain().for_each(|(_, wake)| wake());
    }
}
