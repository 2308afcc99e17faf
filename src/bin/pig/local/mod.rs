//! The full screen on this terminal. This file is the event loop: draw, wait for something to
//! happen, and hand it to the [`App`].

mod app;
mod archives;
mod sitting;

use std::io::Write;
use std::time::Duration;

use crossterm::event::Event;

use crate::error::Error;
use crate::platform::{self, Events, Stdout, terminal};
use crate::saves::Store;
use crate::ui::{Key, Painter, Viewer};
pub use app::{App, Opening, TerminalRequest};

pub fn run(opening: Opening, store: Option<Store>, viewer: Viewer) -> Result<(), Error> {
    let mut events = Events::open()?;
    let mut app = App::new(viewer, store, events.waker(), platform::now());
    app.open(opening)?;

    terminal::restore_on_panic();
    let outcome = terminal::take()
        .map_err(Error::from)
        .and_then(|()| event_loop(&mut app, &mut events));
    terminal::restore();

    if let Ok(()) | Err(Error::Ended(_)) = outcome
        && let Some(farewell) = app.farewell()
    {
        let _ = writeln!(Stdout, "{farewell}");
    }
    outcome
}

fn event_loop(app: &mut App, events: &mut Events) -> Result<(), Error> {
    let mut painter = start_afresh(app);
    while !app.has_quit {
        Stdout.write_all(painter.frame(app.viewer.context.window, |buffer| app.draw(buffer)))?;
        let batch = events.wait(app.deadline())?;
        app.tick(platform::now())?;
        app.collect(Duration::ZERO)?;
        for event in batch {
            if let Event::Resize(..) = event {
                painter = start_afresh(app);
                continue;
            }
            match app.press(Key::of(event))? {
                Some(TerminalRequest::Repaint) => painter = start_afresh(app),
                Some(TerminalRequest::Suspend) if terminal::can_suspend() => {
                    events.suspend()?;
                    painter = start_afresh(app);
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
    }
    Ok(())
}

/// Makes the next frame start from a cleared screen of the window's present size.
fn start_afresh(app: &mut App) -> Painter {
    let (columns, rows) = terminal::size();
    app.resize(columns, rows);
    Painter::default()
}
