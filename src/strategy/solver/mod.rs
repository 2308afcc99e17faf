//! Exact odds for two players.
//!
//! Only the chance at the start of each turn is kept, in `table`. `solve` finds those, and `turn`
//! works out any position inside a turn from them.

mod solve;
mod table;
mod turn;

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use super::odds::{MAX_FACES, MAX_TARGET, MAX_TWO_DICE_TARGET, ROUNDING};
use super::throws::Throws;
use super::{GameSolver, NoExactOdds, Odds, Risk, SimpleRule};
use crate::game::{Action, PigGame, Rules, Variant};
use table::Table;
use turn::Turns;

/// The chance to win a two-player game from any position, when both sides play their best.
///
/// A `&Solver` can be passed wherever a [`&GameSolver`](GameSolver) is wanted.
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
    pub(super) rules: Rules,
    risk: Risk,
    throws: Throws,
    /// Shared with every clone, since it can take megabytes.
    table: Arc<Table>,
    /// Made when this is first used as a `GameSolver`.
    as_game_solver: OnceLock<Box<GameSolver>>,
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

/// Where best play holds in one turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Holds {
    /// The least turn total at which to hold.
    pub at: u32,
    /// The least turn total above that at which to roll after all, if there is one.
    pub rolls_again_at: Option<u32>,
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
        let table = solve::solve(rules.target as usize, &throws, &mut progress);
        Ok(Solver {
            rules,
            risk: Risk::of(rules),
            throws,
            table: Arc::new(table),
            as_game_solver: OnceLock::new(),
        })
    }

    /// The odds in a position, or `None` if a score has reached the target: that game is over.
    pub fn odds(&self, score: u32, opponent: u32, turn_total: u32) -> Option<Odds> {
        Some(self.turn(score, opponent)?(turn_total))
    }

    /// The odds for the current player, or `None` if `game` is over or is not the one solved.
    pub fn odds_in(&self, game: &PigGame) -> Option<Odds> {
        if !is_game_of(self.rules, 2, game) {
            return None;
        }
        let opponent = game.best_other_score(game.current_seat());
        self.odds(game.current_player().score(), opponent, game.turn_total())
    }

    /// Where to hold in a turn that starts with these scores, or `None` if that game is over.
    pub fn holds(&self, score: u32, opponent: u32) -> Option<Holds> {
        let odds = self.turn(score, opponent)?;
        let to_win = self.rules.target - score;
        let at = (1..=to_win).find(|&total| odds(total).best == Action::Hold)?;
        let rolls_again_at = (at..to_win).find(|&total| odds(total).best == Action::Roll);
        Some(Holds { at, rolls_again_at })
    }

    /// Best play in this game, cut down to what a person can remember.
    pub fn simple_rule(&self) -> SimpleRule {
        let first_hold =
            |scores: &[u32], seat: usize| Some(self.holds(scores[seat], scores[1 - seat])?.at);
        SimpleRule::new(self.rules.target, 2, &first_hold)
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

/// This is how Rust turns a `&Solver` into a `&GameSolver`, as it does a `&String` into a `&str`.
impl Deref for Solver {
    type Target = GameSolver;

    fn deref(&self) -> &GameSolver {
        self.as_game_solver
            .get_or_init(|| Box::new(GameSolver::from(self.clone())))
    }
}

/// Whether a solver for these rules and so many players is the one for `game`.
pub(super) fn is_game_of(mut rules: Rules, players: usize, game: &PigGame) -> bool {
    // Best play never passes, so it makes no difference whether that is allowed.
    rules.may_pass = game.rules().may_pass;
    rules == game.rules() && players == game.players().len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_solver_shares_its_table_with_the_game_solver_that_it_stands_for() {
        let solver = Solver::new(Rules::quick()).unwrap();
        let game_solver: &GameSolver = &solver;
        let inner = game_solver.as_solver().unwrap();
        assert!(Arc::ptr_eq(&solver.table, &inner.table));
    }
}
