//! The games of one sitting, and making sure that none is lost.

use crate::play::{Command, Match, Moment, Record, Refusal};
use crate::saves::{Autosave, TakenOver};
use crate::wording;

/// A table, and the file that its game is saved in.
pub struct Sitting {
    pub table: Match,
    pub autosave: Autosave,
    /// The game before. Until this one has a move, that one has the result and the tally.
    previous: Option<(Record, Autosave)>,
}

impl Sitting {
    pub fn new(table: Match, autosave: Autosave) -> Sitting {
        Sitting {
            table,
            autosave,
            previous: None,
        }
    }

    pub fn apply(&mut self, seat: usize, command: Command, now: Moment) -> Result<(), Refusal> {
        if command != Command::Rematch {
            return self.table.apply(seat, command, now);
        }
        let finished = self.table.record().clone();
        self.table.apply(seat, command, now)?;
        let next = self.autosave.for_next_game();
        self.previous = Some((finished, std::mem::replace(&mut self.autosave, next)));
        Ok(())
    }

    /// The last game that has anything in it.
    fn latest(&mut self) -> (&Record, &mut Autosave) {
        match &mut self.previous {
            Some((record, autosave)) if self.table.record().entries().is_empty() => {
                (record, autosave)
            }
            _ => (self.table.record(), &mut self.autosave),
        }
    }

    /// Whether this is the saved game that the sitting would go on from.
    pub fn has_id(&mut self, id: &str) -> bool {
        self.latest().1.saved_id() == Some(id)
    }

    /// Tries once more to save, and says whether leaving now would lose a game or a match.
    pub fn would_be_lost(&mut self) -> Result<bool, TakenOver> {
        let (record, autosave) = self.latest();
        autosave.save_before_leaving(record)?;
        let is_under_way = !record.entries().is_empty() && record.is_undecided();
        Ok(is_under_way && autosave.saved_id().is_none())
    }

    /// The scores to leave on the normal screen, and how to get back to what is undecided.
    pub fn farewell(&mut self) -> String {
        let (record, autosave) = self.latest();
        let mut lines = vec![wording::summary(record)];
        if record.start.game_number() > 1 || (record.is_over() && record.is_undecided()) {
            lines.push(format!("Games won: {}.", wording::tally(record)));
        }
        if let Some(champion) = record.champion() {
            lines.push(wording::champion(record.name(champion)));
        }
        if let Err(taken_over) = autosave.save_before_leaving(record) {
            lines.push(taken_over.to_string());
        } else if let Some(error) = autosave.take_warning() {
            lines.push(wording::not_saved(&error));
        } else if let Some(id) = autosave.saved_id().filter(|_| record.is_undecided()) {
            lines.push(wording::how_to_resume(id));
        }
        lines.join("\n")
    }
}
