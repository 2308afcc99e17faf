//! Who is connected, and ending a visit from outside it.

use super::Registry;
use crate::jobs::lock;
use crate::server::access::{Access, AccessLevel};
use crate::server::database::players;
use crate::server::room::Refusal;
use crate::server::visitor::{Visitor, VisitorId};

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
        if lock(&self.visitors).remove(&id).is_some() {
            self.index().note_departure();
        }
    }

    pub fn visitor(&self, id: VisitorId) -> Option<Visitor> {
        lock(&self.visitors).get(&id).cloned()
    }

    pub fn visitors(&self) -> Vec<Visitor> {
        lock(&self.visitors).values().cloned().collect()
    }

    /// Ends the visits that the host has taken the right to, in a file or with `pig players`.
    pub fn check_visitors(&self, access: &Access) {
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
    }
}
