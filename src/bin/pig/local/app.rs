//! One viewer at one table, with the saved games and the slow work that they need.
//!
//! The app never touches the terminal or reads the clock, so tests drive it as the event loop does.

use std::sync::Arc;
use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use crate::cache::{Cache, Solvers, Wake};
use crate::error::Error;
use crate::saves::{Autosave, Scan, Store};
use crate::table::{Archive, Command, Moment, Record, Settings, Start, Table};
use crate::ui::{Key, Offer, Request, Viewer};
use crate::wording;

/// The most keys that are kept while a game is not ready for them.
const MAX_TYPED_AHEAD: usize = 10_000;

/// What the full screen starts with.
pub enum Opening {
    /// The set-up screen, filled in, with a game to go back to or a warning about it.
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
    table: Option<Table>,
    /// `None` with `--no-save`.
    store: Option<Store>,
    autosave: Autosave,
    /// A game that waits for the solver to pick its fair start, and the keys typed meanwhile.
    unstarted: Option<(Settings, Vec<Key>)>,
    solvers: Solvers,
    archives: Cache<Scan, Arc<Archive>>,
    /// Goes up whenever the archive that was read last is out of date.
    archive_version: u64,
    /// The last game that was finished, for the farewell.
    last_result: Option<String>,
    now: Moment,
}

impl App {
    pub fn new(viewer: Viewer, store: Option<Store>, wake: Wake, now: Moment) -> App {
        App {
            viewer,
            has_quit: false,
            table: None,
            store,
            autosave: Autosave::new(None),
            unstarted: None,
            solvers: Solvers::solvers(wake.clone()),
            archives: Cache::new(|scan| Arc::new(scan.run()), 1, wake),
            archive_version: 0,
            last_result: None,
            now,
        }
    }

    pub fn open(&mut self, opening: Opening) -> Result<(), Error> {
        match opening {
            Opening::SetUp(settings, offer, warning) => {
                self.viewer.show_set_up(&settings, offer);
                warning
                    .into_iter()
                    .for_each(|warning| self.viewer.warn(warning));
            }
            Opening::Game(settings) => self.start(settings)?,
            Opening::Resumed(resumed) => self.sit_down(resumed.0, resumed.1),
        }
        self.settle()
    }

    pub fn press(&mut self, key: Key) -> Result<Option<TerminalRequest>, Error> {
        match self.viewer.press(&key, self.table.as_ref()) {
            Some(Request::Play(seat, command)) => self.play(seat, command),
            Some(Request::Start(settings)) => self.start(settings)?,
            Some(Request::Resume(id)) => self.resume(&id),
            Some(Request::Quit) => self.quit()?,
            Some(Request::QuitAtOnce) => self.has_quit = true,
            Some(Request::Suspend) => return Ok(Some(TerminalRequest::Suspend)),
            Some(Request::Repaint) => return Ok(Some(TerminalRequest::Repaint)),
            None => {
                if let Some((_, typed_ahead)) = &mut self.unstarted
                    && typed_ahead.len() < MAX_TYPED_AHEAD
                {
                    typed_ahead.push(key);
                }
            }
        }
        self.settle()?;
        Ok(None)
    }

    fn play(&mut self, seat: usize, command: Command) {
        let Some(table) = &mut self.table else { return };
        match table.apply(seat, command, self.now) {
            Ok(()) if command == Command::Rematch => {
                self.autosave = Autosave::new(self.store.clone())
            }
            Ok(()) => {}
            Err(refusal) => self.viewer.warn(crate::text::sentence(refusal)),
        }
    }

    fn start(&mut self, settings: Settings) -> Result<(), Error> {
        let mut fair_start = None;
        if settings.choices.fair_start {
            let Some(solver) = self.solvers.get(&settings.choices.rules()) else {
                self.unstarted = Some((settings, Vec::new()));
                self.viewer.show_waiting();
                return Ok(());
            };
            fair_start = Some(solver?.fair_start());
        }
        let record = Record::new(Start::new(settings, fair_start, self.now.timestamp))?;
        self.sit_down(record, Autosave::new(self.store.clone()));
        Ok(())
    }

    fn resume(&mut self, id: &str) {
        let Some(store) = &self.store else { return };
        match Autosave::resume(store, id) {
            Ok((record, autosave)) => self.sit_down(record, autosave),
            Err(error) => self.viewer.warn(error.to_string()),
        }
    }

    fn sit_down(&mut self, record: Record, autosave: Autosave) {
        let table = Table::new(record, self.now);
        self.viewer.show_game(&table);
        self.table = Some(table);
        self.autosave = autosave;
    }

    fn quit(&mut self) -> Result<(), Error> {
        if let Some(table) = &self.table {
            let record = table.record();
            self.autosave.save_before_leaving(record)?;
            let is_under_way = !record.events().is_empty() && !record.is_over();
            if is_under_way && self.autosave.saved_id().is_none() {
                self.viewer.ask_before_quitting();
                return Ok(());
            }
        }
        self.has_quit = true;
        Ok(())
    }

    /// Lets time pass.
    pub fn tick(&mut self, now: Moment) -> Result<(), Error> {
        self.now = now;
        self.settle()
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
        let Some(table) = &mut self.table else {
            return Ok(());
        };
        if let Some(rules) = table.solver_wanted()
            && let Some(solver) = self.solvers.get(&rules)
        {
            table.set_solver(solver?);
        }
        // With one viewer, the bots can wait while it looks at something else.
        while self.viewer.is_following() && table.tick(self.now) {}
        self.autosave.save(table.record())?;

        self.viewer.context.solver = match self.viewer.solver_wanted(table) {
            Some(rules) => self.solvers.get(&rules).transpose()?,
            None => None,
        };
        self.viewer.update(table, self.now.instant);
        if let Some(error) = self.autosave.take_warning() {
            self.viewer.warn(wording::not_saved(&error));
        }

        if !self.viewer.wants_archive(table) {
            self.viewer.context.archive = None;
            self.archive_version += 1;
        } else if let Some(store) = self.store.clone() {
            let version = self.archive_version;
            self.viewer.context.archive = self.archives.get(&Scan { store, version });
        }
        if table.record().is_over() {
            self.last_result = Some(wording::summary(table.record()));
        }
        Ok(())
    }

    /// When something next moves by itself, if anything does.
    pub fn deadline(&self) -> Option<Instant> {
        let table = self.table.as_ref().filter(|_| self.viewer.is_following());
        let deadlines = [self.viewer.deadline(), table.and_then(Table::deadline)];
        deadlines.into_iter().flatten().min()
    }

    pub fn draw(&self, buffer: &mut Buffer) -> Option<Position> {
        self.viewer.draw(self.table.as_ref(), buffer)
    }

    #[cfg(test)]
    pub fn table(&self) -> Option<&Table> {
        self.table.as_ref()
    }

    /// The scores to leave on the normal screen, and how to get back to an unfinished game.
    pub fn farewell(&mut self) -> Option<String> {
        let record = self.table.as_ref()?.record();
        let mut lines = match &self.last_result {
            // A rematch that was never begun has nothing to show.
            Some(result) if record.events().is_empty() => vec![result.clone()],
            _ => vec![wording::summary(record)],
        };
        if record.start.games_won.iter().any(|&wins| wins > 0) {
            let tally = wording::tally_entries(record, usize::MAX).join(", ");
            lines.push(format!("Games tonight: {tally}."));
        }
        if let Err(taken_over) = self.autosave.save_before_leaving(record) {
            lines.push(taken_over.to_string());
        } else if let Some(error) = self.autosave.take_warning() {
            lines.push(wording::not_saved(&error));
        } else if let Some(id) = self.autosave.saved_id().filter(|_| !record.is_over()) {
            lines.push(wording::how_to_resume(id));
        }
        Some(lines.join("\n"))
    }
}
