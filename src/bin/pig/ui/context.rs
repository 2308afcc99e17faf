//! What every screen is told: the host's view, and how this terminal shows it.

use ratatui::layout::Rect;

use super::draw;
use super::mouse::Targets;

use crate::view::Look;
use crate::view::View;

/// The smallest window that can be played in.
pub const SMALLEST: (u16, u16) = (40, 10);

/// What belongs to one terminal, whichever screen is in view.
pub struct UiState {
    pub window: Rect,
    pub look: Look,
    /// This is the only place for an error.
    pub message: Option<Message>,
    /// Why Ctrl-Z does nothing, if it does not.
    pub why_no_suspending: Option<&'static str>,
    pub targets: Targets,
    entries_seen: usize,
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
    pub why_no_suspending: Option<&'static str>,
}

impl UiState {
    pub fn new(look: Look, size: (u16, u16), why_no_suspending: Option<&'static str>) -> UiState {
        let mut state = UiState {
            window: Rect::ZERO,
            look,
            message: None,
            why_no_suspending,
            targets: Targets::default(),
            entries_seen: 0,
        };
        state.resize(size);
        state
    }

    /// Takes the size that a terminal reports, which may be 0, or more than any real window.
    pub fn resize(&mut self, (columns, rows): (u16, u16)) {
        // Every cell costs memory.
        let columns = if columns == 0 { 80 } else { columns.min(1000) };
        let rows = if rows == 0 { 24 } else { rows.min(300) };
        self.window = Rect::new(0, 0, columns, rows);
    }

    /// Drops a message from before the last move.
    pub fn follow(&mut self, view: &View) {
        let entries = view.record().map_or(0, |record| record.entries().len());
        if entries != self.entries_seen {
            self.entries_seen = entries;
            self.message = None;
        }
    }

    pub fn context<'a>(&'a self, view: View<'a>) -> Context<'a> {
        Context {
            view,
            window: self.window,
            look: self.look,
            message: self.message.as_ref(),
            targets: &self.targets,
            why_no_suspending: self.why_no_suspending,
        }
    }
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

    /// The row above the stage.
    pub fn banner_row(&self) -> Rect {
        let stage = self.stage();
        Rect::new(stage.x, stage.y.saturating_sub(1), stage.width, 1)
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
