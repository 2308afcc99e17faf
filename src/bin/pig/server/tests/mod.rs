//! Visits with no network and a pretend clock.

mod anybody;
mod fairness;
mod limits;
mod lines;
mod seats;
mod tables;
mod test_server;
mod transcripts;
