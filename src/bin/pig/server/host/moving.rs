//! How a visitor's requests take them from room to room.

use std::sync::Arc;
use std::time::Instant;

use super::{Seen, ServerHost, is_worth_going_to, to_host_error};
use crate::error::Error;
use crate::host::{HostError, Listing, Request};
use crate::play::Moment;
use crate::server::limits::lock;
use crate::server::room::{Leaving, Member, Refusal, Room};
use crate::server::shared_room::SharedRoom;
use crate::text;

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
            .seat(&self.visitor, is_worth_going_to)
            .is_some()
    }

    pub(super) fn has_key_to(&self, seat: &Member) -> bool {
        seat.key.is_some() && seat.key == self.visitor.key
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
            Request::Lobby | Request::NewTable(_) | Request::Join(_) | Request::Watch(_) => {
                self.leave(Leaving::OnPurpose, now);
                self.go(request.clone(), now)
            }
            Request::Close(code) => self.registry.close_table(&as_code(&code), &self.visitor),
            in_room => self.in_room(in_room, now),
        };
        let Err(refusal) = outcome else { return Ok(()) };
        if refusal == Refusal::NoSuchCode {
            self.note_wrong_guess(now.instant);
        }
        let may_be_a_typo = refusal == Refusal::NoSuchCode && matches!(request, Request::Join(_));
        if matches!(refusal, Refusal::Name(_)) {
            self.needs_name = Some(request);
        } else if self.is_on_command {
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

    fn join(&mut self, code: &str, now: Moment) -> Result<(), Refusal> {
        // A name alone never opens a seat: it takes the ticket, or the key and the table's code.
        let opens = |seat: &Member, table: &Listing| {
            seat.ticket == code || (table.code == code && self.has_key_to(seat))
        };
        let own_seat = self.registry.index().seat(&self.visitor, opens);
        if let Some((room, ticket)) = own_seat {
            return self.reclaim(room, ticket, now);
        }
        if let Some(why) = self
            .registry
            .index()
            .take_word(&self.visitor, |seat| seat.ticket == code)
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
        (self.room, self.ticket, self.is_on_command) = (Some(room), ticket, false);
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

/// A code or a ticket as people type it: in any case, and perhaps with the word before it.
fn as_code(typed: &str) -> String {
    let folded = text::fold(typed);
    let words = folded
        .split_whitespace()
        .filter(|word| !matches!(*word, "join" | "ticket"));
    words.collect::<String>().to_uppercase()
}
