//! Taking a seat: a new one, or one's own back.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::ServerHost;
use super::navigation::as_code;
use super::showing::Shown;
use super::stage::{AtTable, Destination, Seating, Stage};
use crate::jobs::lock;
use crate::play::numbers::MAX_SEATS;
use crate::play::{Moment, Role};
use crate::server::database::players;
use crate::server::people::visitor::VisitorId;
use crate::server::refusal::{MAX_TABLES_PER_NAME, Refusal};
use crate::server::registry::shared_room::SharedRoom;
use crate::server::room::{Newcomer, Owner};

const TICKETS_REMEMBERED: usize = 100;

/// How long a connection has to answer before a ticket takes its seat, and how often that is checked.
const PROBE_TIME: Duration = Duration::from_secs(3);
const PROBE_STEP: Duration = Duration::from_millis(100);

/// A ping of the connection that has a guest's seat.
#[derive(Clone, Copy)]
pub struct Probe {
    holder: VisitorId,
    ping: u64,
    until: Instant,
    pub next_look: Instant,
}

/// Whether somebody is in a seat.
pub enum Holder {
    Gone,
    Answers,
    NotKnownYet(Probe),
}

impl ServerHost {
    /// Others may have seen a ticket, so it takes no seat from a connection that still answers.
    pub(super) fn probe_holder(&self, destination: &Destination, now: Instant) -> Holder {
        let Destination::Join(code) = destination else {
            return Holder::Gone;
        };
        let Some((room, owner @ Owner::Guest { .. })) = self.own_seat(&as_code(code)) else {
            return Holder::Gone;
        };
        let room = Arc::clone(&room.lock().room);
        let seat = room.members.iter().find(|seat| seat.owner == owner);
        let holder = seat
            .and_then(|seat| seat.visitor)
            .filter(|&holder| holder != self.visitor.id);
        let Some(holder) = holder.and_then(|id| self.registry.visitor(id)) else {
            return Holder::Gone;
        };

        let mut probe = match self.stage {
            Stage::Probing(probe, _) if probe.holder == holder.id => probe,
            _ => Probe {
                holder: holder.id,
                ping: holder.ping(),
                until: now + PROBE_TIME,
                next_look: now,
            },
        };
        probe.next_look = now + PROBE_STEP;
        if holder.link.has_answered(probe.ping) {
            Holder::Answers
        } else if now < probe.until {
            Holder::NotKnownYet(probe)
        } else {
            Holder::Gone
        }
    }

    fn guest_with(&self, ticket: &str) -> Owner {
        Owner::Guest {
            user: self.visitor.user.clone(),
            ticket: ticket.to_string(),
        }
    }

    /// The seat that a ticket opens, or the visitor's own at the table with this code.
    pub(super) fn own_seat(&self, code: &str) -> Option<(Arc<SharedRoom>, Owner)> {
        let by_ticket = self.guest_with(code);
        self.registry.index().seat(|seat, table| {
            seat.owner == by_ticket || (table.code == code && self.can_open(&seat.owner))
        })
    }

    pub(super) fn join(&mut self, code: &str, now: Moment) -> Result<(), Refusal> {
        if let Some((room, owner)) = self.own_seat(code) {
            return self.reclaim(room, owner, now);
        }
        if let Some(why) = self
            .registry
            .index()
            .take_notice(|owner| *owner == self.guest_with(code))
        {
            return Err(why);
        }
        let room = self.registry.index().room(code)?;
        self.check_for_new_seat(now)?;
        self.take_new_seat(room, now)
    }

    pub(super) fn reclaim(
        &mut self,
        room: Arc<SharedRoom>,
        owner: Owner,
        now: Moment,
    ) -> Result<(), Refusal> {
        let (mut missed, mut name) = (None, None);
        self.registry
            .change(&room, Some(&self.visitor), now, |room| {
                missed = room.reclaim(&owner, &self.visitor, now)?;
                name = room.member(self.visitor.id).map(|seat| seat.name.clone());
                Ok(())
            })?;
        self.ban = None;
        // A guest goes on under the name of their seat, even if it has become a player's.
        if let (None, Some(name)) = (&self.visitor.player, name) {
            let _ = self.take_name(&name, now);
        }
        if let Some(result) = missed {
            self.tell(format!("While you were away: {result}"));
        }
        self.enter(room, Seating::Seated(owner), now);
        Ok(())
    }

    pub(super) fn take_any_seat(&mut self, now: Moment) -> Result<(), Refusal> {
        self.check_for_new_seat(now)?;
        let registry = Arc::clone(&self.registry);
        let _one_at_a_time = lock(&registry.seating);
        let usual = registry.options.usual_table.clone();
        let tables = registry.index().listings();
        for table in tables.iter().filter(|table| table.welcomes_newcomers()) {
            if table.players.len()
                >= table
                    .seats_wanted
                    .or(usual.seats_wanted)
                    .unwrap_or(MAX_SEATS)
            {
                continue;
            }
            let room = registry.index().room(&table.code);
            // A table that has started or has turned them out is passed over.
            let outcome = room.and_then(|room| self.take_new_seat(room, now));
            if outcome.as_ref().err().is_none_or(Refusal::is_about_name) {
                return outcome;
            }
        }
        self.arrive(Destination::NewTable(usual), now)
    }

    /// Whether the visitor may have one more seat.
    pub(super) fn check_for_new_seat(&mut self, now: Moment) -> Result<(), Refusal> {
        self.confirm_name(now)?;
        match self
            .registry
            .index()
            .unfinished(|owner| self.can_open(owner))
        {
            (MAX_TABLES_PER_NAME.., None) => Err(Refusal::TooManyUnfinished),
            _ => Ok(()),
        }
    }

    pub(super) fn take_new_seat(
        &mut self,
        room: Arc<SharedRoom>,
        now: Moment,
    ) -> Result<(), Refusal> {
        let (registry, visitor) = (Arc::clone(&self.registry), self.visitor.clone());
        let of_key = registry.read(|sql| players::of_key(sql, visitor.key.as_deref()))?;
        let newcomer = Newcomer {
            visitor: visitor.id,
            name: visitor.name.clone(),
            address: visitor.address,
            is_guest: visitor.is_guest(),
            players: of_key
                .iter()
                .chain(&visitor.player)
                .map(|player| player.id)
                .collect(),
        };
        let mut owner = None;
        let joined = registry.change(&room, Some(&visitor), now, |room| {
            room.join(newcomer, || self.owner_for_new_seat(now), now)?;
            owner = room.member(visitor.id).map(|member| member.owner.clone());
            Ok(())
        });
        match joined {
            // A player sits under their own name or not at all.
            Err(Refusal::Name(_)) if visitor.player.is_some() => return Err(Refusal::NameAtTable),
            joined => joined?,
        }
        self.enter(room, Seating::Seated(owner.ok_or(Refusal::NoSeat)?), now);
        self.close_spare_table();
        Ok(())
    }

    /// Only the visitor's own tables can go. A guest owns no name, so theirs are those of this visit.
    fn close_spare_table(&mut self) {
        let (count, spare) = self
            .registry
            .index()
            .unfinished(|owner| self.can_open(owner));
        let spare = spare.filter(|_| count > MAX_TABLES_PER_NAME);
        if let Some(code) = spare.and_then(|room| self.registry.close_spare_table(&room)) {
            self.tell(format!("Your oldest table, {code}, is closed. You can have {MAX_TABLES_PER_NAME} unfinished ones."));
        }
    }

    /// Notes a room that has let the visitor in.
    pub(super) fn enter(&mut self, room: Arc<SharedRoom>, seat: Seating, now: Moment) {
        if let Seating::Seated(guest @ Owner::Guest { .. }) = &seat
            && !self.guest_seats.contains(guest)
        {
            self.guest_seats.insert(0, guest.clone());
            self.guest_seats.truncate(TICKETS_REMEMBERED);
        }
        let copy = Arc::clone(&room.lock().room);
        let view = copy.view(
            &self.visitor,
            &self.view_options,
            copy.last_remark,
            now.instant,
        );
        self.stage = Stage::AtTable(Box::new(AtTable {
            shared: room,
            seat,
            role: Role::Named(view.own_name.clone()),
            view,
            joined_game: copy.games,
            room: copy,
            result: None,
            is_wanted: false,
            told_wanted_in: None,
        }));
        self.is_running_command = false;
        // The first update looks at it properly.
        self.shown = Shown {
            deadline: Some(now.instant),
            ..Shown::default()
        };
    }
}
