//! The [`App`] over a connection: bytes become its events, and its frames become bytes.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::{Arc, Mutex};

use crossterm::event::Event;
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

use super::host::ServerHost;
use crate::app::App;
use crate::decoder::Decoder;
use crate::error::Error;
use crate::jobs::lock;
use crate::platform::terminal;
use crate::play::Moment;
use crate::ui::terminal::Output;
use crate::ui::{Next, Ui};
use crate::view::{Host, Look};

/// Every cell costs memory for every visitor, and no screen uses more than this.
const MAX_COLUMNS: u32 = 250;
const MAX_ROWS: u32 = 80;

/// One visitor's full screen.
pub struct FullScreen {
    pub app: App<ServerHost>,
    decoder: Decoder,
    /// What is left of the last read.
    events: VecDeque<Event>,
    /// There is none before the first frame, or when everything has to be drawn again.
    terminal: Option<Terminal<CrosstermBackend<Output<SharedBytes>>>>,
    drawn: SharedBytes,
    has_taken_terminal: bool,
    has_set_modes: bool,
    is_mouse_on: bool,
    /// The game and the turn that the bell last rang for.
    last_bell: Option<(u32, usize)>,
}

/// Bytes that the terminal writes and the connection takes. Writing to them cannot fail.
#[derive(Clone, Default)]
struct SharedBytes(Arc<Mutex<Vec<u8>>>);

impl FullScreen {
    pub fn new(
        host: ServerHost,
        look: Look,
        size: (u32, u32),
        now: Moment,
    ) -> Result<FullScreen, Error> {
        let ui = Ui::new(
            look,
            within_limits(size),
            Some("There is no shell here to go back to."),
            now.instant,
        );
        let mut app = App { host, ui };
        app.update(now)?;
        Ok(FullScreen {
            app,
            decoder: Decoder::default(),
            events: VecDeque::new(),
            terminal: None,
            drawn: SharedBytes::default(),
            has_taken_terminal: false,
            has_set_modes: false,
            is_mouse_on: false,
            last_bell: None,
        })
    }

    pub fn resize(&mut self, size: (u32, u32)) {
        let (columns, rows) = within_limits(size);
        self.events.push_back(Event::Resize(columns, rows));
    }

    pub fn receive(&mut self, bytes: &[u8], now: Moment) -> Result<(), Error> {
        self.app.update(now)?;
        let mut events = self.decoder.decode(bytes, now.instant);
        self.app.ui.drop_repeats(&mut events, self.app.host.view());
        self.events.extend(events);
        Ok(())
    }

    pub fn has_events(&self) -> bool {
        !self.events.is_empty()
    }

    /// Handles so many events at most. Returns whether the visitor has quit.
    pub fn work(&mut self, most: usize, now: Moment) -> Result<bool, Error> {
        // A key meets the table as it is, and not as it was last drawn.
        self.app.update(now)?;
        for event in self.events.drain(..most.min(self.events.len())) {
            match self.app.handle_event(event, now)? {
                Next::Quit => return Ok(true),
                Next::Resize => self.terminal = None,
                Next::Repaint => {
                    self.terminal = None;
                    self.has_set_modes = false;
                    self.is_mouse_on = false;
                }
                Next::Continue | Next::Suspend => {}
            }
        }
        Ok(false)
    }

    /// What brings the visitor's screen up to date. If nothing has changed, there are no bytes.
    pub fn frame(&mut self) -> Result<Vec<u8>, Error> {
        if self.app.host.is_waiting_to_begin() || self.has_events() {
            return Ok(Vec::new());
        }
        let terminal = match &mut self.terminal {
            Some(terminal) => terminal,
            None => self
                .terminal
                .insert(self.app.ui.open_terminal(self.drawn.clone())?),
        };
        terminal.draw(|frame| self.app.draw(frame))?;
        let mut bytes = std::mem::take(&mut *lock(&self.drawn.0));
        if !self.has_set_modes {
            self.has_set_modes = true;
            self.has_taken_terminal = true;
            bytes.splice(0..0, terminal::taking_codes());
        }
        if self.is_mouse_on != self.app.host.preferences.mouse {
            self.is_mouse_on = !self.is_mouse_on;
            bytes.extend(terminal::mouse_codes(self.is_mouse_on).as_bytes());
        }
        let turn = self
            .app
            .host
            .view()
            .game()
            .and_then(|game| game.bell_turn());
        if turn.is_some() && !self.app.ui.is_holding_back() && turn != self.last_bell {
            self.last_bell = turn;
            bytes.push(b'\x07');
        }
        Ok(bytes)
    }

    /// The codes that put the visitor's terminal back, if it was ever taken.
    pub fn restore(&self) -> Vec<u8> {
        if self.has_taken_terminal {
            terminal::restoring_codes()
        } else {
            Vec::new()
        }
    }
}

fn within_limits((columns, rows): (u32, u32)) -> (u16, u16) {
    (columns.min(MAX_COLUMNS) as u16, rows.min(MAX_ROWS) as u16)
}

impl Write for SharedBytes {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        lock(&self.0).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
