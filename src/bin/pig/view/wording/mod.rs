//! The sentences that the full screen, line mode and the commands share.

pub mod coach;
pub mod habits;
pub mod map;
mod moves;
pub mod player;
mod results;
pub mod review;
mod rules;
pub mod server;

pub use moves::*;
pub use results::*;
pub use rules::*;
