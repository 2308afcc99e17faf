//! How a game has ended, what that means for its match, and the start of the next.

use std::cmp::Reverse;

use jiff::Timestamp;

use super::Record;
use crate::play::Start;

impl Record {
    pub fn is_over(&self) -> bool {
        self.game.winner().is_some()
    }

    /// When the game ended. Copying changes a file's time, so one that does not say goes by its start.
    pub fn finished(&self) -> Timestamp {
        self.ended.unwrap_or(self.start.time)
    }

    /// The seats from the highest score to the lowest. At the end of a match, games won come first.
    pub fn ranking(&self) -> Vec<usize> {
        let mut seats: Vec<usize> = self.seats().collect();
        seats.sort_by_key(|&seat| Reverse(self.score(seat)));
        if self.champion().is_some() {
            seats.sort_by_key(|&seat| Reverse(self.games_won(seat)));
        }
        seats
    }

    /// The games that a seat has won in this match or run of rematches, this one included.
    pub fn games_won(&self, seat: usize) -> u32 {
        let has_won = self.game.winner() == Some(seat);
        self.start.games_won[seat].saturating_add(has_won.into())
    }

    /// The seat that has won the match with this game.
    pub fn champion(&self) -> Option<usize> {
        let (winner, needed) = (self.game.winner()?, self.start.settings.wins_needed?);
        (self.games_won(winner) >= needed).then_some(winner)
    }

    /// Whether the game, or the match that it is part of, is still to be decided.
    pub fn is_undecided(&self) -> bool {
        match self.start.settings.wins_needed {
            Some(_) => self.champion().is_none(),
            None => !self.is_over(),
        }
    }

    /// The start of the next game, in which everybody has moved up a seat.
    pub fn next_start(&self, time: Timestamp) -> Start {
        let mut next = self.start.clone();
        next.settings.seats.rotate_left(1);
        next.settings.dice = next.settings.dice.next();
        next.time = time;
        next.rotations = next.rotations.saturating_add(1);
        next.games_won = self.seats().map(|seat| self.games_won(seat)).collect();
        next.games_won.rotate_left(1);
        if self.champion().is_some() {
            next.games_won.fill(0);
        }
        next.stand_ins = self.stand_ins.clone();
        next.stand_ins.rotate_left(1);
        next.explanation.clear();
        next
    }
}
