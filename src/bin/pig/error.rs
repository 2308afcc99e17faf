//! The ways in which the program can fail, and what it then says and returns.

use std::io;

use color_eyre::Report;
use pig_dice::{GameError, NoExactOdds, NoTournament, SimulationError};

use crate::platform::signals::Ended;
use crate::play::SettingsError;
use crate::saves::{StoreError, TakenOver};
use crate::view::{Fatal, wording};
use crate::{platform, text};

const FAILURE: u8 = 1;
const USAGE_ERROR: u8 = 2;

/// Why the program ends early.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{}", clap_message(.0))]
    Arguments(clap::Error),
    #[error("Options for a new game do not go with a command, whose own come after it.")]
    OptionsBeforeCommand,
    #[error(transparent)]
    Settings(#[from] SettingsError),
    #[error("{}", text::sentence(.0))]
    NoOdds(#[from] NoExactOdds),
    #[error("{}", wording::map::no_map(*.0))]
    NoMap(NoExactOdds),
    #[error(transparent)]
    NoPractice(Box<dyn std::error::Error + Send + Sync>),
    #[error("That game is over: scores must be below the target, {0}.")]
    ScoreAtTarget(u32),
    #[error(
        "That game is over. With even turns, a score of {0} or more is possible only after a tie, or for the first player when it is the turn of --seat 2."
    )]
    RoundDecided(u32),
    #[error("{} For other games, use `pig simulate`.", text::sentence(.0))]
    NoTournament(#[from] NoTournament),
    #[error(
        "A tournament has no fair start: its entries take turns to start. For that game, use `pig simulate`."
    )]
    FairStartInTournament,
    #[error("A tournament takes up to {0} entries. There are more than that here.")]
    TooManyEntries(usize),

    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    TakenOver(#[from] TakenOver),
    #[error(transparent)]
    Host(#[from] Fatal),
    #[error("Gave up: {0}. Try bots that hold sooner, or a lower target.")]
    Simulation(#[from] SimulationError),
    /// One line for each.
    #[error("{}", .0.join("\npig: "))]
    BadEntries(Vec<String>),
    #[error("The input ended before the game did.")]
    InputEnded,
    #[error("The input ended before the game did; go on with `pig resume {0}`.")]
    InputEndedInSavedGame(String),
    #[error("Cannot read or write: {}.", text::cause(.0))]
    Io(io::Error),
    #[error(transparent)]
    Ended(Ended),
    #[cfg(feature = "serve")]
    #[error(transparent)]
    Serve(Box<dyn std::error::Error + Send + Sync>),
    /// A fault of our own, which gets color-eyre's report.
    #[error("{0:?}")]
    Bug(Report),
}

impl Error {
    /// Says what went wrong, and returns the exit status.
    pub fn report(self) -> u8 {
        let status = match &self {
            Error::Ended(signal) => signal.exit(),
            // Whoever was reading has all that they want.
            Error::Io(error) if error.kind() == io::ErrorKind::BrokenPipe => return 0,
            Error::Arguments(_)
            | Error::OptionsBeforeCommand
            | Error::Settings(_)
            | Error::NoOdds(_)
            | Error::NoMap(_)
            | Error::NoPractice(_)
            | Error::NoTournament(_)
            | Error::FairStartInTournament
            | Error::TooManyEntries(_)
            | Error::ScoreAtTarget(_)
            | Error::RoundDecided(_) => USAGE_ERROR,
            _ => FAILURE,
        };
        platform::warn(self);
        status
    }
}

/// clap's help or error. It quotes what was typed, control characters and all.
pub fn clap_message(error: &clap::Error) -> String {
    let message = error.render().to_string();
    let lines = message.trim_start_matches("error: ").lines();
    lines.map(text::escape).collect::<Vec<_>>().join("\n")
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Error {
        match error.downcast() {
            Ok(signal) => Error::Ended(signal),
            Err(error) => Error::Io(error),
        }
    }
}

impl From<GameError> for Error {
    /// What users ask for is checked before it reaches the game, so a refusal is our fault.
    fn from(error: GameError) -> Error {
        Error::Bug(Report::new(error))
    }
}
