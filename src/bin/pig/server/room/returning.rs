//! A guest comes back by name. Names are no secret, so the people at the table decide who that is.
//! With nobody to ask, it takes the address that the guest left from, or else the table's code.

use std::net::IpAddr;

use super::{Member, Room};
use crate::server::people::visitor::{Visitor, VisitorId};
use crate::server::refusal::Refusal;

/// A guest who is waiting for a seat.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Returning {
    pub visitor: VisitorId,
    address: IpAddr,
    found_by: FoundBy,
    is_let_in: bool,
}

/// How a guest has found their table.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum FoundBy {
    Name,
    NameAndCode,
}

/// What stands between a guest and their seat. Each has the names of those who could let them in.
#[derive(Debug, Clone, PartialEq)]
pub enum Wait {
    /// Those people are at the table.
    ToBeLetIn(Vec<String>),
    /// They are not, and the code will not do, since a player has a seat there.
    ForPeople(Vec<String>),
    ForPeopleOrCode(Vec<String>),
}

impl Member {
    /// The connection that is in the seat, is waiting for it, or was the last to have it.
    pub fn claimant(&self) -> Option<VisitorId> {
        let waiting = self.returning.map(|guest| guest.visitor);
        waiting.or(self.last_visitor)
    }

    fn can_let_in(&self) -> bool {
        self.visitor.is_some() && !self.is_script
    }
}

impl Room {
    /// Has a guest wait for the seat with this name, in place of a claimant who has `gone`.
    pub fn ask_for_seat(
        &mut self,
        name: &str,
        guest: &Visitor,
        found_by: FoundBy,
        gone: Option<VisitorId>,
    ) -> Result<(), Refusal> {
        let is_theirs = |seat: &&mut Member| {
            seat.name == name && seat.may_belong_to(guest) && !seat.has_given_up
        };
        let seat = self
            .members
            .iter_mut()
            .find(is_theirs)
            .ok_or(Refusal::SeatFreed)?;
        if seat.claimant() != gone || seat.visitor.is_some() {
            return Err(Refusal::NameInUse(seat.name.clone()));
        }
        seat.returning = Some(Returning {
            visitor: guest.id,
            address: guest.address,
            found_by,
            is_let_in: false,
        });
        Ok(())
    }

    pub fn stop_waiting(&mut self, guest: VisitorId) {
        for seat in &mut self.members {
            seat.returning.take_if(|waiting| waiting.visitor == guest);
        }
    }

    /// What a guest is waiting for, as things stand. With `None`, they may sit down.
    pub fn wait_of(&self, guest: VisitorId) -> Result<Option<Wait>, Refusal> {
        let (seat, returning) = self.seat_awaited_by(guest).ok_or(Refusal::SeatFreed)?;
        let mut others: Vec<&Member> = self.members.iter().collect();
        others.retain(|other| other.name != seat.name && !other.has_given_up);
        let names_of = |is_wanted: fn(&Member) -> bool| {
            let wanted = others.iter().filter(|other| is_wanted(other));
            Vec::from_iter(wanted.map(|other| other.name.clone()))
        };

        let (present, away) = (
            names_of(Member::can_let_in),
            names_of(|other| other.visitor.is_none()),
        );
        Ok(if returning.is_let_in {
            None
        } else if !present.is_empty() {
            Some(Wait::ToBeLetIn(present))
        } else if seat.address == Some(returning.address) {
            None
        } else if others.iter().any(|other| !other.is_guest()) {
            Some(Wait::ForPeople(away))
        } else if returning.found_by == FoundBy::NameAndCode {
            None
        } else {
            Some(Wait::ForPeopleOrCode(away))
        })
    }

    fn seat_awaited_by(&self, guest: VisitorId) -> Option<(&Member, Returning)> {
        let mut seats = self.members.iter().filter(|seat| !seat.has_given_up);
        seats.find_map(|seat| Some((seat, seat.returning.filter(|it| it.visitor == guest)?)))
    }

    /// The name of the first guest who is waiting for this member to let them in.
    pub(super) fn guest_to_let_in(&self, member: &Member) -> Option<String> {
        let is_waiting = |seat: &&Member| {
            !seat.has_given_up && seat.returning.is_some_and(|guest| !guest.is_let_in)
        };
        let seat = self.members.iter().find(is_waiting)?;
        member.can_let_in().then(|| seat.name.clone())
    }

    pub(super) fn let_in(&mut self, member: usize, name: &str) -> Result<(), Refusal> {
        let can_let_in = self.members[member].can_let_in();
        let seat = self.members.iter_mut().find(|seat| seat.name == name);
        match seat.and_then(|seat| seat.returning.as_mut()) {
            Some(guest) if can_let_in => guest.is_let_in = true,
            _ => return Err(Refusal::NobodyIsWaiting),
        }
        Ok(())
    }

    /// Whether a guest's seat is there for anybody who has its name and the table's code.
    pub fn opens_by_code(&self) -> bool {
        let mut seats = self.members.iter().filter(|seat| !seat.has_given_up);
        seats.clone().any(|seat| seat.visitor.is_none())
            && seats.all(|seat| seat.is_guest() && !seat.can_let_in())
    }
}
