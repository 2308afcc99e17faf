//! The parts that screens are made of. Each is a function from some state to an area of a frame.

pub mod banner;
pub mod bars;
pub mod celebration;
pub mod coach;
pub mod dice;
pub mod log;
pub mod scoreboard;
pub mod turn;
