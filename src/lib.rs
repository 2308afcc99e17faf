//! Pig, the dice game, as a library that knows nothing of terminals, files or clocks.
//!
//! Players take turns. In a turn you roll as often as you dare, and each roll adds to your **turn
//! total**. **Hold**, and the turn total is added to your **score**. Roll a 1, a **pig**, and the
//! turn total is lost. The first to hold with a score of the target or more wins.
//!
//! This plays a whole game in which both players hold at 20:
//!
//! ```
//! use pig_dice::{PigGame, Rolls, Rules};
//!
//! let mut game = PigGame::new(Rules::classic(), &["Ziggy", "Elmer"], Rolls::seeded(125))?;
//! while game.winner().is_none() {
//!     if game.turn_total() >= 20 || game.holding_wins() {
//!         game.hold()?;
//!     } else {
//!         game.roll()?;
//!     }
//! }
//! assert!(game.players().iter().any(|player| player.score() >= 100));
//! # Ok::<(), pig_dice::GameError>(())
//! ```
//!
//! Start reading at [`PigGame`]. For how to play well, see [`Solver`], [`GameSolver`], [`Bot`],
//! [`Review`] and [`Simulation`]. To rate a strategy of your own, see [`Tournament`].

mod game;
mod strategy;

pub use game::{
    Action, Die, Event, GameError, PigGame, PigGamePlayer, Rolls, Rules, Throw, Variant,
};
pub use strategy::{
    Advice, Bot, Decision, FairStart, GameSolver, Habit, Habits, HeadStart, HoldTable, Holds,
    NoExactOdds, NoTournament, Odds, Outlook, PlayerReview, Rating, Review, ReviewError, Risk,
    SimpleRule, Simulation, SimulationError, Situation, Solver, Strategy, Tally, Tournament,
    UnknownBot,
};
