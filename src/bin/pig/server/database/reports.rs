//! The finished games as the reports read them: one player's, or for the host all of them.

use std::sync::Arc;

use jiff::tz::TimeZone;

use super::games::{self, GameNumber};
use super::{Database, DatabaseError, Survives, folder, practice, standings};
use crate::play::{Record, names};
use crate::practice::{Progress, ProgressError};
use crate::reports::practice::NoPractice;
use crate::reports::shared_standings::SharedStandings;
use crate::reports::{Games, ReadError, SavedGames};
use crate::server::error::ServeError;
use crate::server::people::PlayerId;
use crate::server::refusal::Refusal;
use crate::stats::Summary;
use crate::text;
use crate::view::NoReport;

/// A player's history has their newest games, up to this many.
const MAX_GAMES: usize = 2000;
/// Its standings hold a record for each pair of players, so games at large tables count for more.
const MAX_PAIRS: usize = 40_000;
/// So many games are read in one transaction.
const BATCH: usize = 50;

/// The games that somebody may see.
pub struct GamesInDatabase {
    pub database: Arc<Database>,
    pub reader: Reader,
    /// The reader's, if they are a player.
    pub name: String,
    /// What to say with any list of them.
    pub warning: Option<&'static str>,
    /// The visitor's own, if their client has sent it.
    pub zone: Option<TimeZone>,
}

/// Who is looking.
#[derive(Clone, Copy, PartialEq)]
pub enum Reader {
    Host,
    Player(PlayerId),
    Guest,
}

impl GamesInDatabase {
    /// All the games of this user's server.
    pub fn for_host() -> Result<GamesInDatabase, ServeError> {
        Ok(GamesInDatabase {
            database: Arc::new(folder::database_for_host()?),
            reader: Reader::Host,
            name: String::new(),
            warning: None,
            zone: None,
        })
    }

    /// Nobody else's practice can be seen.
    fn own(&self, name: &str) -> Option<PlayerId> {
        match self.reader {
            Reader::Player(player) if names::are_same(name, &self.name) => Some(player),
            _ => None,
        }
    }

    fn find(&self, id: &str) -> Result<GameNumber, ReadError> {
        let found = self.database.report(|sql| match self.reader {
            Reader::Host => games::find(sql, id, None),
            Reader::Player(player) => games::find(sql, id, Some(player)),
            Reader::Guest => Ok(None),
        });
        found
            .map_err(cannot_read)?
            .ok_or_else(|| match self.reader {
                Reader::Host => ReadError::NotKept(id.to_string()),
                _ => ReadError::NotYours,
            })
    }
}

impl SavedGames for GamesInDatabase {
    fn all(&self) -> Result<Games, ReadError> {
        let numbers = self.database.report(|sql| match self.reader {
            Reader::Host => games::all_numbers(sql),
            Reader::Player(player) => games::numbers_of(sql, player, MAX_GAMES),
            Reader::Guest => Ok(Vec::new()),
        });
        let numbers = numbers.map_err(cannot_read)?;
        let batches: Vec<Vec<GameNumber>> = numbers.chunks(BATCH).map(Vec::from).collect();
        let database = Arc::clone(&self.database);
        let games = batches
            .into_iter()
            .flat_map(move |batch| summaries(&database, &batch));

        let (has_limit, mut pairs) = (self.reader != Reader::Host, 0);
        let games = games.take_while(move |game| {
            let has_room = pairs < MAX_PAIRS;
            pairs += game.as_ref().map_or(0, |game| game.players.len().pow(2));
            has_room || !has_limit
        });
        Ok(Box::new(games))
    }

    fn warning(&self) -> Option<&'static str> {
        self.warning
    }

    fn load(&self, id: &str) -> Result<Record, ReadError> {
        let number = self.find(id)?;
        self.database
            .report(|sql| games::load(sql, number))
            .map_err(cannot_read)
    }

    fn summary(&self, id: &str) -> Result<Summary, ReadError> {
        let found = summaries(&self.database, &[self.find(id)?]).pop();
        found.unwrap_or(Err(ReadError::NotYours))
    }

    fn shared_standings(&self, name: Option<&str>) -> Result<SharedStandings, NoReport> {
        let why = match self.database.report(|sql| standings::read(sql, name)) {
            Ok(Some(standings)) => return Ok(standings),
            Ok(None) => Refusal::NotInStandings(name.unwrap_or_default().to_string()),
            Err(_) => Refusal::CannotLoad,
        };
        Err(NoReport::failed(why))
    }

    fn list_command(&self) -> &'static str {
        match self.reader {
            Reader::Host => "pig history --server",
            _ => "history",
        }
    }

    fn learners(&self, _: &[String]) -> Result<Vec<String>, NoPractice> {
        match self.reader {
            Reader::Player(_) => Ok(vec![self.name.clone()]),
            _ => Err(NoPractice::Guest),
        }
    }

    fn progress(&self, name: &str) -> Result<Progress, ProgressError> {
        let Some(player) = self.own(name) else {
            return Ok(Progress::default());
        };
        match self
            .database
            .read(|sql| practice::load(sql, player))
            .map_err(not_kept)?
        {
            Some(json) => Progress::read(&json),
            None => Ok(Progress::default()),
        }
    }

    fn keep_progress(&self, name: &str, progress: &Progress) -> Result<(), ProgressError> {
        let Some(player) = self.own(name) else {
            return Ok(());
        };
        self.database
            .write(Survives::Kill, |sql| {
                practice::keep(sql, player, &progress.write())
            })
            .map_err(not_kept)
    }

    fn zone(&self) -> TimeZone {
        self.zone.clone().unwrap_or_else(TimeZone::system)
    }

    fn names_zone(&self) -> bool {
        self.zone.is_none() && self.reader != Reader::Host
    }

    /// One seed that the host chose would give away the next.
    fn shows_given_seeds(&self) -> bool {
        self.reader == Reader::Host
    }
}

fn summaries(database: &Database, numbers: &[GameNumber]) -> Vec<Result<Summary, ReadError>> {
    let read = database.report(|sql| {
        let mut found = Vec::new();
        for &number in numbers {
            match games::summary(sql, number) {
                Ok(game) => found.extend(game.map(Ok)),
                Err(error @ DatabaseError::Invalid(_)) => found.push(Err(cannot_read(error))),
                Err(error) => return Err(error),
            }
        }
        Ok(found)
    });
    read.unwrap_or_else(|error| vec![Err(cannot_read(error))])
}

fn cannot_read(error: DatabaseError) -> ReadError {
    ReadError::Database(error.into())
}

fn not_kept(error: DatabaseError) -> ProgressError {
    ProgressError::Storage(text::sentence(error.to_string().trim_end_matches('.')))
}
