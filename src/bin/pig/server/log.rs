//! What the host is told.

use std::io::{self, Write};
use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::Duration;

use crate::platform::{self, Stdout};
use crate::text;

/// If the host's terminal is stopped, lines past these are dropped, and nobody's game waits.
const MAX_WAITING: usize = 4096;

/// A line, and whom to tell when it has been written.
type Message = (String, Option<SyncSender<()>>);

/// The way to a thread that writes the log.
pub struct Log(SyncSender<Message>);

impl Log {
    pub fn to_standard_output() -> io::Result<Log> {
        Log::to(Stdout)
    }

    pub fn to(mut out: impl Write + Send + 'static) -> io::Result<Log> {
        let (sender, lines) = mpsc::sync_channel::<Message>(MAX_WAITING);
        thread::Builder::new().spawn(move || {
            for (line, _done) in lines {
                let _ = out.write_all(line.as_bytes());
            }
        })?;
        Ok(Log(sender))
    }

    /// Whatever a visitor has put in the words stays text, on one line.
    pub fn write(&self, words: &str) {
        let _ = self.0.try_send((line(words), None));
    }

    /// Writes a last line, and waits a moment for it and all before it.
    pub fn finish(&self, words: &str) {
        let (done, is_done) = mpsc::sync_channel(0);
        let _ = self.0.try_send((line(words), Some(done)));
        let _ = is_done.recv_timeout(Duration::from_millis(200));
    }
}

fn line(words: &str) -> String {
    let time = platform::now().timestamp.strftime("%Y-%m-%dT%H:%M:%SZ");
    format!("{time} {}\n", text::escape(words))
}
