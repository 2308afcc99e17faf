//! The full-screen game. This file is its event loop: wait for an input, hand it to the [`App`],
//! and draw. `docs/architecture.md` follows a key through it.

mod app;
mod art;
mod controls;
mod draw;
mod inputs;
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
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Instant;

use signal_hook::consts::{SIGCONT, SIGTSTP, SIGWINCH};

use crate::failure::Failure;
use crate::platform::terminal;
use crate::saves::Saves;
use app::App;
pub use app::Opening;
use inputs::Input;
use keys::Key;
use painter::Painter;
pub use theme::Look;

/// The most inputs that are handled between two frames, when keys are typed far ahead.
const BATCH: usize = 256;

pub fn run(opening: Opening, saves: Saves, coach: bool, look: Look) -> Result<(), Failure> {
    let mut app = App::new(opening, saves, coach, look, Instant::now())?;
    let (sender, inputs) = mpsc::channel();
    inputs::send_signals(sender.clone())?;

    terminal::restore_on_panic();
    let outcome = take_over(&mut app, &sender, &inputs);
    terminal::restore();

    if let (Some(farewell), Ok(()) | Err(Failure::Signal(_))) = (app.farewell(), &outcome) {
        let _ = writeln!(io::stdout(), "{farewell}");
    }
    outcome
}

fn take_over(
    app: &mut App,
    sender: &Sender<Input>,
    inputs: &Receiver<Input>,
) -> Result<(), Failure> {
    terminal::take()?;
    inputs::send_keys(sender.clone())?;
    let mut painter = fresh_screen(app);
    loop {
        terminal::write(painter.frame(|buffer| screens::draw(app, buffer)))?;
        for job in app.take_jobs() {
            inputs::send_result(job, sender.clone())?;
        }

        // With nothing in motion there is no deadline, and so no timer.
        let first = match app.deadline() {
            Some(deadline) => inputs
                .recv_timeout(deadline.saturating_duration_since(Instant::now()))
                .ok(),
            None => inputs.recv().ok(),
        };
        app.tick(Instant::now())?;
        for input in first.into_iter().chain(inputs.try_iter()).take(BATCH) {
            match input {
                Input::Key(Key::Ctrl('z')) if terminal::has_job_control() => {
                    terminal::suspend_job()?
                }
                Input::Signal(SIGTSTP) => terminal::suspend()?,
                Input::Key(Key::Ctrl('l')) | Input::Signal(SIGWINCH) => painter = fresh_screen(app),
                Input::Signal(SIGCONT) => {
                    terminal::take_again()?;
                    painter = fresh_screen(app);
                }
                Input::Signal(signal) => return Err(Failure::Signal(signal)),
                Input::Error(error) => return Err(error.into()),
                Input::Done(done) => app.finish_job(done)?,
                Input::Key(key) => app.press(key)?,
            }
            if app.has_quit {
                return Ok(());
            }
        }
    }
}

/// A painter that starts from a cleared screen of the window's present size.
fn fresh_screen(app: &mut App) -> Painter {
    app.window = terminal::window();
    Painter::new(app.window)
}
