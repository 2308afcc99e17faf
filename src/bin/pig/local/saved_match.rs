//! A match with its files, and making sure that no game of it is lost.

use super::error::CommandError;
use crate::platform::files::Lock;
use crate::play::{Match, Moment, Record, Refusal, Start};
use crate::saves::{Autosave, StoreError, TakenOver};
use crate::view::wording;

const EARLIER_NOT_SAVED: &str = "An earlier game could not be saved.";

/// A match, and the file that its game is saved in.
pub struct SavedMatch {
    pub the_match: Match,
    /// Why the game is not being saved.
    pub warning: Option<String>,
    autosave: Autosave,
    /// As of the last save.
    ended: Ended,
    /// The game just before. Until this game has a move, that one has the result and the tally.
    before: Option<FinishedGame>,
    /// The games before that one that could not be saved.
    unsaved: Vec<FinishedGame>,
    /// The IDs of the games that this run of rematches has gone on from.
    earlier_ids: Vec<String>,
}

/// A game that the match has gone on from.
struct FinishedGame {
    record: Record,
    autosave: Autosave,
    ended: Ended,
}

/// When a game ended.
#[derive(Clone, Copy, PartialEq)]
enum Ended {
    NotYet,
    WhileOpen,
    BeforeOpening,
}

impl FinishedGame {
    /// Its own ID, and those of the games of its match that led to it.
    fn ids_so_far(&self) -> Vec<String> {
        let mut ids = Vec::from_iter(self.autosave.id().map(String::from));
        let mut earlier = FinishedGame::open_before(&self.record, &self.autosave);
        while let Some(game) = earlier {
            ids.extend(game.autosave.id().map(String::from));
            earlier = FinishedGame::open_before(&game.record, &game.autosave);
        }
        ids
    }
    fn open_before(record: &Record, autosave: &Autosave) -> Option<FinishedGame> {
        let (record, autosave) = autosave.open_game_before(record)?;
        Some(FinishedGame {
            record,
            autosave,
            ended: Ended::BeforeOpening,
        })
    }
}

impl SavedMatch {
    pub fn new(the_match: Match, autosave: Autosave) -> SavedMatch {
        let record = the_match.record();
        let before = FinishedGame::open_before(record, &autosave);
        let earlier_ids = before
            .as_ref()
            .map(FinishedGame::ids_so_far)
            .unwrap_or_default();
        SavedMatch {
            earlier_ids,
            ended: if record.is_over() {
                Ended::BeforeOpening
            } else {
                Ended::NotYet
            },
            before,
            the_match,
            warning: None,
            autosave,
            unsaved: Vec::new(),
        }
    }

    pub fn save(&mut self) -> Result<(), TakenOver> {
        loop {
            match self.try_to_save() {
                Err(_) if self.follow_renames() => {}
                result => return result,
            }
        }
    }

    fn try_to_save(&mut self) -> Result<(), TakenOver> {
        let is_first_save = self.has_begun() && !self.autosave.has_tried();
        if is_first_save {
            self.save_earlier_games();
        }
        self.put_times_in_order(is_first_save);
        let _lock = self.lock_game_before()?;
        self.autosave.save(self.the_match.record())?;
        if let Some(error) = self.autosave.take_warning() {
            self.warning = Some(wording::not_saved(&error));
        }
        Ok(())
    }

    /// Settles each time just before it is first saved, in case the clock has been set back.
    fn put_times_in_order(&mut self, is_first_save: bool) {
        let record = self.the_match.record();
        let (mut started, mut ended) = (record.start.time, record.ended);
        if is_first_save {
            started = self.autosave.start_time(started);
        }
        if !record.is_over() {
            self.ended = Ended::NotYet;
        } else if self.ended == Ended::NotYet {
            ended = ended.map(|ended| self.autosave.end_time(ended.max(started)));
            self.ended = Ended::WhileOpen;
        }
        self.the_match.set_times(started, ended);
    }

    /// While this game has no file, a match can go on from the game before. This fails if it has,
    /// and the lock keeps that from happening while the file is written.
    fn lock_game_before(&self) -> Result<Option<Lock>, TakenOver> {
        match &self.before {
            Some(before)
                if before.record.is_undecided()
                    && !self.autosave.is_on_disk(self.the_match.record()) =>
            {
                before.autosave.lock(&before.record)
            }
            _ => Ok(None),
        }
    }

    /// Each game has a file of its own.
    pub fn rematch(&mut self, adjust: impl FnOnce(&mut Start), now: Moment) -> Result<(), Refusal> {
        let record = self.the_match.rematch(adjust, now)?;
        let next = self.autosave.for_game_after(&record);
        self.earlier_ids = self.ids();
        let finished = FinishedGame {
            record,
            autosave: std::mem::replace(&mut self.autosave, next),
            ended: self.ended,
        };
        self.unsaved.extend(self.before.replace(finished));
        self.unsaved.retain(|game| game.autosave.has_failed());
        self.save_earlier_games();
        (self.ended, self.warning) = (Ended::NotYet, None);
        Ok(())
    }

    /// Whether undo goes into the game before, as it does with real dice until this one has a move.
    pub fn can_go_back(&self) -> bool {
        let has_move_to_take_back = |game: &FinishedGame| game.record.move_to_take_back().is_some();
        self.the_match.record().events().is_empty()
            && self.before.as_ref().is_some_and(has_move_to_take_back)
    }

    /// The game whose win undo would take back, if that was won before it was opened here.
    pub fn old_result_to_undo(&self) -> Option<&Record> {
        let (record, ended) = match &self.before {
            Some(before) if self.can_go_back() => (&before.record, before.ended),
            _ => (self.the_match.record(), self.ended),
        };
        (ended == Ended::BeforeOpening && record.move_to_take_back().is_some()).then_some(record)
    }

    /// Takes back the win of the game before. This game goes, since it has that win in its tally.
    pub fn go_back(&mut self, now: Moment) -> Result<(), CommandError> {
        self.follow_renames();
        if let Some(before) = &self.before {
            let _lock = before
                .autosave
                .lock(&before.record)
                .map_err(StoreError::from)?;
            self.autosave.delete(self.the_match.record())?;
        }
        let before = self.before.take().ok_or(Refusal::NothingToTakeBack)?;
        self.before = FinishedGame::open_before(&before.record, &before.autosave);
        (self.autosave, self.ended) = (before.autosave, Ended::NotYet);
        Ok(self.the_match.go_back_into(before.record, now)?)
    }

    fn has_begun(&self) -> bool {
        !self.the_match.record().entries().is_empty()
    }

    /// Tries again those that failed, since there may be room by now.
    fn save_earlier_games(&mut self) {
        for game in self.unsaved.iter_mut().chain(&mut self.before) {
            if game.autosave.has_failed() {
                // One that was resumed elsewhere is no longer ours to save.
                let _ = game.autosave.save_before_leaving(&game.record);
                self.autosave.note_as_last();
            }
        }
    }

    /// The last game that has anything in it.
    fn latest(&mut self) -> (&Record, &mut Autosave) {
        let has_begun = self.has_begun();
        match &mut self.before {
            Some(before) if !has_begun => (&before.record, &mut before.autosave),
            _ => (self.the_match.record(), &mut self.autosave),
        }
    }

    /// Notes that a saved game has been deleted, and returns whether it is the one in play.
    pub fn forget(&mut self, id: &str) -> bool {
        self.before.take_if(|game| game.autosave.id() == Some(id));
        self.unsaved.retain(|game| game.autosave.id() != Some(id));
        self.autosave.saved_id() == Some(id)
    }

    /// The ID of the game in play, once it has one.
    pub fn id(&self) -> Option<&str> {
        self.autosave.id()
    }

    /// The IDs of the games of this run of rematches.
    pub fn ids(&self) -> Vec<String> {
        let mut ids = self.earlier_ids.clone();
        ids.extend(self.id().map(String::from));
        ids
    }

    /// Gives a person another name in the games that this holds open, but not in their files.
    pub fn rename(&mut self, old: &str, new: &str) {
        self.the_match.rename(old, new);
        for game in self.unsaved.iter_mut().chain(&mut self.before) {
            if let Some(renamed) = game.record.renamed(old, new) {
                game.record = renamed;
            }
        }
    }

    /// Takes up the names that a rename has put in these games' files. Returns whether there were any.
    fn follow_renames(&mut self) -> bool {
        let mut changes = self.autosave.follow_rename(self.the_match.record());
        for game in self.unsaved.iter_mut().chain(&mut self.before) {
            changes.extend(game.autosave.follow_rename(&game.record));
        }
        for (old, new) in &changes {
            self.rename(old, new);
        }
        !changes.is_empty()
    }

    /// Tries once more to save every game.
    fn save_all(&mut self) -> Result<(), TakenOver> {
        loop {
            match self.try_to_save_all() {
                Err(_) if self.follow_renames() => {}
                result => return result,
            }
        }
    }

    fn try_to_save_all(&mut self) -> Result<(), TakenOver> {
        self.save_earlier_games();
        // With no move yet, it is the game before that is saved, and that takes its own lock.
        let _lock = if self.has_begun() {
            self.lock_game_before()?
        } else {
            None
        };
        let (record, autosave) = self.latest();
        autosave.save_before_leaving(record)
    }

    /// Tries once more to save. Returns a warning for a new failure, and one for earlier games.
    pub fn save_before_leaving(&mut self) -> Result<Vec<String>, TakenOver> {
        self.save_all()?;
        let (_, autosave) = self.latest();
        let mut warnings = Vec::new();
        if let Some(error) = autosave.take_warning() {
            warnings.push(wording::not_saved(&error));
        }
        let mut earlier = self.unsaved.iter().chain(&self.before);
        if earlier.any(|game| game.autosave.has_failed()) {
            warnings.push(EARLIER_NOT_SAVED.to_string());
        }
        Ok(warnings)
    }

    /// The ID to give to `pig resume`, if there is more to play.
    pub fn id_to_resume(&mut self) -> Option<String> {
        let (record, autosave) = self.latest();
        let id = autosave.saved_id().filter(|_| record.is_undecided())?;
        Some(id.to_string())
    }

    /// Tries once more to save, and says whether leaving now would lose a game or a match.
    pub fn would_be_lost(&mut self) -> Result<bool, TakenOver> {
        self.save_all()?;
        let (record, autosave) = self.latest();
        let is_under_way = !record.entries().is_empty() && record.is_undecided();
        Ok(is_under_way && autosave.saved_id().is_none())
    }

    /// The scores to leave on the normal screen, and how to get back to what is undecided.
    pub fn farewell(&mut self) -> String {
        let (record, _) = self.latest();
        let mut lines = vec![wording::summary(record)];
        if record.start.game_number() > 1 || (record.is_over() && record.is_undecided()) {
            lines.push(format!("Games won: {}.", wording::tally(record)));
        }
        if let Some(champion) = record.champion() {
            lines.push(wording::champion(record.name(champion)));
        }
        lines.extend(wording::winner_had_help(record));
        match self.save_before_leaving() {
            Err(taken_over) => lines.push(taken_over.to_string()),
            Ok(warnings) => {
                lines.extend(warnings);
                lines.extend(self.id_to_resume().as_deref().map(wording::how_to_resume));
            }
        }
        lines.join("\n")
    }
}
