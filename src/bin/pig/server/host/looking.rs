//! Bringing up to date what a visitor sees: their room or the lobby, and the solver.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{ServerHost, to_host_error};
use crate::error::Error;
use crate::play::{GameKind, Moment, Role};
use crate::server::history::HistoryReader;
use crate::server::room::Refusal;
use crate::server::shared_room::SharedRoom;
use crate::text;
use crate::view::{HostError, LobbyView};

/// A busy lobby is drawn no more often than this, and less often for each hundred visitors.
const LOBBY_REFRESH: Duration = Duration::from_millis(200);

const SOLVER_RETRY: Duration = Duration::from_secs(5);

impl ServerHost {
    /// Fails if the visitor is no longer there.
    pub(super) fn look_at_room(
        &mut self,
        shared: &SharedRoom,
        now: Instant,
    ) -> Result<(), HostError> {
        let state = shared.lock();
        if state.was_closed_by_moderator {
            // In the lobby, a script's next moves would be taken for codes.
            return Err(HostError::Stuck(Refusal::ClosedByModerator.to_string()));
        }
        let (room, is_deleted) = (Arc::clone(&state.room), state.is_deleted);
        drop(state);
        let seat = room
            .members
            .iter()
            .find(|seat| Some(&seat.ticket) == self.ticket.as_ref());

        match seat {
            Some(seat) if seat.visitor != Some(self.visitor.id) => {
                return Err(HostError::Fatal(Error::Refused(
                    Refusal::Replaced.to_string(),
                )));
            }
            None if self.ticket.is_some() => return Err(to_host_error(Refusal::TurnedOut)),
            None if is_deleted && !room.is_over() => return Err(to_host_error(Refusal::Deserted)),
            _ => {}
        }
        // Most keys change nothing in the room.
        let is_same = self
            .seen
            .room
            .as_ref()
            .is_some_and(|(seen, _)| Arc::ptr_eq(seen, &room));
        if is_same && !is_deleted && self.seen.deadline.is_none_or(|deadline| now < deadline) {
            return Ok(());
        }
        // A game that has just ended belongs in the history.
        if room.is_over()
            && self
                .seen
                .room
                .as_ref()
                .is_some_and(|(seen, _)| !seen.is_over())
        {
            self.reader = HistoryReader::default();
        }
        let view = room.view(&self.visitor, &self.view_options, now);
        self.seen.deadline = room.deadline(now).filter(|_| !is_deleted);
        self.seen.role = Role::Named(view.own_name.clone());
        self.seen.room = Some((room, view));
        Ok(())
    }

    pub(super) fn look_at_lobby(&mut self, now: Moment) {
        if let (Some(lobby), Some((copied, _))) = (&self.seen.lobby, self.seen.lobby_copied) {
            let crowd = (lobby.people / 100) as u32;
            let fresh_until = copied + LOBBY_REFRESH * (1 + crowd);
            if now.instant < fresh_until {
                self.seen.deadline = Some(fresh_until);
                return;
            }
        }
        self.seen.deadline = self.registry.close_old_tables(now);
        let kept_games = match &self.seen.lobby {
            Some(lobby) => lobby.kept_games,
            None => self.count_kept_games(),
        };
        let mut index = self.registry.index();
        index.watch(&self.visitor);
        if self
            .seen
            .lobby_copied
            .is_some_and(|(_, revision)| revision == index.revision)
        {
            return;
        }
        self.seen.lobby = Some(LobbyView {
            name: text::shorten(&text::escape(&self.name), 32),
            is_moderator: self.visitor.is_moderator,
            people: index.people,
            kept_games,
            own: index.tables_of(&self.visitor, |seat, table| {
                self.can_go_back_to(seat, table)
            }),
            open: index.listings(),
        });
        self.seen.lobby_copied = Some((now.instant, index.revision));
    }

    fn count_kept_games(&self) -> Result<usize, &'static str> {
        if !self.registry.kept.is_keeping() {
            Err("not kept here")
        } else if self.visitor.key.is_none() {
            Err("need an SSH key")
        } else {
            Ok(self.registry.kept.ids_of(&self.visitor).len())
        }
    }

    /// A refusal is told once, and the solver is then asked for again now and then.
    pub(super) fn fetch_solvers(&mut self, for_screen: Option<GameKind>, now: Instant) {
        let outcome = self.ask_for_solvers(for_screen);
        if let (Err(refusal), None) = (&outcome, self.try_again_at) {
            self.news.get_or_insert(to_host_error(refusal.clone()));
        }
        self.try_again_at = outcome.is_err().then_some(now + SOLVER_RETRY);
    }

    /// A visitor waits for one at a time: the table's, then the screen's, then the history's.
    fn ask_for_solvers(&mut self, for_screen: Option<GameKind>) -> Result<(), Refusal> {
        let get = |kind| self.registry.solvers.get(kind, &self.visitor);
        let _held_meanwhile = self.seen.solver.take();
        let room = self.seen.room.as_ref();
        if let Some(kind) = room.and_then(|(room, _)| room.solver_wanted())
            && get(kind)?.is_none()
        {
            return Ok(());
        }
        if let Some(kind) = for_screen {
            self.seen.solver = get(kind)?;
        } else if let Some(kind) = self.reader.solver_wanted()
            && let Some(solver) = get(kind)?
        {
            self.reader.review(&solver, &self.registry.kept);
        }
        Ok(())
    }
}
