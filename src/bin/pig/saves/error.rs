//! What can go wrong with a saved game.

use std::io;
use std::path::PathBuf;

use pig_dice::{GameError, UnknownBot};

use crate::play::{EntryError, SettingsError};
use crate::text::{self, cause, escape_path};

/// Why a game could not be read or written.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("There is no home folder (neither HOME nor XDG_DATA_HOME is set).")]
    NoHome,
    #[error("{} is not a game's ID, which is letters, digits, - and _ only.", text::quote(.0))]
    BadId(String),
    #[error("There is no saved game yet. Start one with: pig")]
    NoGames,
    #[error("There is no saved game {0}. See: pig history")]
    NoSuchGame(String),
    #[error("{} is a link to {}, which does not exist.", escape_path(.0), escape_path(.1))]
    BrokenLink(PathBuf, PathBuf),
    #[error("{} is not a folder.", escape_path(.0))]
    NotAFolder(PathBuf),
    #[error("Cannot read {}: {}.", escape_path(.0), cause(.1))]
    Read(PathBuf, io::Error),
    #[error("Cannot write {}: {}.", escape_path(.0), cause(.1))]
    Write(PathBuf, io::Error),
    #[error("Cannot delete {}: {}.", escape_path(.0), cause(.1))]
    Delete(PathBuf, io::Error),
    /// The file, and the most bytes that it may have.
    #[error("{} is too large: a saved game is {} MiB at most.", escape_path(.0), .1 >> 20)]
    TooLarge(PathBuf, u64),
    #[error("{} {}", escape_path(.0), .1)]
    Format(PathBuf, FormatError),
    #[error(transparent)]
    TakenOver(#[from] TakenOver),
}

/// Another process has resumed the game with this ID.
#[derive(Debug, thiserror::Error)]
#[error("This game went on elsewhere. To bring it back here: pig resume {0}")]
pub struct TakenOver(pub String);

/// Why some bytes are no saved game. The message follows the name of the file.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum FormatError {
    #[error("is damaged: it is empty.")]
    Empty,
    #[error("is from a newer version of Pig (format {0}): upgrade to open it.")]
    Newer(u64),
    #[error("is damaged at line {0}: {1}")]
    Line(usize, LineError),
}

/// What is wrong with one line of a saved game.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum LineError {
    #[error("the line is cut short.")]
    CutShort,
    #[error("the line is not JSON.")]
    NotJson,
    /// A field is missing, unknown or of the wrong type, in serde's words.
    #[error("{0}.")]
    Field(String),
    #[error("there is no format {0}.")]
    NoSuchVersion(u64),
    #[error("a chance runs from 0 to 1.")]
    Chance,
    #[error("a game has either `seed` and `seed_given`, or real dice.")]
    Seed,
    #[error("a strategy has a hold for each pair of scores, and its seat has no `bot`.")]
    Strategy,
    #[error("{0}.")]
    Bot(#[from] UnknownBot),
    #[error(transparent)]
    Settings(#[from] SettingsError),
    #[error("{0}.")]
    Game(#[from] GameError),
    #[error(transparent)]
    Entry(#[from] EntryError),
    #[error("the match was won before this game.")]
    MatchOver,
}

impl From<serde_json::Error> for LineError {
    fn from(error: serde_json::Error) -> LineError {
        if error.is_eof() {
            return LineError::CutShort;
        }
        if error.is_syntax() {
            return LineError::NotJson;
        }
        // The message can quote the file, and ends with a line number that is always 1.
        let message = error.to_string();
        let (message, _) = message.rsplit_once(" at line ").unwrap_or((&message, ""));
        let start: String = message.chars().take(120).collect();
        LineError::Field(text::escape(&start))
    }
}
