//! The parts that screens are made of. Each is a ratatui widget: a struct of borrowed data that
//! draws itself into whatever area it is given.
//!
//! A game is four of them: [`Scoreboard`], [`Die`], [`TurnTotal`] and [`Log`].

mod buttons;
mod celebration;
pub mod chart;
mod coach;
mod cost_chart;
mod die;
mod header;
mod key_bar;
mod list;
mod log;
mod map;
mod picture;
mod pig;
mod race;
mod results;
mod scene;
mod scoreboard;
mod talk;
mod turn_total;

pub use buttons::Buttons;
pub use celebration::Celebration;
pub use coach::Coach;
pub use die::Die;
pub use header::{Header, draw_banner};
pub use key_bar::KeyBar;
pub use list::{LIST_MARGINS, List, ListState};
pub use log::{Log, remark_lines};
pub use map::HoldMap;
pub use picture::Picture;
pub use pig::{Loss, Mood, Pig};
pub use race::Race;
pub use results::Results;
pub use scene::Scene;
pub use scoreboard::{Scoreboard, score_bar};
pub use talk::draw_talk;
pub use turn_total::TurnTotal;
