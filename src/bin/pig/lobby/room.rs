//! A table on a server, and the people at it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use pig_dice::{Bot, GameSolver};
use serde::{Deserialize, Serialize};

use super::{Refusal, Remark, RoomCommand, TableOptions};
use crate::play::{Command, GameKind, Match, Moment, Pace, Record, STAND_IN, Start, WaitingFor};

/// How long anybody may hold up a table before a bot can be called.
const PATIENCE: Duration = Duration::from_secs(60);

pub const MAX_MOVES: usize = 20_000;

/// Tells one connection from every other.
pub type VisitorId = u64;

/// A [`Match`] with owners for its seats, or the wait for them.
#[derive(Clone)]
pub struct Room {
    pub code: String,
    pub options: TableOptions,
    pub members: Vec<Member>,
    pub watchers: usize,
    /// Goes up with every change that anybody could see.
    pub revision: u64,
    pub(super) table: Option<Match>,
    pub(super) is_starting: bool,
    pub(super) talk: Arc<Vec<Remark>>,
    pace: Pace,
    /// When the last thing was done in the game.
    last_move: Instant,
}

/// A person with a seat. What is not skipped is kept on the disk.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Member {
    /// The SSH user name, which the seat goes by.
    pub user: String,
    /// The name that is shown, and that the seat has in the game.
    pub name: String,
    /// The fingerprint of the key that they came with.
    pub key: Option<String>,
    pub ticket: String,
    /// They have given the seat to a bot for good.
    pub has_given_up: bool,
    /// The one connection that may move the seat, unless they are away.
    #[serde(skip)]
    pub visitor: Option<VisitorId>,
    #[serde(skip)]
    pub wants_rematch: bool,
    /// When they will have paid for all their talk so far.
    #[serde(skip)]
    pub quiet_at: Option<Instant>,
}

impl Member {
    /// The member without what changes from one connection to the next.
    pub fn as_saved(&self) -> Member {
        Member {
            visitor: None,
            wants_rematch: false,
            quiet_at: None,
            ..self.clone()
        }
    }
}

impl Room {
    /// A table with nobody at it yet, or with a saved game to go on with.
    pub fn new(
        code: String,
        options: TableOptions,
        record: Option<Record>,
        pace: Pace,
        now: Moment,
    ) -> Room {
        let mut room = Room {
            code,
            options,
            members: Vec::new(),
            watchers: 0,
            revision: 0,
            table: None,
            is_starting: false,
            talk: Arc::default(),
            pace,
            last_move: now.instant,
        };
        if let Some(record) = record {
            room.begin(record, now);
        }
        room
    }

    pub fn table(&self) -> Option<&Match> {
        self.table.as_ref()
    }

    pub fn record(&self) -> Option<&Record> {
        self.table().map(Match::record)
    }

    pub fn member(&self, visitor: VisitorId) -> Option<&Member> {
        self.members
            .iter()
            .find(|member| member.visitor == Some(visitor))
    }

    /// Gives the seat with this ticket to a new connection, whether or not an old one has it.
    pub fn reclaim(
        &mut self,
        ticket: &str,
        visitor: VisitorId,
        now: Moment,
    ) -> Result<(), Refusal> {
        let is_theirs = |member: &&mut Member| member.ticket == ticket && !member.has_given_up;
        let member = self
            .members
            .iter_mut()
            .find(is_theirs)
            .ok_or(Refusal::NoSuchCode)?;
        member.visitor = Some(visitor);
        // Before the game there is no bot to take over from.
        let _ = self.apply(visitor, RoomCommand::ComeBack, now);
        Ok(())
    }

    /// A seat in a game is kept. One at a table that is still waiting is freed.
    pub fn leave(&mut self, visitor: VisitorId) {
        let Some(index) = self.index_of(visitor) else {
            return;
        };
        self.members[index].visitor = None;
        self.members[index].wants_rematch = false;
        if self.table.is_none() {
            let name = self.members[index].name.clone();
            self.free_seat(&name);
        }
    }

    /// Whether nobody has any more use for the table.
    pub fn is_finished(&self) -> bool {
        let is_decided = self.record().is_some_and(|record| !record.is_undecided());
        let is_gone =
            |member: &Member| member.has_given_up || (is_decided && member.visitor.is_none());
        self.members.iter().all(is_gone)
    }

    fn index_of(&self, visitor: VisitorId) -> Option<usize> {
        self.members
            .iter()
            .position(|member| member.visitor == Some(visitor))
    }

    /// Does what a connection asks, for its own seat and no other.
    pub fn apply(
        &mut self,
        visitor: VisitorId,
        command: RoomCommand,
        now: Moment,
    ) -> Result<(), Refusal> {
        let member = self.index_of(visitor).ok_or(Refusal::NoSeat)?;
        match command {
            RoomCommand::Play(Command::TakeBack | Command::StandIn(_)) => {
                Err(Refusal::NoTakingBack)
            }
            RoomCommand::Play(Command::Rematch) => self.vote(member, now),
            RoomCommand::Play(command) => self.play(member, command, now),
            RoomCommand::ComeBack => self.play(member, Command::StandIn(None), now),
            RoomCommand::CallBot => self.call_bot(member, now),
            RoomCommand::GiveUp => self.give_up(member, now),
            RoomCommand::Say(words) => self.say(member, &words, now.instant),
            for_the_maker => self.prepare(visitor, for_the_maker),
        }
    }

    fn play(&mut self, member: usize, command: Command, now: Moment) -> Result<(), Refusal> {
        if self.is_at_limit() && !self.members[member].has_given_up {
            return Err(Refusal::TooManyMoves);
        }
        let table = self.table.as_mut().ok_or(Refusal::NotNow)?;
        let seat = table
            .record()
            .seat_of(&self.members[member].name)
            .ok_or(Refusal::NoSeat)?;
        let entries = table.record().entries().len();
        let was_to_move = seat == table.record().game().current_seat();
        table.apply(seat, command, now)?;
        if was_to_move && table.record().entries().len() > entries {
            self.last_move = now.instant;
        }
        Ok(())
    }

    fn is_at_limit(&self) -> bool {
        self.record()
            .is_some_and(|record| record.entries().len() >= MAX_MOVES && !record.is_over())
    }

    fn vote(&mut self, member: usize, now: Moment) -> Result<(), Refusal> {
        if !self.record().is_some_and(Record::is_over) {
            return Err(Refusal::NotNow);
        }
        self.members[member].wants_rematch = true;
        self.play(member, Command::StandIn(None), now)
    }

    fn give_up(&mut self, member: usize, now: Moment) -> Result<(), Refusal> {
        self.members[member].has_given_up = true;
        self.members[member].visitor = None;
        self.play(member, Command::StandIn(Some(STAND_IN)), now)
    }

    fn call_bot(&mut self, member: usize, now: Moment) -> Result<(), Refusal> {
        let late = self.late_for(&self.members[member], now.instant);
        if late.is_empty() {
            return Err(Refusal::NobodyIsLate);
        }
        for index in late {
            self.play(index, Command::StandIn(Some(STAND_IN)), now)?;
        }
        Ok(())
    }

    /// The members whom the table is waiting for: to move, or to agree to the next game.
    pub(super) fn awaited(&self) -> Vec<usize> {
        let Some(table) = &self.table else {
            return Vec::new();
        };
        let record = table.record();
        let is_awaited = |member: &Member| {
            let seat = record.seat_of(&member.name);
            let has_bot = seat.is_some_and(|seat| record.bot(seat).is_some());
            match table.waiting_for() {
                WaitingFor::Person(mover) => seat == Some(mover),
                WaitingFor::Rematch => {
                    member.visitor.is_some() && !member.wants_rematch && !has_bot
                }
                _ => false,
            }
        };
        (0..self.members.len())
            .filter(|&index| is_awaited(&self.members[index]))
            .collect()
    }

    /// The members for whom this one may call a bot.
    pub(super) fn late_for(&self, asker: &Member, now: Instant) -> Vec<usize> {
        let is_over = self.record().is_some_and(Record::is_over);
        let has_waited = now >= self.last_move + PATIENCE;
        let mut late = self.awaited();
        late.retain(|&index| self.members[index].visitor.is_none() || has_waited);
        if late
            .iter()
            .any(|&index| self.members[index].name == asker.name)
            || (is_over && !asker.wants_rematch)
        {
            late.clear();
        }
        late
    }

    /// What to solve, if the next thing to happen needs the solver.
    pub fn solver_wanted(&self) -> Option<GameKind> {
        match self.record() {
            None if self.is_starting => self.options.settings.choices.solver_wanted(),
            Some(record) if record.bot_to_move() == Some(Bot::Perfect) => record.solvable().ok(),
            _ => None,
        }
    }

    fn is_ready_for_rematch(&self) -> bool {
        self.members.iter().any(|member| member.wants_rematch) && self.awaited().is_empty()
    }

    /// Whether [`advance`](Room::advance) may have something to do.
    pub fn is_due(&self, now: Instant) -> bool {
        let Some(table) = &self.table else {
            return self.is_starting;
        };
        let is_bots_time = table.deadline().is_some_and(|deadline| deadline <= now);
        let can_move = is_bots_time || table.waiting_for() == WaitingFor::Solver;
        (can_move && !self.is_at_limit()) || self.is_ready_for_rematch()
    }

    /// When something next changes by itself.
    pub fn deadline(&self, now: Instant) -> Option<Instant> {
        let bots_time = self
            .table
            .as_ref()?
            .deadline()
            .filter(|_| !self.is_at_limit());
        let end_of_patience = Some(self.last_move + PATIENCE).filter(|&end| end > now);
        bots_time.or(end_of_patience)
    }

    /// Starts a game that is ready, and lets the bots move. `seed` may give a new game its seed.
    pub fn advance(
        &mut self,
        solver: Option<Arc<GameSolver>>,
        seed: impl Fn(&mut Start),
        now: Moment,
    ) {
        let next = match self.record() {
            None => self.first_start(solver.as_deref(), now),
            Some(record) => self
                .is_ready_for_rematch()
                .then(|| record.rematch(now.timestamp)),
        };
        if let Some(mut start) = next {
            seed(&mut start);
            // The settings were checked when the game was asked for.
            if let Ok(record) = Record::new(start) {
                self.begin(record, now);
            }
        }

        let Some(table) = &mut self.table else { return };
        let was_waiting_for = table.waiting_for();
        table.set_solver(solver);
        while table.record().entries().len() < MAX_MOVES && table.tick(now) {
            self.last_move = now.instant;
            self.revision += 1;
        }
        // A solver can take megabytes, so it is kept for no longer than the bot's turn.
        if table.record().bot_to_move() != Some(Bot::Perfect) {
            table.set_solver(None);
        }
        self.revision += u64::from(table.waiting_for() != was_waiting_for);
    }

    fn begin(&mut self, record: Record, now: Moment) {
        self.table = Some(Match::new(record, now).never_waiting_at_a_pig());
        self.is_starting = false;
        self.revision += 1;
        self.wait_afresh(now);
        for member in &mut self.members {
            member.wants_rematch = false;
        }
        for remark in Arc::make_mut(&mut self.talk) {
            remark.turn = 0;
        }
    }

    /// Gives whoever is to move their full time again.
    pub fn wait_afresh(&mut self, now: Moment) {
        self.last_move = now.instant;
        if let Some(table) = &mut self.table {
            table.set_pace(self.pace.delay(), now);
        }
    }
}
