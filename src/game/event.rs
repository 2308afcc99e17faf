use super::Throw;

/// What the current player can do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Throw the dice.
    Roll,
    /// Add the turn total to the score, and end the turn.
    Hold,
}

/// Something that an [`Action`] made happen. A `seat` is a place in the list of players, from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A roll scored, and the turn goes on.
    #[non_exhaustive]
    Rolled {
        /// Who rolled.
        seat: usize,
        /// The dice.
        throw: Throw,
        /// What they added to the turn total.
        points: u32,
        /// The turn total now.
        turn_total: u32,
    },
    /// A roll lost the turn total and ended the turn.
    #[non_exhaustive]
    Pig {
        /// Who rolled.
        seat: usize,
        /// The dice.
        throw: Throw,
        /// The turn total that was lost.
        lost: u32,
    },
    /// Two 1s in Two-Dice Pig lost the turn total and the score, and ended the turn.
    #[non_exhaustive]
    Wipeout {
        /// Who rolled.
        seat: usize,
        /// The dice.
        throw: Throw,
        /// The turn total that was lost.
        lost: u32,
        /// The score that was lost with it.
        score_lost: u32,
    },
    /// A player held. Holding at 0 is a pass.
    #[non_exhaustive]
    Held {
        /// Who held.
        seat: usize,
        /// The turn total that was banked.
        banked: u32,
        /// Their score now.
        score: u32,
    },
    /// With even turns: the target has been reached, and the rest of the round is still to play.
    LastRound,
    /// With even turns: the round ended in a tie for the win, so everybody plays another.
    Tied,
    /// The game is over.
    #[non_exhaustive]
    Won {
        /// Who won.
        seat: usize,
        /// Their final score.
        score: u32,
    },
}

impl Event {
    /// The seat and the action behind this event, unless it only follows from another event.
    pub fn as_move(&self) -> Option<(usize, Action)> {
        match *self {
            Event::Rolled { seat, .. } => Some((seat, Action::Roll)),
            Event::Pig { seat, .. } | Event::Wipeout { seat, .. } => Some((seat, Action::Roll)),
            Event::Held { seat, .. } => Some((seat, Action::Hold)),
            Event::LastRound | Event::Tied | Event::Won { .. } => None,
        }
    }

    /// The dice, if this event is a roll of any kind.
    pub fn throw(&self) -> Option<Throw> {
        match *self {
            Event::Rolled { throw, .. } => Some(throw),
            Event::Pig { throw, .. } | Event::Wipeout { throw, .. } => Some(throw),
            Event::Held { .. } | Event::LastRound | Event::Tied | Event::Won { .. } => None,
        }
    }

    /// Whether this is a roll that ended the turn: a pig, or the worse kind, a wipeout.
    pub fn is_pig(&self) -> bool {
        matches!(self, Event::Pig { .. } | Event::Wipeout { .. })
    }
}
