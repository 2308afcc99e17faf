//! Why a server may say no.

use crate::play::{self, SettingsError};
use crate::text;
use crate::view::Reply;

pub const MAX_MOVES: usize = 20_000;
pub const MAX_REMARK: usize = 200;
pub const MAX_NAMES_PER_KEY: usize = 10;
pub const MAX_TABLES_PER_NAME: usize = 20;
pub const MAX_KEYS: usize = 20;
pub const MIN_PASSWORD: usize = 6;
pub const MAX_PASSWORD: usize = 200;

/// Why a request was refused, or a visitor is no longer at their table.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("There is no table with that code.")]
    NoSuchCode,
    #[error(
        "That game has started. You can watch it. If you have a seat there, come under its name."
    )]
    AlreadyStarted,
    #[error("That table is full.")]
    TableFull,
    #[error("No game starts without {}.", text::list(.0))]
    Absent(Vec<String>),
    /// After any of these three, the visitor is asked for another.
    #[error("{0}")]
    Name(String),
    #[error(
        "The name {0} is taken. If it is yours, connect again and give ssh your password, or add this key from your other device, or ask the host."
    )]
    NameTaken(String),
    #[error("Somebody called {0} is here.")]
    NameInUse(String),
    #[error("Several seats are waiting under the name {0}. For yours, give its table's code.")]
    SeveralSeats(String),
    /// With what it is waiting for.
    #[error("{0}")]
    SeatIsWaiting(String),
    #[error("Nobody has let you in yet.")]
    NotLetIn,
    #[error("Your connection stopped answering, and another has asked for your seat.")]
    Silent,
    #[error("Nobody is waiting to be let in.")]
    NobodyIsWaiting,
    #[error(
        "Somebody at that table has your name. Pick another table, or change yours with: rename"
    )]
    NameAtTable,
    #[error("The name {0} is taken. Try another.")]
    NewNameTaken(String),
    #[error(
        "You have an unfinished game or a waiting table. Finish it or give it up, and then rename."
    )]
    RenameInGame,
    #[error("A guest owns no name. To go by another, connect as: NAME@host")]
    RenameAsGuest,
    #[error("Your password was changed from another connection.")]
    PasswordChanged,
    #[error("One key can own up to {MAX_NAMES_PER_KEY} names.")]
    TooManyNamesForKey,
    #[error("The server has all the names that it can hold.")]
    TooManyNames,
    #[error("Your address has taken all the names that it may in a day. Try again tomorrow.")]
    TooManyNewNames,
    #[error("A password has {MIN_PASSWORD} to {MAX_PASSWORD} characters.")]
    PasswordLength,
    #[error("A password must be text in UTF-8, with no control characters.")]
    PasswordIsNotText,
    #[error("The two passwords differ.")]
    PasswordsDiffer,
    #[error("A guest has no keys. First choose a password, with: password")]
    NotAPlayer,
    #[error("Line {0}: {1}")]
    KeyLine(usize, KeyError),
    #[error("There is no key in that.")]
    NoKeyGiven,
    #[error("A name can have up to {MAX_KEYS} keys.")]
    TooManyKeys,
    #[error("The server's host has taken your key off its list.")]
    KeyTakenOut,
    #[error("The server's host has reset or removed your name.")]
    NameWasReset,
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
    #[error("The server cannot save just now, so nothing was changed. The cause: {0}.")]
    CannotSave(String),
    #[error("The table's maker has freed your seat.")]
    TurnedOut,
    #[error("That table's maker has turned you out, so you cannot sit there again.")]
    StillTurnedOut,
    #[error("Everybody has left that table.")]
    Deserted,
    #[error("Your seat was taken back from another connection, so this game went on elsewhere.")]
    Replaced,

    #[error("The server cannot read its database. Tell its host.")]
    CannotLoad,
    #[error("That table has just closed.")]
    JustClosed,
    #[error("Only a moderator can do that.")]
    NotAModerator,
    #[error("A moderator has banned you from this server.")]
    Banned,
    #[error("A moderator has banned new guests from your address for a day. Players still get in.")]
    GuestsBanned,
    #[error("That name is your own.")]
    OwnName,
    #[error("No player is called {}, and no such guest is here or has a seat.", text::quote(.0))]
    NobodyCalled(String),
    #[error(
        "Several guests are called {0}. Pick their table in the lobby, or give ssh: ban NAME --table CODE"
    )]
    SeveralGuests(String),
    #[error("Nobody called {} is in the standings.", text::quote(.0))]
    NotInStandings(String),
    #[error("Nobody called {} is banned.", text::quote(.0))]
    NotBanned(String),
    #[error("A moderator has closed your table.")]
    ClosedByModerator,
    #[error("Your table was closed, since no player had come to it for 30 days.")]
    Expired,
    #[error(
        "You have {MAX_TABLES_PER_NAME} unfinished tables, and all are in use. Finish one first, or give it up."
    )]
    TooManyUnfinished,
    #[error("Your seat was freed while you were away, before its game had started.")]
    SeatFreed,
    /// With the result.
    #[error("While you were away: {0} The others have played on.")]
    LeftBehind(String),

    #[error(transparent)]
    Settings(#[from] SettingsError),
    #[error("{}", text::sentence(.0))]
    Table(#[from] play::Refusal),
}

/// Why a line is not a public key that can be used.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum KeyError {
    #[error("this is not a public key.")]
    NotAKey,
    /// With what to do about it.
    #[error("{0}")]
    OtherFormat(&'static str),
    #[error("Pig cannot use a key of the type {}. Make another with: ssh-keygen -t ed25519", text::quote(.0))]
    Algorithm(String),
    #[error("Pig cannot honour the option {}.", text::quote(.0))]
    UnknownOption(String),
    #[error("Pig cannot honour the option {}, which forbids a terminal. Write restrict,pty instead.", text::quote(.0))]
    ForbidsTerminal(String),
}

impl Refusal {
    pub fn is_about_name(&self) -> bool {
        matches!(
            self,
            Refusal::Name(_) | Refusal::NameTaken(_) | Refusal::NameInUse(_)
        )
    }

    pub fn reply(&self) -> Reply {
        match self {
            Refusal::CannotSave(_) | Refusal::TooManyMoves => Reply::Stuck(self.to_string()),
            _ => Reply::refused(self),
        }
    }
}
