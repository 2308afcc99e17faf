//! What every screen is told: the host's view, and how this terminal shows it.

use ratatui::layout::Rect;

use super::draw;
use super::mouse::Targets;

use crate::view::{Look, View};

/// The smallest window that can be played in.
pub const SMALLEST: (u16, u16) = (40, 10);

/// What belongs to one terminal, whichever screen is in view.
pub struct UiState {
    pub window: Rect,
    pub look: Look,
    /// This is the only place for an error.
    pub message: Option<Message>,
    pub targets: Targets,
}

/// What there is to say about the last key.
pub enum Message {
    Error(String),
    News(String),
}

/// What a screen reads while it takes a key or draws a frame.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub view: View<'a>,
    pub window: Rect,
    pub look: Look,
    pub message: Option<&'a Message>,
    pub targets: &'a Targets,
}

impl UiState {
    pub fn context<'a>(&'a self, view: View<'a>) -> Context<'a> {
        Context {
            view,
            window: self.window,
            look: self.look,
            message: self.message.as_ref(),
            targets: &self.targets,
        }
    }
}

/// The window for a size that a terminal reports, which may be 0, or more than any real one.
pub fn window((columns, rows): (u16, u16)) -> Rect {
    // Every cell costs memory.
    let columns = if columns == 0 { 80 } else { columns.min(1000) };
    let rows = if rows == 0 { 24 } else { rows.min(300) };
    Rect::new(0, 0, columns, rows)
}

impl Message {
    pub fn words(&self) -> &str {
        match self {
            Message::Error(words) | Message::News(words) => words,
        }
    }
}

impl Context<'_> {
    pub fn is_too_small(&self) -> bool {
        self.window.width < SMALLEST.0 || self.window.height < SMALLEST.1
    }

    /// Whether there is room for boxes around things.
    pub fn is_roomy(&self) -> bool {
        self.window.width >= 70 && self.window.height >= 20
    }

    /// The part of the window that is used: lines much longer would be hard to follow.
    pub fn stage(&self) -> Rect {
        let mut stage = draw::centre(self.window, 150, 46);
        // The top row is the banner's.
        if self.view.banner.is_some() && stage.height > 1 {
            stage.y += 1;
            stage.height -= 1;
        }
        stage
    }
}
