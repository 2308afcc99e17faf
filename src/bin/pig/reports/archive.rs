//! One terminal's way to the saved games and the solvers, which does not keep it waiting.
//!
//! Asking for something starts the work, and gives [`NoReport::NotReady`] until it is done.

use std::sync::Arc;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use pig_dice::GameSolver;

use super::practice::NoPractice;
use super::shared_standings::SharedStandings;
use super::{AtTable, history};
use crate::jobs::{Job, Queue};
use crate::play::{GameKind, Record};
use crate::practice::{Progress, ProgressError, Round};
use crate::saves::StoreError;
use crate::solvers::SolverClient;
use crate::stats::{Costs, History, PlayerStats, Standings, Summary};
use crate::text;
use crate::view::{Needs, NoReport, Offer, Reply, Report, ReportView};

/// A step of reading takes in about so many pairs of players, which is a millisecond or two.
const STEP: usize = 200;

const READING: NoReport = NoReport::NotReady("Reading the saved games...");
const THINKING: NoReport = NoReport::NotReady("Thinking about every move...");

/// Games, or for each that cannot be read, why.
pub type Games = Box<dyn Iterator<Item = Result<Summary, ReadError>> + Send>;

/// Why saved games cannot be had.
#[derive(Debug, thiserror::Error)]
#[cfg_attr(not(feature = "serve"), expect(dead_code))]
pub enum ReadError {
    #[error(transparent)]
    Store(#[from] StoreError),
    /// Somebody else's game is answered like one that does not exist.
    #[error("You have no kept game with that ID.")]
    NotYours,
    #[error("There is no kept game {}. See: pig history --server", text::quote(.0))]
    NotKept(String),
    #[error("A kept game cannot be read: {}.", .0.to_string().trim_end_matches('.'))]
    Database(Box<dyn std::error::Error + Send + Sync>),
}

/// Where a host keeps the games that one terminal may see.
pub trait SavedGames: Send + Sync {
    fn all(&self) -> Result<Games, ReadError>;

    fn load(&self, id: &str) -> Result<Record, ReadError>;

    fn summary(&self, id: &str) -> Result<Summary, ReadError> {
        Ok(Summary::new(id, &self.load(id)?))
    }

    /// Everybody's, or those about one player.
    fn shared_standings(&self, _name: Option<&str>) -> Result<SharedStandings, NoReport> {
        Err(NoReport::failed("Only a server has shared standings."))
    }

    /// What to say with any list of them.
    fn warning(&self) -> Option<&'static str> {
        None
    }

    /// What the reader types to list them.
    fn list_command(&self) -> &'static str;

    /// What to put under a list that lacks some games, for these reasons.
    fn about_problems(&self, problems: &[String]) -> String {
        problems[0].clone()
    }

    /// What can be done with one, besides looking at it.
    fn offers(&self) -> Vec<Offer> {
        Vec::new()
    }

    /// What can be done with a name in the standings, besides looking at it.
    fn name_offers(&self) -> Vec<Offer> {
        Vec::new()
    }

    /// Those of these people who may practise here.
    fn learners(&self, people: &[String]) -> Result<Vec<String>, NoPractice> {
        Ok(people.to_vec())
    }

    /// Somebody's practice so far. The name is blank for whoever has given none.
    fn progress(&self, name: &str) -> Result<Progress, ProgressError>;

    fn keep_progress(&self, name: &str, progress: &Progress) -> Result<(), ProgressError>;

    fn shows_given_seeds(&self) -> bool {
        true
    }

    /// The zone of the reader's dates.
    fn zone(&self) -> TimeZone {
        TimeZone::system()
    }

    /// Whether the reader may be in another zone, and so has to be told which it is.
    fn names_zone(&self) -> bool {
        false
    }
}

/// The work of reading the shared standings.
type SharedReading = Job<Result<SharedStandings, NoReport>>;

/// What has been read so far. It holds nothing while nothing is needed.
pub struct Archive {
    pub games: Arc<dyn SavedGames>,
    pub solvers: SolverClient,
    /// The report that the front end needs.
    pub report: Option<ReportView>,
    /// The round of practice, while that is the report.
    pub round: Option<Arc<Round>>,
    /// Games that started before this day are left out.
    pub since: Option<Date>,
    history: Option<Arc<History>>,
    reading: Option<Job<Result<Arc<History>, NoReport>>>,
    costs: Costs,
    /// The IDs of the games that are in `costs`, or on their way there.
    reviewed: Vec<String>,
    reviewing: Option<Job<Costs>>,
    /// With the name that was asked about, if any.
    shared: Option<(Option<String>, SharedReading)>,
}

impl Archive {
    pub fn new(games: Arc<dyn SavedGames>, solvers: SolverClient) -> Archive {
        Archive {
            games,
            solvers,
            report: None,
            round: None,
            since: None,
            history: None,
            reading: None,
            costs: Costs::default(),
            reviewed: Vec::new(),
            reviewing: None,
            shared: None,
        }
    }

    /// Gets on with what is needed, and lets go of the rest. Call it last in a host's update.
    pub fn update(&mut self, needs: &Needs, at_table: AtTable) {
        if !matches!(needs.report, Some(Report::Practice(_))) {
            self.round = None;
        }
        if !matches!(needs.report, Some(Report::SharedStandings(_))) {
            self.shared = None;
        }
        if needs.report.is_none() && !needs.standings {
            self.forget();
        } else if needs.standings || self.reading.is_some() {
            let _ = self.history();
        }

        let is_ready =
            |shown: &ReportView| Some(&shown.report) == needs.report.as_ref() && shown.page.is_ok();
        if !self.report.as_ref().is_some_and(is_ready) {
            self.report = needs.report.clone().map(|report| ReportView {
                page: super::page(&report, self, at_table).map(Arc::new),
                report,
            });
        }
        self.solvers.release_unused();
    }

    pub fn game_menu(&self, id: &str) -> Reply {
        history::game_menu(id, self).map_or_else(Reply::refused, Reply::Menu)
    }

    /// Has the games read afresh when they are next needed.
    pub fn forget(&mut self) {
        (self.history, self.reading, self.report) = (None, None, None);
        (self.costs, self.reviewed, self.reviewing) = Default::default();
    }

    /// Takes a game out of the list at once. The standings follow when they have been read again.
    pub fn remove(&mut self, id: &str) {
        self.report = None;
        self.reading = None;
        if let Some(history) = &mut self.history {
            Arc::make_mut(history).games.retain(|game| game.id != id);
            self.start_reading();
        }
    }

    pub fn standings(&self) -> Option<&Standings> {
        Some(&self.history.as_ref()?.standings)
    }

    /// A sentence about each game that could not be read.
    pub fn problems(&self) -> Vec<String> {
        self.history
            .as_ref()
            .map_or(Vec::new(), |history| history.problems.clone())
    }

    pub fn history(&mut self) -> Result<Arc<History>, NoReport> {
        if self.history.is_none() && self.reading.is_none() {
            self.start_reading();
        }
        if let Some(read) = self.reading.as_ref().and_then(Job::result) {
            self.history = Some(read.clone()?);
            (self.reading, self.report) = (None, None);
        }
        self.history.clone().ok_or(READING)
    }

    fn start_reading(&mut self) {
        let source = Arc::clone(&self.games);
        let since = self
            .since
            .and_then(|day| day.to_zoned_datetime(source.zone()).ok())
            .map(|start| start.timestamp());
        let mut games = None;
        let mut history = History::default();
        history.problems.extend(source.warning().map(String::from));
        self.reading = Some(self.solvers.start(Queue::Reading, move || {
            let games = match games.get_or_insert_with(|| source.all()) {
                Ok(games) => games,
                Err(why) => return Some(Err(NoReport::failed(why))),
            };
            if read_some(games, since, &mut history) {
                return None;
            }
            let mut whole = std::mem::take(&mut history);
            whole.sort_newest_first();
            Some(Ok(Arc::new(whole)))
        }));
    }

    pub(super) fn shared_standings(
        &mut self,
        name: &Option<String>,
    ) -> Result<&SharedStandings, NoReport> {
        self.shared.take_if(|(asked, _)| asked != name);
        let (_, job) = self.shared.get_or_insert_with(|| {
            let (source, about) = (Arc::clone(&self.games), name.clone());
            let read = move || Some(source.shared_standings(about.as_deref()));
            (name.clone(), self.solvers.start(Queue::Reading, read))
        });
        let not_ready = NoReport::NotReady("Reading the standings...");
        job.result()
            .ok_or(not_ready)?
            .as_ref()
            .map_err(NoReport::clone)
    }

    /// A game and its ID. Without one it is the game at the table, or else the one finished last.
    pub(super) fn game(
        &mut self,
        id: Option<&str>,
        at_table: AtTable,
    ) -> Result<(Option<String>, Record), NoReport> {
        let id = match (id, at_table) {
            (Some(id), _) => id.to_string(),
            (None, Some((record, _))) => return Ok((None, record.clone())),
            (None, None) => {
                let history = self.history()?;
                let finished = history.games.iter().filter(|game| game.winner.is_some());
                let none =
                    || NoReport::Failed("There is no finished game to review yet.".to_string());
                finished
                    .max_by_key(|game| game.finished)
                    .ok_or_else(none)?
                    .id
                    .clone()
            }
        };
        let record = self.games.load(&id).map_err(NoReport::failed)?;
        Ok((Some(id), record))
    }

    /// For a game that has odds.
    pub(super) fn solver(&mut self, kind: GameKind) -> Result<Arc<GameSolver>, NoReport> {
        match self.solvers.get(kind) {
            Ok(solver) => solver.ok_or(THINKING),
            Err(no_room) => Err(NoReport::failed(no_room)),
        }
    }

    /// What mistakes cost in a player's recent games. They are reviewed one kind at a time.
    pub(super) fn costs(&mut self, player: &PlayerStats) -> Result<&Costs, NoReport> {
        if let Some(job) = &self.reviewing {
            self.costs.extend(job.result().ok_or(THINKING)?);
            self.reviewing = None;
        }
        let mut to_review = player.recent.clone();
        to_review.retain(|game| game.kind.solvable().is_ok() && !self.reviewed.contains(&game.id));
        let Some(kind) = to_review.first().map(|game| game.kind) else {
            return Ok(&self.costs);
        };
        let solver = self.solver(kind)?;
        to_review.retain(|game| game.kind == kind);
        self.reviewed
            .extend(to_review.iter().map(|game| game.id.clone()));

        let (source, mut costs) = (Arc::clone(&self.games), Costs::default());
        self.reviewing = Some(self.solvers.start(Queue::Reading, move || {
            let Some(game) = to_review.pop() else {
                // The solver keeps this, and here it holds up no key.
                solver.simple_rule_chance();
                return Some(std::mem::take(&mut costs));
            };
            // One that can no longer be read is left out.
            if let Ok(record) = source.load(&game.id) {
                costs.add(&game.id, &record, &solver);
            }
            None
        }));
        Err(THINKING)
    }
}

/// Takes one step. Returns whether there may be more to read.
fn read_some(games: &mut Games, since: Option<Timestamp>, history: &mut History) -> bool {
    let mut work = 0;
    while work < STEP {
        work += 1;
        match games.next() {
            Some(Ok(game)) if Some(game.started) < since => {}
            Some(Ok(game)) => {
                work += game.players.len().pow(2);
                history.add(game);
            }
            Some(Err(problem)) => history.problems.push(problem.to_string()),
            None => return false,
        }
    }
    true
}
