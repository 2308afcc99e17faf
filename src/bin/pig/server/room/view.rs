//! A room as one visitor sees it.

use std::sync::Arc;
use std::time::Instant;

use super::{Room, TableOptions};
use crate::server::people::address::SshAddress;
use crate::server::people::visitor::Visitor;

use crate::view::Remark;

/// A table as one of the visitors at it sees it. Other people's addresses and keys never get this far.
#[derive(Debug, Clone)]
pub struct RoomView {
    pub code: String,
    /// The command that brings a friend here.
    pub invitation: String,
    pub options: TableOptions,
    pub players: Vec<Player>,
    pub watchers: usize,
    talk: Arc<Vec<Remark>>,
    /// The number of the last remark from before the visitor came.
    pub last_remark_before: u64,
    /// The name of the visitor's own seat. A spectator has none.
    pub own_name: Option<String>,
    /// The guest whom they can let back in.
    pub returning: Option<String>,
    pub guests: Vec<String>,
    /// What is wrong with the server's storage, if that matters here.
    pub trouble: Option<String>,
    pub is_maker: bool,
    pub can_start: bool,
    /// The visitor's seat is kept if they leave, although there is no game yet.
    pub is_invitation: bool,
    pub is_starting: bool,
    pub absent: Vec<String>,
    /// There are seats enough without them.
    pub can_play_again: bool,
    pub wants_rematch: bool,
    /// The others who have asked for one.
    pub ready: Vec<String>,
    pub allows_coach: bool,
    pub allows_talk: bool,
    pub is_seeded: bool,
    /// Whom the table is waiting for, and for which of them this visitor may call a bot.
    pub awaited: Vec<String>,
    pub late: Vec<String>,
}

/// One seat of a [`RoomView`].
#[derive(Debug, Clone, PartialEq)]
pub struct Player {
    pub name: String,
    pub is_bot: bool,
    pub is_away: bool,
}

/// What a view takes from the server.
pub struct ViewOptions {
    pub address: SshAddress,
    pub allows_talk: bool,
    pub is_seeded: bool,
}

impl RoomView {
    pub fn is_own_seat_a_guests(&self) -> bool {
        self.own_name
            .as_ref()
            .is_some_and(|own| self.guests.contains(own))
    }
    /// What has been said since the visitor came.
    pub fn talk(&self) -> &[Remark] {
        let earlier = self
            .talk
            .partition_point(|remark| remark.number <= self.last_remark_before);
        &self.talk[earlier..]
    }
}

impl Room {
    /// A spectator hears nothing up to the `last_remark_before` they came.
    pub fn view(
        &self,
        visitor: &Visitor,
        options: &ViewOptions,
        last_remark_before: u64,
        now: Instant,
    ) -> RoomView {
        let own = self.member(visitor.id);
        let mut players = Vec::new();
        for seat in self.named_seats.clone() {
            let member = self.members.iter().find(|member| member.name == seat.name);
            let is_away = member.is_some_and(|member| member.visitor.is_none());
            players.push(Player {
                name: seat.name,
                is_bot: seat.bot.is_some(),
                is_away,
            });
        }
        let names = |members: Vec<usize>| {
            members
                .into_iter()
                .map(|index| self.members[index].name.clone())
                .collect()
        };

        let ready = self
            .members
            .iter()
            .filter(|member| member.wants_rematch && member.visitor != Some(visitor.id));
        RoomView {
            code: self.code.clone(),
            invitation: options.address.command_to_join(None, &self.code),
            options: self.options.clone(),
            players,
            watchers: self.watchers,
            talk: Arc::clone(&self.talk),
            last_remark_before: own.map_or(last_remark_before, |own| own.last_remark_before),
            is_seeded: options.is_seeded,
            own_name: own.map(|own| own.name.clone()),
            returning: own.and_then(|own| self.guest_to_let_in(own)),
            guests: self.guests(),
            trouble: None,
            is_maker: self.the_match.is_none() && self.maker() == Some(visitor.id),
            can_start: self.can_start(visitor.id, now),
            is_invitation: self.is_invitation_of(visitor.id),
            is_starting: self.is_starting,
            absent: self.absent(),
            can_play_again: self.can_play_again(),
            wants_rematch: own.is_some_and(|own| own.wants_rematch),
            allows_coach: self.options.allows_coach || self.members.len() == 1 || self.is_over(),
            allows_talk: options.allows_talk,
            ready: ready.map(|member| member.name.clone()).collect(),
            awaited: if self.is_over() && !self.can_play_again() {
                self.absent()
            } else {
                names(self.awaited())
            },
            late: names(own.map(|own| self.late_for(own, now)).unwrap_or_default()),
        }
    }
}
