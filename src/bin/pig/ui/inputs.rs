//! All that can wake the event loop. Each source waits on a thread that is never joined.

use std::io;
use std::sync::mpsc::Sender;
use std::thread;
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGCONT, SIGTSTP, SIGWINCH};

use super::keys::{Decoder, Key};
use super::state::jobs::{Done, Job};
use crate::failure;
use crate::platform::signals;
use crate::platform::terminal;

/// How long the event loop gets to leave by itself after a signal.
const GRACE: Duration = Duration::from_millis(500);

pub enum Input {
    Key(Key),
    Signal(i32),
    Done(Done),
    Error(io::Error),
}

pub fn send_keys(sender: Sender<Input>) -> io::Result<()> {
    let mut decoder = Decoder::default();
    spawn(move || {
        let error = loop {
            match crossterm::event::read() {
                Ok(event) => {
                    for key in decoder.decode(event, Instant::now()) {
                        let _ = sender.send(Input::Key(key));
                    }
                }
                Err(error) => break error,
            }
        };
        let _ = sender.send(Input::Error(error));
    })
}

/// SIGWINCH is taken here, since crossterm sits on a resize while a key is half read.
pub fn send_signals(sender: Sender<Input>) -> io::Result<()> {
    signals::watch(&[SIGTSTP, SIGCONT, SIGWINCH], move |signal| {
        let _ = sender.send(Input::Signal(signal));
        if signals::ENDING.contains(&signal) {
            // The loop cannot answer if it is suspended, or stuck writing to a stalled link.
            if !terminal::keep_free() {
                thread::sleep(GRACE);
                terminal::restore_input();
            }
            std::process::exit(failure::signal_status(signal).into());
        }
    })
}

pub fn send_result(job: Job, sender: Sender<Input>) -> io::Result<()> {
    spawn(move || {
        if let Some(done) = job.run() {
            let _ = sender.send(Input::Done(done));
        }
    })
}

fn spawn(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    thread::Builder::new().spawn(work).map(drop)
}
