//! One visitor's kept games. They are read a few at a time, so that the work is counted against that
//! connection and ends with it.

use jiff::tz::TimeZone;
use pig_dice::GameSolver;

use super::kept::KeptGames;
use super::visitor::Visitor;
use crate::play::{GameKind, Record};
use crate::saves::StoreError;
use crate::stats::{Costs, History, ToReview};
use crate::view::Needs;
use crate::view::wording;

/// A history has the newest games, up to this many.
const MAX_GAMES: usize = 2000;
/// The standings hold a record for each pair of players, so games at large tables count for more.
const MAX_PAIRS: usize = 40_000;

/// A step reads about so many moves, which takes a millisecond or two.
const STEP: usize = 2000;
/// To open a file takes as long as this many moves.
const FILE_COST: usize = 30;

/// What has been read so far. It holds nothing while no screen needs it.
#[derive(Default)]
pub struct HistoryReader {
    /// With the IDs that are still to be read, the newest last.
    history: Option<(History, Vec<String>)>,
    pairs: usize,
    /// With the games that are still to be reviewed.
    costs: Option<(Costs, ToReview)>,
    /// Another step could be taken at once.
    pub has_more_to_do: bool,
}

impl HistoryReader {
    pub fn history(&self) -> Option<&History> {
        let (history, unread) = self.history.as_ref()?;
        unread.is_empty().then_some(history)
    }

    pub fn costs(&self) -> Option<&Costs> {
        let (costs, to_review) = self.costs.as_ref()?;
        to_review.is_empty().then_some(costs)
    }

    /// What [`review`](HistoryReader::review) needs next.
    pub fn solver_wanted(&self) -> Option<GameKind> {
        let (kind, _) = self.costs.as_ref()?.1.last()?;
        Some(*kind)
    }

    /// Takes one step towards what is needed.
    pub fn update(&mut self, needs: Needs, kept: &KeptGames, visitor: &Visitor) {
        if !needs.history {
            *self = HistoryReader::default();
            return;
        }
        if self.history.is_none() {
            let mut history = History::new(TimeZone::system());
            if !kept.is_keeping() {
                history
                    .problems
                    .push(wording::server::NOT_KEEPING.to_string());
            } else if visitor.key.is_none() {
                history.problems.push(wording::server::NO_KEY.to_string());
            }
            self.history = Some((history, kept.ids_of(visitor)));
        }
        self.read(kept);
        self.has_more_to_do = self.history().is_none();

        if !needs.costs {
            self.costs = None;
        } else if let (Some(history), None) = (self.history(), &self.costs) {
            let mut to_review = Costs::to_review(&history.standings.ranked());
            to_review.retain(|(kind, _)| kind.solvable().is_ok());
            self.costs = Some((Costs::default(), to_review));
        }
    }

    fn read(&mut self, kept: &KeptGames) {
        let Some((history, unread)) = &mut self.history else {
            return;
        };
        let mut work = 0;
        while work < STEP
            && let Some(id) = unread.pop()
        {
            work += FILE_COST;
            match kept.load(&id) {
                Ok(record) => {
                    work += effort(&record);
                    self.pairs += record.seats().len().pow(2);
                    history.add(&id, &record);
                }
                // It has just made room for another.
                Err(StoreError::NoSuchGame(_)) => {}
                // The cause has a path of the operator's in it.
                Err(_) => history
                    .problems
                    .push(format!("The server cannot read game {id}.")),
            }
            if history.games.len() + history.problems.len() >= MAX_GAMES || self.pairs >= MAX_PAIRS
            {
                unread.clear();
            }
            if unread.is_empty() {
                history.sort_newest_first();
            }
        }
    }

    /// Takes one step with the solver that was wanted.
    pub fn review(&mut self, solver: &GameSolver, kept: &KeptGames) {
        let Some((costs, to_review)) = &mut self.costs else {
            return;
        };
        let Some((_, ids)) = to_review.last_mut() else {
            return;
        };
        let mut work = 0;
        while work < STEP
            && let Some(id) = ids.pop()
        {
            work += FILE_COST;
            if let Ok(record) = kept.load(&id) {
                work += effort(&record);
                costs.add(&id, &record, solver);
            }
        }
        to_review.retain(|(_, ids)| !ids.is_empty());
        self.has_more_to_do = !to_review.is_empty();
    }
}

fn effort(record: &Record) -> usize {
    record.entries().len() + record.seats().len().pow(2)
}
