//! What a child process writes, as it comes. The benchmarks and the demo use this too.

use std::io::Read;
use std::sync::{Arc, Condvar, Mutex};
use std::thread;
use std::time::Duration;

/// Long enough for a busy machine. Nothing waits this long unless it is about to fail.
pub const PATIENCE: Duration = Duration::from_secs(20);

/// All that has come from a pipe. A thread reads it, so that a test can wait with a time limit.
#[derive(Default)]
pub struct Output {
    bytes: Mutex<Vec<u8>>,
    has_grown: Condvar,
}

impl Output {
    pub fn of(mut pipe: impl Read + Send + 'static) -> Arc<Output> {
        let output = Arc::new(Output::default());
        let shared = Arc::clone(&output);
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = pipe.read(&mut buffer) {
                shared.bytes.lock().unwrap().extend(&buffer[..count]);
                shared.has_grown.notify_all();
            }
        });
        output
    }

    /// Waits until `done` is true of the text so far, or patience runs out. Returns that text.
    pub fn wait_until(&self, done: impl Fn(&str) -> bool) -> String {
        let bytes = self.bytes.lock().unwrap();
        let must_wait = |bytes: &mut Vec<u8>| !done(&String::from_utf8_lossy(bytes));
        let waited = self
            .has_grown
            .wait_timeout_while(bytes, PATIENCE, must_wait);
        let (bytes, _) = waited.unwrap();
        String::from_utf8_lossy(&bytes).into_owned()
    }

    /// Waits for these words, and returns all the text so far.
    #[track_caller]
    pub fn wait_for(&self, words: &str) -> String {
        let text = self.wait_until(|text| text.contains(words));
        assert!(text.contains(words), "no {words:?} in\n{text}");
        text
    }
}
