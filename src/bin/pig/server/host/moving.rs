//! How a visitor's requests take them from room to room.

use std::sync::Arc;
use std::time::Instant;

use super::{Seen, ServerHost};
use crate::jobs::lock;
use crate::play::Moment;
use crate::play::numbers::MAX_SEATS;
use crate::server::lobby::{Listing, Stage};
use crate::server::room::{Leaving, Member, Refusal, Room, TableOptions};
use crate::server::shared_room::SharedRoom;
use crate::text;
use crate::view::{Fatal, Prompt, Reply};

const TICKETS_REMEMBERED: usize = 20;

/// Where a visitor can ask to go.
#[derive(Debug, Clone)]
pub enum Destination {
    Lobby,
    /// The open table that has waited longest, or else a new one.
    AnySeat,
    NewTable(TableOptions),
    /// A seat by a table's code, or their own by a ticket.
    Join(String),
    Watch(String),
}

impl ServerHost {
    /// Goes where the command line asks, or else back to the game that the visitor's key opens.
    pub fn begin(&mut self, destination: Option<Destination>, now: Moment) {
        self.is_running_command = destination.is_some();
        let own_seat = self.registry.index().seat(&self.visitor, |seat, table| {
            self.can_go_back_to(seat, table)
        });
        let outcome = match (destination, own_seat) {
            (Some(destination), _) => self.go(destination, now),
            (None, Some((room, ticket))) => Ok(self
                .reclaim(room, ticket, now)
                .map_or_else(Reply::refused, |()| Reply::Done)),
            (None, None) if self.has_seat_waiting() => Ok(Reply::Ask(ticket_prompt(None))),
            (None, None) => {
                let has_same_key = |seat: &Member| seat.key == self.visitor.key;
                let notice = self
                    .registry
                    .index()
                    .take_notice(&self.visitor, has_same_key);
                Ok(notice.map_or(Reply::Done, Reply::refused))
            }
        };
        self.note_news(outcome);
    }

    /// After wrong guesses, a code has to wait its turn.
    pub(super) fn go(&mut self, destination: Destination, now: Moment) -> Result<Reply, Fatal> {
        if matches!(destination, Destination::Join(_) | Destination::Watch(_)) {
            let wait = lock(&self.registry.guesses).wait(self.visitor.address, now.instant);
            if !wait.is_zero() {
                self.delayed = Some((now.instant + wait, destination));
                return Ok(Reply::Done);
            }
        }
        self.go_now(destination, now)
    }

    pub(super) fn go_now(&mut self, destination: Destination, now: Moment) -> Result<Reply, Fatal> {
        self.leave(Leaving::OnPurpose, now);
        let Err(refusal) = self.arrive(destination.clone(), now) else {
            return Ok(Reply::Done);
        };
        if refusal == Refusal::NoSuchCode {
            self.note_wrong_guess(now.instant);
        }

        let may_be_a_typo =
            refusal == Refusal::NoSuchCode && matches!(destination, Destination::Join(_));
        if matches!(refusal, Refusal::Name(_)) {
            self.needs_name = Some(destination);
            Ok(Reply::Ask(Prompt {
                preface: refusal.to_string(),
                question: "Name to be shown:",
                command: "name",
                ..Prompt::default()
            }))
        } else if self.is_running_command {
            Err(Fatal::new(refusal))
        } else if may_be_a_typo && self.has_seat_waiting() {
            Ok(Reply::Ask(ticket_prompt(Some(refusal.to_string()))))
        } else {
            Ok(refusal.reply())
        }
    }

    pub(super) fn can_go_back_to(&self, seat: &Member, table: &Listing) -> bool {
        self.can_open(seat) && is_unfinished_or_unseen(seat, table)
    }

    pub(super) fn note_wrong_guess(&self, now: Instant) {
        let address = self.visitor.address;
        let count = lock(&self.registry.guesses).note_wrong(address, now);
        if count == 10 || count.is_multiple_of(100) {
            let words = format!("{count} wrong codes or tickets from {address}");
            self.registry.log.write_about("wrong guesses", &words);
        }
    }

    fn has_seat_waiting(&self) -> bool {
        self.registry
            .index()
            .seat(&self.visitor, is_unfinished_or_unseen)
            .is_some()
    }

    /// Whether the visitor has shown the key or the ticket of this seat.
    fn can_open(&self, seat: &Member) -> bool {
        (seat.key.is_some() && seat.key == self.visitor.key) || self.tickets.contains(&seat.ticket)
    }

    fn arrive(&mut self, destination: Destination, now: Moment) -> Result<(), Refusal> {
        match destination {
            Destination::Lobby => Ok(()),
            Destination::AnySeat => self.take_any_seat(now),
            Destination::NewTable(options) => {
                let room = self.registry.create(options, &self.visitor, now)?;
                self.take_new_seat(room, now)
            }
            Destination::Join(code) => self.join(&as_code(&code), now),
            Destination::Watch(code) => {
                let room = self.registry.index().room(&as_code(&code));
                self.enter(room?, None, now, |room| {
                    room.watchers += 1;
                    Ok(())
                })
            }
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
        self.arrive(
            Destination::NewTable(TableOptions {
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

    fn reclaim(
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
        self.news = missed.map(|result| Ok(Reply::Say(format!("While you were away: {result}"))));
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
    }
}

/// A code or a ticket as people type it: in any case, and perhaps with the words before it. In the
/// lobby the J of `join` is the key that asks for the rest.
pub(super) fn as_code(typed: &str) -> String {
    let folded = text::fold(typed);
    let words: Vec<&str> = folded.split_whitespace().collect();
    let is_verb = |word: &&str| matches!(*word, "join" | "oin" | "watch" | "atch" | "ticket");
    let start = words.iter().rposition(is_verb).map_or(0, |verb| verb + 1);
    words[start..].concat().to_uppercase()
}

/// Whether a seat has a game to play, or a result that its owner has not seen.
fn is_unfinished_or_unseen(seat: &Member, table: &Listing) -> bool {
    table.stage != Stage::Over || !seat.has_seen_result
}

fn ticket_prompt(error: Option<String>) -> Prompt {
    Prompt {
error,
preface: "A seat without its key takes its ticket. If you have lost it, the server's host can look it up.".to_string(),
question: "A seat is waiting under your name. Its ticket, or Enter for the lobby:",
command: "reclaim",
..Prompt::default()
}
}
