//! The full screen, for any terminal: keys go in, and a frame comes out.
//!
//! Nothing here touches a terminal, a file or a clock. Start reading at [`Viewer`].

mod art;
mod draw;
mod keymap;
mod keys;
mod layout;
mod painter;
mod screens;
mod state;
mod theme;
mod viewer;
mod widgets;

pub use keys::{Decoder, Key};
pub use painter::Painter;
#[cfg(test)]
pub use painter::row_text;
pub use state::form::Offer;
pub use theme::Look;
pub use viewer::{Request, Viewer};
