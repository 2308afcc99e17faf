//! Who is connected, and ending a visit from outside it.

use super::Registry;
use crate::jobs::lock;
use crate::play::Moment;
use crate::play::Record;
use crate::server::database::{Survives, notes, players};
use crate::server::people::access::AccessLevel;
use crate::server::people::visitor::{Visitor, VisitorId};
use crate::server::refusal::Refusal;
use crate::server::room::Owner;
use crate::server::room::Room;

const GUESTS_GAMES_REMEMBERED: usize = 1000;

impl Registry {
    /// Call it again whenever the visitor's name changes.
    pub fn note_visitor(&self, visitor: &Visitor) {
        if lock(&self.visitors)
            .insert(visitor.id, visitor.clone())
            .is_none()
        {
            self.index().note_arrival();
        }
    }

    pub fn forget_visitor(&self, id: VisitorId) {
        let was_here = lock(&self.visitors).remove(&id).is_some();
        lock(&self.guests_games).remove(&id);
        if was_here {
            self.index().note_departure();
        }
    }

    pub fn visitor(&self, id: VisitorId) -> Option<Visitor> {
        lock(&self.visitors).get(&id).cloned()
    }

    /// Notes a game that has just been kept, for each guest who may yet choose a password.
    pub(super) fn note_guests_game(&self, room: &Room, record: &Record) {
        let mut games = lock(&self.guests_games);
        for member in room.members.iter().filter(|member| member.is_guest()) {
            if let Some(id) = member.last_visitor.filter(|&id| self.visitor(id).is_some())
                && let Some(seat) = record.seat_of(&member.name)
            {
                let theirs = games.entry(id).or_default();
                theirs.insert(0, (room.game_id(), seat));
                theirs.truncate(GUESTS_GAMES_REMEMBERED);
            }
        }
    }

    /// Does what follows from the host's changes, in a file of keys or with `pig players`.
    pub fn follow_host(&self, now: Moment) {
        let access = &self.options.access;
        access.read_again(&self.log);
        for visitor in self.visitors() {
            let level = |key: &Option<String>| key.as_deref().map(|key| access.level(key));
            if level(&visitor.key) == Some(AccessLevel::Refused)
                || level(&visitor.moderator_key)
                    .is_some_and(|level| level != AccessLevel::Moderator)
            {
                visitor.dismiss(Refusal::KeyTakenOut);
            }
            if let Some(player) = &visitor.player
                && self.read(|sql| players::is_current(sql, player)) == Ok(false)
            {
                visitor.dismiss(Refusal::NameWasReset);
            }
        }
        for action in self.read(notes::actions).unwrap_or_default() {
            if let Some(player) = action.removed {
                let seats = self
                    .index()
                    .all_seats(|seat, _| seat.owner == Owner::Player(player));
                self.take_seats(seats, now);
            }
            if self
                .write(Survives::Kill, |sql| {
                    notes::delete_action(sql, action.number)
                })
                .is_ok()
            {
                self.log.write(&action.words);
            }
        }
    }

    pub fn visitors(&self) -> Vec<Visitor> {
        lock(&self.visitors).values().cloned().collect()
    }
}
