//! What the full screen is made of: the table of keys, the screens and their widgets.
//!
//! Nothing here touches a file or a clock, or changes the game.

mod animation;
mod art;
mod context;
mod draw;
mod guard;
pub mod keymap;
mod look;
mod mouse;
pub mod screens;
mod scripts;
pub mod terminal;
mod theme;
mod widgets;

pub use context::{Context, UiState};
pub use guard::Guard;

#[cfg(test)]
pub use scripts::row_text;
