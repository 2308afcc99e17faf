//! The ways in which the program can fail, and what it then says and returns.

use std::io::{self, Write};

use color_eyre::Report;
use pig_dice::GameError;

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
    Signal(i32),
    /// A fault of our own, which gets color-eyre's report.
    Fault(Report),
}

impl Failure {
    /// Says what went wrong, and returns the exit status.
    pub fn report(self) -> u8 {
        let (status, message) = match self {
            Failure::Signal(signal) => return signal_status(signal),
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

pub fn signal_status(signal: i32) -> u8 {
    128 + signal as u8
}

/// Writes a line to standard error. If that fails, there is nobody left to tell.
pub fn warn(message: &str) {
    let _ = writeln!(io::stderr(), "pig: {message}");
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        Failure::Io(error)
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
