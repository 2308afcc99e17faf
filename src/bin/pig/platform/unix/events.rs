//! This terminal's keys and changes of size, as crossterm's events.

use std::io;
use std::sync::Arc;
use std::time::Instant;

use crossterm::event::Event;

use super::input::Input;
use crate::decoder::Decoder;
use crate::jobs::Wake;
use crate::platform::{Wakeup, terminal};

/// What the full screen waits for. A signal that ends the program makes the wait fail.
pub struct Events {
    input: Input,
    decoder: Decoder,
}

impl Events {
    pub fn open() -> io::Result<Events> {
        let mut input = Input::open()?;
        input.watch_terminal()?;
        let decoder = Decoder::default();
        Ok(Events { input, decoder })
    }

    /// Lets another thread end a wait.
    pub fn waker(&self) -> Wake {
        let waker = self.input.waker();
        Arc::new(move || waker.wake())
    }

    /// The events of one read. There are none if the deadline or a waker ended the wait.
    pub fn wait(&mut self, deadline: Option<Instant>) -> io::Result<Vec<Event>> {
        match self.input.wait(deadline)? {
            Wakeup::Readable => return self.read(),
            Wakeup::Woken => return Ok(Vec::new()),
            Wakeup::Resized => {}
            Wakeup::Suspended => {
                terminal::suspend()?;
                self.input.forget_suspensions();
            }
            // A SIGSTOP cannot be caught, and anything may have had the terminal since.
            Wakeup::Continued => terminal::set_modes_again()?,
        }
        // A resize repaints everything, which is needed after a stop too.
        let (columns, rows) = terminal::size();
        Ok(vec![Event::Resize(columns, rows)])
    }

    /// Does what Ctrl-Z does in a shell, and returns after `fg`.
    pub fn suspend(&mut self) -> io::Result<()> {
        terminal::suspend_job()?;
        self.input.forget_suspensions();
        Ok(())
    }

    fn read(&mut self) -> io::Result<Vec<Event>> {
        let mut bytes = [0; 4096];
        match self.input.read_ready(&mut bytes)? {
            Some(0) => Err(io::ErrorKind::UnexpectedEof.into()),
            Some(count) => Ok(self.decoder.decode(&bytes[..count], Instant::now())),
            None => Ok(Vec::new()),
        }
    }
}
