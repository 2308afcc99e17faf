//! Which seats one viewer plays.

use super::{Match, Record, WaitingFor};

/// What the person at one terminal has to do with a table.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Role {
    /// Plays every person's seat.
    HotSeat,
    /// Plays the seat with this name, which stays theirs when a rematch moves the seats round. A
    /// spectator has none.
    Named(Option<String>),
}

impl Role {
    pub fn plays(&self, seat: usize, record: &Record) -> bool {
        let is_ours = match self {
            Role::HotSeat => true,
            Role::Named(name) => name.as_deref() == Some(record.name(seat)),
        };
        is_ours && record.is_person(seat)
    }

    /// The game and the turn, if another person's turn has just ended and this viewer's has begun.
    pub fn turn_to_ring_for(&self, table: &Match) -> Option<(u32, usize)> {
        let record = table.record();
        let (last_seat, _) = record.last_move()?.as_move()?;
        let is_ours =
            matches!(table.waiting_for(), WaitingFor::Person(seat) if self.plays(seat, record));
        let follows_a_person = record.bot(last_seat).is_none() && !self.plays(last_seat, record);
        (is_ours && follows_a_person).then_some((record.start.rematches, record.turn_count()))
    }

    /// The seat that this viewer's commands come from: the one to move, if that is theirs.
    pub fn seat(&self, record: &Record) -> Option<usize> {
        let current = record.game().current_seat();
        if self.plays(current, record) {
            return Some(current);
        }
        record.seats().find(|&seat| self.plays(seat, record))
    }
}
