//! The host on this machine: everybody shares one keyboard, and games are saved as they are played.

mod history;
mod saved_match;

use std::sync::Arc;
use std::time::{Duration, Instant};

use pig_dice::{Action, GameSolver};

use crate::cache::{Solvers, Worker};
use crate::error::Error;
use crate::play::{self, Match, Moment, Pace, Record, Role, Seed, Settings, Start};
use crate::saves::{Autosave, SavedGame, Store, StoreError};
use crate::text;
use crate::view::wording;
use crate::view::{Form, Host, HostError, LastGame, Location, Needs, Request, View};
use history::HistoryReader;
pub use saved_match::SavedMatch;

/// The game in play, the saved games, and the slow work that they need.
pub struct LocalHost {
    pub current: Option<SavedMatch>,
    /// Without this the bots move at once, since nobody is watching.
    pub keeps_pace: bool,
    location: Location,
    games_opened: u32,
    set_up: Form,
    pace: Pace,
    /// `None` with `--no-save`.
    store: Option<Store>,
    /// Why the game played last cannot be offered, until that has been said.
    unreadable: Option<StoreError>,
    solvers: Solvers,
    solver: Option<Arc<GameSolver>>,
    reader: HistoryReader,
    is_followed: bool,
}

impl Host for LocalHost {
    fn view(&self) -> View<'_> {
        let current = self.current.as_ref();
        View {
            location: self.location,
            the_match: current.map(|current| &current.the_match),
            role: &Role::HotSeat,
            pace: self.pace,
            set_up: Some(&self.set_up),
            keeps_games: self.store.is_some(),
            warning: current.and_then(|current| current.warning.as_deref()),
            solver: self.solver.as_deref(),
            history: self.reader.history.as_deref(),
            costs: self.reader.costs.as_deref(),
            lobby: None,
            room: None,
            are_dice_seeded: false,
            is_busy: false,
        }
    }

    fn request(&mut self, request: Request, now: Moment) -> Result<(), HostError> {
        let leaves = matches!(
            request,
            Request::Quit | Request::Start(_) | Request::Resume(_)
        );
        if let Some(current) = self.current.as_mut().filter(|_| leaves)
            && current.would_be_lost().map_err(fatal)?
        {
            return Err(HostError::WouldLoseGame(request));
        }
        self.carry_out(request, now)
    }

    fn update(&mut self, needs: Needs, now: Moment) -> Result<(), HostError> {
        self.start_when_ready(now)?;
        self.is_followed = needs.is_following;
        if let Some(current) = &mut self.current {
            let the_match = &mut current.the_match;
            if let Some(kind) = the_match.solver_wanted() {
                the_match.set_solver(self.solvers.get(&kind).flatten());
            }
            while needs.is_following && the_match.tick(now) {}
            current.save().map_err(fatal)?;
        }
        self.solver = needs.solver.and_then(|kind| self.solvers.get(&kind)?);
        self.reader.update(needs);
        match self.unreadable.take() {
            Some(error) => Err(refused(error)),
            None => Ok(()),
        }
    }

    fn deadline(&self) -> Option<Instant> {
        let current = self.current.as_ref().filter(|_| self.is_followed)?;
        current.the_match.deadline()
    }

    fn load(&self, id: &str) -> Result<Record, HostError> {
        Ok(self.store()?.load(id).map_err(refused)?.record)
    }
}

impl LocalHost {
    /// A host that is at set-up, with these settings filled in.
    pub fn new(settings: Settings, store: Option<Store>, pace: Pace, worker: Worker) -> LocalHost {
        LocalHost {
            current: None,
            keeps_pace: true,
            location: Location::SetUp,
            games_opened: 0,
            set_up: Form::new(settings),
            pace,
            reader: HistoryReader::new(store.clone(), worker.clone()),
            store,
            unreadable: None,
            solvers: Solvers::solvers(2, worker),
            solver: None,
            is_followed: false,
        }
    }

    /// Offers the game played last, and has `fill_in` make the settings from that game's.
    pub fn remember_last_game(&mut self, fill_in: impl FnOnce(Settings) -> Settings) {
        match self.store.as_ref().and_then(Store::load_noted_last) {
            Some(Ok(last)) => {
                self.set_up.last_game = offer(&last);
                self.set_up.settings = fill_in(last.record.start.settings);
            }
            Some(Err(error)) => self.unreadable = Some(error),
            None => {}
        }
    }

    fn carry_out(&mut self, request: Request, now: Moment) -> Result<(), HostError> {
        match request {
            Request::Start(settings) => {
                self.set_up.settings = settings.checked().map_err(fatal)?;
                self.current = None;
                self.location = Location::Starting;
            }
            Request::Resume(id) => {
                let (record, autosave) = Autosave::resume(self.store()?, &id).map_err(refused)?;
                self.open(record, autosave, now);
            }
            Request::Delete(id) => self.delete(&id)?,
            Request::SetPace(pace) => self.set_pace(pace, now),
            Request::Confirmed(request) => self.carry_out(*request, now)?,
            Request::Quit => {}
            in_game => self
                .play(in_game, now)
                .map_err(|why| refused(text::sentence(why)))?,
        }
        Ok(())
    }

    /// Everybody shares the one keyboard, so a request comes from whoever may make it.
    fn play(&mut self, request: Request, now: Moment) -> Result<(), play::Refusal> {
        let Some(current) = &mut self.current else {
            return Ok(());
        };
        let the_match = &mut current.the_match;
        let seat = the_match.record().game().current_seat();
        match request {
            Request::Roll => the_match.play(seat, Action::Roll, now)?,
            Request::Hold => the_match.play(seat, Action::Hold, now)?,
            Request::GoOn => the_match.go_on(now),
            Request::TakeBack => the_match.take_back(now)?,
            Request::StandIn(seat, bot) => the_match.set_stand_in(seat, bot, now)?,
            Request::Rematch => {
                current.rematch(|_| {}, now)?;
                self.go_to_new_game();
            }
            Request::ChangePlayers(players, seed) => {
                let adjust = |start: &mut Start| {
                    start.set_players(&players);
                    if let Some(seed) = seed {
                        start.set_seed(Seed::Given(seed));
                    }
                };
                current.rematch(adjust, now)?;
                self.go_to_new_game();
            }
            // The rest are for a server.
            _ => {}
        }
        Ok(())
    }

    /// A fair start has to wait for the solver.
    fn start_when_ready(&mut self, now: Moment) -> Result<(), HostError> {
        if self.location != Location::Starting {
            return Ok(());
        }
        let settings = self.set_up.settings.clone();
        let solver = match settings
            .choices
            .solver_wanted()
            .map(|kind| self.solvers.get(&kind))
        {
            Some(None) => return Ok(()),
            solved => solved.flatten().flatten(),
        };
        let start = Start::new(settings, solver.as_deref(), now.timestamp);
        let record = Record::new(start).map_err(fatal)?;
        self.open(record, Autosave::new(self.store.clone()), now);
        Ok(())
    }

    fn open(&mut self, record: Record, autosave: Autosave, now: Moment) {
        self.current = Some(SavedMatch::new(Match::new(record, now), autosave));
        self.set_pace(self.pace, now);
        self.go_to_new_game();
    }

    fn go_to_new_game(&mut self) {
        self.games_opened += 1;
        self.location = Location::Game(self.games_opened);
    }

    fn set_pace(&mut self, pace: Pace, now: Moment) {
        self.pace = pace;
        let delay = if self.keeps_pace {
            pace.delay()
        } else {
            Duration::ZERO
        };
        if let Some(current) = &mut self.current {
            current.the_match.set_pace(delay, now);
        }
    }

    fn delete(&mut self, id: &str) -> Result<(), HostError> {
        self.store()?.delete(id).map_err(refused)?;
        self.reader.remove(id);
        self.set_up.last_game.take_if(|last| last.id == id);
        // The game in play would only be saved again, so it is closed.
        if let Some(closed) = self.current.take_if(|current| current.forget(id)) {
            self.set_up = Form::new(closed.the_match.record().start.settings.clone());
            self.location = Location::SetUp;
        }
        Ok(())
    }

    fn store(&self) -> Result<&Store, HostError> {
        self.store
            .as_ref()
            .ok_or_else(|| refused(StoreError::NoGames))
    }
}

fn offer(last: &SavedGame) -> Option<LastGame> {
    let record = &last.record;
    let scores = if record.is_over() {
        format!("the match, {}", wording::tally(record))
    } else {
        wording::scores(record)
    };
    record.is_undecided().then(|| LastGame {
        id: last.id.clone(),
        scores,
        age: text::age(last.modified.elapsed().unwrap_or_default()),
    })
}

fn refused(why: impl ToString) -> HostError {
    HostError::Refused(why.to_string())
}

fn fatal(error: impl Into<Error>) -> HostError {
    HostError::Fatal(error.into())
}
