//! The sentences that the full screen, line mode and the commands share.

pub mod coach;
pub mod even_game;
pub mod habits;
pub mod map;
mod moves;
pub mod practice;
mod results;
mod rules;

pub use moves::*;
pub use results::*;
pub use rules::*;
