//! The flow of a game: whose move it is, when a bot makes its own, and what comes after the end.

use std::sync::Arc;
use std::time::{Duration, Instant};

use jiff::Timestamp;
use pig_dice::{Action, Bot, Event, GameError, GameSolver};

use super::{Dice, Entry, GameKind, Pace, Record, Start};

/// The bot that plays for a person who is not there.
pub const STAND_IN: Bot = Bot::Medium;

/// The time, as it is handed to a match, which never reads a clock.
#[derive(Debug, Clone, Copy)]
pub struct Moment {
    /// For pace. This never jumps.
    pub instant: Instant,
    /// For the record.
    pub timestamp: Timestamp,
}

/// One game after another between the same players. Any number of people can watch it.
#[derive(Clone)]
pub struct Match {
    record: Record,
    solver: Option<Arc<GameSolver>>,
    pace: Duration,
    pig: PigOnShow,
    /// When a bot may next move.
    due: Instant,
    /// Bots keep no pace until it is a person's turn.
    is_hurried: bool,
    waits_at_a_pig: bool,
}

/// Why something was refused. Nothing has changed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("no person has that seat")]
    NotAPerson,
    #[error("it is not your turn")]
    NotYourTurn,
    #[error("the pig has to be seen first")]
    PigNotSeen,
    #[error("the game is not over")]
    NotOver,
    #[error("there is nothing to take back")]
    NothingToTakeBack,
    #[error("the dice are real: throw them, and type what they show")]
    DiceAreReal,
    #[error("the dice are not real, so no face can be given")]
    DiceAreNotReal,
    #[error(transparent)]
    Rules(#[from] GameError),
}

/// What has to happen next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum WaitingFor {
    /// The person in this seat, to roll or hold.
    Person(usize),
    /// Anybody, to go on after a person's pig.
    PigToBeSeen,
    /// The time for a bot's move.
    Bot,
    /// Anybody, to throw real dice for a bot.
    Throw,
    /// The solver, which the perfect bot needs.
    Solver,
    Rematch,
}

/// Whether the last move was a pig that everybody should still be looking at.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum PigOnShow {
    No,
    /// A person's pig stays until somebody goes on.
    UntilSeen,
    /// A bot's pig stays for a moment, but keeps no person from rolling.
    UntilDue,
}

impl Match {
    /// Sits down to a new game, or to a saved one.
    pub fn new(record: Record, now: Moment) -> Match {
        let has_pig = ends_in_a_persons_pig(&record) && !record.has_real_dice();
        let pace = Pace::default().delay();
        Match {
            record,
            solver: None,
            pace,
            pig: if has_pig {
                PigOnShow::UntilSeen
            } else {
                PigOnShow::No
            },
            due: now.instant + pace,
            is_hurried: false,
            waits_at_a_pig: true,
        }
    }

    /// For players at separate screens, where a pig stays on show until the next move.
    pub fn never_waiting_at_a_pig(self) -> Match {
        Match {
            waits_at_a_pig: false,
            pig: PigOnShow::No,
            ..self
        }
    }

    /// Everybody has seen real dice already.
    pub fn waits_at_a_pig(&self) -> bool {
        self.waits_at_a_pig && !self.record.has_real_dice()
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn rename(&mut self, old: &str, new: &str) {
        if let Some(renamed) = self.record.renamed(old, new) {
            self.record = renamed;
        }
    }

    /// Corrects when the game started and ended.
    pub fn set_times(&mut self, started: Timestamp, ended: Option<Timestamp>) {
        self.record.start.time = started;
        self.record.ended = ended;
    }

    pub fn waiting_for(&self) -> WaitingFor {
        if self.record.is_over() {
            return WaitingFor::Rematch;
        }
        if self.pig == PigOnShow::UntilSeen {
            return WaitingFor::PigToBeSeen;
        }
        match self.record.bot_to_move() {
            None => WaitingFor::Person(self.record.game().current_seat()),
            Some(Bot::Perfect) if self.solver_wanted().is_some() => WaitingFor::Solver,
            Some(bot) if self.record.has_real_dice() && self.choice_of(bot) == Action::Roll => {
                WaitingFor::Throw
            }
            Some(_) => WaitingFor::Bot,
        }
    }

    fn choice_of(&self, bot: Bot) -> Action {
        bot.choose(self.record.game(), self.solver.as_deref())
    }

    /// Rolls or holds for the person in `seat`, if it is their move.
    pub fn play(&mut self, seat: usize, action: Action, now: Moment) -> Result<(), Refusal> {
        match self.waiting_for() {
            WaitingFor::PigToBeSeen => Err(Refusal::PigNotSeen),
            WaitingFor::Rematch => Err(GameError::GameOver.into()),
            _ if action == Action::Roll && self.record.has_real_dice() => Err(Refusal::DiceAreReal),
            WaitingFor::Person(mover) if mover == seat => Ok(self.make_move(action, now)?),
            _ => Err(Refusal::NotYourTurn),
        }
    }

    /// Takes a throw of real dice, for the person or the bot whose turn it is.
    pub fn throw(&mut self, dice: Dice, now: Moment) -> Result<(), Refusal> {
        match self.waiting_for() {
            _ if !self.record.has_real_dice() => Err(Refusal::DiceAreNotReal),
            WaitingFor::Bot | WaitingFor::Solver => Err(Refusal::NotYourTurn),
            _ => {
                let event = self.record.throw(dice)?;
                self.follow_move(event, now);
                Ok(())
            }
        }
    }

    fn make_move(&mut self, action: Action, now: Moment) -> Result<(), GameError> {
        let event = self.record.play(action)?;
        self.follow_move(event, now);
        Ok(())
    }

    /// Settles what is on show after a move, and when a bot may make the next.
    fn follow_move(&mut self, event: Event, now: Moment) {
        self.pig = PigOnShow::No;
        self.due = now.instant + self.pace;
        if self.record.is_over() {
            self.record.ended = Some(now.timestamp);
        } else if event.is_pig() && !self.waits_at_a_pig() {
            self.due += self.pace / 2;
        } else if ends_in_a_persons_pig(&self.record) {
            self.pig = PigOnShow::UntilSeen;
        } else if event.is_pig() {
            self.pig = PigOnShow::UntilDue;
            self.due += self.pace / 2;
        }
        if self.record.bot_to_move().is_none() {
            self.is_hurried = false;
        }
    }

    /// Goes on after a pig, or hurries the bots.
    pub fn go_on(&mut self, now: Moment) {
        match self.waiting_for() {
            WaitingFor::PigToBeSeen => self.due = now.instant + self.pace / 2,
            WaitingFor::Bot | WaitingFor::Solver => {
                self.is_hurried = true;
                self.due = now.instant;
            }
            WaitingFor::Person(_) | WaitingFor::Throw | WaitingFor::Rematch => {}
        }
        self.pig = PigOnShow::No;
    }

    /// Takes back the last thing that anybody entered.
    pub fn take_back(&mut self, now: Moment) -> Result<(), Refusal> {
        if self.record.move_to_take_back().is_none() {
            return Err(Refusal::NothingToTakeBack);
        }
        let was_bots_hold = self.record.ends_in_a_bots_hold();
        self.record.take_back();
        // Nobody entered that hold, and the bot would only make it again. So the throw before it goes too.
        if was_bots_hold && self.record.bot_to_move().is_some() {
            self.record.take_back();
        }
        self.restart_pace(now);
        Ok(())
    }

    /// Drops this game for the one before it, and takes back that one's last entry. Whoever has left
    /// or come back since stays so.
    pub fn go_back_into(&mut self, finished: Record, now: Moment) -> Result<(), Refusal> {
        let dropped = std::mem::replace(&mut self.record, finished);
        self.take_back(now)?;
        for seat in self.record.seats() {
            if let Some(since) = dropped.seat_of(self.record.name(seat)) {
                // A bot's own seat has no stand-in to keep.
                let _ = self.set_stand_in(seat, dropped.stand_in(since), now);
            }
        }
        if dropped.kind() != self.record.kind() {
            self.solver = None;
        }
        Ok(())
    }

    /// Lets a bot play for the person in this seat, or with `None` gives it back to them.
    pub fn set_stand_in(
        &mut self,
        seat: usize,
        bot: Option<Bot>,
        now: Moment,
    ) -> Result<(), Refusal> {
        if !self.record.is_person(seat) {
            return Err(Refusal::NotAPerson);
        }
        if self.record.stand_in(seat) != bot {
            self.record.set_stand_in(seat, bot);
            self.restart_pace(now);
        }
        Ok(())
    }

    /// A copy that waits for no pig to be seen, to [`repeat`](Match::repeat) this match's moves in.
    pub fn to_follow(&self) -> Match {
        self.clone().never_waiting_at_a_pig()
    }

    /// Repeats what was done in another match.
    pub fn repeat(&mut self, entry: Entry) {
        // It was done once, so it can be again.
        let _ = self.record.apply(entry);
    }

    fn restart_pace(&mut self, now: Moment) {
        self.due = now.instant + self.pace;
        self.is_hurried = false;
    }

    /// Starts the next game, and returns the one before. `adjust` may give it a seed or other players.
    pub fn rematch(
        &mut self,
        adjust: impl FnOnce(&mut Start),
        now: Moment,
    ) -> Result<Record, Refusal> {
        if !self.record.is_over() {
            return Err(Refusal::NotOver);
        }
        let mut start = self.record.next_start(now.timestamp);
        adjust(&mut start);
        let next = Record::new(start)?;
        if next.kind() != self.record.kind() {
            self.solver = None;
        }
        self.restart_pace(now);
        Ok(std::mem::replace(&mut self.record, next))
    }

    /// Lets time pass. Returns true if a bot moved, in which case another move may be due too.
    pub fn tick(&mut self, now: Moment) -> bool {
        // Nobody at a real table waits for a bot to hold.
        if now.instant < self.due && !self.is_hurried && !self.record.has_real_dice() {
            return false;
        }
        if self.pig == PigOnShow::UntilDue {
            self.pig = PigOnShow::No;
        }
        match self.record.bot_to_move() {
            Some(bot) if self.waiting_for() == WaitingFor::Bot => {
                self.make_move(self.choice_of(bot), now).is_ok()
            }
            _ => false,
        }
    }

    /// When [`tick`](Match::tick) will next have something to do.
    pub fn deadline(&self) -> Option<Instant> {
        let is_timed = self.waiting_for() == WaitingFor::Bot || self.pig == PigOnShow::UntilDue;
        is_timed.then_some(self.due)
    }

    /// The pig that is on show, if one is.
    pub fn pig(&self) -> Option<Event> {
        let is_on_show = self.pig != PigOnShow::No || !self.waits_at_a_pig();
        let last = self.record.last_move()?;
        (is_on_show && last.is_pig() && !self.record.is_over()).then_some(last)
    }

    /// What to solve, if a bot needs the solver and has not been given it.
    pub fn solver_wanted(&self) -> Option<GameKind> {
        let record = &self.record;
        let is_needed = record.has_perfect_bot() && self.solver.is_none() && !record.is_over();
        record.solvable().ok().filter(|_| is_needed)
    }

    pub fn set_solver(&mut self, solver: Option<Arc<GameSolver>>) {
        self.solver = solver;
    }

    /// Changes the time between a bot's moves, from now on.
    pub fn set_pace(&mut self, pace: Duration, now: Moment) {
        self.pace = pace;
        self.restart_pace(now);
    }
}

fn ends_in_a_persons_pig(record: &Record) -> bool {
    let pig = record.last_move().filter(Event::is_pig);
    match pig.and_then(|pig| pig.as_move()) {
        Some((seat, _)) => record.bot(seat).is_none() && !record.is_over(),
        None => false,
    }
}
