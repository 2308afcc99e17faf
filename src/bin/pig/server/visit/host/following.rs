//! Keeping up with the table that a visitor is at.

use std::sync::Arc;
use std::time::Instant;

use super::ServerHost;
use super::stage::{Seating, Stage};
use crate::play::{Moment, Role};
use crate::server::refusal::Refusal;
use crate::server::registry::FULL;
use crate::server::room::Leaving;
use crate::view::{Fatal, Reply};

impl ServerHost {
    pub(super) fn follow_table(&mut self, now: Moment) {
        let Some(table) = self.stage.at_table() else {
            return;
        };
        self.registry.tick(&table.shared, now);
        if let Some(why_not_there) = self.look_at_room(now.instant) {
            self.news = Some(why_not_there);
            self.leave(Leaving::OnPurpose, now);
        }
        self.note_result_seen(now);
        self.look_for_opponent();
    }

    /// If the visitor is no longer there, returns what to tell them.
    fn look_at_room(&mut self, now: Instant) -> Option<Result<Reply, Fatal>> {
        let Stage::AtTable(table) = &mut self.stage else {
            return None;
        };
        let state = table.shared.lock();
        if state.was_closed_by_moderator {
            // In the lobby, a script's next moves would be taken for codes.
            return Some(Ok(Reply::Stuck(Refusal::ClosedByModerator.to_string())));
        }
        let (room, is_deleted) = (Arc::clone(&state.room), state.is_deleted);
        let trouble = state.trouble.clone();
        drop(state);

        match &table.seat {
            Seating::Seated(name) => match room.members.iter().find(|seat| seat.name == *name) {
                Some(seat) if seat.visitor == Some(self.visitor.id) => {}
                Some(_) => return Some(Err(Fatal::new(Refusal::Replaced))),
                None => return Some(Ok(Reply::refused(Refusal::TurnedOut))),
            },
            Seating::Watching if is_deleted && !room.is_over() => {
                return Some(Ok(Reply::refused(Refusal::Deserted)));
            }
            Seating::Watching => {}
        }

        // Most keys change nothing in the room.
        let is_well = !is_deleted && trouble.is_none() && table.view.trouble.is_none();
        let is_due = self.shown.deadline.is_some_and(|deadline| deadline <= now);
        if Arc::ptr_eq(&table.room, &room) && is_well && !is_due {
            return None;
        }
        // A game that has just ended belongs in the history.
        if room.is_over() && !table.room.is_over() {
            self.archive.forget();
        }
        let mut view = room.view(
            &self.visitor,
            &self.view_options,
            table.view.last_remark_before,
            now,
        );
        self.shown.deadline = room.deadline(now).filter(|_| !is_deleted);
        if let Some((why, retry)) = trouble {
            view.trouble = Some(why.to_string());
            self.shown.deadline = self.shown.deadline.max((retry > now).then_some(retry));
        } else if room.is_over() && self.registry.why_not_keeping() == Some(FULL) {
            view.trouble = Some(FULL.to_string());
        }
        table.role = Role::Named(view.own_name.clone());
        (table.room, table.view) = (room, view);
        self.shown.described_for = None;
        None
    }

    /// A result has been seen once the visitor's client has answered a ping that came after it.
    fn note_result_seen(&mut self, now: Moment) {
        let Stage::AtTable(table) = &mut self.stage else {
            return;
        };
        let (id, game) = (self.visitor.id, table.room.games);
        if !table.room.is_over() || table.room.member(id).is_none_or(|own| own.has_seen_result) {
            return;
        }
        match table.result {
            Some((sent, Some(ping))) if sent == game && self.visitor.link.has_answered(ping) => {
                table.result = Some((game, None));
                let _ = self.registry.change(&table.shared, None, now, |room| {
                    room.note_result_seen(id, game);
                    Ok(())
                });
            }
            Some((sent, _)) if sent == game => {}
            _ => table.result = Some((game, Some(self.visitor.ping()))),
        }
    }

    /// Somebody who plays bots alone might rather play a person.
    fn look_for_opponent(&mut self) {
        let Stage::AtTable(table) = &mut self.stage else {
            return;
        };
        let (game, members) = (table.room.games, &table.room.members);
        let people = members.iter().filter(|member| !member.has_given_up).count();
        let is_alone =
            game > 0 && people == 1 && table.seat != Seating::Watching && !self.visitor.is_script;
        let is_wanted = is_alone && self.registry.index().is_anybody_waiting(&self.visitor);
        if is_wanted != table.is_wanted {
            (table.is_wanted, self.shown.described_for) = (is_wanted, None);
        }
        if is_wanted && table.told_wanted_in.replace(game) != Some(game) {
            self.tell("Somebody is waiting for a game. The lobby has their table.".to_string());
        }
    }
}
