//! The full screen, for any terminal: keys go in, and a frame comes out.
//!
//! Nothing here touches a terminal, a file or a clock. Start reading at [`Viewer`].

mod art;
mod context;
mod draw;
mod keymap;
mod keys;
mod look;
mod screens;
mod scripts;
pub mod terminal;
mod theme;
mod viewer;
mod widgets;

pub use context::{Context, Request};
pub use keys::Key;
pub use look::{Colors, Look, Symbols, TerminalInfo};
pub use screens::{Offer, map_as_text, player_as_text, review_as_text};
#[cfg(test)]
pub use scripts::row_text;
pub use viewer::Viewer;
