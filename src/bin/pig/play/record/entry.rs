//! The things that can be done in a game, as they are saved and repeated.

use pig_dice::{Bot, Event, GameError};

use crate::play::Dice;

/// One thing that was done, with the seat that did it. Entries are only ever added, so a saved game
/// only ever grows.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Entry {
    Roll(usize, Dice),
    Hold(usize),
    /// The last move, which was this seat's, was taken back.
    TakeBack(usize),
    /// A bot now plays for the person, or with `None` they have come back.
    StandIn(usize, Option<Bot>),
}

/// Why an entry cannot be the next of a game.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum EntryError {
    #[error("{0}.")]
    Game(#[from] GameError),
    /// Whose turn it really is, from 1.
    #[error("it is seat {0}'s turn.")]
    WrongSeat(usize),
    #[error("these are not the dice that the seed gives.")]
    WrongDice,
    #[error("that seat has no move to take back.")]
    NoMove,
    #[error("a bot can stand in only for a person.")]
    NotAPerson,
}

impl Entry {
    /// There is none for an event that only follows from a move.
    pub fn of_move(event: &Event) -> Option<Entry> {
        let (seat, _) = event.as_move()?;
        match event.throw() {
            Some(throw) => Some(Entry::Roll(seat, Dice::new(throw.dice())?)),
            None => Some(Entry::Hold(seat)),
        }
    }

    pub fn is_move(self) -> bool {
        matches!(self, Entry::Roll(..) | Entry::Hold(_))
    }
}
