//! How a visitor's requests take them from room to room.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{Seen, ServerHost, identity};
use crate::jobs::lock;
use crate::play::Moment;
use crate::play::numbers::MAX_SEATS;
use crate::server::database::players;
use crate::server::limits::Guesser;
use crate::server::lobby::{Listing, Stage};
use crate::server::room::{
    Leaving, MAX_TABLES_PER_NAME, Member, Newcomer, Owner, Refusal, TableOptions,
};
use crate::server::shared_room::SharedRoom;
use crate::server::visitor::VisitorId;
use crate::text;
use crate::view::{Fatal, Prompt, Reply};

const TICKETS_REMEMBERED: usize = 100;

/// How long a connection has to answer before a ticket takes its seat, and how often that is checked.
const PROBE_TIME: Duration = Duration::from_secs(3);
const PROBE_STEP: Duration = Duration::from_millis(100);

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

/// A ping of the connection that has a guest's seat.
pub struct Probe {
    holder: VisitorId,
    ping: u64,
    until: Instant,
}

/// Whether somebody is in a seat.
enum Holder {
    Gone,
    Answers,
    NotKnownYet,
}

impl ServerHost {
    /// Goes where the command line asks, or else back to the visitor's unfinished game.
    pub fn begin(&mut self, destination: Option<Destination>, now: Moment) {
        self.is_running_command = destination.is_some();
        let outcome = match destination {
            Some(destination) => self.go(destination, now),
            None if let Some(ban) = &self.ban
                && !self.has_seat_waiting() =>
            {
                Err(Fatal::new(ban))
            }
            None => Ok(self.go_back(now)),
        };
        self.note_news(outcome);
    }

    fn go_back(&mut self, now: Moment) -> Reply {
        let own_seat = self
            .registry
            .index()
            .seat(|seat, table| self.can_go_back_to(seat, table));
        if let Some((room, owner)) = own_seat {
            return self
                .reclaim(room, owner, now)
                .map_or_else(Reply::refused, |()| Reply::Done);
        }
        if self.has_seat_waiting() {
            return Reply::Ask(ticket_prompt(None));
        }
        if let Some(why) = &self.no_name {
            return identity::ask_for_name(why);
        }
        let is_theirs = |owner: &Owner| match self.visitor.player {
            Some(_) => self.can_open(owner),
            None => owner.is_guest_called(&self.visitor.user),
        };
        self.registry
            .index()
            .take_notice(is_theirs)
            .map_or(Reply::Done, Reply::refused)
    }

    /// After wrong guesses, a code has to wait its turn.
    pub(super) fn go(&mut self, destination: Destination, now: Moment) -> Result<Reply, Fatal> {
        if matches!(destination, Destination::Join(_) | Destination::Watch(_)) {
            let wait = lock(&self.registry.guesses)
                .wait(Guesser::Address(self.visitor.address), now.instant);
            if !wait.is_zero() {
                self.delayed = Some((now.instant + wait, destination));
                return Ok(Reply::Done);
            }
        }
        self.go_now(destination, now)
    }

    pub(super) fn go_now(&mut self, destination: Destination, now: Moment) -> Result<Reply, Fatal> {
        if let Some(ban) = &self.ban {
            match &destination {
                Destination::Join(code) if self.own_seat(&as_code(code)).is_some() => {}
                Destination::Join(_) => {
                    self.note_wrong_guess(now.instant);
                    return Err(Fatal::new(ban));
                }
                _ => return Err(Fatal::new(ban)),
            }
        }
        let outcome = match self.probe_holder(&destination, now.instant) {
            Holder::NotKnownYet => {
                self.delayed = Some((now.instant + PROBE_STEP, destination));
                return Ok(Reply::Done);
            }
            Holder::Answers => Err(Refusal::SeatInUse),
            Holder::Gone => {
                self.leave(Leaving::OnPurpose, now);
                self.arrive(destination.clone(), now)
            }
        };
        self.probe = None;
        let Err(refusal) = outcome else {
            return Ok(Reply::Done);
        };
        if refusal == Refusal::NoSuchCode {
            self.note_wrong_guess(now.instant);
        }

        let may_be_a_typo =
            refusal == Refusal::NoSuchCode && matches!(destination, Destination::Join(_));
        // A script's moves must not be taken for its name.
        let is_too_late =
            self.is_script && self.is_running_command && matches!(refusal, Refusal::NameTaken(_));
        if refusal.is_about_name() && !is_too_late {
            self.needs_name = Some(destination);
            Ok(identity::ask_for_name(&refusal))
        } else if self.is_running_command {
            Err(Fatal::new(refusal))
        } else if may_be_a_typo && self.has_seat_waiting() {
            Ok(Reply::Ask(ticket_prompt(Some(refusal.to_string()))))
        } else {
            Ok(refusal.reply())
        }
    }

    /// Others may have seen a ticket, so it takes no seat from a connection that still answers.
    fn probe_holder(&mut self, destination: &Destination, now: Instant) -> Holder {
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

        self.probe.take_if(|probe| probe.holder != holder.id);
        let probe = self.probe.get_or_insert_with(|| Probe {
            holder: holder.id,
            ping: holder.ping(),
            until: now + PROBE_TIME,
        });
        if holder.link.has_answered(probe.ping) {
            Holder::Answers
        } else if now < probe.until {
            Holder::NotKnownYet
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
    fn own_seat(&self, code: &str) -> Option<(Arc<SharedRoom>, Owner)> {
        let by_ticket = self.guest_with(code);
        self.registry.index().seat(|seat, table| {
            seat.owner == by_ticket || (table.code == code && self.can_open(&seat.owner))
        })
    }

    pub(super) fn can_go_back_to(&self, seat: &Member, table: &Listing) -> bool {
        self.can_open(&seat.owner) && is_unfinished_or_unseen(seat, table)
    }

    pub(super) fn note_wrong_guess(&self, now: Instant) {
        let address = self.visitor.address;
        let count = lock(&self.registry.guesses).note_wrong(Guesser::Address(address), now);
        if count == 10 || count.is_multiple_of(100) {
            let words = format!("{count} wrong codes or tickets from {address}");
            self.registry.log.write_about("wrong guesses", &words);
        }
    }

    /// Whether a guest who came under this user name has a seat. A player's seat never shows.
    fn has_seat_waiting(&self) -> bool {
        let is_waiting = |seat: &Member, table: &Listing| {
            seat.owner.is_guest_called(&self.visitor.user) && is_unfinished_or_unseen(seat, table)
        };
        self.visitor.player.is_none() && self.registry.index().seat(is_waiting).is_some()
    }

    fn arrive(&mut self, destination: Destination, now: Moment) -> Result<(), Refusal> {
        match destination {
            Destination::Lobby => Ok(()),
            Destination::AnySeat => self.take_any_seat(now),
            Destination::NewTable(options) => {
                self.check_for_new_seat(now)?;
                let room = self.registry.create(options, &self.visitor, now)?;
                self.take_new_seat(room, now)
            }
            Destination::Join(code) => self.join(&as_code(&code), now),
            Destination::Watch(code) => {
                let room = self.registry.index().room(&as_code(&code))?;
                self.registry
                    .change(&room, Some(&self.visitor), now, |room| {
                        room.watchers += 1;
                        self.view_options.last_remark_before_watching = room.last_remark;
                        Ok(())
                    })?;
                self.enter(room, None);
                Ok(())
            }
        }
    }

    fn take_any_seat(&mut self, now: Moment) -> Result<(), Refusal> {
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

    fn join(&mut self, code: &str, now: Moment) -> Result<(), Refusal> {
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

    fn reclaim(&mut self, room: Arc<SharedRoom>, owner: Owner, now: Moment) -> Result<(), Refusal> {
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
        self.enter(room, Some(owner));
        Ok(())
    }

    /// Whether the visitor may have one more seat.
    fn check_for_new_seat(&mut self, now: Moment) -> Result<(), Refusal> {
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

    fn take_new_seat(&mut self, room: Arc<SharedRoom>, now: Moment) -> Result<(), Refusal> {
        let (registry, visitor) = (Arc::clone(&self.registry), self.visitor.clone());
        let of_key = registry.read(|sql| players::of_key(sql, visitor.key.as_deref()))?;
        let newcomer = Newcomer {
            visitor: visitor.id,
            name: visitor.name.clone(),
            address: visitor.address,
            is_guest: visitor.player.is_none() && visitor.key.is_none(),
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
        self.enter(room, owner);
        self.close_spare_table();
        Ok(())
    }

    /// Notes a room that has let the visitor in.
    fn enter(&mut self, room: Arc<SharedRoom>, seat: Option<Owner>) {
        if let Some(guest @ Owner::Guest { .. }) = &seat
            && !self.guest_seats.contains(guest)
        {
            self.guest_seats.insert(0, guest.clone());
            self.guest_seats.truncate(TICKETS_REMEMBERED);
        }
        (self.room, self.seat, self.is_running_command) = (Some(room), seat, false);
    }

    /// Goes to the lobby. Once the server is stopping nobody leaves, so that every room is there after it.
    pub fn leave(&mut self, how: Leaving, now: Moment) {
        if self.registry.is_closed() {
            return;
        }
        self.registry.index().stop_watching(&self.visitor);
        self.seen = Seen::default();
        let is_watcher = self.seat.take().is_none();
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
    let preface = "If you have lost a ticket, the server's host can look it up.";
    Prompt {
        error,
        preface: preface.to_string(),
        question: "A seat is waiting under your name. Its ticket, or Enter for the lobby:",
        command: "reclaim",
        ..Prompt::default()
    }
}
