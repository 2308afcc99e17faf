//! One visitor's kept games, as the reports read them.

use std::sync::Arc;

use crate::play::Record;
use crate::reports::{Games, SavedGames};
use crate::saves::StoreError;
use crate::server::registry::Registry;
use crate::server::room::Refusal;
use crate::server::visitor::Visitor;
use crate::stats::Summary;

/// A history has the newest games, up to this many.
const MAX_GAMES: usize = 2000;
/// The standings hold a record for each pair of players, so games at large tables count for more.
const MAX_PAIRS: usize = 40_000;

pub const NO_KEY: &str =
    "With an SSH key, your games would be kept for you. To make one: ssh-keygen";
const NOT_KEEPING: &str = "This server does not keep finished games.";

/// The games that a name and key sat in.
pub struct OwnGames {
    pub registry: Arc<Registry>,
    pub visitor: Visitor,
}

impl SavedGames for OwnGames {
    fn all(&self) -> Result<Games, String> {
        let registry = Arc::clone(&self.registry);
        let mut problem = None;
        if !registry.kept.is_keeping() {
            problem = Some(Err(NOT_KEEPING.to_string()));
        } else if self.visitor.key.is_none() {
            problem = Some(Err(NO_KEY.to_string()));
        }

        let newest = registry
            .kept
            .ids_of(&self.visitor)
            .into_iter()
            .rev()
            .take(MAX_GAMES);
        let mut pairs = 0;
        let games = newest.filter_map(move |id| {
            if pairs >= MAX_PAIRS {
                return None;
            }
            match registry.kept.load(&id) {
                Ok(record) => {
                    pairs += record.seats().len().pow(2);
                    Some(Ok(Summary::new(&id, &record)))
                }
                // It has just made room for another.
                Err(StoreError::NoSuchGame(_)) => None,
                // The cause has a path of the operator's in it.
                Err(_) => Some(Err(format!("The server cannot read game {id}."))),
            }
        });
        Ok(Box::new(problem.into_iter().chain(games)))
    }

    fn load(&self, id: &str) -> Result<Record, String> {
        // Somebody else's game is answered like one that does not exist.
        let kept = &self.registry.kept;
        if !kept.ids_of(&self.visitor).iter().any(|own| own == id) {
            return Err(Refusal::NoSuchGame.to_string());
        }
        kept.load(id).map_err(|_| Refusal::CannotLoad.to_string())
    }

    fn list_command(&self) -> &'static str {
        "history"
    }

    /// One seed that the operator chose would give away the next.
    fn may_show_seed(&self, record: &Record) -> bool {
        record.start.settings.seed.is_none()
    }
}
