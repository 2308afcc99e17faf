//! One viewer at one table, with the saved games and the slow work that they need.
//!
//! The app never touches the terminal or reads the clock, so tests drive it as the event loop does.

use std::time::{Duration, Instant};

use jiff::tz::TimeZone;
use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::archives::Archives;
use super::sitting::Sitting;
use crate::cache::{Solvers, Wake};
use crate::error::Error;
use crate::play::{Match, Moment, Record, Settings, Start};
use crate::saves::{Autosave, Store, StoreError};
use crate::ui::{Key, Offer, Request, Viewer};
use crate::{text, wording};

/// The most keys that are kept while a game is not ready for them.
const MAX_TYPED_AHEAD: usize = 10_000;

/// What the full screen starts with.
pub enum Opening {
    /// The set-up screen, filled in, with a game to go back to or a complaint about it.
    SetUp(Settings, Option<Offer>, Option<String>),
    Game(Settings),
    Resumed(Box<(Record, Autosave)>),
}

/// What only the event loop can do.
#[derive(Debug, PartialEq, Eq)]
pub enum TerminalRequest {
    Suspend,
    Repaint,
}

/// The whole local game but for its terminal.
pub struct App {
    pub viewer: Viewer,
    pub has_quit: bool,
    sitting: Option<Sitting>,
    /// `None` with `--no-save`.
    store: Option<Store>,
    /// A game that waits for the solver to pick its fair start, and the keys typed meanwhile.
    unstarted: Option<(Settings, Vec<Key>)>,
    solvers: Solvers,
    archives: Archives,
    now: Moment,
}

impl App {
    pub fn new(viewer: Viewer, store: Option<Store>, wake: Wake, now: Moment) -> App {
        App {
            viewer,
            has_quit: false,
            sitting: None,
            archives: Archives::new(store.clone(), wake.clone()),
            store,
            unstarted: None,
            solvers: Solvers::solvers(2, wake),
            now,
        }
    }

    pub fn open(&mut self, opening: Opening) -> Result<(), Error> {
        match opening {
            Opening::SetUp(settings, offer, complaint) => {
                self.viewer.show_set_up(&settings, offer);
                if let Some(complaint) = complaint {
                    self.viewer.complain(complaint);
                }
            }
            Opening::Game(settings) => self.start(settings)?,
            Opening::Resumed(resumed) => self.sit_down(resumed.0, resumed.1),
        }
        self.settle()
    }

    pub fn press(&mut self, key: Key) -> Result<Option<TerminalRequest>, Error> {
        let table = self.sitting.as_ref().map(|sitting| &sitting.table);
        match self.viewer.press(&key, table) {
            Some(Request::Suspend) => return Ok(Some(TerminalRequest::Suspend)),
            Some(Request::Repaint) => return Ok(Some(TerminalRequest::Repaint)),
            Some(request) if self.would_lose_a_game(&request)? => self.viewer.confirm(request),
            Some(request) => match self.carry_out(request) {
                // A saved game that cannot be opened is no reason to end this one.
                Err(Error::Store(error)) => self.viewer.complain(error.to_string()),
                outcome => outcome?,
            },
            None => self.keep_for_later(key),
        }
        self.settle()?;
        Ok(None)
    }

    fn would_lose_a_game(&mut self, request: &Request) -> Result<bool, Error> {
        let leaves = matches!(
            request,
            Request::Quit | Request::Start(_) | Request::Resume(_)
        );
        match &mut self.sitting {
            Some(sitting) if leaves => Ok(sitting.would_be_lost()?),
            _ => Ok(false),
        }
    }

    fn carry_out(&mut self, request: Request) -> Result<(), Error> {
        match request {
            Request::Play(seat, command) => {
                if let Some(sitting) = &mut self.sitting
                    && let Err(refusal) = sitting.apply(seat, command, self.now)
                {
                    self.viewer.complain(text::sentence(refusal));
                }
            }
            Request::SetPace(pace) => {
                self.viewer.context.pace = pace;
                if let Some(sitting) = &mut self.sitting {
                    sitting.table.set_pace(pace.delay(), self.now);
                }
            }
            Request::Start(settings) => self.start(settings)?,
            Request::Resume(id) => {
                let (record, autosave) = Autosave::resume(self.store()?, &id)?;
                self.sit_down(record, autosave);
            }
            Request::Review(id) => self.viewer.open_review(self.store()?.load(&id)?.record),
            Request::Replay(id) => self.viewer.open_replay(self.store()?.load(&id)?.record),
            Request::Delete(id) => self.delete(&id)?,
            Request::Quit => self.has_quit = true,
            Request::Confirmed(request) => self.carry_out(*request)?,
            Request::Suspend | Request::Repaint | Request::Server(_) => {}
        }
        Ok(())
    }

    fn store(&self) -> Result<&Store, StoreError> {
        self.store.as_ref().ok_or(StoreError::NoGames)
    }

    fn keep_for_later(&mut self, key: Key) {
        if let Some((_, typed_ahead)) = &mut self.unstarted
            && typed_ahead.len() < MAX_TYPED_AHEAD
        {
            typed_ahead.push(key);
        }
    }

    fn start(&mut self, settings: Settings) -> Result<(), Error> {
        let mut solver = None;
        if let Some(kind) = settings.choices.solver_wanted() {
            solver = self.solvers.get(&kind).transpose()?;
            if solver.is_none() {
                self.unstarted = Some((settings, Vec::new()));
                self.sitting = None;
                self.viewer.show_waiting();
                return Ok(());
            }
        }
        let record = Record::new(Start::new(settings, solver.as_deref(), self.now.timestamp))?;
        self.sit_down(record, Autosave::new(self.store.clone()));
        Ok(())
    }

    fn sit_down(&mut self, record: Record, autosave: Autosave) {
        let mut table = Match::new(record, self.now);
        table.set_pace(self.viewer.context.pace.delay(), self.now);
        self.viewer.show_game(&table);
        self.sitting = Some(Sitting::new(table, autosave));
    }

    fn delete(&mut self, id: &str) -> Result<(), StoreError> {
        self.store()?.delete(id)?;
        self.archives.remove(id);
        // The game in play would only be saved again, so it is closed.
        let closed = self.sitting.take_if(|sitting| sitting.has_id(id));
        let settings = closed
            .as_ref()
            .map(|sitting| &sitting.table.record().start.settings);
        self.viewer.forget_game(id, settings);
        Ok(())
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        self.viewer.context.resize(columns, rows);
        let table = self.sitting.as_ref().map(|sitting| &sitting.table);
        self.viewer.update(table, self.now.instant);
    }

    /// Lets time pass.
    pub fn tick(&mut self, now: Moment) -> Result<(), Error> {
        self.now = now;
        if self.deadline().is_some() {
            self.settle()?;
        }
        Ok(())
    }

    /// Takes in the slow work that has finished, or that does within `patience`.
    pub fn collect(&mut self, patience: Duration) -> Result<(), Error> {
        self.archives.collect(patience);
        if self.solvers.collect(patience)
            && let Some((settings, typed_ahead)) = self.unstarted.take()
        {
            self.start(settings)?;
            for key in typed_ahead {
                self.press(key)?;
            }
        }
        self.settle()
    }

    /// Does all that follows from a key or from the time, and saves it before it is drawn.
    fn settle(&mut self) -> Result<(), Error> {
        let mut warning = None;
        if let Some(Sitting {
            table, autosave, ..
        }) = &mut self.sitting
        {
            if let Some(kind) = table.solver_wanted()
                && let Some(solver) = self.solvers.get(&kind)
            {
                table.set_solver(Some(solver?));
            }
            // With one viewer, the bots can wait while it looks at something else.
            while self.viewer.is_following() && table.tick(self.now) {}
            autosave.save(table.record())?;
            warning = autosave.take_warning();
        }

        let table = self.sitting.as_ref().map(|sitting| &sitting.table);
        self.viewer.context.solver = match self.viewer.solver_wanted(table) {
            Some(kind) => self.solvers.get(&kind).transpose()?,
            None => None,
        };
        self.viewer.context.archive = if self.viewer.wants_archive(table) {
            self.archives.get(self.viewer.is_listing_games())
        } else {
            self.archives.forget();
            None
        };
        self.viewer.context.costs = if self.viewer.is_showing_standings() {
            self.archives.costs()
        } else {
            None
        };
        if self.viewer.is_listing_games() {
            // Finding the zone reads files, so it waits until a date is to be shown.
            self.viewer.context.zone = TimeZone::system();
        }
        self.viewer.update(table, self.now.instant);
        if let Some(error) = warning {
            self.viewer.warn_not_saved(wording::not_saved(&error));
        }
        Ok(())
    }

    /// When something next moves by itself, if anything does.
    pub fn deadline(&self) -> Option<Instant> {
        let table = self.table().filter(|_| self.viewer.is_following());
        let deadlines = [self.viewer.deadline(), table.and_then(Match::deadline)];
        deadlines.into_iter().flatten().min()
    }

    pub fn draw(&self, buffer: &mut Buffer) -> Position {
        self.viewer.draw(self.table(), buffer)
    }

    pub fn table(&self) -> Option<&Match> {
        self.sitting.as_ref().map(|sitting| &sitting.table)
    }

    pub fn farewell(&mut self) -> Option<String> {
        self.sitting.as_mut().map(Sitting::farewell)
    }
}
