//! Why settings are refused.

use pig_dice::{GameError, NoExactOdds};

use super::names::NameError;
use super::numbers::{MAX_SEATS, MIN_SEATS, NumberError};
use crate::text;

/// Why no game can be played with some settings.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SettingsError {
    #[error("A game has {MIN_SEATS} to {MAX_SEATS} seats, not {0}.")]
    SeatCount(usize),
    #[error("At least one seat must be a person.")]
    NoPerson,
    #[cfg(feature = "serve")]
    #[error("With so many bots, {0} seats leave none for you.")]
    TooManyBots(usize),
    /// The seat, and what is wrong with its name.
    #[error("{1}")]
    Name(usize, NameError),
    /// The later of the two seats, and its name.
    #[error("Two players are called {1}: names must differ.")]
    SameName(usize, String),
    #[error("Choose {0}.")]
    NoSuchChoice(String),
    #[error(transparent)]
    Number(#[from] NumberError),
    #[error("{}", text::sentence(.0))]
    Rules(#[from] GameError),
    #[error("No fair start: {0}.")]
    NoFairStart(#[from] NoExactOdds),
}

impl SettingsError {
    /// The word of the setting to put right, where two do not go together.
    pub fn setting(&self) -> Option<&'static str> {
        match self {
            SettingsError::Rules(_) => Some("faces"),
            SettingsError::NoFairStart(_) => Some("fair start"),
            _ => None,
        }
    }
}
