//! A room, which players call a table: who has which seat, who is there, and what each may ask for.
//! Like `play`, this reads no clock, file or socket.

mod member;
mod options;
mod rematch;
mod returning;
mod seats;
mod stored;
mod talk;
mod timing;
mod view;

use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use jiff::Timestamp;
use pig_dice::{Action, Bot};

use super::people::visitor::VisitorId;
use super::refusal::{MAX_MOVES, Refusal};
use crate::play::{self, Match, Moment, Pace, Record, STAND_IN, Seat, Settings, WaitingFor};
use crate::view::Remark;
use crate::{saves, text};

pub use member::{GUEST_BAN, Member, Owner, TurnedOut};
pub use options::TableOptions;
pub use returning::{FoundBy, Wait};
pub use seats::Leaving;
pub use stored::StoredTable;
pub use view::{RoomView, ViewOptions};

/// How long anybody may hold up a table before a bot can be called, or the others can start it.
const PATIENCE: Duration = Duration::from_secs(60);

/// What somebody with a seat can ask of their table.
#[derive(Debug, Clone, PartialEq)]
pub enum TableRequest {
    Roll,
    Hold,
    /// Hurry the bots.
    GoOn,
    /// One vote for it.
    Rematch,
    /// Let a bot play for whoever is holding up the table.
    CallBot,
    /// Take the seat back from such a bot.
    ComeBack,
    /// Let in the guest who is waiting for the seat with this name.
    LetIn(String),
    GiveUp,
    Say(String),
    Start,
    /// Add this bot, and start.
    StartAgainst(Bot),
    Prepare(Preparation),
}

/// What the maker of a table can change before its first game.
#[derive(Debug, Clone, PartialEq)]
pub enum Preparation {
    AddBot(Bot),
    /// Free the seat with this name.
    FreeSeat(String),
    /// All but the seats.
    SetRules(Settings),
    AllowCoach(bool),
}

/// A [`Match`] with owners for its seats, or the wait for them.
#[derive(Clone)]
pub struct Room {
    pub code: String,
    /// Each of its games is kept under this and a number. Unlike a code, it is never used again.
    pub id: String,
    /// How many games it has begun.
    pub games: u32,
    /// The address that made it.
    pub address: IpAddr,
    /// When a player was last there.
    pub visited: Timestamp,
    pub options: TableOptions,
    pub members: Vec<Member>,
    pub turned_out: Vec<TurnedOut>,
    pub watchers: usize,
    /// Goes up whenever time alone has changed something.
    pub revision: u64,
    the_match: Option<Match>,
    /// The seats under the names that they would have in the game.
    pub named_seats: Vec<Seat>,
    is_starting: bool,
    talk: Arc<Vec<Remark>>,
    /// The number of the latest remark.
    pub last_remark: u64,
    pace: Pace,
    /// When the last thing was done in the game, or at the table before it.
    last_move: Instant,
}

impl Room {
    /// A table with nobody at it yet.
    pub fn new(
        code: String,
        options: TableOptions,
        address: IpAddr,
        pace: Pace,
        now: Moment,
    ) -> Room {
        let mut room = Room {
            code,
            id: new_table_id(),
            games: 0,
            address,
            visited: now.timestamp,
            options,
            members: Vec::new(),
            turned_out: Vec::new(),
            watchers: 0,
            revision: 0,
            the_match: None,
            named_seats: Vec::new(),
            is_starting: false,
            talk: Arc::default(),
            last_remark: 0,
            pace,
            last_move: now.instant,
        };
        room.note_seats();
        room
    }

    pub fn the_match(&self) -> Option<&Match> {
        self.the_match.as_ref()
    }

    pub fn record(&self) -> Option<&Record> {
        self.the_match().map(Match::record)
    }

    /// What its latest game is kept under.
    pub fn game_id(&self) -> String {
        format!("{}-{}", self.id, self.games)
    }

    pub fn is_over(&self) -> bool {
        self.record().is_some_and(Record::is_over)
    }

    /// Whether it has a game that is not in memory.
    pub fn is_unloaded(&self) -> bool {
        self.games > 0 && self.the_match.is_none()
    }

    /// Who had each seat of its game. Whoever gave theirs up before the game has no part in it.
    pub fn members_by_seat(&self, record: &Record) -> Vec<Option<&Member>> {
        let mut seats = vec![None; record.seats().len()];
        for member in &self.members {
            if let Some(seat) = record.seat_of(&member.name)
                && !(member.has_given_up && record.start.stand_ins[seat].is_some())
            {
                seats[seat] = Some(member);
            }
        }
        seats
    }

    pub fn guests(&self) -> Vec<String> {
        let guests = self.members.iter().filter(|member| member.is_guest());
        guests.map(|member| member.name.clone()).collect()
    }

    /// A last visit never moves back, though a clock may.
    pub fn note_visit(&mut self, now: Timestamp) {
        self.visited = self.visited.max(now);
    }

    pub fn member(&self, visitor: VisitorId) -> Option<&Member> {
        self.members
            .iter()
            .find(|member| member.visitor == Some(visitor))
    }

    fn index_of(&self, visitor: VisitorId) -> Option<usize> {
        self.members
            .iter()
            .position(|member| member.visitor == Some(visitor))
    }

    /// Does what a visitor asks, for their own seat and no other.
    pub fn apply(
        &mut self,
        visitor: VisitorId,
        request: TableRequest,
        now: Moment,
    ) -> Result<(), Refusal> {
        let member = self.index_of(visitor).ok_or(Refusal::NoSeat)?;
        self.members[member].missed = None;
        match request {
            TableRequest::Roll => self.make_move(member, Action::Roll, now),
            TableRequest::Hold => self.make_move(member, Action::Hold, now),
            TableRequest::GoOn => self.play(member, now, |it, _| {
                it.go_on(now);
                Ok(())
            }),

            TableRequest::Rematch => self.vote(member, now),
            TableRequest::ComeBack => self.set_stand_in(member, None, now),
            TableRequest::LetIn(name) => self.let_in(member, &name),
            TableRequest::CallBot => self.call_bot(member, now),
            TableRequest::GiveUp => self.give_up(member, now),
            TableRequest::Say(words) => self.say(member, &words, now.instant),
            TableRequest::Start => self.start(visitor, now.instant),
            // A friend has sat down since the bot was offered.
            TableRequest::StartAgainst(_) if self.named_seats.len() > 1 => Err(Refusal::NotNow),
            TableRequest::StartAgainst(bot) => {
                self.prepare(visitor, Preparation::AddBot(bot), now)?;
                // The bot may have filled the table.
                self.is_starting = false;
                self.start(visitor, now.instant)
            }
            TableRequest::Prepare(change) => self.prepare(visitor, change, now),
        }
    }

    fn make_move(&mut self, member: usize, action: Action, now: Moment) -> Result<(), Refusal> {
        self.play(member, now, |it, seat| it.play(seat, action, now))
    }

    /// Hands `change` the match, and the member's seat in it.
    fn play(
        &mut self,
        member: usize,
        now: Moment,
        change: impl FnOnce(&mut Match, usize) -> Result<(), play::Refusal>,
    ) -> Result<(), Refusal> {
        if self.is_at_limit() && !self.members[member].has_given_up {
            return Err(Refusal::TooManyMoves);
        }
        let the_match = self.the_match.as_mut().ok_or(Refusal::NotNow)?;
        let record = the_match.record();
        let seat = record
            .seat_of(&self.members[member].name)
            .ok_or(Refusal::NoSeat)?;
        let (entries, was_to_move) = (record.entries().len(), seat == record.game().current_seat());
        change(the_match, seat)?;
        if was_to_move && the_match.record().entries().len() > entries {
            self.last_move = now.instant;
        }
        Ok(())
    }

    fn set_stand_in(
        &mut self,
        member: usize,
        bot: Option<Bot>,
        now: Moment,
    ) -> Result<(), Refusal> {
        self.play(member, now, |it, seat| it.set_stand_in(seat, bot, now))
    }

    fn is_at_limit(&self) -> bool {
        self.record()
            .is_some_and(|record| record.entries().len() >= MAX_MOVES && !record.is_over())
    }

    fn give_up(&mut self, member: usize, now: Moment) -> Result<(), Refusal> {
        if self.the_match.is_none() {
            self.free_seat(&self.members[member].name.clone());
            return Ok(());
        }
        self.members[member].has_given_up = true;
        self.members[member].visitor = None;
        self.set_stand_in(member, Some(STAND_IN), now)
    }

    /// Gives up a seat for its owner, who has been banned or removed.
    pub fn take_seat_from(&mut self, name: &str, now: Moment) -> Result<(), Refusal> {
        let member = self.members.iter().position(|member| member.name == name);
        self.give_up(member.ok_or(Refusal::NoSeat)?, now)
    }

    fn call_bot(&mut self, member: usize, now: Moment) -> Result<(), Refusal> {
        let late = self.late_for(&self.members[member], now.instant);
        if late.is_empty() {
            return Err(Refusal::NobodyIsLate);
        }
        for index in late {
            self.set_stand_in(index, Some(STAND_IN), now)?;
        }
        Ok(())
    }

    /// The members whom the table is waiting for: to move, or to agree to the next game.
    fn awaited(&self) -> Vec<usize> {
        let Some(the_match) = &self.the_match else {
            return Vec::new();
        };
        let record = the_match.record();
        let is_awaited = |member: &Member| {
            let seat = record.seat_of(&member.name);
            let has_bot = seat.is_some_and(|seat| record.bot(seat).is_some());
            match the_match.waiting_for() {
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
    fn late_for(&self, asker: &Member, now: Instant) -> Vec<usize> {
        let is_over = self.is_over();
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
}

pub fn new_table_id() -> String {
    text::random_code(saves::ID_LETTERS, 8)
}
