//! The full screen on this terminal. This file is the event loop: draw, wait for something to
//! happen, and hand it to the [`App`].

mod app;
mod archives;
mod sitting;

use std::io::Write;
use std::time::Duration;

use crossterm::event::Event;
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

use crate::error::Error;
use crate::platform::{self, Events, Stdout, terminal};
use crate::saves::Store;
use crate::ui::{self, Key, Viewer};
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
    let mut screen = start_afresh(app)?;
    while !app.has_quit {
        screen.draw(|frame| {
            let cursor = app.draw(frame.buffer_mut());
            frame.set_cursor_position(cursor);
        })?;
        let batch = events.wait(app.deadline())?;
        app.tick(platform::now())?;
        app.collect(Duration::ZERO)?;
        for event in batch {
            if let Event::Resize(..) = event {
                screen = start_afresh(app)?;
                continue;
            }
            match app.press(Key::of(event))? {
                Some(TerminalRequest::Repaint) => screen = start_afresh(app)?,
                Some(TerminalRequest::Suspend) if terminal::can_suspend() => {
                    events.suspend()?;
                    screen = start_afresh(app)?;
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
fn start_afresh(
    app: &mut App,
) -> std::io::Result<Terminal<CrosstermBackend<ui::terminal::Output<Stdout>>>> {
    let (columns, rows) = terminal::size();
    app.resize(columns, rows);
    ui::terminal::open(Stdout, app.viewer.context.window, app.viewer.context.look)
}
