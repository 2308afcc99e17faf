//! What everybody at a game shares: the settings, the seats, the record of the moves, and the
//! flow from one move to the next. Nothing here reads a clock, a file or a terminal.
//!
//! Start reading at [`Match`].

mod computer;
mod dice;
mod flow;
mod head_starts;
mod kind;
mod lesson;
pub mod names;
pub mod numbers;
mod pace;
mod preferences;
mod record;
mod role;
mod seats;
mod settings;
pub mod settings_table;
mod start;
#[cfg(test)]
mod tests;

pub use computer::{Computer, UnknownComputer};
pub use dice::{Dice, DiceSource, random_seed};
pub use flow::{Match, Moment, Refusal, STAND_IN, WaitingFor};
pub use head_starts::{HeadStartError, HeadStarts};
pub use kind::GameKind;
pub use lesson::Lesson;
pub use pace::Pace;
pub use preferences::{Coaching, Preferences};
pub use record::{Entry, EntryError, Record};
pub use role::Role;

pub use seats::{Seat, check_seat_count, name_new_seats, name_seats, parse_bot};
pub use settings::{RuleChoices, RuleSet, Settings, SettingsError, VariantName};
pub use start::{FairStart, NextPlayer, Start};
