//! The console's keys, mouse and changes of size, from crossterm's own reader.

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event};

use super::input::Reader;
use crate::jobs::Wake;
use crate::platform::console_keys::ConsoleKeys;
use crate::platform::{Wakeup, terminal};

/// A flood of events is cut into batches of about this many, so that the screen is still drawn.
const MAX_BATCH: usize = 4096;

/// What the full screen waits for. A signal that ends the program makes the wait fail.
pub struct Events {
    reader: Reader<Event>,
    keys: ConsoleKeys,
}

impl Events {
    pub fn open() -> io::Result<Events> {
        Ok(Events {
            reader: Reader::new(read_console)?,
            keys: ConsoleKeys::default(),
        })
    }

    /// Lets another thread end a wait.
    pub fn waker(&self) -> Wake {
        let waker = self.reader.waker();
        Arc::new(move || waker.wake())
    }

    /// All the events that are waiting. There may be none if the deadline or a waker ended the wait.
    pub fn wait(&mut self, mut deadline: Option<Instant>) -> io::Result<Vec<Event>> {
        let mut events = Vec::new();
        while events.len() < MAX_BATCH && self.reader.wait(deadline)? == Wakeup::Readable {
            if self.reader.unread.is_empty() {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
            while let Some(event) = self.reader.unread.pop_front() {
                events.extend(self.translate(event));
            }
            if !events.is_empty() {
                // Take what else has come, but wait no longer.
                deadline = Some(Instant::now());
            }
        }
        Ok(events)
    }

    /// This fails, as [`terminal::can_suspend`] says that it would.
    pub fn suspend(&mut self) -> io::Result<()> {
        terminal::suspend_job()
    }

    fn translate(&mut self, event: Event) -> Option<Event> {
        match event {
            Event::Key(key) => self.keys.press(key).map(Event::Key),
            // crossterm gives the size of the console's buffer, which is not that of its window.
            Event::Resize(..) => {
                let (columns, rows) = terminal::size();
                Some(Event::Resize(columns, rows))
            }
            Event::Mouse(_) | Event::Paste(_) => Some(event),
            Event::FocusGained | Event::FocusLost => None,
        }
    }
}

fn read_console() -> io::Result<Vec<Event>> {
    let mut events = vec![event::read()?];
    while events.len() < MAX_BATCH && event::poll(Duration::ZERO)? {
        events.push(event::read()?);
    }
    Ok(events)
}
