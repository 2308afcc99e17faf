//! The real program, run as people and scripts run it.
#![cfg(test)]

mod commands;
mod full_screen;
mod home;
mod line_mode;
mod saved_games;
mod ssh;
mod terminal;
mod tmux;
mod ways_out;
