//! Whole screens. Each takes actions and draws itself, and leaves the cursor on its question or its
//! selected row, where a braille display follows it.
//!
//! Start reading at `screen.rs`, and then `game/`.

mod board;
mod bots;
mod choices;
mod confirm;
mod game;
mod help;
mod lobby;
mod map;
mod menu;
mod page;
mod past_games;
mod player;
mod prompt;
mod replay;
mod review;
mod saved_game;
mod screen;
mod set_up;
mod stack;
mod standings;
mod starting;
mod text_field;
mod waiting_room;

pub use confirm::Confirm;
pub use help::Help;
pub use map::map_as_text;
pub use player::player_as_text;
pub use prompt::Prompt;
pub use review::review_as_text;
pub use screen::Response;
pub use set_up::SetUpScreen;
pub use stack::Stack;
