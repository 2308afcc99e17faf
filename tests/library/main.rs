//! The library, tested from outside.
#![cfg(test)]

mod bots;
mod game_solver;
mod games;
mod head_start;
mod lessons;
mod properties;
mod solver;
mod support;
mod textbook;
mod tournament;
