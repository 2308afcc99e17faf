//! Why a server may say no.

use crate::play::{self, SettingsError};
use crate::text;
use crate::view::Reply;

pub const MAX_MOVES: usize = 20_000;
pub const MAX_REMARK: usize = 200;

/// Why a request was refused, or a visitor is no longer at their table.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("There is no table with that code, and no such ticket for your name.")]
    NoSuchCode,
    #[error("That game has started. You can watch it, or go back to your seat with your ticket.")]
    AlreadyStarted,
    /// The visitor is asked for another.
    #[error("{0}")]
    Name(SettingsError),
    #[error("You have no seat here.")]
    NoSeat,
    #[error("Only the table's maker can do that, and only before the game.")]
    NotTheMaker,
    #[error("That cannot be done now.")]
    NotNow,
    #[error("Nobody is holding up the table.")]
    NobodyIsLate,
    #[error("On a server, nothing takes back a move.")]
    NoTakingBack,
    #[error("This game has reached the limit of {MAX_MOVES} moves.")]
    TooManyMoves,
    #[error("That is too long: talk is up to {MAX_REMARK} characters.")]
    RemarkTooLong,
    #[error("A letter can have up to {} accents or other marks.", text::MAX_MARKS)]
    TooManyMarks,
    #[error("That is too much talk. Wait a moment.")]
    TooMuchTalk,
    #[error("There is no talk on this server.")]
    NoTalk,
    #[error("The server has all the tables that it can hold.")]
    TooManyTables,
    #[error("Your address has made all the tables that it may. Finish one first.")]
    TooManyOwnTables,
    #[error("The server cannot save this table just now, so nothing was changed.")]
    CannotSave,
    #[error("The table's maker has freed your seat.")]
    TurnedOut,
    #[error("That table's maker has turned you out, so you cannot sit there again.")]
    StillTurnedOut,
    #[error("Everybody has left that table.")]
    Deserted,
    #[error("Your seat was taken back from another connection, so this game went on elsewhere.")]
    Replaced,

    #[error("The server cannot read that game. Tell its host.")]
    CannotLoad,
    #[error("That table has just closed.")]
    JustClosed,
    #[error("Only a moderator can close a table.")]
    NotAModerator,
    #[error("A moderator has closed your table.")]
    ClosedByModerator,
    #[error("Your table was closed, since no player had come to it for 30 days.")]
    Expired,
    #[error("Your table was closed while you were away, to make room for a new one.")]
    MadeRoom,
    #[error("Your seat was freed while you were away, before its game had started.")]
    SeatFreed,
    #[error("You have no kept game with that ID.")]
    NoSuchGame,
    #[error(transparent)]
    Settings(#[from] SettingsError),
    #[error("{}", text::sentence(.0))]
    Table(#[from] play::Refusal),
}

impl Refusal {
    pub fn reply(&self) -> Reply {
        match self {
            Refusal::CannotSave | Refusal::TooManyMoves => Reply::Stuck(self.to_string()),
            _ => Reply::refused(self),
        }
    }
}
