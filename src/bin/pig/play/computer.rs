//! The two ways in which the computer takes a seat.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use pig_dice::{Bot, HoldTable, PigGame, Strategy, UnknownBot};

use super::{names, parse_bot};
use crate::text;

/// What plays a seat that is no person's.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Computer {
    Bot(Bot),
    /// A strategy file's path, and what it said once a host has read it.
    File(String, Option<Arc<HoldTable>>),
}

/// What was typed is neither a bot nor a file.
#[derive(Debug, thiserror::Error)]
#[error("{} Or give a strategy file, such as mine.csv or ./mine.", text::sentence(.0))]
pub struct UnknownComputer(UnknownBot);

impl Computer {
    /// A bot's kind, or else a file's path, which has a dot or a slash in it.
    pub fn parse(typed: &str) -> Result<Computer, UnknownComputer> {
        match parse_bot(typed) {
            Err(_) if typed.contains(['.', '/', '\\']) => {
                Ok(Computer::File(typed.to_string(), None))
            }
            Err(why) => Err(UnknownComputer(why)),
            Ok(bot) => Ok(Computer::Bot(bot)),
        }
    }

    /// The host reads every file before it starts a game, so for one that is unread anything will do.
    pub fn strategy(&self) -> Strategy<'_> {
        match self {
            Computer::Bot(bot) => Strategy::Bot(*bot),
            Computer::File(_, table) => table
                .as_deref()
                .map_or(Strategy::Bot(Bot::Medium), Strategy::Table),
        }
    }

    pub fn bot_for(&self, game: &PigGame) -> Bot {
        self.strategy().bot_for(game)
    }

    /// "Easy bot", or "mine.csv".
    pub fn seat_name(&self) -> String {
        let Computer::File(path, _) = self else {
            return text::capitalise(&format!("{self} bot"));
        };
        let name = Path::new(path)
            .file_name()
            .unwrap_or_default()
            .to_string_lossy();
        // There has to be room for a number after it.
        let name = names::check(&text::shorten(&name, 28)).ok();
        name.filter(|name| name.contains('.'))
            .unwrap_or("File bot".to_string())
    }
}

/// As it is typed.
impl fmt::Display for Computer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Computer::Bot(bot) => bot.fmt(f),
            Computer::File(path, _) => f.write_str(&text::escape(path)),
        }
    }
}
