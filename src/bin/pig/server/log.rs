//! What the operator is told.

use std::collections::HashMap;
use std::io::{self, Write};
use std::net::IpAddr;
use std::sync::Mutex;
use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use crate::jobs::lock;
use crate::text;

/// If the operator's terminal is stopped, lines past these are dropped, and nobody's game waits.
const MAX_WAITING: usize = 4096;

/// Each topic gets so many lines a minute, so that nobody can fill the operator's disk or hide another.
const LINES_A_MINUTE: u32 = 300;

/// A line, and whom to tell when it has been written.
type Message = (String, Option<SyncSender<()>>);

/// The way to a thread that writes the log.
pub struct Log {
    sender: SyncSender<Message>,
    /// For each topic, when its minute began and how many lines it has had.
    topics: Mutex<HashMap<&'static str, (Instant, u32)>>,
}

impl Log {
    pub fn to(mut out: impl Write + Send + 'static) -> io::Result<Log> {
        let (sender, lines) = mpsc::sync_channel::<Message>(MAX_WAITING);
        thread::Builder::new().spawn(move || {
            for (line, _done) in lines {
                let _ = out.write_all(line.as_bytes());
            }
        })?;
        Ok(Log {
            sender,
            topics: Mutex::default(),
        })
    }

    /// Whatever a visitor has put in the words stays text, on one line.
    pub fn write(&self, words: &str) {
        let _ = self.sender.try_send((line(words), None));
    }

    /// The same, for what visitors can cause as often as they like.
    pub fn write_about(&self, topic: &'static str, words: &str) {
        let now = Instant::now();
        let mut topics = lock(&self.topics);
        let (began, count) = topics.entry(topic).or_insert((now, 0));
        if now >= *began + Duration::from_secs(60) {
            (*began, *count) = (now, 0);
        }
        *count = count.saturating_add(1);
        if *count <= LINES_A_MINUTE {
            self.write(words);
        } else if *count == LINES_A_MINUTE + 1 {
            self.write(&format!(
                "For the rest of this minute, {topic} are not logged."
            ));
        }
    }

    /// Writes a last line, and waits a moment for it and all before it.
    pub fn finish(&self, words: &str) {
        let (done, is_done) = mpsc::sync_channel(0);
        let _ = self.sender.try_send((line(words), Some(done)));
        let _ = is_done.recv_timeout(Duration::from_millis(200));
    }
}

fn line(words: &str) -> String {
    let time = crate::clock::now().timestamp.strftime("%Y-%m-%dT%H:%M:%SZ");
    format!("{time} {}\n", text::escape(words))
}

/// A client, by its SSH user name and its address.
pub fn client(user: &str, address: IpAddr) -> String {
    format!("{} from {address}", quoted(&text::shorten(user, 64)))
}

/// A name as the log shows it. In quotes, nothing in it can pass for the log's own words.
pub fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('\\', "\\\\").replace('"', "\\\""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_on_one_topic_is_cut_short_and_hides_no_other() {
        let (reader, writer) = io::pipe().unwrap();
        let log = Log::to(writer).unwrap();
        for _ in 0..1000 {
            log.write_about("starts", "A start");
        }
        log.write_about("results", "A result");
        drop(log);
        let text = io::read_to_string(reader).unwrap();
        assert_eq!(text.matches("A start").count(), 300);
        assert!(text.contains("starts are not logged") && text.contains("A result"));
    }
}
