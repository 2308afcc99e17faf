//! Waiting for input, Ctrl-C, another thread or a deadline, whichever comes first.
//!
//! Windows has no one call that waits for all of these, so a thread reads and sends what it gets.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::signals::catch;
use crate::platform::{Wakeup, signals};

/// Waits for some bytes or events. It returns none at the end of the input.
type ReadSome<T> = fn() -> io::Result<Vec<T>>;

/// Bytes or events from a thread that reads them. Waiting fails once Ctrl-C has ended the program.
pub struct Reader<T> {
    messages: Receiver<Message<T>>,
    waker: Waker<T>,
    /// The thread starts at the first wait, so a game that asks nothing leaves its input alone.
    not_started: Option<ReadSome<T>>,
    pub(super) unread: VecDeque<T>,
    has_ended: bool,
}

/// Lets another thread end a wait.
#[derive(Clone)]
pub struct Waker<T> {
    sender: SyncSender<Message<T>>,
    is_wanted: Arc<AtomicBool>,
}

/// What comes from the other threads.
enum Message<T> {
    Read(Vec<T>),
    Woken,
    End(io::Result<()>),
}

impl<T> Waker<T> {
    pub fn wake(&self) {
        // If the queue is full the wait ends anyway, and finds the flag.
        self.is_wanted.store(true, Ordering::SeqCst);
        let _ = self.sender.try_send(Message::Woken);
    }
}

impl<T: Clone + Send + 'static> Reader<T> {
    pub(super) fn new(read_some: ReadSome<T>) -> io::Result<Reader<T>> {
        let (sender, messages) = mpsc::sync_channel(1);
        let waker = Waker {
            sender,
            is_wanted: Arc::default(),
        };
        let on_interrupt = waker.clone();
        catch(move || on_interrupt.wake())?;
        Ok(Reader {
            messages,
            waker,
            not_started: Some(read_some),
            unread: VecDeque::new(),
            has_ended: false,
        })
    }

    pub fn waker(&self) -> Waker<T> {
        self.waker.clone()
    }

    pub fn wait(&mut self, deadline: Option<Instant>) -> io::Result<Wakeup> {
        if let Some(read_some) = self.not_started.take() {
            let sender = self.waker.sender.clone();
            thread::Builder::new().spawn(move || forward(read_some, &sender))?;
        }
        signals::check()?;
        if self.waker.is_wanted.swap(false, Ordering::SeqCst) {
            return Ok(Wakeup::Woken);
        }
        if !self.unread.is_empty() || self.has_ended {
            return Ok(Wakeup::Readable);
        }

        let left = deadline.map_or(Duration::MAX, |deadline| {
            deadline.saturating_duration_since(Instant::now())
        });
        let message = self.messages.recv_timeout(left).unwrap_or(Message::Woken);
        signals::check()?;
        match message {
            Message::Read(items) => self.unread.extend(items),
            Message::Woken => return Ok(Wakeup::Woken),
            Message::End(outcome) => {
                self.has_ended = true;
                outcome?;
            }
        }
        Ok(Wakeup::Readable)
    }
}

fn forward<T>(read_some: ReadSome<T>, sender: &SyncSender<Message<T>>) {
    loop {
        let message = match read_some() {
            Ok(items) if items.is_empty() => Message::End(Ok(())),
            Ok(items) => Message::Read(items),
            Err(error) => Message::End(Err(error)),
        };
        let is_last = matches!(message, Message::End(_));
        if sender.send(message).is_err() || is_last {
            return;
        }
    }
}

/// Standard input. Waiting and reading both fail once Ctrl-C has ended the program.
pub type Input = Reader<u8>;

impl Input {
    pub fn open() -> io::Result<Input> {
        Reader::new(read_bytes)
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            if self.wait(None)? == Wakeup::Readable {
                return self.unread.read(buffer);
            }
        }
    }
}

fn read_bytes() -> io::Result<Vec<u8>> {
    let mut bytes = [0; 4096];
    let count = io::stdin().read(&mut bytes)?;
    Ok(bytes[..count].to_vec())
}
