//! Giving a name to its first owner, and another name, passwords and keys to a player, within their limits.

use jiff::{SignedDuration, Timestamp};

use super::Registry;
use crate::jobs::lock;
use crate::play::Moment;
use crate::server::database::players::{self, NewPlayer};
use crate::server::database::{Sql, Stored, Survives, games};
use crate::server::people::Player;
use crate::server::people::PlayerId;
use crate::server::people::visitor::Visitor;
use crate::server::refusal::{MAX_KEYS, MAX_NAMES_PER_KEY, Refusal};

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
                players::add_key(sql, player.id, key)?;
                if players::find(sql, &visitor.user)?.is_none() {
                    players::add_alias(sql, player.id, &visitor.user)?;
                }
            }
            Ok(added)
        })?
    }

    /// For a guest, this takes their name.
    pub fn set_password(
        &self,
        visitor: &Visitor,
        hash: &str,
        now: Timestamp,
    ) -> Result<Player, Refusal> {
        let games = self.games_as_guest(visitor);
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
                players::add_key(sql, player.id, key)?;
            }
            games::give_to_player(sql, player.id, &games)?;
            players::set_password(sql, player.id, hash)?;
            Ok(Ok(Player {
                password: Some(hash.to_string()),
                ..player
            }))
        })?
    }

    /// Gives a guest who has become a player the seats of this visit. One that cannot be changed now stays a guest's.
    pub fn give_seats(&self, visitor: &Visitor, player: PlayerId, now: Moment) {
        let seats = self
            .index()
            .all_seats(|seat, _| seat.is_guest() && seat.belongs_to(visitor));
        for (room, _) in seats {
            let _ = self.change(&room, None, now, |room| {
                room.give_to_player(visitor.id, player);
                Ok(())
            });
        }
        // A game may have ended meanwhile.
        let games = self.games_as_guest(visitor);
        let _ = self.write(Survives::PowerCut, |sql| {
            games::give_to_player(sql, player, &games)
        });
    }

    fn games_as_guest(&self, visitor: &Visitor) -> Vec<(String, usize)> {
        lock(&self.guests_games)
            .get(&visitor.id)
            .cloned()
            .unwrap_or_default()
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

    /// All that is stored goes by the player's ID, so it goes with them.
    pub fn rename(
        &self,
        visitor: &Visitor,
        player: &Player,
        new: &str,
        now: Timestamp,
    ) -> Result<Player, Refusal> {
        let (unfinished, _) = self.index().unfinished(|seat| seat.belongs_to(visitor));
        if unfinished > 0 {
            return Err(Refusal::RenameInGame);
        }
        self.write(Survives::PowerCut, |sql| {
            if !players::is_current(sql, player)? {
                return Ok(Err(Refusal::NameWasReset));
            }
            if players::find(sql, new)?.is_some_and(|owner| owner.id != player.id) {
                return Ok(Err(Refusal::NewNameTaken(new.to_string())));
            }
            if self.has_taken_all_names(sql, visitor, now)? {
                return Ok(Err(Refusal::TooManyNewNames));
            }
            players::rename(sql, player, new, visitor.address, now)?;
            Ok(Ok(Player {
                name: new.to_string(),
                ..player.clone()
            }))
        })?
    }

    /// Ends the other visits that came in by this player's old password.
    pub fn end_visits_by_password(&self, player: PlayerId, except: &Visitor) {
        for visitor in self.visitors() {
            if visitor.id != except.id
                && visitor
                    .by_password
                    .as_ref()
                    .is_some_and(|given| given.id == player)
            {
                visitor.dismiss(Refusal::PasswordChanged);
            }
        }
    }

    fn has_taken_all_names(&self, sql: &Sql, visitor: &Visitor, now: Timestamp) -> Stored<bool> {
        let yesterday = now
            .checked_sub(SignedDuration::from_hours(24))
            .unwrap_or(now);
        let count = players::count_new_from(sql, visitor.address, yesterday)?;
        Ok(count >= self.options.max_new_names_per_address)
    }

    fn add_player(&self, sql: &Sql, visitor: &Visitor, now: Timestamp) -> Refusable<Player> {
        if players::find(sql, &visitor.name)?.is_some() {
            return Ok(Err(Refusal::NameTaken(visitor.name.clone())));
        }
        if players::count_all(sql)? >= self.options.max_names {
            return Ok(Err(Refusal::TooManyNames));
        }
        if self.has_taken_all_names(sql, visitor, now)? {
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
