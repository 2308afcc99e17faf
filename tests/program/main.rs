//! The real program, run as people and scripts run it.
#![cfg(test)]

mod commands;
mod environment;
mod home;
#[cfg(feature = "serve")]
mod hosting;
mod line_mode;
#[cfg(feature = "serve")]
mod logging_in;
mod output;
#[cfg(feature = "serve")]
mod pig_serve;
mod practice;
mod saved_games;
#[cfg(feature = "serve")]
mod serving;
#[cfg(feature = "serve")]
mod slow_link;
#[cfg(feature = "serve")]
mod surviving;
mod tournament;
#[cfg(unix)]
mod unix;
