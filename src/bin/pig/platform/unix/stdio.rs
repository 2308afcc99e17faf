//! Standard output and standard error, unbuffered.
//!
//! An earlier program may have left the terminal non-blocking. Rust's own streams then fail when
//! there is no room, and these wait.

use std::io::{self, Write};
use std::os::fd::BorrowedFd;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::{Errno, retry_on_intr};

/// The process's standard output.
pub struct Stdout;

/// The process's standard error.
pub struct Stderr;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        write_when_ready(rustix::stdio::stdout(), bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Write for Stderr {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        write_when_ready(rustix::stdio::stderr(), bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn write_when_ready(stream: BorrowedFd, bytes: &[u8]) -> io::Result<usize> {
    loop {
        match rustix::io::write(stream, bytes) {
            Err(Errno::AGAIN) => {
                let mut watched = [PollFd::new(&stream, PollFlags::OUT)];
                retry_on_intr(|| poll(&mut watched, None))?;
            }
            written => return Ok(written?),
        }
    }
}
