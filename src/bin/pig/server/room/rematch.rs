//! From one game to the next. Only the next game of a match starts with somebody who is absent.

use super::Room;
use crate::play::numbers::MIN_SEATS;
use crate::play::{DiceSource, Moment, NextPlayer, Record, STAND_IN, Seat, Start};
use crate::server::people::visitor::VisitorId;
use crate::server::refusal::Refusal;
use crate::view::wording;

impl Room {
    pub(super) fn vote(&mut self, member: usize, now: Moment) -> Result<(), Refusal> {
        if !self.is_over() {
            return Err(Refusal::NotNow);
        }
        self.members[member].wants_rematch = true;
        self.set_stand_in(member, None, now)
    }

    pub fn note_result_seen(&mut self, visitor: VisitorId, game: u32) {
        if let Some(member) = self.index_of(visitor).filter(|_| self.games == game) {
            self.members[member].has_seen_result = true;
        }
    }

    fn is_in_a_match(&self) -> bool {
        self.record().is_some_and(Record::is_undecided)
    }

    /// Whether there are seats enough for another game, without those who are absent.
    pub(super) fn can_play_again(&self) -> bool {
        self.is_in_a_match() || self.named_seats.len() >= MIN_SEATS + self.absent().len()
    }

    pub(super) fn is_ready_for_rematch(&self) -> bool {
        let is_wanted = self.members.iter().any(|member| member.wants_rematch);
        is_wanted && self.awaited().is_empty() && self.can_play_again()
    }

    pub(super) fn rematch(&mut self, dice: DiceSource, now: Moment) {
        self.note_missed_result();
        let has_gaps = self.members.iter().any(|member| member.visitor.is_none());
        let players = (has_gaps && !self.is_in_a_match()).then(|| self.close_up_seats());
        let adjust = |start: &mut Start| {
            start.settings.dice = dice;
            if let Some(players) = &players {
                // A bot that was called for somebody who is there plays on.
                let before = start.clone();
                start.set_players(players);
                for (seat, stand_in) in start.settings.seats.iter().zip(&mut start.stand_ins) {
                    let old = before.settings.seats.iter().position(|old| old == seat);
                    *stand_in = old.and_then(|old| before.stand_ins[old]);
                }
            }
        };
        if let Some(the_match) = &mut self.the_match {
            let _ = the_match.rematch(adjust, now);
        }
    }

    /// Frees the seats of those who have left. One that was given up goes to a bot under its own name.
    fn close_up_seats(&mut self) -> Vec<NextPlayer> {
        for member in self.members.clone() {
            if member.has_given_up {
                self.options.settings.seats.push(Seat::bot(STAND_IN));
                self.note_seats();
            }
            if member.visitor.is_none() {
                self.free_seat(&member.name);
            }
        }
        let before = self
            .record()
            .map_or(&[][..], |record| &record.start.settings.seats);
        let stays = |seat: &Seat| NextPlayer {
            // The game's own seat has the head start.
            seat: before
                .iter()
                .find(|old| old.name == seat.name)
                .unwrap_or(seat)
                .clone(),
            formerly: Some(seat.name.clone()),
            is_renamed: false,
        };
        self.named_seats.iter().map(stays).collect()
    }

    /// Before a rematch, notes the result for those who have not seen it.
    fn note_missed_result(&mut self) {
        let mut sentences = Vec::from_iter(self.record().map(wording::summary));
        sentences.extend(wording::guests(&self.guests()));
        for member in &mut self.members {
            // A link may be dead and not known to be, so only a vote shows that somebody is there.
            let is_away = !member.wants_rematch && !member.has_given_up;
            if is_away && !member.has_seen_result && member.missed.is_none() {
                member.missed = Some(sentences.join(" "));
            }
            member.has_seen_result = false;
        }
    }
}
