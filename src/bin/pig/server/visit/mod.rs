//! One visit. A `Connection` takes bytes and the time, and gives bytes back, so its tests need no
//! socket. It joins one of the usual front ends to the visitor's host.

mod command_line;
pub mod connection;
pub mod ending;
mod front_end;
mod host;
mod one_shot;
mod prompts;
mod screen;
