//! Standard input as bytes, for line mode.

use std::io::{self, Read};

use super::reader::Reader;
use crate::platform::Wakeup;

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
