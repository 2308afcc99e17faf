//! Which seats one terminal plays.

use super::Record;

/// What the person at one terminal has to do with a game.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Role {
    /// Plays every person's seat.
    #[default]
    HotSeat,
    /// Plays the seat with this name, which stays theirs when a rematch moves the seats round. A
    /// spectator has none.
    #[cfg_attr(not(feature = "serve"), expect(dead_code))]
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

    /// The seat that this terminal plays: the one to move, if that is theirs.
    pub fn seat(&self, record: &Record) -> Option<usize> {
        let current = record.game().current_seat();
        if self.plays(current, record) {
            return Some(current);
        }
        record.seats().find(|&seat| self.plays(seat, record))
    }
}
