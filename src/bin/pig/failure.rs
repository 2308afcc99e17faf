//! The ways in which the program can fail, and what it then says and returns.

use std::io;

use color_eyre::Report;
use pig_dice::GameError;

use crate::platform::signals::Ended;
use crate::platform::warn;
use crate::table::SettingsError;
use crate::text::cause;

#[derive(Debug)]
pub enum Failure {
    /// The command line asks for something that cannot be.
    WrongCall(String),
    Settings(SettingsError),
    /// Something outside the program went wrong, and this sentence says what.
    Trouble(String),
    Io(io::Error),
    Ended(Ended),
    /// A fault of our own, which gets color-eyre's report.
    Fault(Report),
}

impl Failure {
    /// Says what went wrong, and returns the exit status.
    pub fn report(self) -> u8 {
        let (status, message) = match self {
            Failure::Ended(signal) => signal.exit(),
            // Whoever was reading has all that they want.
            Failure::Io(error) if error.kind() == io::ErrorKind::BrokenPipe => return 0,
            Failure::Io(error) => (1, format!("Cannot read or write: {}.", cause(&error))),
            Failure::WrongCall(message) => (2, message),
            Failure::Settings(error) => (2, error.to_string()),
            Failure::Trouble(message) => (1, message),
            Failure::Fault(report) => (1, format!("{report:?}")),
        };
        warn(&message);
        status
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        match error.downcast() {
            Ok(signal) => Failure::Ended(signal),
            Err(error) => Failure::Io(error),
        }
    }
}

impl From<GameError> for Failure {
    /// What users ask for is checked before it reaches the game, so a refusal is our fault.
    fn from(error: GameError) -> Failure {
        Failure::Fault(Report::new(error))
    }
}

impl From<SettingsError> for Failure {
    fn from(error: SettingsError) -> Failure {
        Failure::Settings(error)
    }
}
