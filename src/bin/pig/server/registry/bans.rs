//! Banning a visitor, and who is kept out by it.

use std::sync::Arc;

use super::Registry;
use crate::play::Moment;
use crate::server::database::players::{self, Player};
use crate::server::database::{Survives, bans};
use crate::server::limits::GUEST_BAN;
use crate::server::room::{Member, Refusal};
use crate::server::shared_room::SharedRoom;
use crate::server::visitor::Visitor;
use crate::server::{log, names};
use crate::text;

/// After a name, this means the guest, and not the player.
const GUEST_MARK: &str = " (guest)";

impl Registry {
    /// Why this visitor is kept out, if they are. No ban holds for a moderator.
    pub fn check_bans(&self, visitor: &Visitor, now: Moment) -> Result<(), Refusal> {
        if visitor.is_moderator() {
            return Ok(());
        }
        self.read(|sql| {
            let mut theirs = players::of_key(sql, visitor.key.as_deref())?;
            theirs.extend(players::find(sql, &visitor.name)?);
            if theirs.iter().any(|player| player.is_banned) {
                return Ok(Err(Refusal::Banned));
            }
            let is_guest = visitor.player.is_none() && visitor.key.is_none();
            if is_guest && bans::has_address(sql, visitor.address, now.timestamp)? {
                return Ok(Err(Refusal::GuestsBanned));
            }
            Ok(Ok(()))
        })?
    }

    /// The player that a moderator means by this, or else nobody, and the name without any mark.
    pub fn whom_to_ban<'a>(
        &self,
        typed: &'a str,
        moderator: &Visitor,
    ) -> Result<(Option<Player>, &'a str), Refusal> {
        if !moderator.is_moderator() {
            return Err(Refusal::NotAModerator);
        }
        match typed.trim().strip_suffix(GUEST_MARK) {
            Some(name) => Ok((None, name)),
            None => Ok((self.read(|sql| players::find(sql, typed))?, typed.trim())),
        }
    }

    /// Returns what to tell the moderator.
    pub fn ban(&self, typed: &str, moderator: &Visitor, now: Moment) -> Result<String, Refusal> {
        let (words, visitors, seats) = match self.whom_to_ban(typed, moderator)? {
            (Some(player), _) if moderator.player_id() == Some(player.id) => {
                return Err(Refusal::OwnName);
            }
            (Some(player), _) => self.ban_player(&player)?,
            (None, name) => self.ban_guests(name, now)?,
        };
        self.log_ban(typed, "banned", moderator);
        for visitor in visitors.iter().filter(|visitor| !visitor.is_moderator()) {
            visitor.dismiss(Refusal::Banned);
        }
        for (room, member) in seats {
            let _ = self.change(&room, None, now, |room| {
                room.take_seat_from(&member.owner, now)
            });
        }
        Ok(words)
    }

    fn ban_player(&self, player: &Player) -> Result<Banned, Refusal> {
        self.write(Survives::PowerCut, |sql| {
            bans::set_for_player(sql, player.id, true)
        })?;
        let mut visitors = self.visitors();
        visitors.retain(|visitor| {
            let of_key = self
                .read(|sql| players::of_key(sql, visitor.key.as_deref()))
                .unwrap_or_default();
            of_key
                .iter()
                .chain(&visitor.player)
                .any(|theirs| theirs.id == player.id)
        });
        let seats = self
            .index()
            .all_seats(|seat, _| seat.owner.player() == Some(player.id));
        Ok((format!("{} is banned.", player.name), visitors, seats))
    }

    fn ban_guests(&self, name: &str, now: Moment) -> Result<Banned, Refusal> {
        let mut visitors = self.visitors();
        visitors.retain(|visitor| {
            visitor.player.is_none()
                && !visitor.is_moderator()
                && names::are_alike(&visitor.name, name)
        });
        let mut seats = self.index().all_seats(|seat, _| seat.is_guest());
        seats.retain(|(_, seat)| names::are_alike(&seat.name, name));
        if visitors.is_empty() && seats.is_empty() {
            return Err(Refusal::NobodyCalled(name.to_string()));
        }

        let mut addresses = Vec::from_iter(visitors.iter().map(|visitor| visitor.address));
        addresses.extend(seats.iter().filter_map(|(_, seat)| seat.address));
        let until = now
            .timestamp
            .checked_add(GUEST_BAN)
            .unwrap_or(now.timestamp);
        self.write(Survives::PowerCut, |sql| {
            addresses
                .iter()
                .try_for_each(|&address| bans::add_guest(sql, name, address, now.timestamp, until))
        })?;
        let words = format!(
            "{} is banned. New guests from their address are refused for a day.",
            text::escape(name)
        );
        Ok((words, visitors, seats))
    }

    /// Returns what to tell the moderator.
    pub fn unban(&self, typed: &str, moderator: &Visitor) -> Result<String, Refusal> {
        let (player, name) = self.whom_to_ban(typed, moderator)?;
        let was_banned = self.write(Survives::PowerCut, |sql| {
            let as_player = player.map_or(Ok(false), |player| {
                bans::set_for_player(sql, player.id, false)
            })?;
            Ok(as_player || bans::remove_guest(sql, name)?)
        })?;
        if !was_banned {
            return Err(Refusal::NotBanned(name.to_string()));
        }
        self.log_ban(typed, "let back in", moderator);
        Ok(format!("{} can come back.", text::escape(name)))
    }

    fn log_ban(&self, name: &str, deed: &str, moderator: &Visitor) {
        let words = format!(
            "{} was {deed} by {}.",
            log::quoted(name),
            log::quoted(&moderator.user)
        );
        self.log.write_about("bans", &words);
    }
}

/// What to say of a ban, and the connections and seats that it ends.
type Banned = (String, Vec<Visitor>, Vec<(Arc<SharedRoom>, Member)>);
