//! A guest who comes back: finding the seat by name, and waiting until its room lets them in.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::ServerHost;
use super::navigation::{as_code, is_unfinished_or_unseen};
use super::stage::{Destination, Stage};
use crate::play::Moment;
use crate::server::pages;
use crate::server::people::visitor::VisitorId;
use crate::server::refusal::Refusal;
use crate::server::registry::listing::Progress;
use crate::server::registry::shared_room::SharedRoom;
use crate::server::room::{FoundBy, Leaving, Member, Wait};

/// How long a connection has to answer before it counts as gone, and how often that is checked.
const PROBE_TIME: Duration = Duration::from_secs(3);
const PROBE_STEP: Duration = Duration::from_millis(100);

/// A ping of the connection that has a guest's seat.
#[derive(Clone, Copy)]
pub struct Probe {
    claimant: VisitorId,
    ping: u64,
    until: Instant,
    pub next_look: Instant,
}

/// A guest who is waiting for their seat.
pub struct Returning {
    pub shared: Arc<SharedRoom>,
    pub seat: String,
    pub wait: Wait,
}

/// A seat under a guest's name.
pub struct Found {
    shared: Arc<SharedRoom>,
    seat: String,
    found_by: FoundBy,
}

impl ServerHost {
    /// The guest's seat from an earlier visit, if that is what they are asking for.
    pub(super) fn find_guests_seat(
        &self,
        destination: &Destination,
    ) -> Result<Option<Found>, Refusal> {
        let (code, found_by) = match destination {
            Destination::Back => (None, FoundBy::Name),
            Destination::Join(typed) => (Some(as_code(typed)), FoundBy::NameAndCode),
            Destination::Lobby
            | Destination::AnySeat
            | Destination::NewTable(_)
            | Destination::Watch(_) => return Ok(None),
        };
        let index = self.registry.index();
        let fits =
            |seat: &Member| !seat.belongs_to(&self.visitor) && seat.may_belong_to(&self.visitor);
        let mut seats = index.all_seats(|seat, table| match &code {
            Some(code) => table.code == *code && fits(seat),
            None => table.progress != Progress::Over && fits(seat),
        });
        // A result that was missed stands in the way of no game.
        if seats.is_empty() && code.is_none() {
            seats =
                index.all_seats(|seat, table| is_unfinished_or_unseen(seat, table) && fits(seat));
        }
        match seats.pop() {
            Some((_, seat)) if !seats.is_empty() => Err(Refusal::SeveralSeats(seat.name)),
            Some((shared, seat)) => Ok(Some(Found {
                shared,
                seat: seat.name,
                found_by,
            })),
            None => Ok(None),
        }
    }

    /// Nobody is displaced whose connection answers.
    pub(super) fn ask_for_seat(
        &mut self,
        found: Found,
        destination: Destination,
        now: Moment,
    ) -> Result<(), Refusal> {
        let room = Arc::clone(&found.shared.lock().room);
        let seat = room.members.iter().find(|seat| seat.name == found.seat);
        let claimant = seat.and_then(Member::claimant);
        if let Some(other) = claimant.and_then(|id| self.registry.visitor(id)) {
            let mut probe = match self.stage {
                Stage::Probing(probe, _) if probe.claimant == other.id => probe,
                _ => Probe {
                    claimant: other.id,
                    ping: other.ping(),
                    until: now.instant + PROBE_TIME,
                    next_look: now.instant,
                },
            };
            if other.link.has_answered(probe.ping) {
                return Err(Refusal::NameInUse(found.seat));
            }
            if now.instant < probe.until {
                probe.next_look = now.instant + PROBE_STEP;
                self.stage = Stage::Probing(probe, destination);
                return Ok(());
            }
            other.dismiss(Refusal::Silent);
        }

        let Found {
            shared,
            seat,
            found_by,
        } = found;
        self.registry
            .change(&shared, Some(&self.visitor), now, |room| {
                if let Some(gone) = claimant {
                    room.leave(gone, Leaving::LinkDropped, now);
                }
                room.ask_for_seat(&seat, &self.visitor, found_by, claimant)
            })?;
        let wait = Wait::ToBeLetIn(Vec::new());
        self.stage = Stage::Returning(Returning { shared, seat, wait });
        self.decide_again(now)
    }

    /// Sits down, or else notes what the seat is waiting for. The room wakes the guest at each change.
    pub(super) fn decide_again(&mut self, now: Moment) -> Result<(), Refusal> {
        let Stage::Returning(returning) = &mut self.stage else {
            return Ok(());
        };
        let state = returning.shared.lock();
        let wait = if state.is_deleted {
            Err(Refusal::JustClosed)
        } else {
            state.room.wait_of(self.visitor.id)
        };
        drop(state);
        let outcome = match wait {
            // Nobody may ever come, and a script cannot be asked to give up.
            Ok(Some(wait @ (Wait::ForPeople(_) | Wait::ForPeopleOrCode(_))))
                if self.visitor.is_script =>
            {
                Err(Refusal::SeatIsWaiting(pages::returning::words(&wait)))
            }
            Ok(Some(wait)) => {
                if wait != returning.wait {
                    (returning.wait, self.shown.described_for) = (wait, None);
                }
                return Ok(());
            }
            Ok(None) => {
                let (shared, seat) = (Arc::clone(&returning.shared), returning.seat.clone());
                self.reclaim(shared, seat, now)
            }
            Err(why) => Err(why),
        };
        // Somebody has come to the table just now, so it is for them to decide.
        if outcome == Err(Refusal::NotLetIn) {
            return Ok(());
        }
        outcome.inspect_err(|_| self.leave(Leaving::OnPurpose, now))
    }
}
