//! Visits with no network and a pretend clock.

mod accounts;
mod anybody;
mod bans;
mod closing;
mod fairness;
mod kept;
mod limits;
mod lines;
mod lobby;
mod migration;
mod names;
mod practice;
mod renaming;
mod returning;
mod seats;
mod standings;
mod storage;
mod tables;
mod test_server;
mod transcripts;
mod upgrade;
mod waiting;
