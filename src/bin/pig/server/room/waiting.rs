//! A table before its first game: taking seats, and what its maker decides.

use pig_dice::GameSolver;

use super::{Member, Refusal, Room, VisitorId};
use crate::host::Request;
use crate::play::{self, Moment, Seat, Start};

impl Room {
    /// Gives a newcomer the next seat, under the name that they bring.
    pub fn join(&mut self, mut member: Member) -> Result<(), Refusal> {
        if self.the_match.is_some() || self.is_starting {
            return Err(Refusal::AlreadyStarted);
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
        Ok(())
    }

    /// The first person who is there. If the maker leaves, that is the next.
    pub(super) fn maker(&self) -> Option<VisitorId> {
        self.members.iter().find_map(|member| member.visitor)
    }

    pub(super) fn prepare(&mut self, visitor: VisitorId, request: Request) -> Result<(), Refusal> {
        if self.the_match.is_some() || self.maker() != Some(visitor) {
            return Err(Refusal::NotTheMaker);
        }
        let settings = &mut self.options.settings;
        match request {
            _ if self.is_starting => return Err(Refusal::NotNow),
            Request::StartTable => {
                settings.clone().checked()?;
                self.is_starting = true;
            }
            Request::AddBot(bot) => {
                let seats = [settings.seats.clone(), vec![Seat::bot(bot)]].concat();
                self.set_seats(seats)?;
            }
            Request::FreeSeat(name) if self.member(visitor).is_some_and(|own| own.name != name) => {
                self.free_seat(&name)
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
        Ok(())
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
