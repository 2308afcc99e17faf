//! The loop of line mode: tell what is new, then do what the table is waiting for.

use std::sync::Arc;
use std::time::Duration;

use pig_dice::GameSolver;

use super::narrator::{self, Narrator};
use super::question::{self, Reply};
use super::{Console, Opening, Stop, set_up};
use crate::cache::Solvers;
use crate::cli::AdviceOptions;
use crate::error::Error;
use crate::platform::signals::Ended;
use crate::play::{Command, GameKind, Match, Pace, Record, Role, Settings, Start, WaitingFor};
use crate::saves::{Autosave, Store};
use crate::{platform, wording};

/// Solving for longer than this is worth a word.
const PATIENCE: Duration = Duration::from_millis(250);

/// All that line mode needs around a table.
pub struct LineGame<'a> {
    console: Console<'a>,
    autosave: Autosave,
    solvers: Solvers,
    advice: AdviceOptions,
    pace: Pace,
    /// The saved game before this one in a match, which has the tally until this one has a move.
    earlier_id: Option<String>,
}

impl<'a> LineGame<'a> {
    pub fn new(
        console: Console<'a>,
        store: Option<Store>,
        advice: AdviceOptions,
        pace: Pace,
    ) -> LineGame<'a> {
        LineGame {
            console,
            autosave: Autosave::new(store),
            solvers: Solvers::solvers(1, Arc::new(|| {})),
            advice,
            pace,
            earlier_id: None,
        }
    }

    pub fn run(mut self, opening: Opening) -> Result<(), Error> {
        let is_resumed = matches!(opening, Opening::Resumed(_));
        let record = match opening {
            Opening::New(settings) => match self.set_up(settings) {
                Ok(record) => record,
                Err(stop) => return self.leave(stop, None),
            },
            Opening::Resumed(resumed) => {
                let (record, autosave) = *resumed;
                self.autosave = autosave;
                record
            }
        };
        let mut table = Match::new(record, platform::now());
        let delay = if self.console.is_watched {
            self.pace.delay()
        } else {
            Duration::ZERO
        };
        table.set_pace(delay, platform::now());
        let Err(stop) = self.play(&mut table, is_resumed) else {
            return Ok(());
        };
        self.autosave.save_before_leaving(table.record())?;
        self.warn_if_not_saved();
        let id = match self.autosave.saved_id() {
            None if table.record().entries().is_empty() => self.earlier_id.take(),
            id => id.map(String::from),
        };
        self.leave(stop, id)
    }

    fn set_up(&mut self, mut settings: Settings) -> Result<Record, Stop> {
        set_up::complete(&mut settings, &mut self.console)?;
        let settings = settings.checked()?;
        let solver = match settings.choices.solver_wanted() {
            Some(kind) => Some(self.solve(kind)?),
            None => None,
        };
        let start = Start::new(settings, solver.as_deref(), platform::now().timestamp);
        Ok(Record::new(start)?)
    }

    /// Plays until the game or the match is won, or the players stop.
    fn play(&mut self, table: &mut Match, is_resumed: bool) -> Result<(), Stop> {
        self.save(table)?;
        self.say_all(narrator::greeting(table.record(), is_resumed))?;
        if self.console.is_typed {
            self.say_all(question::introduction(table.record()))?;
        }
        if self.advice.tutor
            && let Some(why) = wording::coach::no_tutor(table.record())
        {
            self.console.say(&format!("\t{why}"))?;
        }
        let mut narrator = Narrator::new(Role::HotSeat, table.record());
        loop {
            self.say_all(narrator.news(table))?;
            match table.waiting_for() {
                WaitingFor::Person(_) => {
                    let command = self.roll_or_hold(table)?;
                    self.tutor(command, table.record())?;
                    apply(table, command)?;
                }
                WaitingFor::PigToBeSeen => {
                    self.wait_for_enter("(enter to continue)")?;
                    apply(table, Command::GoOn)?;
                }
                WaitingFor::Solver => table.set_solver(Some(self.solve(table.record().kind())?)),
                WaitingFor::Bot => self.wait_for_bot(table)?,
                WaitingFor::Rematch if table.record().is_undecided() => {
                    self.next_game(table)?;
                    narrator = Narrator::new(Role::HotSeat, table.record());
                }
                WaitingFor::Rematch => return Ok(()),
            }
            self.save(table)?;
        }
    }

    /// Asks until it understands. A roll that the rules leave no choice about is not asked for.
    fn roll_or_hold(&mut self, table: &Match) -> Result<Command, Stop> {
        let record = table.record();
        if !record.game().can_hold() {
            return Ok(Command::Roll);
        }
        if self.advice.coach {
            self.advise(record)?;
        }
        if self.console.is_typed {
            self.say_all(question::reminder(record))?;
        }
        loop {
            let answer = self.console.ask(&question::prompt(record))?;
            let answer = answer.ok_or(Stop::InputEnded)?;
            // The game may have been resumed elsewhere meanwhile.
            self.save(table)?;
            match question::reply(&answer, record) {
                Reply::Play(command) => return Ok(command),
                Reply::Quit => return Err(Stop::Quit),
                Reply::Odds => self.advise(record)?,
                Reply::AskAgain(lines) => self.say_all(lines)?,
            }
        }
    }

    fn advise(&mut self, record: &Record) -> Result<(), Stop> {
        let solver = match record.solvable() {
            Ok(kind) => Some(self.solve(kind)?),
            Err(_) => None,
        };
        self.say_all(question::advice(record, solver.as_deref()))
    }

    fn tutor(&mut self, command: Command, record: &Record) -> Result<(), Stop> {
        let (true, Ok(kind)) = (self.advice.tutor, record.solvable()) else {
            return Ok(());
        };
        let solver = self.solve(kind)?;
        self.say_all(question::lesson(command, record, &solver))
    }

    fn next_game(&mut self, table: &mut Match) -> Result<(), Stop> {
        self.wait_for_enter("(enter for the next game)")?;
        self.save(table)?;
        apply(table, Command::Rematch)?;
        self.earlier_id = self.autosave.saved_id().map(String::from);
        self.autosave = self.autosave.for_next_game();
        let number = table.record().start.game_number();
        Ok(self
            .console
            .say(&format!("\n========== Game {number} =========="))?)
    }

    /// Leaves time to read a bot's last move, which Enter cuts short.
    fn wait_for_bot(&mut self, table: &mut Match) -> Result<(), Stop> {
        if !table.tick(platform::now())
            && let Some(deadline) = table.deadline()
            && self.console.has_answer_by(deadline)?
        {
            self.wait_for_enter("")?;
            apply(table, Command::GoOn)?;
        }
        Ok(())
    }

    /// Waits, if there is a person to wait for.
    fn wait_for_enter(&mut self, prompt: &str) -> Result<(), Stop> {
        if !self.console.is_typed {
            return Ok(());
        }
        let answer = self.console.ask(prompt)?.ok_or(Stop::InputEnded)?;
        if question::is_quit(&answer) {
            Err(Stop::Quit)
        } else {
            Ok(())
        }
    }

    fn solve(&mut self, kind: GameKind) -> Result<Arc<GameSolver>, Stop> {
        loop {
            if let Some(solver) = self.solvers.get(&kind) {
                return Ok(solver?);
            }
            if !self.solvers.collect(PATIENCE) {
                self.console
                    .warn("Working out the odds; this takes a moment.");
                self.solvers.collect(Duration::MAX);
            }
        }
    }

    fn save(&mut self, table: &Match) -> Result<(), Stop> {
        self.autosave.save(table.record())?;
        self.warn_if_not_saved();
        Ok(())
    }

    fn warn_if_not_saved(&mut self) {
        if let Some(error) = self.autosave.take_warning() {
            self.console.warn(&wording::not_saved(&error));
        }
    }

    fn say_all(&mut self, lines: Vec<String>) -> Result<(), Stop> {
        if !lines.is_empty() {
            self.console.say(&lines.join("\n"))?;
        }
        Ok(())
    }

    /// The last word, with the ID of the game if it is saved.
    fn leave(&mut self, stop: Stop, id: Option<String>) -> Result<(), Error> {
        match stop {
            Stop::Quit => {
                let farewell = id.as_deref().map(wording::how_to_resume);
                let _ = self.console.say(farewell.as_deref().unwrap_or("Goodbye."));
                Ok(())
            }
            Stop::InputEnded => {
                // The question is still waiting for the end of its line.
                let _ = self.console.say("");
                Err(id.map_or(Error::InputEnded, Error::InputEndedInSavedGame))
            }
            Stop::Failed(error) => {
                if let (Error::Ended(Ended::INTERRUPT), Some(id)) = (&error, id) {
                    self.console.warn(&wording::how_to_resume(&id));
                }
                Err(error)
            }
        }
    }
}

/// Everybody shares the one console, so a command comes from whoever may give it.
fn apply(table: &mut Match, command: Command) -> Result<(), Error> {
    let seat = Role::HotSeat.seat(table.record()).unwrap_or_default();
    Ok(table.apply(seat, command, platform::now())?)
}
