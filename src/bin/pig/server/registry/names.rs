//! Giving a name to its first owner, and passwords and keys to a player, within their limits.

use jiff::{SignedDuration, Timestamp};

use super::Registry;
use crate::server::database::players::{self, NewPlayer};
use crate::server::database::{Sql, Stored, Survives, games};
use crate::server::people::Player;
use crate::server::people::visitor::Visitor;
use crate::server::refusal::{MAX_KEYS, MAX_NAMES_PER_KEY, Refusal};
use crate::server::room::Owner;

/// What a transaction returns that can be refused. It has then changed nothing.
type Refusable<T> = Stored<Result<T, Refusal>>;

impl Registry {
    /// Makes the visitor's name their key's. If their SSH user name is nobody's, the key opens it under that too.
    pub fn claim_by_key(
        &self,
        visitor: &Visitor,
        key: &str,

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
                let is_free = players::find(sql, &visitor.user)?.is_none();
                players::add_key(sql, player.id, key, is_free.then_some(&visitor.user))?;
            }
            Ok(added)
        })?
    }

    /// For a guest, this takes their name, and makes the games of their `guest_seats` theirs.
    pub fn set_password(
        &self,
        visitor: &Visitor,
        hash: &str,
        guest_seats: &[Owner],
        now: Timestamp,
    ) -> Result<Player, Refusal> {
        self.write(Survives::PowerCut, |sql| {
            let player = match &visitor.player {
                Some(player) if players::is_current(sql, player)? => player.clone(),
                Some(_) => return Ok(Err(Refusal::NameWasReset)),
                None => match self.add_player(sql, visitor, now)? {
                    Ok(player) => player,
                    refused => return Ok(refused),
                },
            };
            if let (None, Some(key)) = (&visitor.player, &visitor.key)
                && players::of_key(sql, Some(key))?.len() < MAX_NAMES_PER_KEY
            {
                players::add_key(sql, player.id, key, None)?;
            }
            games::give_to_player(sql, &player, guest_seats)?;
            players::set_password(sql, player.id, hash)?;
            Ok(Ok(Player {
                password: Some(hash.to_string()),
                ..player
            }))
        })?
    }

    pub fn give_games(&self, player: &Player, guest_seats: &[Owner]) -> Result<(), Refusal> {
        self.write(Survives::PowerCut, |sql| {
            games::give_to_player(sql, player, guest_seats)
        })
    }

    /// Adds all of these fingerprints, or none.
    pub fn add_keys(&self, player: &Player, keys: &[String]) -> Result<(), Refusal> {
        self.write(Survives::PowerCut, |sql| {
            if !players::is_current(sql, player)? {
                return Ok(Err(Refusal::NameWasReset));
            }
            let mut all = players::keys(sql, player.id)?;
            let old_count = all.len();
            for key in keys {
                if all.contains(key) {
                    continue;
                }
                if all.len() >= MAX_KEYS {
                    return Ok(Err(Refusal::TooManyKeys));
                }
                if players::count_names(sql, key)? >= MAX_NAMES_PER_KEY as u64 {
                    return Ok(Err(Refusal::TooManyNamesForKey));
                }
                all.push(key.clone());
            }
            for key in &all[old_count..] {
                players::add_unproved_key(sql, player.id, key)?;
            }
            Ok(Ok(()))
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
