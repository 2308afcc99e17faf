//! Strategies against each other, worked out exactly.
//!
//! A strategy comes to a `Plan`: a `Turn` for each pair of scores. `pair` finds the chance that one strategy beats
//! another, `head_start` what evens them, `mistakes` what one gives away against perfect play, and
//! `advice` how to give away less.

mod advice;
mod head_start;
mod mistakes;
mod pair;
mod strategies;
pub(super) mod turn;

use super::{Bot, Habits, NoExactOdds, Solver};
use crate::game::{Rules, Variant};
use mistakes::BestPlay;
use strategies::{Places, Turns};

pub use advice::Advice;
pub use head_start::HeadStart;

const MAX_TARGET: u32 = 200;

/// Rates strategies for two players. No game is played: every chance is exact.
///
/// A strategy is any function from your score and your opponent's to the turn total to hold at.
///
/// ```
/// use pig_dice::{Bot, Rules, Tournament};
///
/// let mut tournament = Tournament::new(Rules::classic())?;
/// tournament.enter(|score, opponent| if opponent > score { 28 } else { 20 });
/// tournament.enter_bot(Bot::Medium);
///
/// let ratings = tournament.rate();
/// // It beats holding at 20, and loses to perfect play.
/// assert!(ratings[0].chances[1] > 0.5 && ratings[0].against_perfect < 0.5);
/// assert_eq!(format!("{:.5}", ratings[1].against_perfect), "0.46008");
/// # Ok::<(), pig_dice::NoTournament>(())
/// ```
#[derive(Debug, Clone)]
pub struct Tournament {
    target: u32,
    best_play: BestPlay,
    turns: Turns,
    perfect: Places,
    entries: Vec<Places>,
}

/// How one entry of a [`Tournament`] does. In every pairing the start alternates.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Rating {
    /// Its chance to beat each entry, in the order entered. Against itself that is a half.
    pub chances: Vec<f64>,
    /// Its mean chance against the other entries, if there are any.
    pub mean: Option<f64>,
    /// Its chance to beat [`Bot::Perfect`].
    pub against_perfect: f64,
    /// What it gives away in an average game against perfect play: a half, less `against_perfect`.
    pub habits: Habits,
}

/// Why a [`Tournament`] does not cover a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoTournament {
    /// The game is Two-Dice Pig.
    #[error("a tournament is for one die or Big Pig only")]
    TwoDice,
    /// The target is over 200.
    #[error("a tournament is for targets up to {MAX_TARGET} only")]
    TargetTooHigh,
    /// The game has even turns.
    #[error("a tournament does not cover even turns")]
    EvenTurns,
    /// There is no [`Solver`] for the game.
    #[error(transparent)]
    NoOdds(#[from] NoExactOdds),
}

impl Tournament {
    /// Whether there can be a tournament by these rules, and if not, why. This costs nothing to ask.
    pub fn covers(rules: Rules) -> Result<(), NoTournament> {
        if rules.variant == Variant::TwoDice {
            Err(NoTournament::TwoDice)
        } else if rules.even_turns {
            Err(NoTournament::EvenTurns)
        } else if rules.target > MAX_TARGET {
            Err(NoTournament::TargetTooHigh)
        } else {
            Ok(Solver::covers(rules, 2)?)
        }
    }

    /// A tournament with no entries yet. This solves the game.
    pub fn new(rules: Rules) -> Result<Tournament, NoTournament> {
        Tournament::covers(rules)?;
        let solver = Solver::new(rules)?;
        let best_play = BestPlay::new(&solver);
        let mut turns = Turns::new(rules);
        let perfect = turns.add_perfect(&solver);
        Ok(Tournament {
            target: rules.target,
            best_play,
            turns,
            perfect,
            entries: Vec::new(),
        })
    }

    /// Enters a strategy, which is asked once about each pair of scores below the target, its own
    /// first. It rolls at least once, and holds when its turn total reaches the answer or when that wins.
    pub fn enter(&mut self, hold_at: impl FnMut(u32, u32) -> u32) {
        self.entries.push(self.turns.places(hold_at));
    }

    /// Enters a bot.
    pub fn enter_bot(&mut self, bot: Bot) {
        self.entries.push(match bot {
            Bot::Perfect => self.perfect.clone(),
            _ => self.turns.places_of_bot(bot),
        });
    }

    /// Rates every entry, in the order entered.
    pub fn rate(&self) -> Vec<Rating> {
        self.rate_with_progress(|_| {})
    }

    /// Like [`rate`](Tournament::rate), and tells `progress` how far it has come, from 0 to 1.
    pub fn rate_with_progress(&self, mut progress: impl FnMut(f64)) -> Vec<Rating> {
        let count = self.entries.len();
        let perfect = self.turns.plan(&self.perfect);
        let mut ratings: Vec<Rating> = Vec::new();
        for (index, entry) in self.entries.iter().enumerate() {
            let strategy = self.turns.plan(entry);
            let mut chances = Vec::with_capacity(count);
            for (earlier, rating) in self.entries.iter().zip(&mut ratings) {
                let chance = pair::chance(strategy, self.turns.plan(earlier));
                chances.push(chance);
                rating.chances.push(1.0 - chance);
            }
            chances.push(0.5);
            ratings.push(Rating {
                chances,
                mean: None,
                against_perfect: pair::chance(strategy, perfect),
                habits: self.best_play.habits(strategy, perfect),
            });
            // Each entry has one more pairing to work out than the last.
            progress(((index + 1) as f64 / count as f64).powi(2));
        }
        for rating in &mut ratings {
            let against_others = rating.chances.iter().sum::<f64>() - 0.5;
            rating.mean = (count > 1).then(|| against_others / (count - 1) as f64);
        }
        ratings
    }
}

/// The exact chance of one strategy against the solver's play. Unlike a [`Tournament`] this covers
/// Two-Dice Pig, but like one it stops at target 200.
pub(super) fn against_perfect(
    solver: &Solver,
    hold_at: impl FnMut(u32, u32) -> u32,
) -> Option<f64> {
    if solver.rules.target > MAX_TARGET {
        return None;
    }
    let mut turns = Turns::new(solver.rules);
    let (ours, perfect) = (turns.places(hold_at), turns.add_perfect(solver));
    Some(pair::chance(turns.plan(&ours), turns.plan(&perfect)))
}
