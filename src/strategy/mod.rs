//! How to play Pig well. `docs/strategy.md` explains the mathematics.

mod bot;
mod game_solver;
mod habits;
mod hold_table;
mod odds;
mod policy;
mod review;
mod risk;
mod simple_rule;
mod simulation;
mod solver;
mod throws;
mod tournament;

pub use bot::{Bot, UnknownBot};
pub use game_solver::GameSolver;
pub use habits::{Habit, Habits};
pub use hold_table::{HoldTable, Strategy};
pub use odds::{NoExactOdds, Odds, Outlook};
pub use review::{Decision, PlayerReview, Review, ReviewError};
pub use risk::Risk;
pub use simple_rule::{SimpleRule, Situation};
pub use simulation::{Simulation, SimulationError, Tally};
pub use solver::{FairStart, Holds, Solver};
pub use tournament::{Advice, HeadStart, NoTournament, Rating, Tournament};
