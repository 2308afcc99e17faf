//! Waiting for standard input, a signal, another thread or a deadline, whichever comes first.

use std::io::{self, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rustix::io::Errno;
use signal_hook::consts::{SIGCONT, SIGTSTP, SIGWINCH};
use signal_hook::iterator::backend::SignalDelivery;
use signal_hook::iterator::exfiltrator::SignalOnly;

use super::signals::{catch, was_ignored};
use crate::platform::{Wakeup, signals};

/// Standard input. Waiting and reading both fail once a signal has ended the program.
pub struct Input {
    /// Signals and wakers write a byte to this socket, so that one `poll` can wait for everything.
    signals: SignalDelivery<UnixStream, SignalOnly>,
    waker: Waker,
    pending: Vec<Wakeup>,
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
            signals: SignalDelivery::with_pipe(reader, writer, SignalOnly, catch()?)?,
            waker,
            pending: Vec::new(),
        })
    }

    /// Asks for the events that only a full-screen program has to act on.
    pub fn watch_terminal(&mut self) -> io::Result<()> {
        let handle = self.signals.handle();
        if !was_ignored(SIGTSTP) {
            handle.add_signal(SIGTSTP)?;
        }
        handle.add_signal(SIGCONT)?;
        handle.add_signal(SIGWINCH)
    }

    pub fn waker(&self) -> Waker {
        self.waker.clone()
    }

    /// With no deadline there is no timer, so an idle game costs nothing.
    pub fn wait(&mut self, deadline: Option<Instant>) -> io::Result<Wakeup> {
        signals::check()?;
        if let Some(event) = self.pending.pop() {
            return Ok(event);
        }
        let left = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        match readable(
            [self.signals.get_read().as_fd(), rustix::stdio::stdin()],
            left,
        ) {
            Ok([false, false]) => return Ok(Wakeup::Woken),
            Ok([false, true]) => return Ok(Wakeup::Readable),
            Err(error) if error.kind() != io::ErrorKind::Interrupted => return Err(error),
            _ => {}
        }
        self.collect_signals();
        signals::check()?;
        // A waker's byte may be among the signals', so it is never assumed that there was none.
        Ok(Wakeup::Woken)
    }

    /// Drops the requests to stop that came before the program went on, as the kernel would. Its
    /// going on is no news either.
    pub fn forget_suspensions(&mut self) {
        self.collect_signals();
        self.pending.retain(|&event| event == Wakeup::Resized);
    }

    fn collect_signals(&mut self) {
        for signal in self.signals.pending() {
            match signal {
                SIGWINCH => self.pending.push(Wakeup::Resized),
                SIGTSTP => self.pending.push(Wakeup::Suspended),
                SIGCONT => self.pending.push(Wakeup::Continued),
                _ => {}
            }
        }
    }

    /// Reads after [`Wakeup::Readable`]. `None` means that another program got there first.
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
            if self.wait(None)? == Wakeup::Readable
                && let Some(count) = self.read_ready(buffer)?
            {
                return Ok(count);
            }
        }
    }
}

/// Waits until one of two things can be read, and says which can.
#[cfg(not(target_os = "macos"))]
fn readable(sources: [BorrowedFd; 2], patience: Option<Duration>) -> io::Result<[bool; 2]> {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    let mut watched = sources.map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN));
    let timeout = patience.and_then(|patience| Timespec::try_from(patience).ok());
    poll(&mut watched, timeout.as_ref())?;
    Ok(watched.map(|source| !source.revents().is_empty()))
}

/// The `poll` of macOS fails on `/dev/tty`, so this one is made of `select`.
#[cfg(target_os = "macos")]
fn readable(sources: [BorrowedFd; 2], patience: Option<Duration>) -> io::Result<[bool; 2]> {
    use filedescriptor::{Error, POLLIN, poll, pollfd};
    use std::os::fd::AsRawFd;

    let mut watched = sources.map(|source| pollfd {
        fd: source.as_raw_fd(),
        events: POLLIN,
        revents: 0,
    });
    match poll(&mut watched, patience) {
        Ok(_) => Ok(watched.map(|source| source.revents != 0)),
        Err(Error::Io(error) | Error::Poll(error)) => Err(error),
        Err(error) => Err(io::Error::other(error)),
    }
}
