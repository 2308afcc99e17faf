//! The options that this machine's command line and a server's visitors share.

mod game;
mod help;
mod practice;
mod reports;
pub mod values;

#[cfg(feature = "serve")]
pub use game::HeadStartOptions;
pub use game::{AdviceOptions, DisplayOptions, GameOptions, RuleOptions};
pub use help::hide_idle_options;
pub use practice::PracticeOptions;
pub use reports::ReportCommand;
