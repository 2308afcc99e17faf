//! The host for one visitor: who they are, where they are, and what they last saw.

mod looking;
mod moving;

use std::sync::Arc;
use std::time::Instant;

use pig_dice::GameSolver;

use super::history::HistoryReader;
use super::limits::lock;
use super::registry::Registry;
use super::room::{Leaving, Member, Refusal, Room, ViewOptions};
use super::shared_room::SharedRoom;
use super::visitor::{Login, Visitor};
use crate::cache::Wake;
use crate::play::{Moment, Record, Role, names};
use crate::view::{
    Host, HostError, Listing, LobbyView, Location, Needs, Request, RoomView, Stage, View,
};

/// One visitor's way through the server. It is the same under the full screen and in line mode.
pub struct ServerHost {
    registry: Arc<Registry>,
    visitor: Visitor,
    view_options: ViewOptions,
    /// The name to be shown.
    name: String,
    /// There is none in the lobby.
    room: Option<Arc<SharedRoom>>,
    /// That of their seat in the room. A spectator has none.
    ticket: Option<String>,
    /// Those of the latest seats that they have had on this visit.
    tickets: Vec<String>,
    /// The request of the command line has yet to succeed. If it fails, the visit ends.
    is_running_command: bool,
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
    lobby: Option<LobbyView>,
    /// When the lobby was last copied, and the revision of the index that it had.
    lobby_copied: Option<(Instant, u64)>,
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
                (_, Some(the_match)) => Location::Game(the_match.record().start.serial()),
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
            lobby: self.seen.lobby.as_ref(),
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
        if let Some((_, request)) = self.delayed.take_if(|(due, _)| *due <= now.instant)
            && let Err(error) = self.carry_out(request, now)
        {
            self.news = Some(error);
        }
        if let Some(room) = self.room.clone() {
            self.registry.tick(&room, &self.visitor, now);
            if let Err(news) = self.look_at_room(&room, now.instant) {
                self.news = Some(news);
                self.leave(Leaving::OnPurpose, now);
            }
        }
        if self.room.is_none() {
            self.look_at_lobby(now);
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
        registry.index().note_arrival();
        ServerHost {
            visitor: Visitor {
                id: registry.next_visitor_id(),
                user: names::identity(&login.user),
                key: login.key.clone(),
                address: login.address,
                is_moderator: login.is_moderator,
                wake,
            },
            view_options: ViewOptions {
                address: login.server,
                keeps_games: registry.kept.is_keeping(),
                allows_talk: registry.options.allows_talk,
            },
            registry,
            name: login.user.clone(),
            room: None,
            ticket: None,
            tickets: Vec::new(),
            is_running_command: false,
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
        self.is_running_command = request.is_some();
        let own_seat = self.registry.index().seat(&self.visitor, |seat, table| {
            self.can_go_back_to(seat, table)
        });
        let outcome = match (request, own_seat) {
            (Some(request), _) => self.request(request, now),
            (None, Some((room, ticket))) => self.reclaim(room, ticket, now).map_err(to_host_error),
            (None, None) if self.has_seat_waiting() => Err(HostError::NeedsTicket(None)),
            (None, None) => {
                let has_same_key = |seat: &Member| seat.key == self.visitor.key;
                let word = self
                    .registry
                    .index()
                    .take_notice(&self.visitor, has_same_key);
                word.map_or(Ok(()), |why| Err(to_host_error(why)))
            }
        };
        if let Err(error) = outcome {
            self.news = Some(error);
        }
    }

    fn can_go_back_to(&self, seat: &Member, table: &Listing) -> bool {
        self.can_open(seat) && is_unfinished_or_unseen(seat, table)
    }

    /// Whether the command line's guess is waiting its turn. Until then there is nothing to show.
    pub fn is_waiting_to_begin(&self) -> bool {
        self.is_running_command && self.delayed.is_some()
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
}

impl Drop for ServerHost {
    /// However the connection ends, the room hears of it.
    fn drop(&mut self) {
        self.leave(Leaving::LinkDropped, crate::clock::now());
        self.registry.index().note_departure();
    }
}

/// Whether a seat has a game to play, or a result that its owner has not seen.
fn is_unfinished_or_unseen(seat: &Member, table: &Listing) -> bool {
    table.stage != Stage::Over || !seat.has_seen_result
}

fn to_host_error(refusal: Refusal) -> HostError {
    let why = refusal.to_string();
    match refusal {
        Refusal::Name(_) => HostError::NeedsName(why),
        Refusal::CannotSave | Refusal::TooManyMoves => HostError::Stuck(why),
        _ => HostError::Refused(why),
    }
}
