//! What a visitor can ask of a server, and why it may say no.

use pig_dice::Bot;

use super::MAX_MOVES;
use super::talk::MAX_REMARK;
use crate::play::{self, Command, RuleChoices, Settings, SettingsError};
use crate::text;

/// What a visitor asks for, from the full screen, from line mode or on the command line.
#[derive(Debug, Clone, PartialEq)]
pub enum LobbyRequest {
    Lobby,
    New(TableOptions),
    /// Take a seat by a table's code, or take it back by a ticket.
    Join(String),
    Watch(String),
    /// Be shown under this name, and try again what needed one.
    Name(String),
    AtTable(RoomCommand),
}

/// What the maker of a table chooses.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct TableOptions {
    /// The seats are those filled so far. There is never a seed.
    pub settings: Settings,
    pub is_private: bool,
    pub allows_coach: bool,
    /// The game starts by itself when so many seats are filled.
    pub seats_wanted: Option<usize>,
}

/// What somebody with a seat can ask for. It never says which seat: the room knows.
#[derive(Debug, Clone, PartialEq)]
pub enum RoomCommand {
    /// A rematch counts as one vote for it.
    Play(Command),
    /// Let a bot play for whoever is holding up the table.
    CallBot,
    /// Take the seat back from such a bot.
    ComeBack,
    GiveUp,
    Say(String),
    // The rest are for the maker of a table that is waiting.
    Start,
    AddBot(Bot),
    /// Free the seat with this name.
    Remove(String),
    /// The rules, and the wins that a match takes.
    SetRules(RuleChoices, Option<u32>),
    AllowCoach(bool),
}

/// Why a [`LobbyRequest`] was refused. Nothing has changed.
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
    #[error("That is too much talk. Wait a moment.")]
    TooMuchTalk,
    #[error("The server has all the tables that it can hold.")]
    TooManyTables,
    #[error("Your address has made all the tables that it may. Finish one first.")]
    TooManyOwnTables,
    #[error("The server cannot save this table just now, so nothing was changed.")]
    CannotSave,
    #[error(transparent)]
    Settings(#[from] SettingsError),
    #[error("{}", text::sentence(.0))]
    Table(#[from] play::Refusal),
}
