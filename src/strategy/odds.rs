use crate::game::{Action, GameError};

pub(super) const MAX_FACES: u32 = 100;
pub(super) const MAX_TARGET: u32 = 1000;
pub(super) const MAX_TWO_DICE_TARGET: u32 = 200;
pub(super) const MAX_EVEN_TURNS_TARGET: u32 = 200;
pub(super) const MAX_TARGET_FOR_THREE: u32 = 100;
/// With even turns, or for three players.
pub(super) const MAX_FACES_ELSEWHERE: u32 = 20;
/// Chances closer than this differ only by rounding.
pub(super) const ROUNDING: f64 = 1e-13;
/// A decision that gives away no more than this is no mistake.
pub(super) const MISTAKE: f64 = 1e-9;

/// The chances, from 0 to 1, of the player whose turn it is.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Odds {
    /// The chance to win after rolling.
    pub roll: f64,
    /// The chance to win after holding. At a turn total of 0, after passing.
    pub hold: f64,
    /// The better move. A turn always starts with a roll, and a win in hand is always taken.
    pub best: Action,
}

/// The mover's [`Odds`], and what each move means for everybody.
#[derive(Debug, Clone, PartialEq)]
pub struct Outlook {
    /// The chances of the player whose turn it is, and their best move.
    pub odds: Odds,
    pub(super) after_roll: Vec<f64>,
    pub(super) after_hold: Vec<f64>,
}

/// Why a [`Solver`](crate::Solver) or a [`GameSolver`](crate::GameSolver) does not cover a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoExactOdds {
    /// The game is not for two.
    #[error("there are exact odds for two players only")]
    NotTwoPlayers,
    /// The game has even turns.
    #[error("there are no exact odds with even turns")]
    EvenTurns,
    /// The target is over 1,000, or over 200 in Two-Dice Pig.
    #[error("with these dice there are exact odds up to target {most} only")]
    #[non_exhaustive]
    TargetTooHigh {
        /// The highest target that is covered.
        most: u32,
    },
    /// The die has over 100 faces.
    #[error("there are exact odds for dice of up to {MAX_FACES} faces only")]
    TooManyFaces,
    /// A `GameSolver` was asked about more than three players.
    #[error("there are odds for two or three players only")]
    TooManyPlayers,
    /// A `GameSolver` was asked about three players with even turns.
    #[error("with even turns there are odds for two players only")]
    EvenTurnsForThree,
    /// A `GameSolver` was asked about Two-Dice Pig with even turns, or for three.
    #[error("Two-Dice Pig has odds only for two players without even turns")]
    TwoDice,
    /// With even turns, the target is over 200 or the die has over 20 faces.
    #[error(
        "with even turns there are odds up to target {MAX_EVEN_TURNS_TARGET} and {MAX_FACES_ELSEWHERE} faces only"
    )]
    TooLargeForEvenTurns,
    /// For three players, the target is over 100 or the die has over 20 faces.
    #[error(
        "for three players there are odds up to target {MAX_TARGET_FOR_THREE} and {MAX_FACES_ELSEWHERE} faces only"
    )]
    TooLargeForThree,
    /// No game can be played by the rules.
    #[error(transparent)]
    Rules(#[from] GameError),
}

impl Odds {
    /// The chance that `action` gives away, beside the best move.
    pub fn cost_of(&self, action: Action) -> f64 {
        (self.after(self.best) - self.after(action)).max(0.0)
    }

    /// The chance to win after `action`.
    pub fn after(&self, action: Action) -> f64 {
        match action {
            Action::Roll => self.roll,
            Action::Hold => self.hold,
        }
    }
}

impl Outlook {
    /// Each player's chance to win after `action`, in seat order.
    pub fn chances(&self, action: Action) -> &[f64] {
        match action {
            Action::Roll => &self.after_roll,
            Action::Hold => &self.after_hold,
        }
    }
}
