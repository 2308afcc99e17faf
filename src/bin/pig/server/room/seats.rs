//! A table's seats: taking one, leaving it and coming back, and what the maker decides before the game.

use std::time::{Duration, Instant};

use jiff::Timestamp;
use pig_dice::GameSolver;

use super::{GUEST_BAN, Member, Owner, PATIENCE, Preparation, Room, TableRequest, TurnedOut};
use crate::play::{self, Moment, Seat, Settings, Start};
use crate::server::people::PlayerId;
use crate::server::people::names;
use crate::server::people::visitor::{Visitor, VisitorId};
use crate::server::refusal::Refusal;

/// How long a seat is kept before the game: any seat, and the first at a private table.
const SEAT_KEPT: Duration = Duration::from_mins(10);
const INVITATION_KEPT: Duration = Duration::from_hours(24);

/// A table remembers so many of those who were turned out.
const MAX_TURNED_OUT: usize = 200;

/// How a visitor leaves a room.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Leaving {
    OnPurpose,
    /// They may not have seen what was sent to them last.
    LinkDropped,
}

impl Room {
    /// Gives a newcomer the next seat. `owner` is asked whose it is to be once nothing can refuse them.
    pub fn join(
        &mut self,
        newcomer: &Visitor,
        players: &[PlayerId],
        owner: impl FnOnce() -> Result<Owner, Refusal>,
        now: Moment,
    ) -> Result<(), Refusal> {
        if self.the_match.is_some() || self.is_starting {
            return Err(Refusal::AlreadyStarted);
        }
        if self.is_full() {
            return Err(Refusal::TableFull);
        }
        if self
            .turned_out
            .iter()
            .any(|out| out.keeps_out(newcomer, players, now.timestamp))
        {
            return Err(Refusal::StillTurnedOut);
        }
        let mut seats = self.options.settings.seats.clone();
        // Whoever makes the table has its first seat, before any bots that they asked for.
        let place = if self.members.is_empty() {
            0
        } else {
            seats.len()
        };
        if self
            .members
            .iter()
            .any(|member| names::are_alike(&member.name, &newcomer.name))
        {
            return Err(Refusal::NameInUse(newcomer.name.clone()));
        }
        seats.insert(place, Seat::person(&newcomer.name));
        self.set_seats(seats)?;
        let mut member = Member::new(newcomer.name.clone(), owner()?);
        member.sit_down(newcomer);
        member.last_remark_before = self.last_remark;
        self.members.push(member);
        self.last_move = now.instant;
        Ok(())
    }

    /// The connection of whoever has the first seat. While that is kept for them, nobody takes over.
    pub fn maker(&self) -> Option<VisitorId> {
        self.members.first()?.visitor
    }

    /// Those who have a seat, and are not in it.
    pub fn absent(&self) -> Vec<String> {
        let away = self
            .members
            .iter()
            .filter(|member| member.visitor.is_none() && !member.has_given_up);
        away.map(|member| member.name.clone()).collect()
    }

    /// Once everybody is there, the maker can start the game. So can anybody seated, if the maker is idle.
    pub(super) fn can_start(&self, visitor: VisitorId, now: Instant) -> bool {
        let may_start = self.maker() == Some(visitor) || now >= self.last_move + PATIENCE;
        self.the_match.is_none()
            && self.member(visitor).is_some()
            && may_start
            && self.absent().is_empty()
    }

    pub(super) fn start(&mut self, visitor: VisitorId, now: Instant) -> Result<(), Refusal> {
        if self.the_match.is_none() && !self.absent().is_empty() {
            return Err(Refusal::Absent(self.absent()));
        }
        if !self.can_start(visitor, now) {
            return Err(Refusal::NotTheMaker);
        }
        if self.is_starting {
            return Err(Refusal::NotNow);
        }
        self.options.settings.clone().checked()?;
        self.is_starting = true;
        Ok(())
    }

    pub(super) fn prepare(
        &mut self,
        visitor: VisitorId,
        change: Preparation,
        now: Moment,
    ) -> Result<(), Refusal> {
        if self.the_match.is_some() || self.maker() != Some(visitor) {
            return Err(Refusal::NotTheMaker);
        }
        let settings = &self.options.settings;
        match change {
            _ if self.is_starting => return Err(Refusal::NotNow),

            Preparation::AddBot(bot) => {
                let seats = [settings.seats.clone(), vec![Seat::bot(bot)]].concat();
                self.set_seats(seats)?;
            }

            Preparation::FreeSeat(name)
                if self.member(visitor).is_some_and(|own| own.name != name) =>
            {
                self.turn_out(&name, now.timestamp)
            }
            Preparation::SetRules(rules) => {
                let mut options = self.options.clone();
                options.settings = Settings {
                    seats: settings.seats.clone(),
                    ..rules
                };
                options.check()?;
                self.options = options;
                self.note_seats();
            }
            Preparation::AllowCoach(is_allowed) => self.options.allows_coach = is_allowed,
            Preparation::FreeSeat(_) => return Err(Refusal::NotNow),
        }
        self.last_move = now.instant;
        Ok(())
    }

    /// Somebody who is only away may come again.
    fn turn_out(&mut self, name: &str, now: Timestamp) {
        let is_there = |member: &&Member| member.name == name && member.visitor.is_some();
        if let Some(member) = self.members.iter().find(is_there) {
            let address = member.address.filter(|_| member.is_guest());
            let out = TurnedOut {
                name: member.name.clone(),
                player: member.owner.player(),
                guests_from: address.zip(now.checked_add(GUEST_BAN).ok()),
            };
            self.turned_out.insert(0, out);
            self.turned_out.truncate(MAX_TURNED_OUT);
        }
        self.free_seat(name);
    }

    fn set_seats(&mut self, seats: Vec<Seat>) -> Result<(), Refusal> {
        self.options.settings.choices.check(seats.len().max(2))?;
        self.options.settings.seats = seats;
        self.note_seats();
        Ok(())
    }

    fn is_full(&self) -> bool {
        let filled = self.options.settings.seats.len();
        self.options
            .seats_wanted
            .is_some_and(|wanted| filled >= wanted)
    }

    /// Works out all that follows from who has the seats. A table that is full starts, once all are there.
    pub(super) fn note_seats(&mut self) {
        self.named_seats = play::name_seats(&self.options.settings.seats).unwrap_or_default();
        let is_for_these_players = self.options.settings.clone().checked().is_ok();
        self.is_starting =
            self.games == 0 && self.is_full() && self.absent().is_empty() && is_for_these_players;
    }

    pub(super) fn free_seat(&mut self, name: &str) {
        if let Some(place) = self.named_seats.iter().position(|seat| seat.name == name) {
            self.options.settings.seats.remove(place);
            self.members.retain(|member| member.name != name);
            self.note_seats();
        }
    }

    /// The start of the first game, once it has been asked for and any fair start is known.
    pub(super) fn first_start(&self, solver: Option<&GameSolver>, now: Moment) -> Option<Start> {
        if !self.is_starting {
            return None;
        }
        let settings = self.options.settings.clone().checked().ok()?;
        if settings.choices.fair_start && solver.is_none() {
            return None;
        }
        Some(Start::new(settings, solver, now.timestamp))
    }

    /// Gives the seat with this name to a connection, whether or not another has it. Returns the result
    /// of an earlier game, if they missed one.
    pub fn reclaim(
        &mut self,
        name: &str,
        visitor: &Visitor,
        now: Moment,
    ) -> Result<Option<String>, Refusal> {
        let is_over = self.is_over();
        let may_return = match self.wait_of(visitor.id) {
            Ok(Some(_)) => return Err(Refusal::NotLetIn),
            wait => wait.is_ok(),
        };
        let is_theirs = |seat: &&mut Member| {
            let has_returned = may_return && seat.claimant() == Some(visitor.id);
            seat.name == name && !seat.has_given_up && (seat.belongs_to(visitor) || has_returned)
        };
        let member = self
            .members
            .iter_mut()
            .find(is_theirs)
            .ok_or(Refusal::SeatFreed)?;
        // Whoever has come back by name alone hears no earlier talk.
        if !member.belongs_to(visitor) {
            member.last_remark_before = self.last_remark;
        }
        member.sit_down(visitor);
        let was_away = member.away_since.take().is_some();
        member.has_seen_result = is_over;
        let missed = member.missed.take();
        if was_away {
            self.note_seats();
        }
        // Before the game there is no bot to take over from.
        let _ = self.apply(visitor.id, TableRequest::ComeBack, now);
        Ok(missed)
    }

    /// For a guest who has chosen a password.
    pub fn give_to_player(&mut self, visitor: VisitorId, player: PlayerId) {
        for member in &mut self.members {
            if member.is_guest() && member.last_visitor == Some(visitor) {
                (member.owner, member.returning) = (Owner::Player(player), None);
            }
        }
    }

    /// A seat in a game is kept. Before the game, so is one whose link has dropped.
    pub fn leave(&mut self, visitor: VisitorId, how: Leaving, now: Moment) {
        self.note_visit(now.timestamp);
        let Some(index) = self.index_of(visitor) else {
            return;
        };
        let is_on_purpose = how == Leaving::OnPurpose;
        if is_on_purpose && self.the_match.is_none() && !self.is_invitation_of(visitor) {
            self.free_seat(&self.members[index].name.clone());
            return;
        }
        let has_seen_result = is_on_purpose && self.is_over();
        let member = &mut self.members[index];
        member.has_seen_result |= has_seen_result || member.wants_rematch;
        member.visitor = None;
        member.away_since = Some(now.instant);
        member.wants_rematch = false;
        self.note_seats();
    }

    /// Whether this visitor has made a private table, and nobody else is there yet.
    pub(super) fn is_invitation_of(&self, visitor: VisitorId) -> bool {
        let mut others = self.members.iter().skip(1);
        self.options.is_private
            && self.the_match.is_none()
            && self.index_of(visitor) == Some(0)
            && others.all(|member| member.visitor.is_none())
    }

    /// When the next seat is freed at a table that is waiting, if anybody is away.
    pub fn seat_kept_until(&self) -> Option<Instant> {
        (0..self.members.len())
            .filter_map(|index| self.kept_until(index))
            .min()
    }

    fn kept_until(&self, member: usize) -> Option<Instant> {
        let since = self.members[member].away_since?;
        if self.the_match.is_some() {
            None
        } else if self.options.is_private && member == 0 {
            Some(since + INVITATION_KEPT)
        } else {
            Some(since + SEAT_KEPT)
        }
    }

    pub fn free_old_seats(&mut self, now: Instant) {
        for index in (0..self.members.len()).rev() {
            if self.kept_until(index).is_some_and(|end| end <= now) {
                self.free_seat(&self.members[index].name.clone());
                self.revision += 1;
            }
        }
    }

    /// Whether nobody has any more use for the table.
    pub fn is_finished(&self) -> bool {
        let is_decided = self.record().is_some_and(|record| !record.is_undecided());
        let is_done =
            |member: &Member| is_decided && member.has_seen_result && member.visitor.is_none();
        self.members
            .iter()
            .all(|member| member.has_given_up || is_done(member))
    }
}
