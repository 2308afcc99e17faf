//! The full-screen game. This file is its event loop: wait for an input, hand it to the [`App`],
//! and draw. `docs/architecture.md` follows a key through it.

mod app;
mod art;
mod controls;
mod draw;
mod keys;
mod layout;
mod painter;
mod screens;
mod state;
#[cfg(test)]
mod tests;
mod theme;
mod widgets;

use std::io::{self, Write};
use std::sync::mpsc;
use std::thread;
use std::time::Instant;

use ratatui::layout::Rect;

use crate::failure::Failure;
use crate::platform::{Event, Input, Stdout, terminal};
use crate::saves::Saves;
use app::App;
pub use app::Opening;
use keys::{Decoder, Key};
use painter::Painter;
pub use theme::Look;

pub fn run(opening: Opening, saves: Saves, coach: bool, look: Look) -> Result<(), Failure> {
    let mut app = App::new(opening, saves, coach, look, Instant::now())?;
    let mut input = Input::open()?;
    input.watch_terminal()?;

    terminal::restore_on_panic();
    let outcome = take_over(&mut app, &mut input);
    terminal::restore();

    if let (Some(farewell), Ok(()) | Err(Failure::Ended(_))) = (app.farewell(), &outcome) {
        let _ = writeln!(Stdout, "{farewell}");
    }
    outcome
}

fn take_over(app: &mut App, input: &mut Input) -> Result<(), Failure> {
    terminal::take()?;
    let (sender, results) = mpsc::channel();
    let mut decoder = Decoder::default();
    let mut painter = fresh_screen(app);
    let mut bytes = [0; 4096];
    loop {
        Stdout.write_all(painter.frame(|buffer| screens::draw(app, buffer)))?;
        for job in app.take_jobs() {
            let (sender, waker) = (sender.clone(), input.waker());
            thread::Builder::new().spawn(move || {
                let _ = sender.send(job.run());
                waker.wake();
            })?;
        }

        let event = input.wait(app.deadline())?;
        app.tick(Instant::now())?;
        for done in results.try_iter().flatten() {
            app.finish_job(done)?;
        }
        let keys = match event {
            Event::Readable => match input.read_ready(&mut bytes)? {
                Some(0) => return Err(io::Error::from(io::ErrorKind::UnexpectedEof).into()),
                Some(count) => decoder.decode(&bytes[..count], Instant::now()),
                None => continue,
            },
            Event::Woken => continue,
            Event::Resized => vec![Key::Ctrl('l')],
            Event::Suspended => {
                terminal::suspend()?;
                input.forget_suspensions();
                continue;
            }
            Event::Continued => {
                terminal::take_again()?;
                vec![Key::Ctrl('l')]
            }
        };
        for key in keys {
            match key {
                Key::Ctrl('z') if terminal::can_suspend() => {
                    terminal::suspend_job()?;
                    input.forget_suspensions();
                    break;
                }
                Key::Ctrl('l') => painter = fresh_screen(app),
                key => app.press(key)?,
            }
            if app.has_quit {
                return Ok(());
            }
        }
    }
}

/// A painter that starts from a cleared screen of the window's present size.
fn fresh_screen(app: &mut App) -> Painter {
    let (columns, rows) = terminal::size();
    // Every cell costs memory, so a size beyond any real window is not believed.
    let columns = if columns == 0 { 80 } else { columns.min(1000) };
    let rows = if rows == 0 { 24 } else { rows.min(300) };
    app.window = Rect::new(0, 0, columns, rows);
    Painter::new(app.window)
}
