//! Taking a seat: a new one, or one's own back.

use std::sync::Arc;

use super::ServerHost;
use super::showing::Shown;
use super::stage::{AtTable, Destination, Seating, Stage};
use crate::jobs::lock;
use crate::play::numbers::MAX_SEATS;
use crate::play::{Moment, Role};
use crate::server::database::players;
use crate::server::refusal::{MAX_TABLES_PER_NAME, Refusal};
use crate::server::registry::shared_room::SharedRoom;
use crate::server::room::Member;

impl ServerHost {
    pub(super) fn join(&mut self, code: &str, now: Moment) -> Result<(), Refusal> {
        let own = self
            .registry
            .index()
            .seat(|seat, table| table.code == code && seat.belongs_to(&self.visitor));
        if let Some((room, seat)) = own {
            return self.reclaim(room, seat, now);
        }
        let room = self.registry.index().room(code);
        let room = room.map_err(|why| self.take_notice().unwrap_or(why))?;
        self.check_for_new_seat(now)?;
        self.take_new_seat(room, now)
    }

    /// Why a seat of theirs has gone while they were away, if one has.
    pub(super) fn take_notice(&self) -> Option<Refusal> {
        let is_theirs =
            |seat: &Member| seat.belongs_to(&self.visitor) || seat.may_belong_to(&self.visitor);
        self.registry.index().take_notice(is_theirs)
    }

    pub(super) fn reclaim(
        &mut self,
        room: Arc<SharedRoom>,
        seat: String,
        now: Moment,
    ) -> Result<(), Refusal> {
        let mut missed = None;
        self.registry
            .change(&room, Some(&self.visitor), now, |room| {
                missed = room.reclaim(&seat, &self.visitor, now)?;
                Ok(())
            })?;
        // A guest goes on under the name of their seat, even if it has become a player's.
        if self.visitor.player.is_none() && self.visitor.name != seat {
            self.visitor.name = seat.clone();
            self.registry.note_visitor(&self.visitor);
        }
        if let Some(result) = missed {
            self.tell(format!("While you were away: {result}"));
        }
        self.enter(room, Seating::Seated(seat), now);
        Ok(())
    }

    pub(super) fn take_any_seat(&mut self, now: Moment) -> Result<(), Refusal> {
        self.check_for_new_seat(now)?;
        let registry = Arc::clone(&self.registry);
        let _one_at_a_time = lock(&registry.seating);
        let usual = registry.options.usual_table.clone();
        let tables = registry.index().listings();
        for table in tables.iter().filter(|table| table.welcomes_newcomers()) {
            if table.players.len()
                >= table
                    .seats_wanted
                    .or(usual.seats_wanted)
                    .unwrap_or(MAX_SEATS)
            {
                continue;
            }
            let room = registry.index().room(&table.code);
            // A table that has started or has turned them out is passed over.
            let outcome = room.and_then(|room| self.take_new_seat(room, now));
            if outcome.as_ref().err().is_none_or(Refusal::is_about_name) {
                return outcome;
            }
        }
        self.arrive(Destination::NewTable(usual), now)
    }

    /// Whether the visitor may have one more seat.
    pub(super) fn check_for_new_seat(&mut self, now: Moment) -> Result<(), Refusal> {
        self.confirm_name(now)?;
        match self
            .registry
            .index()
            .unfinished(|seat| seat.belongs_to(&self.visitor))
        {
            (MAX_TABLES_PER_NAME.., None) => Err(Refusal::TooManyUnfinished),
            _ => Ok(()),
        }
    }

    pub(super) fn take_new_seat(
        &mut self,
        room: Arc<SharedRoom>,
        now: Moment,
    ) -> Result<(), Refusal> {
        let (registry, visitor) = (Arc::clone(&self.registry), self.visitor.clone());
        let of_key = registry.read(|sql| players::of_key(sql, visitor.key.as_deref()))?;
        let players = Vec::from_iter(of_key.iter().chain(&visitor.player).map(|player| player.id));
        let joined = registry.change(&room, Some(&visitor), now, |room| {
            room.join(&visitor, &players, || self.owner_for_new_seat(now), now)
        });
        match joined {
            // A player sits under their own name or not at all.
            Err(Refusal::NameInUse(_)) if visitor.player.is_some() => {
                return Err(Refusal::NameAtTable);
            }
            joined => joined?,
        }
        self.enter(room, Seating::Seated(visitor.name), now);
        self.close_spare_table();
        Ok(())
    }

    /// Only the visitor's own tables can go. A guest owns no name, so theirs are those of this visit.
    fn close_spare_table(&mut self) {
        let (count, spare) = self
            .registry
            .index()
            .unfinished(|seat| seat.belongs_to(&self.visitor));
        let spare = spare.filter(|_| count > MAX_TABLES_PER_NAME);
        if let Some(code) = spare.and_then(|room| self.registry.close_spare_table(&room)) {
            self.tell(format!("Your oldest table, {code}, is closed. You can have {MAX_TABLES_PER_NAME} unfinished ones."));
        }
    }

    /// Notes a room that has let the visitor in.
    pub(super) fn enter(&mut self, room: Arc<SharedRoom>, seat: Seating, now: Moment) {
        let copy = Arc::clone(&room.lock().room);
        let view = copy.view(
            &self.visitor,
            &self.view_options,
            copy.last_remark,
            now.instant,
        );
        self.stage = Stage::AtTable(Box::new(AtTable {
            shared: room,
            seat,
            role: Role::Named(view.own_name.clone()),
            view,
            joined_game: copy.games,
            room: copy,
            result: None,
            is_wanted: false,
            told_wanted_in: None,
        }));
        self.is_running_command = false;
        if std::mem::take(&mut self.has_given_name)
            && let Some(command) = self.command_to_come_back()
        {
            self.tell(format!("To come back: {command}"));
        }
        // The first update looks at it properly.
        self.shown = Shown {
            deadline: Some(now.instant),
            ..Shown::default()
        };
    }
}
