//! A visitor's frames as bytes to send.

use std::io::{self, Write};
use std::sync::{Arc, Mutex};

use ratatui::backend::CrosstermBackend;
use ratatui::layout::Rect;
use ratatui::{Frame, Terminal};

use super::limits::lock;
use crate::ui::Look;
use crate::ui::terminal::{self, Output};

/// ratatui's terminal over a buffer. A new one starts by clearing the visitor's screen.
#[derive(Default)]
pub struct Frames {
    terminal: Option<Terminal<CrosstermBackend<Output<SharedBytes>>>>,
    bytes: SharedBytes,
    last_sent: Vec<u8>,
}

/// Bytes that the terminal writes and the connection takes. Writing to them cannot fail.
#[derive(Clone, Default)]
struct SharedBytes(Arc<Mutex<Vec<u8>>>);

impl Frames {
    /// What brings the visitor's screen up to date. If nothing has changed, there are no bytes.
    pub fn next(&mut self, window: Rect, look: Look, draw: impl FnOnce(&mut Frame)) -> Vec<u8> {
        if self.terminal.is_none() {
            self.terminal = terminal::open(self.bytes.clone(), window, look).ok();
        }
        if let Some(terminal) = &mut self.terminal {
            let _ = terminal.draw(draw);
        }
        let bytes = std::mem::take(&mut *lock(&self.bytes.0));
        // ratatui ends every frame by placing the cursor, even one with nothing else in it.
        if self.last_sent.ends_with(&bytes) {
            return Vec::new();
        }
        self.last_sent = bytes.clone();
        bytes
    }
}

impl Write for SharedBytes {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        lock(&self.0).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
