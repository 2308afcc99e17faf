//! What a front end can ask for.

use pig_dice::Bot;

use super::room::TableOptions;
use crate::play::{NextPlayer, Pace, RuleChoices, Settings};

/// A request never says whose it is: the host knows which seats the asker plays.
#[derive(Debug, Clone, PartialEq)]
pub enum Request {
    Roll,
    Hold,
    /// Go on after a pig, or hurry the bots.
    GoOn,
    /// On a server, this is one vote for it.
    Rematch,
    Quit,

    // On this machine. A `String` is the ID of a saved game.
    /// Take back a hold, before anybody has rolled.
    TakeBack,
    /// Let a bot play for this seat, or with `None` take the seat back.
    StandIn(usize, Option<Bot>),
    SetPace(Pace),
    Start(Settings),
    /// A rematch with other players, and perhaps a seed.
    ChangePlayers(Vec<NextPlayer>, Option<i64>),
    Resume(String),
    Delete(String),
    /// Do this even if an unsaved game is lost by it.
    Confirmed(Box<Request>),

    // On a server.
    Lobby,
    NewTable(TableOptions),
    /// Take a seat at the open table that has waited longest, or else make one.
    AnySeat,
    /// Take a seat by a table's code, or take it back by a ticket.
    Join(String),
    Watch(String),
    /// Be shown under this name, and try again what needed one.
    Name(String),
    /// End the table with this code. Only a moderator can.
    Close(String),

    // With a seat on a server.
    /// Let a bot play for whoever is holding up the table.
    CallBot,
    /// Take the seat back from such a bot.
    ComeBack,
    GiveUp,
    Say(String),

    // For the maker of a table that is waiting.
    StartTable,
    AddBot(Bot),
    /// Both of those at once.
    StartAgainst(Bot),
    /// Free the seat with this name.
    FreeSeat(String),
    /// The rules, and the wins that a match takes.
    SetRules(RuleChoices, Option<u32>),
    AllowCoach(bool),
}

impl Request {
    pub fn quits(&self) -> bool {
        match self {
            Request::Confirmed(request) => request.quits(),
            request => *request == Request::Quit,
        }
    }
}
