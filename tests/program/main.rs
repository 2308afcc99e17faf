//! The real program, run as people and scripts run it.
#![cfg(test)]

#[cfg(feature = "serve")]
mod clients;
mod commands;
mod full_screen;
mod home;
mod line_mode;
mod saved_games;
#[cfg(feature = "serve")]
mod serve;
#[cfg(feature = "serve")]
mod server;
mod ssh;
mod sshd;
mod terminal;
mod tmux;
mod ways_out;
