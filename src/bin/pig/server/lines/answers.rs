//! A visitor's lines, on their way to the questions that they answer.

use std::collections::VecDeque;

use unicode_segmentation::UnicodeSegmentation;

use crate::decoder::Decoder;
use crate::line::Lines;
use crate::play::Moment;
use crate::text;
use crate::ui::Key;

/// The most that waits, counting each line's end. A line of `r` or `h` takes two bytes.
pub const MAX_QUEUED: usize = 32 << 10;
const MAX_TYPED: usize = 2048;

/// A bounded queue of lines, and the one that is being typed.
#[derive(Default)]
pub struct Answers {
    lines: Lines,
    decoder: Decoder,
    pub typed: String,
    queue: VecDeque<String>,
    queued_bytes: usize,
    pub has_ended: bool,
    /// Lines were dropped. All later ones are too, since answers with a gap would be other moves.
    pub has_overflowed: bool,
}

impl Answers {
    pub fn receive_piped(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            if self.has_overflowed {
                return;
            }
            if let Some(line) = self.lines.push(byte) {
                self.push(line);
            }
        }
    }

    /// A terminal sends each key as it is pressed, and shows nothing by itself. Returns the echo.
    pub fn receive_typed(&mut self, bytes: &[u8], now: Moment) -> String {
        let mut echo = String::new();
        for key in self.decoder.decode(bytes, now.instant) {
            match Key::of(key) {
                Key::Char(c) if !text::is_control(c) && self.typed.len() < MAX_TYPED => {
                    self.typed.push(c);
                    echo.push(c);
                }
                Key::Backspace => echo += &self.erase(),
                Key::Ctrl('u') => {
                    while !self.typed.is_empty() {
                        echo += &self.erase();
                    }
                }
                Key::Enter => {
                    let line = std::mem::take(&mut self.typed);
                    self.push(line.trim().to_string());
                    echo.push('\n');
                }
                Key::Ctrl('c' | 'd') => self.queue.push_front("quit".to_string()),
                _ => {}
            }
            self.queue.truncate(MAX_QUEUED);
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
        if let Some(line) = self.lines.finish() {
            self.push(line);
        }
        self.has_ended = true;
    }

    fn push(&mut self, line: String) {
        self.has_overflowed |= self.queued_bytes + line.len() >= MAX_QUEUED;
        if !self.has_overflowed {
            self.queued_bytes += line.len() + 1;
            self.queue.push_back(line);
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
