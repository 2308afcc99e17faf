//! A table before its first game: taking seats, and what its maker decides.

use std::time::Instant;

use pig_dice::GameSolver;

use super::{Member, PATIENCE, Refusal, Room, TurnedOut};
use crate::play::{self, Moment, Seat, Start, names};
use crate::server::visitor::VisitorId;
use crate::view::Request;

/// A table remembers so many of those who were turned out.
const MAX_TURNED_OUT: usize = 200;

impl Room {
    /// Gives a newcomer the next seat, under the name that they bring.
    pub fn join(&mut self, mut member: Member, now: Instant) -> Result<(), Refusal> {
        if self.the_match.is_some() || self.is_starting {
            return Err(Refusal::AlreadyStarted);
        }
        if self.has_turned_out(&member) {
            return Err(Refusal::StillTurnedOut);
        }
        let mut seats = self.options.settings.seats.clone();
        // Whoever makes the table has its first seat, before any bots that they asked for.
        let place = if self.members.is_empty() {
            0
        } else {
            seats.len()
        };
        seats.insert(place, Seat::person(&member.name));
        let mut named = play::name_seats(&seats).map_err(Refusal::Name)?;
        member.name = named.remove(place).name;
        play::check_new_name(place, &member.name, &named).map_err(Refusal::Name)?;
        seats[place].name = member.name.clone();
        self.set_seats(seats)?;
        self.members.push(member);
        self.last_move = now;
        Ok(())
    }

    fn has_turned_out(&self, member: &Member) -> bool {
        let name = names::identity(&member.name);
        self.turned_out.iter().any(|out| {
            out.user == member.user
                || out.name == name
                || (out.key.is_some() && out.key == member.key)
        })
    }

    /// The first person who is there. If the maker leaves, that is the next.
    pub(super) fn maker(&self) -> Option<VisitorId> {
        self.members.iter().find_map(|member| member.visitor)
    }

    /// The maker can start the game. So can anybody seated, if the maker is away or idle.
    pub(super) fn can_start(&self, visitor: VisitorId, now: Instant) -> bool {
        let is_held_up = now >= self.last_move + PATIENCE
            || self
                .members
                .first()
                .is_some_and(|first| first.visitor.is_none());
        let may_start = self.maker() == Some(visitor) || is_held_up;
        self.the_match.is_none() && self.member(visitor).is_some() && may_start
    }

    pub(super) fn start(&mut self, visitor: VisitorId, now: Instant) -> Result<(), Refusal> {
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
        request: Request,
        now: Instant,
    ) -> Result<(), Refusal> {
        if self.the_match.is_some() || self.maker() != Some(visitor) {
            return Err(Refusal::NotTheMaker);
        }
        let settings = &self.options.settings;
        match request {
            _ if self.is_starting => return Err(Refusal::NotNow),

            Request::AddBot(bot) => {
                let seats = [settings.seats.clone(), vec![Seat::bot(bot)]].concat();
                self.set_seats(seats)?;
            }
            // The guest must not turn out whoever invited them.
            Request::FreeSeat(name) if self.options.is_private && self.members[0].name == name => {
                return Err(Refusal::NotNow);
            }
            Request::FreeSeat(name) if self.member(visitor).is_some_and(|own| own.name != name) => {
                self.turn_out(&name)
            }
            Request::SetRules(choices, wins_needed) => {
                let seats = self.options.settings.seats.len();
                choices.check(self.options.seats_wanted.unwrap_or(seats.max(2)))?;
                self.options.settings.choices = choices;
                self.options.settings.wins_needed = wins_needed;
            }
            Request::AllowCoach(is_allowed) => self.options.allows_coach = is_allowed,
            _ => return Err(Refusal::NotNow),
        }
        self.last_move = now;
        Ok(())
    }

    /// Somebody who is only away may come again.
    fn turn_out(&mut self, name: &str) {
        let is_there = |member: &&Member| member.name == name && member.visitor.is_some();
        if let Some(member) = self.members.iter().find(is_there) {
            let out = TurnedOut {
                user: member.user.clone(),
                name: names::identity(name),
                key: member.key.clone(),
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

    /// Works out all that follows from who has the seats. A table that is full starts.
    pub(super) fn note_seats(&mut self) {
        let seats = &self.options.settings.seats;
        self.is_starting = self
            .options
            .seats_wanted
            .is_some_and(|wanted| seats.len() >= wanted);
        self.named_seats = play::name_seats(seats).unwrap_or_default();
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
}
