//! What everybody at a game shares: the settings, the seats and the record of the moves.

pub mod names;
pub mod numbers;
mod record;
mod seats;
mod settings;
mod standings;

pub use record::{Record, Start, random_seed};
pub use seats::{Seat, check_seat_count, name_seats};
pub use settings::{RuleChoices, RuleSet, Settings, SettingsError, VariantName};
pub use standings::{Standing, Standings};
