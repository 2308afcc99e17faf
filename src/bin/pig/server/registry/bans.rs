//! Banning a visitor, and who is kept out by it.

use std::collections::HashSet;
use std::net::IpAddr;
use std::sync::Arc;

use super::Registry;
use super::shared_room::SharedRoom;
use crate::play::Moment;
use crate::play::names::are_same;
use crate::server::database::{Survives, bans, players};
use crate::server::log;
use crate::server::people::Player;
use crate::server::people::visitor::Visitor;
use crate::server::refusal::Refusal;
use crate::server::room::{GUEST_BAN, Member};
use crate::text;
use crate::view::Person;

/// What a ban ends.
struct Banned {
    visitors: Vec<Visitor>,
    seats: Vec<(Arc<SharedRoom>, Member)>,
}

impl Registry {
    /// Whether this visitor is a player who is banned, or has the key of one. No ban holds for a moderator.
    pub fn check_player_ban(&self, visitor: &Visitor) -> Result<(), Refusal> {
        let of_key = self.read(|sql| players::of_key(sql, visitor.key.as_deref()))?;
        let is_banned = of_key
            .iter()
            .chain(&visitor.player)
            .any(|player| player.is_banned);
        if is_banned && !visitor.is_moderator() {
            return Err(Refusal::Banned);
        }
        Ok(())
    }

    /// The same for a name that they cannot open. A guest's seat under it is still theirs.
    pub fn check_name_ban(&self, visitor: &Visitor) -> Result<(), Refusal> {
        match self.read(|sql| players::find(sql, &visitor.name))? {
            Some(owner)
                if owner.is_banned && visitor.player.is_none() && !visitor.is_moderator() =>
            {
                Err(Refusal::Banned)
            }
            _ => Ok(()),
        }
    }

    /// The same for the address of somebody who is to be a guest.
    pub fn check_guest_ban(&self, visitor: &Visitor, now: Moment) -> Result<(), Refusal> {
        let is_banned = self.read(|sql| bans::has_address(sql, visitor.address, now.timestamp))?;
        if is_banned && !visitor.is_moderator() {
            return Err(Refusal::GuestsBanned);
        }
        Ok(())
    }

    /// There is none if a guest is meant.
    pub fn player_meant(&self, person: &Person) -> Result<Option<Player>, Refusal> {
        match person {
            Person::Named(name) => self.read(|sql| players::find_exact(sql, name)),
            Person::Guest(..) => Ok(None),
        }
    }

    /// Returns what to tell the moderator.
    pub fn ban(
        &self,
        person: &Person,
        moderator: &Visitor,
        now: Moment,
    ) -> Result<String, Refusal> {
        let name = person.name();
        let (Banned { visitors, seats }, words) = match self.player_meant(person)? {
            Some(player) if moderator.player_id() == Some(player.id) => {
                return Err(Refusal::OwnName);
            }
            Some(player) => (
                self.ban_player(&player)?,
                format!("{} is banned.", player.name),
            ),
            None => {
                let banned = self.find_guest(person)?;
                self.ban_address(name, &banned, now)?;
                (
                    banned,
                    format!(
                        "{} is banned. New guests from their address are refused for a day.",
                        text::escape(name)
                    ),
                )
            }
        };
        self.log_ban(name, "banned", moderator);
        for visitor in visitors.iter().filter(|visitor| !visitor.is_moderator()) {
            visitor.dismiss(Refusal::Banned);
        }
        self.take_seats(seats, now);
        Ok(words)
    }

    /// Each goes to a bot, or before the game is freed.
    pub(super) fn take_seats(&self, seats: Vec<(Arc<SharedRoom>, Member)>, now: Moment) {
        for (room, member) in seats {
            let _ = self.change(&room, None, now, |room| {
                room.take_seat_from(&member.name, now)
            });
        }
    }

    fn ban_player(&self, player: &Player) -> Result<Banned, Refusal> {
        self.write(Survives::PowerCut, |sql| bans::add_player(sql, player.id))?;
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
        Ok(Banned { visitors, seats })
    }

    /// Guests can share a name. Those at one address are taken for one person, unless a table is given.
    fn find_guest(&self, guest: &Person) -> Result<Banned, Refusal> {
        let (name, table) = match guest {
            Person::Named(name) => (name, None),
            Person::Guest(name, table) => (name, table.as_deref()),
        };
        let is_there = |code: &str| table.is_none_or(|table| table.eq_ignore_ascii_case(code));
        let mut seats = self
            .index()
            .all_seats(|seat, listing| seat.is_guest() && is_there(&listing.code));
        seats.retain(|(_, seat)| are_same(&seat.name, name));

        let mut visitors = self.visitors();
        visitors.retain(|visitor| visitor.player.is_none() && !visitor.is_moderator());
        if table.is_none() {
            visitors.retain(|visitor| are_same(&visitor.name, name));
        } else {
            let rooms: Vec<_> = seats
                .iter()
                .map(|(room, seat)| (Arc::clone(&room.lock().room), seat))
                .collect();
            visitors.retain(|visitor| {
                rooms.iter().any(|(room, seat)| {
                    room.member(visitor.id)
                        .is_some_and(|own| own.name == seat.name)
                })
            });
        }

        let found = Banned { visitors, seats };
        match found.addresses().len() {
            0 if found.seats.is_empty() => Err(Refusal::NobodyCalled(name.to_string())),
            0 | 1 => Ok(found),
            _ => Err(Refusal::SeveralGuests(text::escape(name))),
        }
    }

    fn ban_address(&self, name: &str, guest: &Banned, now: Moment) -> Result<(), Refusal> {
        let until = now
            .timestamp
            .checked_add(GUEST_BAN)
            .unwrap_or(now.timestamp);
        self.write(Survives::PowerCut, |sql| {
            for address in guest.addresses() {
                bans::add_guest(sql, name, address, now.timestamp, until)?;
            }
            Ok(())
        })
    }

    /// Returns what to tell the moderator.
    pub fn unban(&self, person: &Person, moderator: &Visitor) -> Result<String, Refusal> {
        let name = person.name();
        let player = self.player_meant(person)?.map(|player| player.id);
        let was_banned = self.write(Survives::PowerCut, |sql| {
            let as_player = player.map_or(Ok(false), |id| bans::remove_player(sql, id))?;
            Ok(as_player || bans::remove_guest(sql, name)?)
        })?;
        if !was_banned {
            return Err(Refusal::NotBanned(name.to_string()));
        }
        self.log_ban(name, "let back in", moderator);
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

impl Banned {
    fn addresses(&self) -> HashSet<IpAddr> {
        let of_seats = self.seats.iter().filter_map(|(_, seat)| seat.address);
        self.visitors
            .iter()
            .map(|visitor| visitor.address)
            .chain(of_seats)
            .collect()
    }
}
