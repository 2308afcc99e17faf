//! The full screen on this terminal. This file is the event loop: draw, wait for something to
//! happen, and hand it to the [`App`].

mod app;
mod archives;
mod sitting;

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use crate::error::Error;
use crate::platform::{self, Event, Input, Stdout, terminal};
use crate::saves::Store;
use crate::ui::{Decoder, Painter, Viewer};
pub use app::{App, Opening, TerminalRequest};

pub fn run(opening: Opening, store: Option<Store>, viewer: Viewer) -> Result<(), Error> {
    let mut input = Input::open()?;
    input.watch_terminal()?;
    let waker = input.waker();
    let mut app = App::new(
        viewer,
        store,
        Arc::new(move || waker.wake()),
        platform::now(),
    );
    app.open(opening)?;

    terminal::restore_on_panic();
    let outcome = terminal::take()
        .map_err(Error::from)
        .and_then(|()| EventLoop::new(input).run(&mut app));
    terminal::restore();

    if let Ok(()) | Err(Error::Ended(_)) = outcome
        && let Some(farewell) = app.farewell()
    {
        let _ = writeln!(Stdout, "{farewell}");
    }
    outcome
}

/// The two directions between the terminal and the app.
struct EventLoop {
    input: Input,
    decoder: Decoder,
    painter: Painter,
}

impl EventLoop {
    fn new(input: Input) -> EventLoop {
        EventLoop {
            input,
            decoder: Decoder::default(),
            painter: Painter::default(),
        }
    }

    fn run(&mut self, app: &mut App) -> Result<(), Error> {
        self.start_afresh(app);
        while !app.has_quit {
            let frame = self
                .painter
                .frame(app.viewer.context.window, |buffer| app.draw(buffer));
            Stdout.write_all(frame)?;

            let event = self.input.wait(app.deadline())?;
            app.tick(platform::now())?;
            match event {
                Event::Readable => self.read_keys(app)?,
                Event::Woken => app.collect(Duration::ZERO)?,
                Event::Resized => self.start_afresh(app),
                Event::Suspended => {
                    terminal::suspend()?;
                    self.come_back(app);
                }
                Event::Continued => {
                    terminal::take_again()?;
                    self.start_afresh(app);
                }
            }
        }
        Ok(())
    }

    fn read_keys(&mut self, app: &mut App) -> Result<(), Error> {
        let mut bytes = [0; 4096];
        let count = match self.input.read_ready(&mut bytes)? {
            Some(0) => return Err(io::Error::from(io::ErrorKind::UnexpectedEof).into()),
            Some(count) => count,
            None => return Ok(()),
        };
        for key in self
            .decoder
            .decode(&bytes[..count], platform::now().instant)
        {
            match app.press(key)? {
                Some(TerminalRequest::Repaint) => self.start_afresh(app),
                Some(TerminalRequest::Suspend) if terminal::can_suspend() => {
                    terminal::suspend_job()?;
                    self.come_back(app);
                    // Whatever was typed after Ctrl-Z was meant for the shell.
                    break;
                }
                Some(TerminalRequest::Suspend) => app
                    .viewer
                    .explain_no_suspending(terminal::WHY_NO_SUSPENDING),
                None if app.has_quit => break,
                None => {}
            }
        }
        Ok(())
    }

    fn come_back(&mut self, app: &mut App) {
        self.input.forget_suspensions();
        self.start_afresh(app);
    }

    /// Makes the next frame start from a cleared screen of the window's present size.
    fn start_afresh(&mut self, app: &mut App) {
        let (columns, rows) = terminal::size();
        app.resize(columns, rows);
        self.painter = Painter::default();
    }
}
