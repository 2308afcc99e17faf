//! The host for one visitor: where they are, and how their requests take them from room to room.

use std::sync::Arc;
use std::time::{Duration, Instant};

use pig_dice::GameSolver;

use super::history::HistoryReader;
use super::limits::lock;
use super::registry::Registry;
use super::room::{Member, Refusal, Room};
use super::shared_room::SharedRoom;
use super::visitor::{Login, Visitor};
use crate::cache::Wake;
use crate::error::Error;
use crate::host::{Host, HostError, Listing, Location, Needs, Request, RoomView, Stage, View};
use crate::play::{GameKind, Moment, Record, Role, names};
use crate::{platform, text};

/// A busy lobby is drawn no more often than this.
const LOBBY_REFRESH: Duration = Duration::from_millis(200);

const SOLVER_RETRY: Duration = Duration::from_secs(5);

/// One visitor's way through the server. It is the same under the full screen and in line mode.
pub struct ServerHost {
    registry: Arc<Registry>,
    visitor: Visitor,
    /// The name to be shown.
    name: String,
    /// There is none in the lobby.
    room: Option<Arc<SharedRoom>>,
    /// That of their seat in the room. A spectator has none.
    ticket: Option<String>,
    /// The request of the command line has yet to succeed. If it fails, the visit ends.
    is_on_command: bool,
    /// A request that is waiting for another name.
    needs_name: Option<Request>,
    /// A guess that is waiting its turn.
    delayed: Option<(Instant, Request)>,
    /// When to ask again for a solver that there was no room for.
    try_again_at: Option<Instant>,
    /// What the next update has to report.
    news: Option<HostError>,
    seen: Seen,
    reader: HistoryReader,
}

/// What the visitor saw at the last update. It is a copy, so that drawing holds no lock.
#[derive(Default)]
struct Seen {
    room: Option<(Arc<Room>, RoomView)>,
    role: Role,
    /// The open tables, and when they were last looked at.
    listings: Option<(Arc<Vec<Listing>>, Instant)>,
    solver: Option<Arc<GameSolver>>,
    deadline: Option<Instant>,
}

impl Host for ServerHost {
    fn view(&self) -> View<'_> {
        let room = self.seen.room.as_ref();
        let the_match = room.and_then(|(room, _)| room.the_match());
        View {
            location: match (room, the_match) {
                (None, _) => Location::Lobby,
                (_, None) => Location::WaitingRoom,
                (_, Some(the_match)) => Location::Game(the_match.record().start.rematches),
            },
            the_match,
            role: &self.seen.role,
            pace: self.registry.options.pace,
            set_up: None,
            keeps_games: true,
            warning: None,
            solver: self.seen.solver.as_deref(),
            history: self.reader.history(),
            costs: self.reader.costs(),
            tables: self
                .seen
                .listings
                .as_ref()
                .map_or(&[], |(listings, _)| listings),
            room: room.map(|(_, view)| view),
            are_dice_seeded: self.registry.options.first_seed.is_some(),
            is_busy: self.delayed.is_some(),
        }
    }

    fn request(&mut self, request: Request, now: Moment) -> Result<(), HostError> {
        if request.quits() || self.delayed.is_some() {
            return Ok(());
        }
        if matches!(request, Request::Join(_) | Request::Watch(_)) {
            let wait = lock(&self.registry.guesses).wait(self.visitor.address, now.instant);
            if !wait.is_zero() {
                self.delayed = Some((now.instant + wait, request));
                return Ok(());
            }
        }
        self.carry_out(request, now)
    }

    fn update(&mut self, needs: Needs, now: Moment) -> Result<(), HostError> {
        if let Some((_, request)) = self.delayed.take_if(|(due, _)| *due <= now.instant) {
            self.news = self.carry_out(request, now).err();
        }
        if let Some(room) = self.room.clone() {
            self.registry.tick(&room, &self.visitor, now);
            if let Err(news) = self.look_at_room(&room, now.instant) {
                self.news = Some(news);
                self.leave(now);
            }
        }
        if self.room.is_none() {
            self.look_at_lobby(now.instant);
        }
        self.reader
            .update(needs, &self.registry.kept, &self.visitor);
        self.fetch_solvers(needs.solver, now.instant);
        self.news.take().map_or(Ok(()), Err)
    }

    fn deadline(&self) -> Option<Instant> {
        let delayed = self.delayed.as_ref().map(|(due, _)| *due);
        [self.seen.deadline, delayed, self.try_again_at]
            .into_iter()
            .flatten()
            .min()
    }

    fn load(&self, id: &str) -> Result<Record, HostError> {
        // Somebody else's game is answered like one that does not exist.
        let kept = &self.registry.kept;
        if !kept.ids_of(&self.visitor).iter().any(|own| own == id) {
            return Err(to_host_error(Refusal::NoSuchGame));
        }
        kept.load(id)
            .map_err(|_| to_host_error(Refusal::CannotLoad))
    }
}

impl ServerHost {
    pub fn new(registry: Arc<Registry>, login: &Login, wake: Wake) -> ServerHost {
        ServerHost {
            visitor: Visitor {
                id: registry.next_visitor_id(),
                user: names::identity(&login.user),
                key: login.key.clone(),
                address: login.address,
                wake,
            },
            registry,
            name: login.user.clone(),
            room: None,
            ticket: None,
            is_on_command: false,
            needs_name: None,
            delayed: None,
            try_again_at: None,
            news: None,
            seen: Seen::default(),
            reader: HistoryReader::default(),
        }
    }

    /// Does what the command line asks, or else goes back to the game that the visitor's key opens.
    pub fn begin(&mut self, request: Option<Request>, now: Moment) {
        self.is_on_command = request.is_some();
        let is_own =
            |seat: &Member, table: &Listing| self.has_key_to(seat) && table.stage != Stage::Over;
        let own_seat = self.registry.index().seat(&self.visitor, is_own);
        self.news = match (request, own_seat) {
            (Some(request), _) => self.request(request, now).err(),
            (None, Some((room, ticket))) => {
                self.reclaim(room, ticket, now).err().map(to_host_error)
            }
            (None, None) => self
                .has_seat_waiting()
                .then_some(HostError::NeedsTicket(None)),
        };
    }

    /// Whether the command line's guess is waiting its turn. Until then there is nothing to show.
    pub fn is_waiting_to_begin(&self) -> bool {
        self.is_on_command && self.delayed.is_some()
    }

    /// Writes the visitor's table again if it has to be, and returns whether it is on the disk.
    pub fn save(&self) -> bool {
        self.room
            .as_ref()
            .is_none_or(|room| self.registry.save(room))
    }

    /// Whether an update would get further with the visitor's history, without waiting for anything.
    pub fn has_more_to_do(&self) -> bool {
        self.reader.has_more_to_do
    }

    /// A refusal is told once, and the solver is then asked for again now and then.
    fn fetch_solvers(&mut self, for_screen: Option<GameKind>, now: Instant) {
        let outcome = self.ask_for_solvers(for_screen);
        if let (Err(refusal), None) = (&outcome, self.try_again_at) {
            self.news.get_or_insert(to_host_error(refusal.clone()));
        }
        self.try_again_at = outcome.is_err().then_some(now + SOLVER_RETRY);
    }

    /// A visitor waits for one at a time: the table's, then the screen's, then the history's.
    fn ask_for_solvers(&mut self, for_screen: Option<GameKind>) -> Result<(), Refusal> {
        let get = |kind| self.registry.solvers.get(kind, &self.visitor);
        let _held_meanwhile = self.seen.solver.take();
        let room = self.seen.room.as_ref();
        if let Some(kind) = room.and_then(|(room, _)| room.solver_wanted())
            && get(kind)?.is_none()
        {
            return Ok(());
        }
        if let Some(kind) = for_screen {
            self.seen.solver = get(kind)?;
        } else if let Some(kind) = self.reader.solver_wanted()
            && let Some(solver) = get(kind)?
        {
            self.reader.review(&solver, &self.registry.kept);
        }
        Ok(())
    }

    fn note_wrong_guess(&self, now: Instant) {
        let address = self.visitor.address;
        let count = lock(&self.registry.guesses).note_wrong(address, now);
        if count == 10 || count.is_multiple_of(100) {
            let words = format!("{count} wrong codes or tickets from {address}");
            self.registry.log.write_about("wrong guesses", &words);
        }
    }

    fn has_seat_waiting(&self) -> bool {
        let is_unfinished = |_: &Member, table: &Listing| table.stage != Stage::Over;
        self.registry
            .index()
            .seat(&self.visitor, is_unfinished)
            .is_some()
    }

    fn has_key_to(&self, seat: &Member) -> bool {
        seat.key.is_some() && seat.key == self.visitor.key
    }

    fn carry_out(&mut self, request: Request, now: Moment) -> Result<(), HostError> {
        let outcome = match request.clone() {
            Request::Name(name) => {
                self.name = name;
                return self
                    .needs_name
                    .take()
                    .map_or(Ok(()), |request| self.carry_out(request, now));
            }
            Request::Lobby | Request::NewTable(_) | Request::Join(_) | Request::Watch(_) => {
                self.leave(now);
                self.go(request.clone(), now)
            }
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
            self.leave(now);
        }
        Ok(())
    }

    fn go(&mut self, request: Request, now: Moment) -> Result<(), Refusal> {
        match request {
            Request::NewTable(options) => {
                let room = self.registry.create(options, self.visitor.address, now)?;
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
        self.enter(room, Some(ticket.clone()), now, |room| {
            room.reclaim(&ticket, id, now)
        })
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
            room.join(member)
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

    /// Goes to the lobby.
    fn leave(&mut self, now: Moment) {
        self.registry.index().stop_watching(&self.visitor);
        self.seen = Seen::default();
        let is_watcher = self.ticket.take().is_none();
        if let Some(room) = self.room.take() {
            self.registry.leave(&room, &self.visitor, is_watcher, now);
        }
        self.registry.solvers.forget(self.visitor.id);
    }

    /// Fails if the visitor is no longer there.
    fn look_at_room(&mut self, shared: &SharedRoom, now: Instant) -> Result<(), HostError> {
        let state = shared.lock();
        let (room, is_deleted) = (Arc::clone(&state.room), state.is_deleted);
        drop(state);
        let seat = room
            .members
            .iter()
            .find(|seat| Some(&seat.ticket) == self.ticket.as_ref());

        match seat {
            Some(seat) if seat.visitor != Some(self.visitor.id) => {
                return Err(HostError::Fatal(Error::Refused(
                    Refusal::Replaced.to_string(),
                )));
            }
            None if self.ticket.is_some() => return Err(to_host_error(Refusal::TurnedOut)),
            None if is_deleted && !room.is_over() => return Err(to_host_error(Refusal::Deserted)),
            _ => {}
        }
        // Most keys change nothing in the room.
        let is_same = self
            .seen
            .room
            .as_ref()
            .is_some_and(|(seen, _)| Arc::ptr_eq(seen, &room));
        if is_same && !is_deleted && self.seen.deadline.is_none_or(|deadline| now < deadline) {
            return Ok(());
        }
        // A game that has just ended belongs in the history.
        if room.is_over()
            && self
                .seen
                .room
                .as_ref()
                .is_some_and(|(seen, _)| !seen.is_over())
        {
            self.reader = HistoryReader::default();
        }
        let view = room.view(self.visitor.id, self.visitor.key.as_deref(), now);
        self.seen.deadline = room.deadline(now).filter(|_| !is_deleted);
        self.seen.role = Role::Named(view.own_name.clone());
        self.seen.room = Some((room, view));
        Ok(())
    }

    fn look_at_lobby(&mut self, now: Instant) {
        let fresh_until = self
            .seen
            .listings
            .as_ref()
            .map(|(_, seen)| *seen + LOBBY_REFRESH);
        self.seen.deadline = fresh_until.filter(|&end| now < end);
        if self.seen.deadline.is_some() {
            return;
        }
        let mut index = self.registry.index();
        index.watch(&self.visitor);
        let listings = index.listings();
        let old = self.seen.listings.as_ref();
        if !old.is_some_and(|(old, _)| Arc::ptr_eq(old, &listings)) {
            self.seen.listings = Some((listings, now));
        }
    }
}

impl Drop for ServerHost {
    /// However the connection ends, the room hears of it.
    fn drop(&mut self) {
        if !self.registry.is_closed() {
            self.leave(platform::now());
        }
    }
}

fn to_host_error(refusal: Refusal) -> HostError {
    let why = refusal.to_string();
    match refusal {
        Refusal::Name(_) => HostError::NeedsName(why),
        Refusal::CannotSave | Refusal::TooManyMoves => HostError::Stuck(why),
        _ => HostError::Refused(why),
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
