//! A match with its files, and making sure that no game of it is lost.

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
    /// Whether the end of this game has been put in order with the saved games.
    has_end_time: bool,
    /// The games before this one that could not be saved, and at the end the one just before.
    /// Until this game has a move, that one has the result and the tally.
    earlier: Vec<(Record, Autosave)>,
}

impl SavedMatch {
    pub fn new(the_match: Match, autosave: Autosave) -> SavedMatch {
        SavedMatch {
            has_end_time: the_match.record().is_over(),
            the_match,
            warning: None,
            autosave,
            earlier: Vec::new(),
        }
    }

    pub fn save(&mut self) -> Result<(), TakenOver> {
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
        if !self.has_end_time {
            ended = ended.map(|ended| self.autosave.end_time(ended.max(started)));
        }
        self.has_end_time = record.is_over();
        self.the_match.set_times(started, ended);
    }

    /// Until this game has a file, a match is resumed from the game before. This fails if it has
    /// been, and the lock keeps that from happening while the file is written.
    fn lock_game_before(&self) -> Result<Option<Lock>, TakenOver> {
        match self.earlier.last() {
            Some((record, autosave)) if record.is_undecided() && self.autosave.id().is_none() => {
                autosave.lock(record)
            }
            _ => Ok(None),
        }
    }

    /// Each game has a file of its own.
    pub fn rematch(&mut self, adjust: impl FnOnce(&mut Start), now: Moment) -> Result<(), Refusal> {
        let finished = self.the_match.rematch(adjust, now)?;
        let next = self.autosave.for_game_after(&finished);
        self.earlier.retain(|(_, autosave)| autosave.has_failed());
        self.earlier
            .push((finished, std::mem::replace(&mut self.autosave, next)));
        self.save_earlier_games();
        self.has_end_time = false;
        self.warning = None;
        Ok(())
    }

    fn has_begun(&self) -> bool {
        !self.the_match.record().entries().is_empty()
    }

    /// Tries again those that failed, since there may be room by now.
    fn save_earlier_games(&mut self) {
        for (record, autosave) in &mut self.earlier {
            if autosave.has_failed() {
                // One that was resumed elsewhere is no longer ours to save.
                let _ = autosave.save_before_leaving(record);
                self.autosave.note_as_last();
            }
        }
    }

    /// The last game that has anything in it.
    fn latest(&mut self) -> (&Record, &mut Autosave) {
        let has_begun = self.has_begun();
        match self.earlier.last_mut() {
            Some((record, autosave)) if !has_begun => (record, autosave),
            _ => (self.the_match.record(), &mut self.autosave),
        }
    }

    /// Notes that a saved game has been deleted, and returns whether it is the one in play.
    pub fn forget(&mut self, id: &str) -> bool {
        self.earlier
            .retain(|(_, autosave)| autosave.id() != Some(id));
        self.autosave.saved_id() == Some(id)
    }

    /// The ID of the game in play, once it has one.
    pub fn id(&self) -> Option<&str> {
        self.autosave.id()
    }

    /// Gives a person another name in the games that this holds open, and in those of their files
    /// that are among `ids`. Returns the IDs that it has written.
    pub fn rename(
        &mut self,
        old: &str,
        new: &str,
        ids: &[&str],
    ) -> Result<Vec<String>, StoreError> {
        self.the_match.rename(old, new);
        let mut games = Vec::new();
        for (record, autosave) in &mut self.earlier {
            if let Some(renamed) = record.renamed(old, new) {
                *record = renamed;
            }
            games.push((&*record, autosave));
        }
        games.push((self.the_match.record(), &mut self.autosave));

        let mut written = Vec::new();
        for (record, autosave) in games {
            if let Some(id) = autosave
                .id()
                .filter(|id| ids.contains(id))
                .map(String::from)
            {
                autosave.rewrite(record)?;
                written.push(id);
            }
            // Writing one makes it the last, so the later ones say again that they are.
            autosave.note_as_last();
        }
        Ok(written)
    }

    /// Tries once more to save every game.
    fn save_all(&mut self) -> Result<(), TakenOver> {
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
        if self
            .earlier
            .iter()
            .any(|(_, autosave)| autosave.has_failed())
        {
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
