//! What everybody at a game shares: the settings, the seats and the record of the moves.

pub mod names;
pub mod record;
pub mod seats;
pub mod settings;
pub mod standings;
