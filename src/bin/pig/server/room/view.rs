//! A room as the lobby lists it, and as one visitor sees it.

use std::sync::Arc;
use std::time::Instant;

use super::{Room, VisitorId};
use crate::host::{Listing, Player, RoomView, Stage};
use crate::play::Settings;

impl Room {
    pub fn listing(&self) -> Listing {
        let stage = match self.record() {
            None => Stage::Waiting,
            Some(record) if record.is_undecided() => Stage::Playing,
            Some(_) => Stage::Over,
        };
        let players: Vec<String> = self
            .named_seats
            .iter()
            .map(|seat| seat.name.clone())
            .collect();
        let (mut scores, mut to_move, mut winner) = (Vec::new(), None, None);
        if let Some(record) = self.record() {
            // A rematch moves the seats round, and the list keeps them as they were.
            scores.extend(
                players
                    .iter()
                    .map(|name| record.seat_of(name).map_or(0, |seat| record.score(seat))),
            );
            match record.game().winner() {
                Some(seat) => winner = Some(record.name(seat).to_string()),
                None => to_move = Some(record.game().current_player().name().to_string()),
            }
        }
        let away = self
            .members
            .iter()
            .filter(|member| member.visitor.is_none() && !member.has_given_up);
        Listing {
            code: self.code.clone(),
            stage,
            players,
            scores,
            to_move,
            winner,
            away: away.map(|member| member.name.clone()).collect(),
            is_attended: self.members.iter().any(|member| member.visitor.is_some()),
            seats_wanted: self.options.seats_wanted,
            settings: Settings {
                seats: Vec::new(),
                ..self.options.settings
            },
        }
    }

    /// `key` is the one that the visitor came with this time.
    pub fn view(&self, visitor: VisitorId, key: Option<&str>, now: Instant) -> RoomView {
        let own = self.member(visitor);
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

        RoomView {
            code: self.code.clone(),
            options: self.options.clone(),
            players,
            watchers: self.watchers,
            talk: Arc::clone(&self.talk),
            own_name: own.map(|own| own.name.clone()),
            ticket: own.map(|own| own.ticket.clone()),
            needs_ticket: own.is_some_and(|own| key.is_none() || own.key.as_deref() != key),
            would_keep_with_key: key.is_none(),
            is_maker: self.the_match.is_none() && self.maker() == Some(visitor),
            can_start: self.can_start(visitor, now),
            is_invitation: self.is_invitation_of(visitor),
            is_starting: self.is_starting,
            wants_rematch: own.is_some_and(|own| own.wants_rematch),
            allows_coach: self.options.allows_coach || self.members.len() == 1 || self.is_over(),
            awaited: names(self.awaited()),
            late: names(own.map(|own| self.late_for(own, now)).unwrap_or_default()),
        }
    }
}
