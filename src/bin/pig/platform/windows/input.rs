//! Waiting for standard input, Ctrl-C, another thread or a deadline, whichever comes first.
//!
//! Windows has no one call that waits for all of these, so a thread reads and sends what it gets.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::Event as ConsoleEvent;

use super::keys;
use super::signals::catch;
use crate::platform::{Wakeup, signals};

/// Standard input. Waiting and reading both fail once Ctrl-C has ended the program.
pub struct Input {
    messages: Receiver<Message>,
    waker: Waker,
    /// How the thread is to read, until it has been started.
    read_next: Option<fn() -> Message>,
    unread: VecDeque<u8>,
    has_ended: bool,
}

/// Lets another thread end a wait.
#[derive(Clone)]
pub struct Waker {
    sender: SyncSender<Message>,
    is_wanted: Arc<AtomicBool>,
}

/// What comes from the other threads.
enum Message {
    Bytes(Vec<u8>),
    Resized,
    Woken,
    End(io::Result<()>),
}

impl Waker {
    pub fn wake(&self) {
        // If the queue is full the wait ends anyway, and finds the flag.
        self.is_wanted.store(true, Ordering::SeqCst);
        let _ = self.sender.try_send(Message::Woken);
    }
}

impl Input {
    pub fn open() -> io::Result<Input> {
        let (sender, messages) = mpsc::sync_channel(1);
        let waker = Waker {
            sender,
            is_wanted: Arc::default(),
        };
        let on_interrupt = waker.clone();
        catch(move || on_interrupt.wake())?;
        Ok(Input {
            messages,
            waker,
            read_next: Some(read_text),
            unread: VecDeque::new(),
            has_ended: false,
        })
    }

    /// Asks for keys as they are pressed, and for changes of size.
    pub fn watch_terminal(&mut self) -> io::Result<()> {
        self.read_next = Some(read_console);
        Ok(())
    }

    pub fn waker(&self) -> Waker {
        self.waker.clone()
    }

    pub fn wait(&mut self, deadline: Option<Instant>) -> io::Result<Wakeup> {
        if let Some(read_next) = self.read_next.take() {
            let sender = self.waker.sender.clone();
            thread::Builder::new().spawn(move || forward(read_next, &sender))?;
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
            Message::Bytes(bytes) => self.unread.extend(bytes),
            Message::Resized => return Ok(Wakeup::Resized),
            Message::Woken => return Ok(Wakeup::Woken),
            Message::End(outcome) => {
                self.has_ended = true;
                outcome?;
            }
        }
        Ok(Wakeup::Readable)
    }

    /// Nothing is ever suspended.
    pub fn forget_suspensions(&mut self) {}

    /// Reads after [`Wakeup::Readable`].
    pub fn read_ready(&mut self, buffer: &mut [u8]) -> io::Result<Option<usize>> {
        self.unread.read(buffer).map(Some)
    }
}

fn forward(read_next: fn() -> Message, sender: &SyncSender<Message>) {
    loop {
        let message = read_next();
        let is_last = matches!(message, Message::End(_));
        if sender.send(message).is_err() || is_last {
            return;
        }
    }
}

fn read_text() -> Message {
    let mut bytes = [0; 4096];
    match io::stdin().read(&mut bytes) {
        Ok(0) => Message::End(Ok(())),
        Ok(count) => Message::Bytes(bytes[..count].to_vec()),
        Err(error) => Message::End(Err(error)),
    }
}

fn read_console() -> Message {
    loop {
        match crossterm::event::read() {
            Ok(ConsoleEvent::Key(key)) if let Some(text) = keys::as_sent(key) => {
                return Message::Bytes(text.into_bytes());
            }
            Ok(ConsoleEvent::Resize(..)) => return Message::Resized,
            Ok(_) => {}
            Err(error) => return Message::End(Err(error)),
        }
    }
}
