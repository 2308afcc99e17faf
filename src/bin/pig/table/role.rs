//! Which seats one viewer plays.

use super::Record;

/// What the person at one terminal has to do with a table.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Role {
    /// Plays every person's seat.
    HotSeat,
    /// Plays the seats with these names, which stay theirs when a rematch moves the seats round.
    /// A spectator has none.
    #[cfg_attr(
        not(test),
        expect(dead_code, reason = "the program seats everybody at one terminal")
    )]
    Named(Vec<String>),
}

impl Role {
    pub fn plays(&self, seat: usize, record: &Record) -> bool {
        let is_ours = match self {
            Role::HotSeat => true,
            Role::Named(names) => names.iter().any(|name| name == record.name(seat)),
        };
        is_ours && record.is_person(seat)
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
