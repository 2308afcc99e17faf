//! The finished games: each an ordinary saved game, with an index of who sat in it.

mod file;
mod index;
mod own;

use std::net::IpAddr;
use std::path::Path;
use std::sync::Mutex;

use super::error::ServeError;
use super::room::Member;
use super::visitor::Visitor;
use crate::jobs::lock;
use crate::play::Record;
use crate::saves::{Autosave, Store, StoreError};
use file::{IndexFile, Line, Seat};
use index::KeptIndex;
pub use own::{NO_KEY, OwnGames};

/// The most that the games may take on the disk.
pub const MAX_BYTES: u64 = 2 << 30;

/// A file takes whole blocks of this size.
const BLOCK: u64 = 4096;

/// The folder `games`, and what is in it.
pub struct KeptGames {
    store: Store,
    max_games: usize,
    max_bytes: u64,
    /// The file is only written under this lock.
    index: Mutex<(KeptIndex, IndexFile)>,
}

impl KeptGames {
    /// With a limit of 0 nothing new is kept, and nothing old is deleted.
    pub fn open(
        server_folder: &Path,
        max_games: usize,
        max_bytes: u64,
    ) -> Result<KeptGames, ServeError> {
        let store = super::storage::kept_games_in(server_folder);
        let mut index = KeptIndex::default();
        let file = IndexFile::open(&store, |line| index.add(&line))?;
        Ok(KeptGames {
            store,
            max_games,
            max_bytes,
            index: Mutex::new((index, file)),
        })
    }

    pub fn is_keeping(&self) -> bool {
        self.max_games > 0
    }

    /// Keeps a finished game, unless one with its ID is kept already. It counts as kept once its line
    /// is in the index, so after a kill at any point this can simply be called again.
    pub fn keep(
        &self,
        id: &str,
        record: &Record,
        members: &[Member],
        address: IpAddr,
    ) -> Result<(), StoreError> {
        let has_file = self.store.size(id).is_some();
        if !self.is_keeping() || (has_file && lock(&self.index).0.has(id)) {
            return Ok(());
        }
        Autosave::begin(&self.store, id, record)?;
        let mut seats = Vec::new();
        for member in members {
            let has_bot_from_start = record
                .seat_of(&member.name)
                .is_some_and(|seat| record.start.stand_ins[seat].is_some());
            if member.has_given_up && has_bot_from_start {
                continue;
            }
            seats.push(Seat {
                name: member.user.clone(),
                key: member.key.clone(),
            });
        }
        let bytes = self.store.size(id).unwrap_or(0).next_multiple_of(BLOCK);
        let line = Line {
            version: file::VERSION,
            id: id.to_string(),
            address,
            bytes,
            seats,
        };

        let mut guard = lock(&self.index);
        let (index, file) = &mut *guard;
        if let Err(error) = file.append(&line) {
            let _ = self.store.delete(id);
            return Err(error);
        }
        index.add(&line);
        while let Some(old) = index.take_excess(self.max_games, self.max_bytes) {
            let _ = self.store.delete(&old);
        }
        file.tidy(index.count(), &self.store);
        Ok(())
    }

    /// The IDs of the games that this name and key sat in, oldest first.
    pub fn ids_of(&self, visitor: &Visitor) -> Vec<String> {
        match &visitor.key {
            Some(key) => lock(&self.index).0.ids_of(&visitor.user, key),
            None => Vec::new(),
        }
    }

    /// This does not ask whose game it is.
    pub fn load(&self, id: &str) -> Result<Record, StoreError> {
        Ok(self.store.load(id)?.record)
    }
}
