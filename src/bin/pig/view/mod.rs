//! What a host shows, and what can be asked of it.
//!
//! There are two hosts, in `local/` and `server/`, and two front ends, in `ui/` and `line/`. A host
//! describes, with a [`View`], its [`Offer`]s and its [`Page`]s. A front end draws any of them, and
//! never asks where it is running.

// Much of this is made only by a server.
#![cfg_attr(not(feature = "serve"), allow(dead_code))]

mod command;
mod form;
mod look;
mod offer;
pub mod offers;
mod page;
pub mod print;
mod report;
mod request;
pub mod wording;

use std::sync::Arc;
use std::time::Instant;

use pig_dice::{GameSolver, Rules};

use crate::play::{GameKind, Match, Moment, Pace, Preferences, Record, Role, WaitingFor};
use crate::stats::Standings;

#[cfg(feature = "serve")]
pub use command::Person;
pub use command::{
    AccountCommand, ArgumentError, LobbyCommand, LocalCommand, ModeratorCommand, TableCommand,
};
pub use form::{Form, LastGame, Seating};
pub use look::{Colors, Look, Symbols, TerminalInfo};
pub use offer::{Direction, Key, Offer, Place, Value};
pub use page::{Block, Cell, Chart, Column, Layout, Page, Row, Table, Tone, Width};
pub use report::{NoReport, Report, ReportView};
pub use request::{Confirmation, Fatal, Menu, Prompt, Question, QuestionKind, Reply, Request};

/// A place to play, for one terminal. It has the game, and whatever is slow or stored.
pub trait Host {
    /// How things stood at the last [`update`](Host::update).
    fn view(&self) -> View<'_>;

    /// Does what is asked, or says what else it takes.
    fn request(&mut self, request: Request, now: Moment) -> Result<Reply, Fatal>;

    /// Lets time pass, fetches what is needed, and returns any news. Call it after a request and
    /// after a wait, and before drawing: by its end every move is saved.
    fn update(&mut self, needs: &Needs, now: Moment) -> Result<Reply, Fatal>;

    /// When something next changes by itself.
    fn deadline(&self) -> Option<Instant>;
}

/// All that a front end can see, borrowed for one frame.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub content: Content<'a>,
    /// All that can be done here, but for rolling, holding and quitting.
    pub offers: &'a [Offer],
    /// What line mode asks, when it is not this person's move.
    pub question: Option<&'a Question>,
    pub banner: Option<&'a Banner>,
    pub remarks: &'a [Remark],
    pub preferences: Preferences,
    /// These two are there once they have been asked for with [`Needs`].
    pub solver: Option<&'a GameSolver>,
    pub report: Option<&'a ReportView>,
    /// The host can take no request until something slow is over.
    pub is_busy: bool,
}

/// What fills the screen.
#[derive(Clone, Copy)]
pub enum Content<'a> {
    SetUp(&'a Form),
    /// The solver is picking a fair start.
    Starting,
    Game(GameView<'a>),
    /// With a name that stays the same while the page changes.
    Page(&'static str, &'a Page),
}

/// Which content it is. When this changes, a front end starts afresh.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Location {
    SetUp,
    Starting,
    Game(u32),
    Page(&'static str),
}

/// A game, as one terminal sees it.
#[derive(Clone, Copy)]
pub struct GameView<'a> {
    /// Tells this game from the one before.
    pub number: u32,
    pub the_match: &'a Match,
    pub role: &'a Role,
    pub pace: Pace,
    pub greeting: Greeting,
    /// Something to know before the first move, in a long wording and a short one.
    pub announcement: Option<[&'static str; 2]>,
    /// Why the game is not being saved.
    pub warning: Option<&'a str>,
    /// Names, each with a word to put beside it on the scoreboard.
    pub seat_notes: &'a [(String, &'static str)],
    /// What the game is waiting for, if that is not the usual. In wordings from long to short.
    pub status: &'a [String],
    /// Over all saved games, once they have been asked for and read.
    pub standings: Option<&'a Standings>,
}

/// How line mode opens a game. The first two go on to tell it from its first move.
#[derive(Clone, Copy, PartialEq)]
pub enum Greeting {
    NewGame,
    /// Only its number, since the players need no introducing.
    Rematch,
    Joining,
    Returning,
}

/// A row above every screen.
#[derive(Debug, Clone, Default)]
pub struct Banner {
    /// In wordings from long to short.
    pub words: Vec<String>,
    /// For line mode, where each is told when it becomes true.
    pub facts: Vec<String>,
}

/// Something that a person has said.
#[derive(Debug, Clone, PartialEq)]
pub struct Remark {
    /// Each has a higher one than the one before.
    pub number: u64,
    /// How many turns had been begun.
    pub turn: usize,
    pub name: String,
    pub words: String,
}

/// What a front end wants in its [`View`].
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Needs {
    pub solver: Option<GameKind>,
    pub report: Option<Report>,
    pub standings: bool,
    /// The rules on a form that is open, which the offers are then about.
    pub rules: Option<Rules>,
    /// A move made now would be seen. Where nobody else is playing, the bots wait until it would.
    pub is_following: bool,
}

impl<'a> View<'a> {
    pub fn location(&self) -> Location {
        match self.content {
            Content::SetUp(_) => Location::SetUp,
            Content::Starting => Location::Starting,
            Content::Game(game) => Location::Game(game.number),
            Content::Page(name, _) => Location::Page(name),
        }
    }

    pub fn game(&self) -> Option<GameView<'a>> {
        match self.content {
            Content::Game(game) => Some(game),
            _ => None,
        }
    }

    pub fn record(&self) -> Option<&'a Record> {
        Some(self.game()?.record())
    }

    pub fn page(&self) -> Option<&'a Page> {
        match self.content {
            Content::Page(_, page) => Some(page),
            _ => None,
        }
    }

    /// This report's page, or why there is none, once the host has been told that it is needed.
    pub fn page_of(&self, report: &Report) -> Option<&'a Result<Arc<Page>, NoReport>> {
        Some(&self.report.filter(|latest| latest.report == *report)?.page)
    }

    pub fn entry_count(&self) -> usize {
        self.record().map_or(0, |record| record.entries().len())
    }

    pub fn offer(&self, word: &str) -> Option<&'a Offer> {
        self.offers.iter().find(|offer| offer.word == Some(word))
    }

    pub fn can_do(&self, request: &Request) -> bool {
        let is_open = |offer: &Offer| offer.request == *request && offer.why_not.is_none();
        self.offers.iter().any(is_open)
    }

    /// The remarks, unless this person has muted them.
    pub fn shown_remarks(&self) -> &'a [Remark] {
        if self.preferences.is_muted {
            &[]
        } else {
            self.remarks
        }
    }
}

impl<'a> GameView<'a> {
    pub fn record(&self) -> &'a Record {
        self.the_match.record()
    }

    /// False for a spectator.
    pub fn is_seated(&self) -> bool {
        self.role.seat(self.record()).is_some()
    }

    pub fn is_our_move(&self) -> bool {
        match self.the_match.waiting_for() {
            WaitingFor::Person(seat) => self.role.plays(seat, self.record()),
            _ => false,
        }
    }

    /// Whether real dice are to be thrown now, for a person or for a bot.
    pub fn wants_throw(&self) -> bool {
        let is_for_bot = self.the_match.waiting_for() == WaitingFor::Throw;
        self.record().has_real_dice() && (self.is_our_move() || is_for_bot)
    }

    /// The game and the turn to ring the bell for: ours, when somebody's at another terminal has just ended.
    pub fn bell_turn(&self) -> Option<(u32, usize)> {
        let record = self.record();
        let (last_seat, _) = record.last_move()?.as_move()?;
        let follows_a_person =
            record.bot(last_seat).is_none() && !self.role.plays(last_seat, record);
        (self.is_our_move() && follows_a_person).then_some((self.number, record.turn_count()))
    }
}
