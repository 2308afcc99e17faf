//! Lines in and out, as people and scripts really send them.

use std::io::{self, BufReader, Read, Write};
use std::time::Instant;

use crate::platform::{Input, Wakeup};

/// The most that is kept of one line, which is well over the longest name.
const MAX_LINE: usize = 4096;

/// Any reader that answers can come from.
pub trait Answers: Read {
    /// Waits for something to read, but no longer than this. Only a terminal has to.
    fn is_ready_by(&mut self, _deadline: Instant) -> io::Result<bool> {
        Ok(true)
    }
}

impl Answers for &[u8] {}

impl Answers for Input {
    fn is_ready_by(&mut self, deadline: Instant) -> io::Result<bool> {
        Ok(self.wait(Some(deadline))? == Wakeup::Readable)
    }
}

/// The two ends of a conversation in line mode.
pub struct Console<'a> {
    input: BufReader<&'a mut dyn Answers>,
    output: &'a mut dyn Write,
    warnings: &'a mut dyn Write,
    lines: Lines,
    /// A person types the answers, and can be asked to press Enter.
    pub is_typed: bool,
    /// That person also reads the output as it comes, so bots keep a pace.
    pub is_watched: bool,
}

impl<'a> Console<'a> {
    pub fn new(
        input: &'a mut dyn Answers,
        output: &'a mut dyn Write,
        warnings: &'a mut dyn Write,
    ) -> Console<'a> {
        Console {
            input: BufReader::new(input),
            output,
            warnings,
            lines: Lines::default(),
            is_typed: false,
            is_watched: false,
        }
    }

    pub fn say(&mut self, line: &str) -> io::Result<()> {
        self.output.write_all(format!("{line}\n").as_bytes())
    }

    /// Says something that is no part of the game. If that fails, there is nobody left to tell.
    pub fn warn(&mut self, warning: &str) {
        let _ = self
            .warnings
            .write_all(format!("pig: {warning}\n").as_bytes());
    }

    /// Returns the answer, or `None` if the input has ended.
    pub fn ask(&mut self, question: &str) -> io::Result<Option<String>> {
        self.output.write_all(question.as_bytes())?;
        self.output.flush()?;
        for byte in self.input.by_ref().bytes() {
            if let Some(line) = self.lines.push(byte?) {
                return Ok(Some(line));
            }
        }
        Ok(self.lines.finish())
    }

    pub fn has_answer_by(&mut self, deadline: Instant) -> io::Result<bool> {
        self.input.get_mut().is_ready_by(deadline)
    }
}

/// Cuts bytes into lines, whichever way they end, in a fixed amount of memory.
#[derive(Default)]
pub struct Lines {
    line: Vec<u8>,
    /// The last line ended in CR, so an LF next belongs to it.
    is_after_return: bool,
}

impl Lines {
    /// Returns the line that this byte ends, trimmed.
    pub fn push(&mut self, byte: u8) -> Option<String> {
        let is_after_return = self.is_after_return;
        self.is_after_return = byte == b'\r';
        match byte {
            b'\n' if is_after_return => {}
            b'\n' | b'\r' => return Some(self.take()),
            _ if self.line.len() < MAX_LINE => self.line.push(byte),
            // Whatever is dropped leaves a mark, so that the start is not taken for the whole.
            _ if !byte.is_ascii_whitespace() => self.line[MAX_LINE - 1] = b'?',
            _ => {}
        }
        None
    }

    /// The last line of the input, if it has no line end.
    pub fn finish(&mut self) -> Option<String> {
        if self.line.is_empty() {
            None
        } else {
            Some(self.take())
        }
    }

    fn take(&mut self) -> String {
        let bytes = std::mem::take(&mut self.line);
        let is_padding = |c: char| c.is_whitespace() || c == '\u{feff}';
        String::from_utf8_lossy(&bytes)
            .trim_matches(is_padding)
            .to_string()
    }
}
