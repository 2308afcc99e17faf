//! Who is connected.

use super::Registry;
use crate::jobs::lock;
use crate::server::people::visitor::{Visitor, VisitorId};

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
}
