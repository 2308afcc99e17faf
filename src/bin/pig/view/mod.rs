//! What a front end can see and ask for, wherever the game is played.
//!
//! There are two front ends, [`App`](crate::app::App) and
//! [`Conversation`](crate::line::Conversation), and two hosts, in `local/` and `server/`.

mod form;
mod lobby;
mod look;
mod request;
mod room;
pub mod wording;

use std::time::Instant;

use pig_dice::GameSolver;

use crate::error::Error;
use crate::play::{GameKind, Match, Moment, Pace, Record, Role, WaitingFor};
use crate::stats::{Costs, History};
pub use form::{Form, LastGame};
pub use lobby::{Listing, LobbyView, Stage};
pub use look::{Colors, Look, Symbols, TerminalInfo};
pub use request::Request;
pub use room::{Player, Remark, RoomView, TableOptions};

/// A place to play. It has the game, and whatever is slow or stored.
pub trait Host {
    /// How things stood at the last [`update`](Host::update).
    fn view(&self) -> View<'_>;

    /// Does what is asked.
    fn request(&mut self, request: Request, now: Moment) -> Result<(), HostError>;

    /// Lets time pass, and fetches what is needed. Call it after a request and after a wait, and
    /// before drawing: by its end every move is saved.
    fn update(&mut self, needs: Needs, now: Moment) -> Result<(), HostError>;

    /// When something next changes by itself.
    fn deadline(&self) -> Option<Instant>;

    /// A saved game, to look at.
    fn load(&self, id: &str) -> Result<Record, HostError>;
}

/// All that a front end can see, borrowed for one frame.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub location: Location,
    pub the_match: Option<&'a Match>,
    pub role: &'a Role,
    pub pace: Pace,
    /// What is filled in before a game on this machine.
    pub set_up: Option<&'a Form>,
    pub keeps_games: bool,
    /// Why the game is not being saved.
    pub warning: Option<&'a str>,

    // These are there once they have been asked for with `Needs`, and are ready.
    pub solver: Option<&'a GameSolver>,
    pub history: Option<&'a History>,
    pub costs: Option<&'a Costs>,

    /// On a server: the lobby, or else the table that the visitor is at.
    pub lobby: Option<&'a LobbyView>,
    pub room: Option<&'a RoomView>,
    /// The server's host has chosen the seeds, and players are told so.
    pub are_dice_seeded: bool,
    /// A request is waiting its turn. Until it has had it, others are dropped.
    pub is_busy: bool,
}

/// Where the player is. Each location has a screen of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Location {
    SetUp,
    /// The solver is picking a fair start.
    Starting,
    /// With a number that tells this game from the one before.
    Game(u32),
    Lobby,
    WaitingRoom,
}

/// What a front end wants in its [`View`].
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Needs {
    pub solver: Option<GameKind>,
    pub history: bool,
    pub costs: bool,
    /// A move made now would be seen. On this machine the bots wait until it would.
    pub is_following: bool,
}

/// Why a host did not do as it was asked.
#[derive(Debug)]
pub enum HostError {
    /// Nothing has changed, for this reason.
    Refused(String),
    /// The same, and the game cannot go on for now.
    Stuck(String),
    /// It can be done under another name, given with [`Request::Name`].
    NeedsName(String),
    /// There is a seat under the visitor's name that their key does not open.
    NeedsTicket(Option<String>),
    /// This request has to be [confirmed](Request::Confirmed), since the game is not saved.
    WouldLoseGame(Request),
    /// The front end has to end.
    Fatal(Error),
}

impl<'a> View<'a> {
    pub fn record(&self) -> Option<&'a Record> {
        self.the_match.map(Match::record)
    }

    pub fn is_on_server(&self) -> bool {
        self.room.is_some() || self.location == Location::Lobby
    }

    /// Only a spectator is not.
    pub fn is_seated(&self) -> bool {
        self.room.is_none_or(|room| room.own_name.is_some())
    }

    pub fn is_our_move(&self) -> bool {
        self.the_match
            .is_some_and(|the_match| match the_match.waiting_for() {
                WaitingFor::Person(seat) => self.role.plays(seat, the_match.record()),
                _ => false,
            })
    }

    /// Whether a bot has been called to play for this visitor.
    pub fn has_stand_in(&self) -> bool {
        let record = self
            .record()
            .filter(|record| self.is_on_server() && !record.is_over());
        record.is_some_and(|record| {
            self.role
                .seat(record)
                .is_some_and(|seat| record.stand_in(seat).is_some())
        })
    }

    /// The game and the turn, if another person's turn has just ended and ours has begun.
    pub fn bell_turn(&self) -> Option<(u32, usize)> {
        let record = self.record()?;
        let (last_seat, _) = record.last_move()?.as_move()?;
        let follows_a_person =
            record.bot(last_seat).is_none() && !self.role.plays(last_seat, record);
        (self.is_our_move() && follows_a_person)
            .then_some((record.start.serial(), record.turn_count()))
    }

    pub fn allows_coach(&self) -> bool {
        self.room.is_none_or(|room| room.allows_coach)
    }

    /// One seed that a server's host chose would give away the next.
    pub fn may_show_seed(&self, record: &Record) -> bool {
        !self.is_on_server() || record.start.settings.seed.is_none()
    }
}
