//! Odds for every kind of game that has them.
//!
//! `even` and `three` each keep a table of what ending a turn is worth. Both fill it in with `round`,
//! which solves one set of scores, and `turn` works out any position inside a turn from it.

mod even;
mod round;
mod three;
mod turn;

use std::sync::OnceLock;

use super::odds::{
    MAX_EVEN_TURNS_TARGET, MAX_FACES_ELSEWHERE, MAX_TARGET_FOR_THREE, MISTAKE, ROUNDING,
};
use super::solver::is_game_of;
use super::throws::Throws;
use super::tournament::{self, turn::Turn as FixedTurn};
use super::{Habit, NoExactOdds, Odds, Outlook, Risk, SimpleRule, Solver};
use crate::game::{Action, GameError, PigGame, PigGamePlayer, Rules, Variant};
use even::Even;
use three::Three;
use turn::{Prospect, Stakes, Turn, Worth};

/// A player whose chance is this near to 0 or 1 cannot tell moves apart by it.
const DECIDED: f64 = 1e-12;

/// With even turns there is no total at which a turn has to end, but none lasts longer than this.
const MAX_EVEN_TURN: u32 = 2000;

/// Everybody's chances in a game for two, with or without even turns, or for three.
///
/// For two they are exact. For three, each player makes the move that is best for their own chance.
///
/// ```
/// use pig_dice::{Action, GameSolver, Rules};
///
/// let solver = GameSolver::new(Rules::quick(), 3)?;
/// // The first of three players is about to start the game.
/// let outlook = solver.outlook(&[0, 0, 0], 0, 0).ok_or("no such position")?;
/// assert_eq!(format!("{:.2?}", outlook.chances(Action::Roll)), "[0.50, 0.31, 0.19]");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct GameSolver {
    rules: Rules,
    risk: Risk,
    throws: Throws,
    table: Table,
    simple_rule: OnceLock<SimpleRule>,
    simple_rule_chance: OnceLock<Option<f64>>,
}

/// The kinds of game, each solved in its own way.
#[derive(Debug, Clone)]
enum Table {
    Two(Solver),
    Even(Even),
    Three(Three),
}

impl GameSolver {
    /// Whether a game has odds, and if not, why. This costs nothing to ask.
    pub fn covers(rules: Rules, players: usize) -> Result<(), NoExactOdds> {
        rules.check()?;
        let is_within = |target| rules.target <= target && rules.faces <= MAX_FACES_ELSEWHERE;
        match (players, rules.even_turns) {
            (..2, _) => Err(GameError::TooFewPlayers.into()),
            (2, false) => Solver::covers(rules, players),
            (4.., _) => Err(NoExactOdds::TooManyPlayers),
            (3, true) => Err(NoExactOdds::EvenTurnsForThree),
            _ if rules.variant == Variant::TwoDice => Err(NoExactOdds::TwoDice),
            (2, true) if !is_within(MAX_EVEN_TURNS_TARGET) => {
                Err(NoExactOdds::TooLargeForEvenTurns)
            }
            (3, false) if !is_within(MAX_TARGET_FOR_THREE) => Err(NoExactOdds::TooLargeForThree),
            _ => Ok(()),
        }
    }

    /// Solves the game for so many players.
    pub fn new(rules: Rules, players: usize) -> Result<GameSolver, NoExactOdds> {
        GameSolver::with_progress(rules, players, |_| {})
    }

    /// Like [`new`](GameSolver::new), and tells `progress` how far it has come, from 0 to 1.
    pub fn with_progress(
        rules: Rules,
        players: usize,
        mut progress: impl FnMut(f64),
    ) -> Result<GameSolver, NoExactOdds> {
        GameSolver::covers(rules, players)?;
        let (target, throws) = (rules.target as usize, Throws::of(rules));
        let table = if players == 3 {
            Table::Three(Three::solve(target, &throws, &mut progress))
        } else if rules.even_turns {
            Table::Even(Even::solve(target, &throws, &mut progress))
        } else {
            Table::Two(Solver::with_progress(rules, progress)?)
        };
        Ok(GameSolver::with_table(rules, table))
    }

    fn with_table(rules: Rules, table: Table) -> GameSolver {
        GameSolver {
            rules,
            risk: Risk::of(rules),
            throws: Throws::of(rules),
            table,
            simple_rule: OnceLock::new(),
            simple_rule_chance: OnceLock::new(),
        }
    }

    /// The [`Solver`] inside, if the game is for two without even turns.
    pub fn as_solver(&self) -> Option<&Solver> {
        match &self.table {
            Table::Two(solver) => Some(solver),
            Table::Even(_) | Table::Three(_) => None,
        }
    }

    /// The outlook when `seat`, from 0, is to move. `scores` has everybody's, in seat order.
    ///
    /// There is none if no game could be in this position, as when it would be over.
    pub fn outlook(&self, scores: &[u32], seat: usize, turn_total: u32) -> Option<Outlook> {
        let (roll, hold, best) = match self.as_solver() {
            Some(solver) => {
                let [score, opponent] = in_order_of_play(scores, seat)?;
                let odds = solver.odds(score, opponent, turn_total)?;
                (
                    Worth::of_two(odds.roll),
                    Worth::of_two(odds.hold),
                    odds.best,
                )
            }
            None => {
                let (stakes, turn) = self.turn(scores, seat, turn_total)?;
                let total = turn_total as usize;
                let roll = turn.after_roll(total).worth((stakes.hold)(0));
                (
                    roll,
                    (stakes.hold)(total),
                    self.best(&stakes, &turn, turn_total),
                )
            }
        };

        let by_seat = |Worth { own, next }| {
            let mut chances = [own, next, 1.0 - own - next]
                .map(|chance| chance.clamp(0.0, 1.0))
                .to_vec();
            chances.truncate(scores.len());
            chances.rotate_right(seat);
            chances
        };
        let (after_roll, after_hold) = (by_seat(roll), by_seat(hold));
        let odds = Odds {
            roll: after_roll[seat],
            hold: after_hold[seat],
            best,
        };
        Some(Outlook {
            odds,
            after_roll,
            after_hold,
        })
    }

    /// The outlook for the current player, or `None` if `game` is over or is not the one solved.
    pub fn outlook_in(&self, game: &PigGame) -> Option<Outlook> {
        if !self.solves(game) || game.winner().is_some() {
            return None;
        }
        self.outlook(&scores_in(game), game.current_seat(), game.turn_total())
    }

    /// The least turn total, from `turn_total` up, at which the best move is to hold.
    pub fn hold_at(&self, scores: &[u32], seat: usize, turn_total: u32) -> Option<u32> {
        let mut totals = turn_total..=u32::MAX;
        if let Some(solver) = self.as_solver() {
            let [score, opponent] = in_order_of_play(scores, seat)?;
            let odds = solver.turn(score, opponent)?;
            return totals.find(|&total| odds(total).best == Action::Hold);
        }
        let (stakes, turn) = self.turn(scores, seat, turn_total)?;
        totals.find(|&total| self.best(&stakes, &turn, total) == Action::Hold)
    }

    /// What kind of mistake a move is, and what best play does instead. A good move has none.
    pub fn habit(
        &self,
        scores: &[u32],
        seat: usize,
        turn_total: u32,
        played: Action,
    ) -> Option<Habit> {
        let cost = self.outlook(scores, seat, turn_total)?.odds.cost_of(played);
        if cost <= MISTAKE {
            return None;
        }
        // Whoever held too early wants to know the next place to stop, even if they passed one.
        let from = if played == Action::Hold {
            turn_total
        } else {
            0
        };
        let hold_at = self.hold_at(scores, seat, from)?;
        let mut others = scores.to_vec();
        let score = others.remove(seat);
        let opponent = others.into_iter().max()?;
        Some(Habit {
            situation: self.simple_rule().standing(
                score,
                opponent,
                score + hold_at >= self.rules.target,
            ),
            played,
            cost,
            turn_total,
            hold_at,
        })
    }

    /// Best play in this game, cut down to what a person can remember.
    pub fn simple_rule(&self) -> SimpleRule {
        let first_hold = |scores: &[u32], seat| self.hold_at(scores, seat, 0);
        *self
            .simple_rule
            .get_or_init(|| SimpleRule::new(self.rules.target, self.players(), &first_hold))
    }

    /// The exact chance of the [`simple_rule`](GameSolver::simple_rule) against perfect play, with the
    /// start alternating. It is known for two players without even turns, up to target 200.
    pub fn simple_rule_chance(&self) -> Option<f64> {
        let rule = self.simple_rule();
        let hold_at = |score, opponent| rule.hold_at(score, opponent).unwrap_or(u32::MAX);
        *self
            .simple_rule_chance
            .get_or_init(|| tournament::against_perfect(self.as_solver()?, hold_at))
    }

    /// The chance to win that is given away by holding at this turn total in one turn, from its start,
    /// when everybody plays their best afterwards. The turn has at least one roll, and without even
    /// turns it ends at the target.
    ///
    /// ```
    /// let solver = pig_dice::GameSolver::new(pig_dice::Rules::classic(), 2)?;
    /// assert!(solver.cost_of_holding_at(&[62, 80], 0, 20) > Some(0.03));
    /// assert_eq!(solver.cost_of_holding_at(&[62, 80], 0, 38), Some(0.0));
    /// # Ok::<(), pig_dice::NoExactOdds>(())
    /// ```
    pub fn cost_of_holding_at(&self, scores: &[u32], seat: usize, hold_at: u32) -> Option<f64> {
        self.cost_of_rolling_on(scores, seat, 0, hold_at)
    }

    /// The same for the rest of a turn, which has come to `turn_total` and rolls at least once more.
    pub fn cost_of_rolling_on(
        &self,
        scores: &[u32],
        seat: usize,
        turn_total: u32,
        hold_at: u32,
    ) -> Option<f64> {
        let most = match self.rules.even_turns {
            true => MAX_EVEN_TURN,
            false => self.rules.target.checked_sub(*scores.get(seat)?)?,
        };
        let to_go = hold_at.min(most).saturating_sub(turn_total).max(1);
        let turn = FixedTurn::new(&self.throws, &vec![Action::Roll; to_go as usize]);
        // For two players, the whole turn is worked out once.
        let for_two = self
            .as_solver()
            .zip(in_order_of_play(scores, seat))
            .and_then(|(solver, [score, opponent])| solver.turn(score, opponent));
        let mut cost = 0.0;
        for (played, more, chance) in turn.moves() {
            let total = turn_total.saturating_add(more as u32);
            let odds = match &for_two {
                Some(odds_at) => odds_at(total),
                None => self.outlook(scores, seat, total)?.odds,
            };
            cost += chance * odds.cost_of(played);
        }
        Some(cost)
    }

    pub(super) fn solves(&self, game: &PigGame) -> bool {
        is_game_of(self.rules, self.players(), game)
    }

    fn players(&self) -> usize {
        match self.table {
            Table::Two(_) | Table::Even(_) => 2,
            Table::Three(_) => 3,
        }
    }

    /// Works out a turn from `turn_total` up, with even turns or for three.
    fn turn(&self, scores: &[u32], seat: usize, turn_total: u32) -> Option<(Stakes<'_>, Turn<'_>)> {
        let total = turn_total as usize;
        let stakes = match &self.table {
            Table::Two(_) => return None,
            Table::Three(three) => {
                three.stakes(in_order_of_play(scores, seat)?.map(|score| score as usize))?
            }
            Table::Even(even) => {
                let [score, opponent] = in_order_of_play(scores, seat)?;
                even.stakes(seat, score as usize, opponent as usize, total)?
            }
        };
        let mut turn = Turn::new(&self.throws);
        turn.play_backwards(
            total..stakes.always_hold,
            |total| Prospect::of_hold((stakes.hold)(total)),
            stakes.after_pig,
        );
        Some((stakes, turn))
    }

    fn best(&self, stakes: &Stakes, turn: &Turn, turn_total: u32) -> Action {
        let total = turn_total as usize;
        let rolls = if total == 0 || total >= stakes.always_hold {
            total == 0
        } else {
            let roll = turn.after_roll(total).chance(stakes.after_pig);
            let hold = (stakes.hold)(total).own;
            if roll.max(hold) < DECIDED || roll.min(hold) > 1.0 - DECIDED {
                // Play for points, but never hold to lose.
                hold <= 0.0 || self.risk.expected_gain(0, turn_total) > 0.0
            } else {
                roll - hold > ROUNDING
            }
        };
        if rolls { Action::Roll } else { Action::Hold }
    }
}

impl From<Solver> for GameSolver {
    fn from(solver: Solver) -> GameSolver {
        GameSolver::with_table(solver.rules, Table::Two(solver))
    }
}

pub(super) fn scores_in(game: &PigGame) -> Vec<u32> {
    game.players().iter().map(PigGamePlayer::score).collect()
}

/// The scores from the mover's on, if there are `N` of them.
fn in_order_of_play<const N: usize>(scores: &[u32], seat: usize) -> Option<[u32; N]> {
    let mut scores: [u32; N] = scores.try_into().ok().filter(|_| seat < N)?;
    scores.rotate_left(seat);
    Some(scores)
}
