//! How to play Pig well. `docs/strategy.md` explains the mathematics.

mod bot;
mod game_solver;
mod odds;
mod policy;
mod review;
mod risk;
mod simulation;
mod solver;
mod throws;

pub use bot::{Bot, UnknownBot};
pub use game_solver::GameSolver;
pub use odds::{NoExactOdds, Odds, Outlook};
pub use review::{Decision, PlayerReview, Review, ReviewError};
pub use risk::Risk;
pub use simulation::{Simulation, SimulationError, Tally};
pub use solver::{FairStart, Holds, Solver};
