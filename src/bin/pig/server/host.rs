//! Where one visitor is, and how their requests take them from place to place.

use std::sync::Arc;
use std::time::{Duration, Instant};

use pig_dice::GameSolver;

use super::limits::lock;
use super::registry::{Registry, Visitor};
use super::shared_room::SharedRoom;
use crate::lobby::{Listing, LobbyRequest, Member, Refusal, Room, RoomCommand, RoomView, Stage};
use crate::play::{GameKind, Match, Moment};
use crate::text;

/// A busy lobby is drawn no more often than this.
const LOBBY_REFRESH: Duration = Duration::from_millis(200);

/// One visitor's way through the registry. It is the same under the full screen and in line mode.
pub struct Guest {
    pub registry: Arc<Registry>,
    pub visitor: Visitor,
    /// What their screen or their lines have yet to tell them.
    pub news: Vec<News>,
    /// The name to be shown.
    name: String,
    place: Place,
    /// A request that is waiting for another name.
    needs_name: Option<LobbyRequest>,
    /// A guess that is waiting its turn.
    delayed: Option<(Instant, LobbyRequest)>,
    /// The open tables, and when they were last looked at.
    listings: Option<(Arc<Vec<Listing>>, Instant)>,
    deadline: Option<Instant>,
}

/// Where a visitor is.
#[derive(Clone)]
enum Place {
    Lobby,
    /// With the seat's ticket.
    Seated(Arc<SharedRoom>, String),
    Watching(Arc<SharedRoom>),
}

/// Something that a visitor has to be told, or asked.
#[derive(Debug, PartialEq)]
pub enum News {
    /// With [`Refusal::Name`], they are to be asked for another.
    Refused(Refusal),
    /// There is a seat under their name that their key does not open.
    SeatIsWaiting,
    /// Why they are back in the lobby.
    TurnedOut(&'static str),
    /// Another connection has their seat, so this one ends.
    Replaced,
}

/// What a visitor is looking at.
pub enum GuestView<'a> {
    Lobby(Arc<Vec<Listing>>),
    /// There is no game at a table that is waiting.
    Table(Box<RoomView>, Option<&'a Match>),
}

impl Guest {
    pub fn new(registry: Arc<Registry>, visitor: Visitor, name: String) -> Guest {
        Guest {
            registry,
            visitor,
            news: Vec::new(),
            name,
            place: Place::Lobby,
            needs_name: None,
            delayed: None,
            listings: None,
            deadline: None,
        }
    }

    /// Goes back to the unfinished game that the visitor's key opens, if there is one.
    pub fn go_back(&mut self, now: Moment) {
        if let Some((table, ticket)) = self.registry.seat(&self.visitor, |seat, listing| {
            self.has_key_to(seat) && is_unfinished(listing)
        }) {
            let outcome = self.reclaim(table, ticket, now);
            self.news.extend(outcome.err().map(News::Refused));
        } else if self.has_seat_waiting() {
            self.news.push(News::SeatIsWaiting);
        }
    }

    fn has_seat_waiting(&self) -> bool {
        self.registry
            .seat(&self.visitor, |_, listing| is_unfinished(listing))
            .is_some()
    }

    fn has_key_to(&self, seat: &Member) -> bool {
        seat.key.is_some() && seat.key == self.visitor.key
    }

    pub fn is_in_lobby(&self) -> bool {
        matches!(self.place, Place::Lobby)
    }

    /// Whether a guess is waiting its turn. Until it has had it, other requests are dropped.
    pub fn is_busy(&self) -> bool {
        self.delayed.is_some()
    }

    pub fn run(&mut self, request: LobbyRequest, now: Moment) {
        let is_guess = matches!(request, LobbyRequest::Join(_) | LobbyRequest::Watch(_));
        let wait = if is_guess {
            lock(&self.registry.guesses).wait(self.visitor.address, now.instant)
        } else {
            Duration::ZERO
        };
        if self.is_busy() {
            return;
        }
        if wait.is_zero() {
            self.run_now(request, now);
        } else {
            self.delayed = Some((now.instant + wait, request));
        }
    }

    fn run_now(&mut self, request: LobbyRequest, now: Moment) {
        let outcome = match request.clone() {
            LobbyRequest::AtTable(command) => self.at_table(command, now),
            LobbyRequest::Name(name) => {
                self.name = name;
                if let Some(request) = self.needs_name.take() {
                    self.run_now(request, now);
                }
                return;
            }
            elsewhere => {
                self.leave(now);
                self.go(elsewhere, now)
            }
        };
        let may_be_a_typo =
            outcome == Err(Refusal::NoSuchCode) && matches!(request, LobbyRequest::Join(_));
        match outcome {
            Err(Refusal::Name(_)) => self.needs_name = Some(request),
            Err(Refusal::NoSuchCode) => {
                lock(&self.registry.guesses).note_wrong(self.visitor.address, now.instant)
            }
            _ => {}
        }
        self.news.extend(outcome.err().map(News::Refused));
        if may_be_a_typo && self.has_seat_waiting() {
            self.news.push(News::SeatIsWaiting);
        }
    }

    fn at_table(&mut self, command: RoomCommand, now: Moment) -> Result<(), Refusal> {
        let Place::Seated(table, _) = &self.place else {
            return Err(Refusal::NoSeat);
        };
        let gives_up = command == RoomCommand::GiveUp;
        table.change(&self.registry, &self.visitor, now, |room| {
            room.apply(self.visitor.id, command, now)
        })?;
        if gives_up {
            self.leave(now);
        }
        Ok(())
    }

    fn go(&mut self, request: LobbyRequest, now: Moment) -> Result<(), Refusal> {
        match request {
            LobbyRequest::New(options) => {
                let table = self.registry.create(options, self.visitor.address, now)?;
                self.take_new_seat(table, now)
            }
            LobbyRequest::Join(code) => self.join(&as_code(&code), now),
            LobbyRequest::Watch(code) => {
                let table = self
                    .registry
                    .table(&as_code(&code))
                    .ok_or(Refusal::NoSuchCode)?;
                self.enter(Place::Watching(Arc::clone(&table)), &table, now, |room| {
                    room.watchers += 1;
                    Ok(())
                })
            }
            _ => Ok(()),
        }
    }

    fn join(&mut self, code: &str, now: Moment) -> Result<(), Refusal> {
        // A name alone never opens a seat: it takes the ticket, or the key and the table's code.
        let opens = |seat: &Member, listing: &Listing| {
            seat.ticket == code || (listing.code == code && self.has_key_to(seat))
        };
        match self.registry.seat(&self.visitor, opens) {
            Some((table, ticket)) => self.reclaim(table, ticket, now),
            None => self.take_new_seat(self.registry.table(code).ok_or(Refusal::NoSuchCode)?, now),
        }
    }

    fn reclaim(
        &mut self,
        table: Arc<SharedRoom>,
        ticket: String,
        now: Moment,
    ) -> Result<(), Refusal> {
        let (place, visit) = (
            Place::Seated(Arc::clone(&table), ticket.clone()),
            self.visitor.id,
        );
        self.enter(place, &table, now, |room| room.reclaim(&ticket, visit, now))
    }

    fn take_new_seat(&mut self, table: Arc<SharedRoom>, now: Moment) -> Result<(), Refusal> {
        let member = Member {
            user: self.visitor.user.clone(),
            name: self.name.clone(),
            key: self.visitor.key.clone(),
            ticket: self.registry.new_ticket(),
            visitor: Some(self.visitor.id),
            ..Member::default()
        };
        let place = Place::Seated(Arc::clone(&table), member.ticket.clone());
        self.enter(place, &table, now, |room| room.join(member))
    }

    fn enter(
        &mut self,
        place: Place,
        table: &SharedRoom,
        now: Moment,
        change: impl FnOnce(&mut Room) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        table.change(&self.registry, &self.visitor, now, change)?;
        table
            .lock()
            .listeners
            .insert(self.visitor.id, Arc::clone(&self.visitor.wake));
        self.place = place;
        Ok(())
    }

    /// Goes to the lobby.
    pub fn leave(&mut self, now: Moment) {
        self.registry.stop_watching_lobby(&self.visitor);
        self.listings = None;
        match std::mem::replace(&mut self.place, Place::Lobby) {
            Place::Seated(table, _) => table.leave(&self.registry, &self.visitor, false, now),
            Place::Watching(table) => table.leave(&self.registry, &self.visitor, true, now),
            Place::Lobby => {}
        }
    }

    /// Lets time pass, and finds out whether the visitor is still where they were.
    pub fn tick(&mut self, now: Moment) {
        if let Some((_, request)) = self.delayed.take_if(|(due, _)| *due <= now.instant) {
            self.run_now(request, now);
        }
        let (table, ticket) = match &self.place {
            Place::Lobby => return,
            Place::Seated(table, ticket) => (table, Some(ticket)),
            Place::Watching(table) => (table, None),
        };
        table.tick(&self.registry, &self.visitor, now);
        let state = table.lock();
        let seat = state
            .room
            .members
            .iter()
            .find(|member| Some(&member.ticket) == ticket);
        let news = match seat {
            Some(seat) if seat.visitor != Some(self.visitor.id) => News::Replaced,
            None if ticket.is_some() => News::TurnedOut("The table's maker has freed your seat."),
            None if state.is_deleted
                && state.room.record().is_none_or(|record| !record.is_over()) =>
            {
                News::TurnedOut("Everybody has left that table.")
            }
            _ => return,
        };
        drop(state);
        self.news.push(news);
        self.leave(now);
    }

    /// Hands `see` what the visitor is looking at.
    pub fn look<T>(&mut self, now: Moment, see: impl FnOnce(&Guest, GuestView) -> T) -> T {
        let (Place::Seated(table, _) | Place::Watching(table)) = self.place.clone() else {
            let listings = self.listings(now.instant);
            return see(self, GuestView::Lobby(listings));
        };
        let state = table.lock();
        let (room, is_deleted) = (Arc::clone(&state.room), state.is_deleted);
        drop(state);
        self.deadline = room.deadline(now.instant).filter(|_| !is_deleted);
        let view = room.view(self.visitor.id, self.visitor.key.as_deref(), now.instant);
        see(self, GuestView::Table(Box::new(view), room.table()))
    }

    fn listings(&mut self, now: Instant) -> Arc<Vec<Listing>> {
        if let Some((listings, seen)) = &self.listings
            && now < *seen + LOBBY_REFRESH
        {
            self.deadline = Some(*seen + LOBBY_REFRESH);
            return Arc::clone(listings);
        }
        self.deadline = None;
        self.registry.watch_lobby(&self.visitor);
        let listings = self.registry.listings();
        if !self
            .listings
            .as_ref()
            .is_some_and(|(old, _)| Arc::ptr_eq(old, &listings))
        {
            self.listings = Some((Arc::clone(&listings), now));
        }
        listings
    }

    /// When there will be something new, as of the last [`look`](Guest::look).
    pub fn deadline(&self) -> Option<Instant> {
        let delayed = self.delayed.as_ref().map(|(due, _)| *due);
        self.deadline.into_iter().chain(delayed).min()
    }

    pub fn solver(&self, kind: GameKind) -> Option<Arc<GameSolver>> {
        self.registry.solver(kind, &self.visitor)
    }

    pub fn are_dice_seeded(&self) -> bool {
        self.registry.options.first_seed.is_some()
    }
}

fn is_unfinished(listing: &Listing) -> bool {
    listing.stage != Stage::Over
}

/// A code or a ticket as people type it: in any case, and perhaps with the word before it.
fn as_code(typed: &str) -> String {
    let folded = text::fold(typed);
    let words = folded
        .split_whitespace()
        .filter(|word| !matches!(*word, "join" | "ticket"));
    words.collect::<String>().to_uppercase()
}
