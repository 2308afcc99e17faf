//! Making a table, with a code of its own.

use std::sync::Arc;

use super::Registry;
use crate::play::Moment;
use crate::server::index::Entry;
use crate::server::limits;
use crate::server::room::{Refusal, Room, TableOptions};
use crate::server::shared_room::SharedRoom;
use crate::server::visitor::Visitor;
use crate::text;

/// No vowels, so no words; nothing that looks like another character.
const CODE_LETTERS: &[u8] = b"34679CDFHJKMNPRTWXY";
/// Nothing that is a key in the lobby, so that a code can simply be typed there.
const FIRST_LETTERS: &[u8] = b"34679CDFHKRTXY";

const OPEN_CODE_LENGTH: usize = 4;
const TICKET_LENGTH: usize = 8;
const PRIVATE_CODE_LENGTH: usize = 10;

impl Registry {
    pub fn new_ticket(&self) -> String {
        random_code(TICKET_LENGTH)
    }

    /// A room with nobody in it, which is in no list until somebody is.
    pub fn create(
        &self,
        options: TableOptions,
        visitor: &Visitor,
        now: Moment,
    ) -> Result<Arc<SharedRoom>, Refusal> {
        let address = limits::network(visitor.address);
        let mut code = random_code(if options.is_private {
            PRIVATE_CODE_LENGTH
        } else {
            OPEN_CODE_LENGTH
        });
        while self.storage.has(&code) {
            code += &text::random_code(CODE_LETTERS, 1);
        }

        let mut index = self.make_room(visitor)?;
        while index.entries.contains_key(&code) {
            code += &text::random_code(CODE_LETTERS, 1);
        }
        let room = Room::new(code, options, self.options.pace, now);
        let room = SharedRoom::new(room, address, now.timestamp);
        index.insert(Entry::new(&room, &room.lock()));
        Ok(room)
    }
}

fn random_code(length: usize) -> String {
    text::random_code(FIRST_LETTERS, 1) + &text::random_code(CODE_LETTERS, length - 1)
}
