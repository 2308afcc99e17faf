//! How to play Pig well. `docs/strategy.md` explains the mathematics.

mod bot;
mod policy;
mod review;
mod risk;
mod simulation;
mod solver;

pub use bot::{Bot, UnknownBot};
pub use review::{Decision, PlayerReview, Review, ReviewError};
pub use risk::Risk;
pub use simulation::{Simulation, SimulationError, Tally};
pub use solver::{FairStart, NoExactOdds, Odds, Solver};
