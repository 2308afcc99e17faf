//! Lines as people and scripts really send them, on their way to the questions that they answer.

use std::collections::VecDeque;
use std::time::Instant;

use crossterm::event::{Event, KeyCode};
use unicode_segmentation::UnicodeSegmentation;

use crate::decoder::{self, Decoder, ctrl, key};
use crate::text;

/// The most that waits, counting each line's end. A line of `r` or `h` takes two bytes.
pub const MAX_QUEUED: usize = 32 << 10;
/// The most that is kept of one line, which is well over the longest name.
const MAX_LINE: usize = 4096;
const MAX_TYPED: usize = 2048;

/// Where answers come from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Source {
    #[default]
    Pipe,
    /// A terminal that shows what is typed, and sends it a line at a time.
    Terminal,
    /// A terminal that sends each key, and shows nothing by itself.
    RawTerminal,
}

/// A bounded queue of lines, and the one that is coming in.
#[derive(Default)]
pub struct Answers {
    pub source: Source,
    /// The line so far at a raw terminal.
    typed: String,
    /// What is typed there is not shown.
    pub is_secret: bool,
    pub has_ended: bool,
    /// Ctrl-C or Ctrl-D was pressed at a raw terminal.
    pub is_interrupted: bool,
    /// Lines were dropped. All later ones are too, since answers with a gap would be other moves.
    pub has_overflowed: bool,
    decoder: Decoder,
    /// The line so far from any other source.
    line: Vec<u8>,
    /// The last line ended in CR, so an LF next belongs to it.
    is_after_return: bool,
    queue: VecDeque<String>,
    queued_bytes: usize,
}

impl Source {
    pub fn is_terminal(self) -> bool {
        self != Source::Pipe
    }
}

impl Answers {
    pub fn new(source: Source) -> Answers {
        Answers {
            source,
            ..Answers::default()
        }
    }

    /// Returns what has to be echoed.
    pub fn receive(&mut self, bytes: &[u8], now: Instant) -> String {
        let mut echo = String::new();
        if self.source == Source::RawTerminal {
            for event in self.decoder.decode(bytes, now) {
                echo += &self.take_key(&event);
            }
            if self.is_secret {
                echo.retain(|c| c == '\n');
            }
        } else {
            bytes.iter().for_each(|&byte| self.take_byte(byte));
        }
        echo
    }

    /// The line so far, to be shown again after an interruption.
    pub fn typed(&self) -> &str {
        if self.is_secret { "" } else { &self.typed }
    }

    fn take_byte(&mut self, byte: u8) {
        let is_after_return = self.is_after_return;
        self.is_after_return = byte == b'\r';
        match byte {
            b'\n' if is_after_return => {}
            b'\n' | b'\r' => self.end_line(),
            _ if self.line.len() < MAX_LINE => self.line.push(byte),
            // Whatever is dropped leaves a mark, so that the start is not taken for the whole.
            _ if !byte.is_ascii_whitespace() => self.line[MAX_LINE - 1] = b'?',
            _ => {}
        }
    }

    fn end_line(&mut self) {
        let bytes = std::mem::take(&mut self.line);
        self.push(&String::from_utf8_lossy(&bytes));
    }

    fn take_key(&mut self, event: &Event) -> String {
        let mut echo = String::new();
        if *event == ctrl('c') || *event == ctrl('d') {
            self.is_interrupted = true;
        } else if *event == key(KeyCode::Enter) {
            let line = std::mem::take(&mut self.typed);
            self.push(&line);
            echo.push('\n');
        } else if *event == key(KeyCode::Backspace) {
            echo = self.erase();
        } else if *event == ctrl('u') {
            while !self.typed.is_empty() {
                echo += &self.erase();
            }
        } else if self.typed.len() < MAX_TYPED {
            echo = decoder::text(event).replace(text::is_control, "");
            echo.truncate(echo.floor_char_boundary(MAX_TYPED));
            self.typed += &echo;
        }
        echo
    }

    fn erase(&mut self) -> String {
        let (start, last) = self
            .typed
            .grapheme_indices(true)
            .next_back()
            .unwrap_or_default();
        let echo = "\x08 \x08".repeat(text::width(last));
        self.typed.truncate(start);
        echo
    }

    pub fn end(&mut self) {
        if !self.line.is_empty() {
            self.end_line();
        }
        self.has_ended = true;
    }

    fn push(&mut self, line: &str) {
        let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        self.has_overflowed |= self.queued_bytes + line.len() >= MAX_QUEUED;
        if !self.has_overflowed {
            self.queued_bytes += line.len() + 1;
            self.queue.push_back(line.to_string());
        }
    }

    pub fn peek(&self) -> Option<&str> {
        self.queue.front().map(String::as_str)
    }

    pub fn pop(&mut self) {
        let length = self.queue.pop_front().map_or(0, |line| line.len() + 1);
        self.queued_bytes = self.queued_bytes.saturating_sub(length);
    }
}
