//! Waiting for standard input, a signal, another thread or a deadline, whichever comes first.

use std::io::{self, Read, Write};
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::time::Instant;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use signal_hook::consts::{SIGCONT, SIGTSTP, SIGWINCH};
use signal_hook::iterator::backend::SignalDelivery;
use signal_hook::iterator::exfiltrator::SignalOnly;

use super::signals;

/// What ended a wait.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Event {
    /// Standard input has bytes to read, or has ended.
    Readable,
    Resized,
    /// The program is asked to stop until `fg`.
    Suspended,
    /// The program goes on after being stopped.
    Continued,
    /// The deadline passed, or a [`Waker`] was used.
    Woken,
}

/// Standard input. Waiting and reading both fail once a signal has ended the program.
pub struct Input {
    /// Signals and wakers write a byte to this socket, so that one `poll` can wait for everything.
    signals: SignalDelivery<UnixStream, SignalOnly>,
    waker: Waker,
    pending: Vec<Event>,
}

/// Lets another thread end a wait.
#[derive(Clone)]
pub struct Waker(Arc<UnixStream>);

impl Waker {
    pub fn wake(&self) {
        // A full socket has woken the reader already.
        let _ = self.0.as_ref().write(&[0]);
    }
}

impl Input {
    pub fn open() -> io::Result<Input> {
        let (reader, writer) = UnixStream::pair()?;
        writer.set_nonblocking(true)?;
        let waker = Waker(Arc::new(writer.try_clone()?));
        Ok(Input {
            signals: SignalDelivery::with_pipe(reader, writer, SignalOnly, signals::catch()?)?,
            waker,
            pending: Vec::new(),
        })
    }

    /// Asks for the events that only a full-screen program has to act on.
    pub fn watch_terminal(&self) -> io::Result<()> {
        let handle = self.signals.handle();
        if !signals::was_ignored(SIGTSTP) {
            handle.add_signal(SIGTSTP)?;
        }
        handle.add_signal(SIGCONT)?;
        handle.add_signal(SIGWINCH)
    }

    pub fn waker(&self) -> Waker {
        self.waker.clone()
    }

    /// With no deadline there is no timer, so an idle game costs nothing.
    pub fn wait(&mut self, deadline: Option<Instant>) -> io::Result<Event> {
        signals::check()?;
        if let Some(event) = self.pending.pop() {
            return Ok(event);
        }
        let left = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        let timeout = left.and_then(|left| Timespec::try_from(left).ok());
        let stdin = rustix::stdio::stdin();
        let mut watched = [
            PollFd::new(self.signals.get_read(), PollFlags::IN),
            PollFd::new(&stdin, PollFlags::IN),
        ];
        match poll(&mut watched, timeout.as_ref()) {
            Ok(0) => return Ok(Event::Woken),
            Ok(_) if watched[0].revents().is_empty() => return Ok(Event::Readable),
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        self.collect_signals();
        signals::check()?;
        // A waker's byte may be among the signals', so it is never assumed that there was none.
        Ok(Event::Woken)
    }

    /// Drops the requests to stop that came before the program went on, as the kernel would.
    pub fn forget_suspensions(&mut self) {
        self.collect_signals();
        self.pending.retain(|&event| event != Event::Suspended);
    }

    fn collect_signals(&mut self) {
        for signal in self.signals.pending() {
            match signal {
                SIGWINCH => self.pending.push(Event::Resized),
                SIGTSTP => self.pending.push(Event::Suspended),
                SIGCONT => self.pending.push(Event::Continued),
                _ => {}
            }
        }
    }

    /// Reads after [`Event::Readable`]. `None` means that another program got there first.
    pub fn read_ready(&mut self, buffer: &mut [u8]) -> io::Result<Option<usize>> {
        match rustix::io::read(rustix::stdio::stdin(), buffer) {
            Ok(count) => Ok(Some(count)),
            Err(Errno::AGAIN | Errno::INTR) => Ok(None),
            Err(error) => Err(error.into()),
        }
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            if self.wait(None)? == Event::Readable
                && let Some(count) = self.read_ready(buffer)?
            {
                return Ok(count);
            }
        }
    }
}
