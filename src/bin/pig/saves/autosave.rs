//! Saving a game as it is played.

use jiff::Timestamp;

use super::game_file::{Found, GameFile};
use super::{SavedGame, Store, StoreError, TakenOver, clock};
use crate::platform::files::Lock;
use crate::play::Record;

/// Keeps one game's file up to date. If it cannot, it warns once and the game goes on.
pub struct Autosave {
    /// `None` when saving is turned off.
    store: Option<Store>,
    /// There is none before the first move.
    file: Option<GameFile>,
    /// The ID that a later game of a match gets, if it is free.
    wanted_id: Option<String>,
    has_failed: bool,
    warning: Option<StoreError>,
}

impl Autosave {
    pub fn new(store: Option<Store>) -> Autosave {
        Autosave {
            store,
            file: None,
            wanted_id: None,
            has_failed: false,
            warning: None,
        }
    }

    fn of_file(store: &Store, file: GameFile) -> Autosave {
        Autosave {
            file: Some(file),
            ..Autosave::new(Some(store.clone()))
        }
    }

    /// For the game that follows this one, which is `finished`.
    pub fn for_game_after(&self, finished: &Record) -> Autosave {
        let mut next = Autosave::new(self.store.clone());
        if finished.is_undecided() {
            next.wanted_id = self.id().map(id_after);
        }
        next
    }

    /// Opens a saved game, and takes it over from any process that still has it. If it is from a
    /// match that has gone on since, the match's latest game is opened instead.
    pub fn resume(store: &Store, id: &str) -> Result<(Record, Autosave), StoreError> {
        // The game played last is about to be another, so its time is noted first.
        clock::latest(store);
        let (mut saved, mut file, mut _lock) = GameFile::open(store, id)?;
        while let Some(next) = next_in_match(store, &saved) {
            (saved, file, _lock) = GameFile::open(store, &next)?;
        }
        let mut autosave = Autosave::of_file(store, file);
        // A decided game is left as it is, unless it comes to be changed.
        if saved.record.is_undecided()
            && let Err(error) = autosave.write_whole(&saved.record, Found::Unchanged)
        {
            autosave.fail(error);
        }
        Ok((saved.record, autosave))
    }

    /// The game of a match that led to this one, which is `record`. Its file is left as it is.
    pub fn open_game_before(&self, record: &Record) -> Option<(Record, Autosave)> {
        let store = self.store.as_ref()?;
        let (saved, file, _lock) = GameFile::open(store, &id_before(self.id()?)?).ok()?;
        leads_to(&saved.record, record).then(|| (saved.record, Autosave::of_file(store, file)))
    }

    /// The start to save for a new game: `time`, unless the clock has been set back.
    pub fn start_time(&self, time: Timestamp) -> Timestamp {
        match &self.store {
            Some(store) => clock::start_time(store, time),
            None => time,
        }
    }

    /// Likewise for the end of a game.
    pub fn end_time(&self, time: Timestamp) -> Timestamp {
        match &self.store {
            Some(store) => clock::end_time(store, time),
            None => time,
        }
    }

    /// Writes what is new. Call it after every move, and before anybody sees the move.
    pub fn save(&mut self, record: &Record) -> Result<(), TakenOver> {
        if self.has_failed {
            return Ok(());
        }
        match self.update(record) {
            Ok(()) => {}
            Err(StoreError::TakenOver(taken_over)) => return Err(taken_over),
            Err(error) => self.fail(error),
        }
        Ok(())
    }

    /// Keeps any other process from resuming the game, or fails if one has.
    pub fn lock(&self, record: &Record) -> Result<Option<Lock>, TakenOver> {
        let Some(file) = &self.file else {
            return Ok(None);
        };
        let lock = file.lock();
        file.look(record)?;
        Ok(Some(lock))
    }

    /// Whether the game has a file, which is as it was left.
    pub fn is_on_disk(&self, record: &Record) -> bool {
        let found = self.file.as_ref().map(|file| file.look(record));
        matches!(found, Some(Ok(Found::Unchanged)))
    }

    /// Deletes the game's file, unless it has become another process's.
    pub fn delete(&self, record: &Record) -> Result<(), StoreError> {
        let (Some(store), Some(file)) = (&self.store, &self.file) else {
            return Ok(());
        };
        let _lock = file.lock();
        match file.look(record)? {
            Found::Unchanged | Found::Lost => store.delete(&file.id),
            Found::Another => Ok(()),
        }
    }

    /// Goes on from the game's file if a rename has replaced it, and nothing has been played there
    /// since. Returns each old name with its new one.
    pub fn follow_rename(&mut self, record: &Record) -> Vec<(String, String)> {
        let (Some(store), Some(ours)) = (&self.store, &self.file) else {
            return Vec::new();
        };
        let Ok((saved, theirs, _lock)) = GameFile::open(store, &ours.id) else {
            return Vec::new();
        };
        let is_our_game = saved.record.start.time == record.start.time
            && theirs.entries == ours.entries
            && record.entries().starts_with(saved.record.entries());
        let mut changes = Vec::from_iter(ours.names.clone().into_iter().zip(theirs.names.clone()));
        changes.retain(|(old, new)| is_our_game && old != new);
        if !changes.is_empty() {
            self.file = Some(theirs);
        }
        changes
    }

    /// Like [`save`](Autosave::save), and tries again after a failure: there may be room by now.
    pub fn save_before_leaving(&mut self, record: &Record) -> Result<(), TakenOver> {
        let had_failed = std::mem::take(&mut self.has_failed);
        self.save(record)?;
        if had_failed {
            self.warning = None;
        }
        Ok(())
    }

    fn update(&mut self, record: &Record) -> Result<(), StoreError> {
        let Some(store) = &self.store else {
            return Ok(());
        };
        // Having no folder is worth saying before the first move.
        store.folder()?;
        let Some(file) = &mut self.file else {
            if record.entries().is_empty() {
                return Ok(());
            }
            return self.write_whole(record, Found::Lost);
        };
        let has_all = file.has_all_of(record);
        let _lock = (!has_all).then(|| file.lock());
        match file.look(record)? {
            Found::Unchanged if has_all => Ok(()),
            Found::Unchanged if file.is_own_copy => file.append(record),
            // A decided game that was saved whole is the user's to delete.
            _ if has_all && !record.is_undecided() => Ok(()),
            found => self.write_whole(record, found),
        }
    }

    /// The game keeps its ID, unless another file was `found` under it.
    fn write_whole(&mut self, record: &Record, found: Found) -> Result<(), StoreError> {
        if let Some(store) = &self.store {
            let id = match self.id() {
                Some(id) if found != Found::Another => id.to_string(),
                _ => store.new_id(self.wanted_id.as_deref())?,
            };
            self.file = Some(GameFile::create(store, &id, record)?);
        }
        Ok(())
    }

    /// Trying again at every move would make each one wait for a failing disk.
    fn fail(&mut self, error: StoreError) {
        self.has_failed = true;
        self.warning = Some(error);
    }

    /// Why saving has stopped, once.
    pub fn take_warning(&mut self) -> Option<StoreError> {
        self.warning.take()
    }

    /// Whether the last save failed.
    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    /// Whether the game has been written, or has failed to be.
    pub fn has_tried(&self) -> bool {
        self.id().is_some() || self.has_failed
    }

    /// Makes this the game that `pig resume` opens, after another was saved late.
    pub fn note_as_last(&self) {
        if let Some(file) = &self.file {
            file.note_as_last();
        }
    }

    /// The game's ID, if any of it was ever saved.
    pub fn id(&self) -> Option<&str> {
        Some(&self.file.as_ref()?.id)
    }

    /// The game's ID, if the last save left it whole on the disk.
    pub fn saved_id(&self) -> Option<&str> {
        self.id().filter(|_| !self.has_failed)
    }
}

/// The games of a match are `ID`, `ID-2`, `ID-3` and so on.
fn id_after(id: &str) -> String {
    let (first, number) = id.rsplit_once('-').unwrap_or_default();
    match number.parse::<u32>() {
        Ok(number) => format!("{first}-{}", u64::from(number) + 1),
        Err(_) => format!("{id}-2"),
    }
}

fn id_before(id: &str) -> Option<String> {
    let (first, number) = id.rsplit_once('-')?;
    match number.parse::<u32>().ok()? {
        0 | 1 => None,
        2 => Some(first.to_string()),
        number => Some(format!("{first}-{}", number - 1)),
    }
}

/// The ID of the game that a match went on with after this one, if it did.
fn next_in_match(store: &Store, saved: &SavedGame) -> Option<String> {
    let next = store.load(&id_after(&saved.id)).ok()?;
    leads_to(&saved.record, &next.record).then_some(next.id)
}

/// Whether two games with such IDs are of one match. A user may have given one to a copy, or to some other game.
fn leads_to(record: &Record, next: &Record) -> bool {
    record.is_over()
        && record.is_undecided()
        && next.start.time > record.start.time
        && next.start.settings.wins_needed == record.start.settings.wins_needed
}
