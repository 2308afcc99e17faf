//! The ways to find a room. The index has an entry for each, so that no search waits for a room's lock.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, VecDeque};
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Instant;

use jiff::Timestamp;

use super::listing::{Listing, Progress};
use super::shared_room::{RoomState, SharedRoom};
use crate::jobs::Wake;
use crate::server::people::visitor::{Visitor, VisitorId};
use crate::server::refusal::Refusal;
use crate::server::room::Member;

/// So many of the open tables that closed last are remembered, and so many players of any.
const MAX_CLOSED: usize = 1000;

/// The rooms by their codes, and the visitors who are looking at the list of them.
#[derive(Default)]
pub struct Index {
    pub entries: BTreeMap<String, Entry>,
    /// Somebody may still have these on their screen, so to pick one is no wrong guess.
    closed: VecDeque<String>,
    /// Notices for players who were away, about what became of their tables.
    pending_notices: VecDeque<(Member, Refusal)>,
    in_lobby: HashMap<VisitorId, Wake>,
    /// How many open tables need a player, and the visitors to wake when that stops or starts being none.
    tables_in_need: usize,
    against_bots: HashMap<VisitorId, Wake>,
    /// The open tables, until one changes.
    listings: Option<Arc<Vec<Arc<Listing>>>>,
    /// How many visitors the server has.
    pub people: usize,
    /// Goes up at each change that a lobby may show.
    pub revision: u64,
}

/// A room, and what can be known of it without its lock.
pub struct Entry {
    pub room: Arc<SharedRoom>,
    pub address: IpAddr,
    pub visited: Timestamp,
    /// Nobody is there, to play or to watch.
    pub is_empty: bool,
    pub seat_kept_until: Option<Instant>,
    listing: Arc<Listing>,
    /// The index's revision when the room was made, so a smaller one has waited longer.
    age: u64,
    is_private: bool,
    opens_by_code: bool,
    members: Vec<Member>,
}

impl Entry {
    pub fn new(room: &Arc<SharedRoom>, state: &RoomState) -> Entry {
        let seated = state
            .room
            .members
            .iter()
            .filter(|member| !member.has_given_up);
        Entry {
            room: Arc::clone(room),
            address: state.room.address,
            visited: state.room.visited,
            is_empty: state.listeners.is_empty(),
            seat_kept_until: state.room.seat_kept_until(),
            listing: Arc::new(Listing::of(&state.room)),
            age: 0,
            is_private: state.room.options.is_private,
            opens_by_code: state.room.opens_by_code(),
            members: seated
                .map(|member| Member {
                    last_visitor: member.last_visitor,
                    ..member.as_saved()
                })
                .collect(),
        }
    }

    /// A result, or a game against bots, is in no list while it is only kept for somebody who is away.
    /// Nor is a table whose code is all that guards its seats.
    fn is_listed(&self) -> bool {
        let is_of_no_interest = self.listing.progress == Progress::Over || self.is_against_bots();
        let is_left = is_of_no_interest && !self.listing.is_attended;
        !self.is_private && !self.members.is_empty() && !is_left && !self.opens_by_code
    }

    fn is_against_bots(&self) -> bool {
        self.listing.progress != Progress::Waiting && self.members.len() == 1
    }

    fn needs_a_player(&self) -> bool {
        let has_room = self.listing.players.len() < self.listing.seats_wanted.unwrap_or(2);
        !self.is_private && self.listing.welcomes_newcomers() && has_room
    }
}

impl Index {
    /// Adds an entry, or brings one up to date.
    pub fn insert(&mut self, mut entry: Entry) {
        let old = self.entries.remove(&entry.listing.code);
        entry.age = old.as_ref().map_or(self.revision, |old| old.age);
        if old.as_ref().is_none_or(|old| {
            old.listing != entry.listing
                || old.members != entry.members
                || old.opens_by_code != entry.opens_by_code
        }) {
            self.announce();
        }
        self.count_need(old.as_ref(), Some(&entry));
        if let Some(old) = old {
            self.note_freed_seats(old, &entry.members);
        }
        self.entries.insert(entry.listing.code.clone(), entry);
    }

    pub fn remove(&mut self, code: &str) {
        let Some(old) = self.entries.remove(code) else {
            return;
        };
        if !old.is_private {
            self.closed.push_front(code.to_string());
            self.closed.truncate(MAX_CLOSED);
        }
        self.count_need(Some(&old), None);
        self.note_freed_seats(old, &[]);
        self.announce();
    }

    fn count_need(&mut self, old: Option<&Entry>, new: Option<&Entry>) {
        let had_any = self.tables_in_need > 0;
        self.tables_in_need += usize::from(new.is_some_and(Entry::needs_a_player));
        self.tables_in_need -= usize::from(old.is_some_and(Entry::needs_a_player));
        if had_any != (self.tables_in_need > 0) {
            self.against_bots.drain().for_each(|(_, wake)| wake());
        }
    }

    /// Whether a person is waiting for a game. The visitor is woken once, when that changes.
    pub fn is_anybody_waiting(&mut self, visitor: &Visitor) -> bool {
        self.against_bots
            .insert(visitor.id, Arc::clone(&visitor.wake));
        self.tables_in_need > 0
    }

    /// Leaves a notice for those who were away from a table, and are not among those who stay.
    fn note_freed_seats(&mut self, old: Entry, staying: &[Member]) {
        for member in old.members {
            let stays = staying.iter().any(|other| other.name == member.name);
            if stays || member.has_seen_result || !old.listing.away.contains(&member.name) {
                continue;
            }
            match old.listing.result() {
                Some(result) => self.leave_notice(member, Refusal::LeftBehind(result)),
                None if old.listing.progress == Progress::Waiting => {
                    self.leave_notice(member, Refusal::SeatFreed)
                }
                None => {}
            }
        }
    }

    /// The latest notice is the one that is told.
    pub fn leave_notice(&mut self, member: Member, why: Refusal) {
        self.pending_notices.push_front((member, why));
        self.pending_notices.truncate(MAX_CLOSED);
    }

    /// Why a seat that `is_wanted` has gone. It is told once.
    pub fn take_notice(&mut self, is_wanted: impl Fn(&Member) -> bool) -> Option<Refusal> {
        let (_, why) = self
            .pending_notices
            .iter()
            .find(|(member, _)| is_wanted(member))?
            .clone();
        self.pending_notices
            .retain(|(member, _)| !is_wanted(member));
        Some(why)
    }

    /// The room with this code, unless its maker is still sitting down.
    pub fn room(&self, code: &str) -> Result<Arc<SharedRoom>, Refusal> {
        match self.entries.get(code) {
            Some(entry) if !entry.members.is_empty() => Ok(Arc::clone(&entry.room)),
            _ if self.closed.iter().any(|closed| closed == code) => Err(Refusal::JustClosed),
            _ => Err(Refusal::NoSuchCode),
        }
    }

    /// The room and the name of a seat that `is_wanted`: one with a result to see, or else the latest.
    pub fn seat(
        &self,
        is_wanted: impl Fn(&Member, &Listing) -> bool,
    ) -> Option<(Arc<SharedRoom>, String)> {
        let found = self.seats(is_wanted).into_iter();
        let (entry, member) = found
            .max_by_key(|(entry, _)| (entry.listing.progress == Progress::Over, entry.visited))?;
        Some((Arc::clone(&entry.room), member.name.clone()))
    }

    pub fn all_seats(
        &self,
        is_wanted: impl Fn(&Member, &Listing) -> bool,
    ) -> Vec<(Arc<SharedRoom>, Member)> {
        let found = self.seats(is_wanted).into_iter();
        found
            .map(|(entry, member)| (Arc::clone(&entry.room), member.clone()))
            .collect()
    }

    /// How many unfinished tables have a seat that `is_theirs`, and the oldest of them that can be
    /// closed: one that nobody is at, and in which no other person has a seat.
    pub fn unfinished(
        &self,
        is_theirs: impl Fn(&Member) -> bool,
    ) -> (usize, Option<Arc<SharedRoom>>) {
        let own = self.seats(|seat, table| is_theirs(seat) && table.progress != Progress::Over);
        let spare = own
            .iter()
            .map(|(entry, _)| entry)
            .filter(|entry| entry.members.len() == 1 && !entry.listing.is_attended);
        let oldest = spare.min_by_key(|entry| (entry.visited, entry.age));
        (own.len(), oldest.map(|entry| Arc::clone(&entry.room)))
    }

    /// The tables of all such seats, with each seat's name. Where it is their turn comes first.
    pub fn tables_of(
        &self,
        is_wanted: impl Fn(&Member, &Listing) -> bool,
    ) -> Vec<(Arc<Listing>, String)> {
        let mut found = self.seats(is_wanted);
        found.sort_by_key(|(entry, member)| {
            let is_their_turn = entry.listing.to_move.as_ref() == Some(&member.name);
            Reverse((is_their_turn, entry.visited))
        });
        found
            .into_iter()
            .map(|(entry, member)| (Arc::clone(&entry.listing), member.name.clone()))
            .collect()
    }

    fn seats(&self, is_wanted: impl Fn(&Member, &Listing) -> bool) -> Vec<(&Entry, &Member)> {
        let mut found = Vec::new();
        for entry in self.entries.values() {
            for member in &entry.members {
                if is_wanted(member, &entry.listing) {
                    found.push((entry, member));
                }
            }
        }
        found
    }

    /// The open tables, oldest first, but those that are waiting before the others.
    pub fn listings(&mut self) -> Arc<Vec<Arc<Listing>>> {
        if let Some(listings) = &self.listings {
            return Arc::clone(listings);
        }
        let mut open: Vec<&Entry> = self
            .entries
            .values()
            .filter(|entry| entry.is_listed())
            .collect();
        open.sort_by_key(|entry| {
            let table = &entry.listing;
            (
                table.progress != Progress::Waiting,
                !table.welcomes_newcomers(),
                !table.is_attended,
                entry.age,
            )
        });
        let listings = open
            .iter()
            .map(|entry| Arc::clone(&entry.listing))
            .collect();
        Arc::clone(self.listings.insert(Arc::new(listings)))
    }

    pub fn note_arrival(&mut self) {
        self.people += 1;
        self.wake_lobby();
    }

    pub fn note_departure(&mut self) {
        self.people -= 1;
        self.wake_lobby();
    }

    /// Wakes the visitor once, at the next change to the list.
    pub fn watch(&mut self, visitor: &Visitor) {
        self.in_lobby.insert(visitor.id, Arc::clone(&visitor.wake));
    }

    pub fn stop_watching(&mut self, visitor: &Visitor) {
        self.in_lobby.remove(&visitor.id);
        self.against_bots.remove(&visitor.id);
    }

    fn announce(&mut self) {
        self.listings = None;
        self.wake_lobby();
    }

    fn wake_lobby(&mut self) {
        self.revision += 1;
        self.in_lobby.drain().for_each(|(_, wake)| wake());
    }
}
