//! How a visitor's requests take them from room to room.

use std::sync::Arc;
use std::time::Instant;

use super::{Seen, ServerHost, is_unfinished_or_unseen, to_host_error};
use crate::error::Error;
use crate::play::Moment;
use crate::play::numbers::MAX_SEATS;
use crate::server::limits::lock;
use crate::server::room::{Leaving, Member, Refusal, Room};
use crate::server::shared_room::SharedRoom;
use crate::text;
use crate::view::{HostError, Listing, Request, TableOptions};

const TICKETS_REMEMBERED: usize = 20;

impl ServerHost {
    fn note_wrong_guess(&self, now: Instant) {
        let address = self.visitor.address;
        let count = lock(&self.registry.guesses).note_wrong(address, now);
        if count == 10 || count.is_multiple_of(100) {
            let words = format!("{count} wrong codes or tickets from {address}");
            self.registry.log.write_about("wrong guesses", &words);
        }
    }

    pub(super) fn has_seat_waiting(&self) -> bool {
        self.registry
            .index()
            .seat(&self.visitor, is_unfinished_or_unseen)
            .is_some()
    }

    /// Whether the visitor has shown the key or the ticket of this seat.
    pub(super) fn can_open(&self, seat: &Member) -> bool {
        (seat.key.is_some() && seat.key == self.visitor.key) || self.tickets.contains(&seat.ticket)
    }

    pub(super) fn carry_out(&mut self, request: Request, now: Moment) -> Result<(), HostError> {
        let outcome = match request.clone() {
            Request::Name(name) => {
                self.name = name;
                return self
                    .needs_name
                    .take()
                    .map_or(Ok(()), |request| self.carry_out(request, now));
            }
            Request::Lobby
            | Request::AnySeat
            | Request::NewTable(_)
            | Request::Join(_)
            | Request::Watch(_) => {
                self.leave(Leaving::OnPurpose, now);
                self.go(request.clone(), now)
            }
            Request::Close(code) => {
                self.seen.lobby_copied = None;
                self.registry.close_table(&as_code(&code), &self.visitor)
            }
            Request::Say(_) if !self.registry.options.allows_talk => Err(Refusal::NoTalk),
            in_room => self.in_room(in_room, now),
        };
        let Err(refusal) = outcome else { return Ok(()) };
        if refusal == Refusal::NoSuchCode {
            self.note_wrong_guess(now.instant);
        }
        let may_be_a_typo = refusal == Refusal::NoSuchCode && matches!(request, Request::Join(_));
        if matches!(refusal, Refusal::Name(_)) {
            self.needs_name = Some(request);
        } else if self.is_running_command {
            return Err(HostError::Fatal(Error::Refused(refusal.to_string())));
        } else if may_be_a_typo && self.has_seat_waiting() {
            return Err(HostError::NeedsTicket(Some(refusal.to_string())));
        }
        Err(to_host_error(refusal))
    }

    fn in_room(&mut self, request: Request, now: Moment) -> Result<(), Refusal> {
        let room = self.room.as_ref().ok_or(Refusal::NoSeat)?;
        let gives_up = request == Request::GiveUp;
        let apply = |room: &mut Room| room.apply(self.visitor.id, request, now);
        self.registry.change(room, &self.visitor, now, apply)?;
        if gives_up {
            self.leave(Leaving::OnPurpose, now);
        }
        Ok(())
    }

    fn go(&mut self, request: Request, now: Moment) -> Result<(), Refusal> {
        match request {
            Request::NewTable(options) => {
                let room = self.registry.create(options, &self.visitor, now)?;
                self.take_new_seat(room, now)
            }
            Request::AnySeat => self.take_any_seat(now),
            Request::Join(code) => self.join(&as_code(&code), now),
            Request::Watch(code) => {
                let room = self.registry.index().room(&as_code(&code));
                self.enter(room?, None, now, |room| {
                    room.watchers += 1;
                    Ok(())
                })
            }
            _ => Ok(()),
        }
    }

    fn take_any_seat(&mut self, now: Moment) -> Result<(), Refusal> {
        let registry = Arc::clone(&self.registry);
        let _one_at_a_time = lock(&registry.seating);
        let seats_wanted = registry.options.seats;
        let tables = registry.index().listings();
        for table in tables.iter().filter(|table| table.welcomes_newcomers()) {
            if table.players.len() >= table.seats_wanted.or(seats_wanted).unwrap_or(MAX_SEATS) {
                continue;
            }
            let room = registry.index().room(&table.code);
            // A table that has started or has turned them out is passed over.
            let outcome = room.and_then(|room| self.take_new_seat(room, now));
            if matches!(outcome, Ok(()) | Err(Refusal::Name(_))) {
                return outcome;
            }
        }
        self.go(
            Request::NewTable(TableOptions {
                seats_wanted,
                ..TableOptions::default()
            }),
            now,
        )
    }

    fn join(&mut self, code: &str, now: Moment) -> Result<(), Refusal> {
        // A name alone never opens a seat: it takes the ticket, or the key and the table's code.
        let opens = |seat: &Member, table: &Listing| {
            seat.ticket == code || (table.code == code && self.can_open(seat))
        };
        let own_seat = self.registry.index().seat(&self.visitor, opens);
        if let Some((room, ticket)) = own_seat {
            return self.reclaim(room, ticket, now);
        }
        if let Some(why) = self
            .registry
            .index()
            .take_notice(&self.visitor, |seat| seat.ticket == code)
        {
            return Err(why);
        }
        let room = self.registry.index().room(code);
        self.take_new_seat(room?, now)
    }

    pub(super) fn reclaim(
        &mut self,
        room: Arc<SharedRoom>,
        ticket: String,
        now: Moment,
    ) -> Result<(), Refusal> {
        let id = self.visitor.id;
        let mut missed = None;
        self.enter(room, Some(ticket.clone()), now, |room| {
            missed = room.reclaim(&ticket, id, now)?;
            Ok(())
        })?;
        self.news =
            missed.map(|result| HostError::Refused(format!("While you were away: {result}")));
        Ok(())
    }

    fn take_new_seat(&mut self, room: Arc<SharedRoom>, now: Moment) -> Result<(), Refusal> {
        let member = Member {
            user: self.visitor.user.clone(),
            name: self.name.clone(),
            key: self.visitor.key.clone(),
            ticket: self.registry.new_ticket(),
            visitor: Some(self.visitor.id),
            ..Member::default()
        };
        self.enter(room, Some(member.ticket.clone()), now, |room| {
            room.join(member, now.instant)
        })
    }

    fn enter(
        &mut self,
        room: Arc<SharedRoom>,
        ticket: Option<String>,
        now: Moment,
        change: impl FnOnce(&mut Room) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        self.registry.change(&room, &self.visitor, now, change)?;
        if let Some(ticket) = ticket
            .as_ref()
            .filter(|ticket| !self.tickets.contains(ticket))
        {
            self.tickets.insert(0, ticket.clone());
            self.tickets.truncate(TICKETS_REMEMBERED);
        }
        (self.room, self.ticket, self.is_running_command) = (Some(room), ticket, false);
        Ok(())
    }

    /// Goes to the lobby. Once the server is stopping nobody leaves, so that every room is there after it.
    pub fn leave(&mut self, how: Leaving, now: Moment) {
        if self.registry.is_closed() {
            return;
        }
        self.registry.index().stop_watching(&self.visitor);
        self.seen = Seen::default();
        let is_watcher = self.ticket.take().is_none();
        if let Some(room) = self.room.take() {
            self.registry
                .leave(&room, &self.visitor, how, is_watcher, now);
        }
        self.registry.solvers.forget(self.visitor.id);
    }
}

/// A code or a ticket as people type it: in any case, and perhaps with the words before it. In the
/// lobby the J of `join` is the key that asks for the rest.
fn as_code(typed: &str) -> String {
    let folded = text::fold(typed);
    let words: Vec<&str> = folded.split_whitespace().collect();
    let is_verb = |word: &&str| matches!(*word, "join" | "oin" | "watch" | "atch" | "ticket");
    let start = words.iter().rposition(is_verb).map_or(0, |verb| verb + 1);
    words[start..].concat().to_uppercase()
}
