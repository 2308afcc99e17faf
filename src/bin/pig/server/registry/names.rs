//! Giving a name to its first owner, within the limits on names.

use jiff::{SignedDuration, Timestamp};

use super::Registry;
use crate::server::database::players::{self, NewPlayer, Player};
use crate::server::database::{Sql, Stored, Survives};
use crate::server::room::{MAX_NAMES_PER_KEY, Refusal};
use crate::server::visitor::Visitor;

/// What a transaction returns that can be refused. It has then changed nothing.
type Refusable<T> = Stored<Result<T, Refusal>>;

impl Registry {
    /// Makes the visitor's name their key's. With an `alias`, the key opens it under that name too.
    pub fn claim_by_key(
        &self,
        visitor: &Visitor,
        key: &str,
        alias: Option<&str>,
        now: Timestamp,
    ) -> Result<Player, Refusal> {
        self.write(Survives::Kill, |sql| {
            // Another connection with the same key may just have done it.
            if let Some(player) = players::look_up(sql, &visitor.name, Some(key))?.opened {
                return Ok(Ok(player));
            }
            if players::of_key(sql, Some(key))?.len() >= MAX_NAMES_PER_KEY {
                return Ok(Err(Refusal::TooManyNamesForKey));
            }
            let added = self.add_player(sql, visitor, now)?;
            if let Ok(player) = &added {
                players::add_key(sql, player.id, key, alias)?;
            }
            Ok(added)
        })?
    }

    fn add_player(&self, sql: &Sql, visitor: &Visitor, now: Timestamp) -> Refusable<Player> {
        let yesterday = now
            .checked_sub(SignedDuration::from_hours(24))
            .unwrap_or(now);
        if players::find(sql, &visitor.name)?.is_some() {
            return Ok(Err(Refusal::NameTaken(visitor.name.clone())));
        }
        if players::count_all(sql)? >= self.options.max_names {
            return Ok(Err(Refusal::TooManyNames));
        }
        if players::count_new_from(sql, visitor.address, yesterday)?
            >= self.options.max_new_names_per_address
        {
            return Ok(Err(Refusal::TooManyNewNames));
        }
        let new = NewPlayer {
            id: None,
            name: &visitor.name,
            address: Some(visitor.address),
            time: now,
        };
        players::add(sql, &new).map(Ok)
    }
}
