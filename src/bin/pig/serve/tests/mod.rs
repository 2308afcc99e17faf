//! Visits with no network and a pretend clock.

mod anybody;
mod house;
mod limits;
mod lines;
mod seats;
mod tables;
mod transcripts;
