//! Exact odds for two players.
//!
//! Only the chance at the start of each turn is kept: `table` finds those, and `turn` works out
//! any position inside a turn from them.

mod table;
mod turn;

use super::Risk;
use crate::game::{Action, GameError, PigGame, Rules, Variant};
use table::Table;
use turn::{Throws, Turns};

const MAX_FACES: u32 = 100;
const MAX_TARGET: u32 = 1000;
const MAX_TWO_DICE_TARGET: u32 = 200;

/// Chances closer than this differ only by rounding.
const ROUNDING: f64 = 1e-13;

/// The chance to win a two-player game from any position, when both sides play their best.
///
/// ```
/// use pig_dice::{Action, Rules, Solver};
///
/// let solver = Solver::new(Rules::classic())?;
/// // At 41 against 49, hold with 22 in hand, but roll with 27.
/// assert_eq!(solver.odds(41, 49, 22).map(|odds| odds.best), Some(Action::Hold));
/// assert_eq!(solver.odds(41, 49, 27).map(|odds| odds.best), Some(Action::Roll));
/// # Ok::<(), pig_dice::NoExactOdds>(())
/// ```
#[derive(Debug, Clone)]
pub struct Solver {
    rules: Rules,
    risk: Risk,
    throws: Throws,
    table: Table,
}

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

/// The head start that makes a game as even as it can be.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct FairStart {
    /// The second player's starting score.
    pub head_start: u32,
    /// The chance to win that this leaves the first player.
    pub first_chance: f64,
}

/// Why the [`Solver`] does not cover a game.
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
    /// No game can be played by the rules.
    #[error(transparent)]
    Rules(#[from] GameError),
}

impl Odds {
    /// The chance to win after `action`.
    pub fn after(&self, action: Action) -> f64 {
        match action {
            Action::Roll => self.roll,
            Action::Hold => self.hold,
        }
    }
}

impl Solver {
    /// Whether a game has exact odds, and if not, why. This costs nothing to ask.
    pub fn covers(rules: Rules, players: usize) -> Result<(), NoExactOdds> {
        rules.check()?;
        let most = if rules.variant == Variant::TwoDice {
            MAX_TWO_DICE_TARGET
        } else {
            MAX_TARGET
        };
        if players != 2 {
            Err(NoExactOdds::NotTwoPlayers)
        } else if rules.even_turns {
            Err(NoExactOdds::EvenTurns)
        } else if rules.target > most {
            Err(NoExactOdds::TargetTooHigh { most })
        } else if rules.faces > MAX_FACES {
            Err(NoExactOdds::TooManyFaces)
        } else {
            Ok(())
        }
    }

    /// Solves the two-player game. The time grows with the cube of the target.
    pub fn new(rules: Rules) -> Result<Solver, NoExactOdds> {
        Solver::with_progress(rules, |_| {})
    }

    /// Like [`new`](Solver::new), and tells `progress` how far it has come, from 0 to 1.
    pub fn with_progress(
        rules: Rules,
        mut progress: impl FnMut(f64),
    ) -> Result<Solver, NoExactOdds> {
        Solver::covers(rules, 2)?;
        let throws = Throws::of(rules);
        let table = Table::solve(rules.target as usize, &throws, &mut progress);
        Ok(Solver {
            rules,
            risk: Risk::of(rules),
            throws,
            table,
        })
    }

    /// The odds in a position, or `None` if a score has reached the target: that game is over.
    pub fn odds(&self, score: u32, opponent: u32, turn_total: u32) -> Option<Odds> {
        Some(self.turn(score, opponent)?(turn_total))
    }

    /// The odds for the current player, or `None` if `game` is over or is not the one solved.
    pub fn odds_in(&self, game: &PigGame) -> Option<Odds> {
        if !self.solves(game) {
            return None;
        }
        let opponent = game.best_other_score(game.current_seat());
        self.odds(game.current_player().score(), opponent, game.turn_total())
    }

    /// Whether this is the solver for `game`.
    pub(super) fn solves(&self, game: &PigGame) -> bool {
        // Best play never passes, so it makes no difference whether that is allowed.
        let mut rules = game.rules();
        rules.may_pass = self.rules.may_pass;
        rules == self.rules && game.players().len() == 2
    }

    /// The second player's starting score that brings the first player's chance nearest to a half.
    pub fn fair_start(&self) -> FairStart {
        let start = |score| FairStart {
            head_start: score,
            first_chance: self.table.get(0, score as usize),
        };
        let unfairness = |start: FairStart| (start.first_chance - 0.5).abs();
        let mut fairest = start(0);
        for score in 1..self.rules.target {
            if unfairness(start(score)) < unfairness(fairest) - ROUNDING {
                fairest = start(score);
            }
        }
        fairest
    }

    /// Works out a whole turn once, and returns the odds for any turn total in it.
    pub(super) fn turn(&self, score: u32, opponent: u32) -> Option<impl Fn(u32) -> Odds + '_> {
        if score.max(opponent) >= self.rules.target {
            return None;
        }
        let (score, opponent) = (score as usize, opponent as usize);
        let mut turns = Turns::new(self.rules.target as usize, &self.throws);
        turns.play_backwards(&self.table, &[(score, opponent)]);
        Some(move |turn_total: u32| {
            let total = score + turn_total.min(self.rules.target) as usize;
            let roll = turns.after_roll(0, total).win.clamp(0.0, 1.0);
            let hold = 1.0 - self.table.row(opponent).get(total).unwrap_or(&0.0);
            let rolls = if turn_total == 0 || total >= self.rules.target as usize {
                turn_total == 0
            } else if (roll - hold).abs() > ROUNDING {
                roll > hold
            } else {
                // In a game as good as decided, the chances cannot tell. Play for points.
                self.risk.expected_gain(score as u32, turn_total) > 0.0
            };
            Odds {
                roll,
                hold,
                best: if rolls { Action::Roll } else { Action::Hold },
            }
        })
    }
}
