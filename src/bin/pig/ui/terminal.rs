//! ratatui's `Terminal`, over anything that takes bytes.

use std::io::{self, Write};

use ratatui::backend::CrosstermBackend;
use ratatui::layout::Rect;
use ratatui::{Terminal, TerminalOptions, Viewport};

use super::wide_text::SHOW_CURSOR;
use crate::view::{Colors, Look};

const CLEAR_SCREEN: &str = "\x1b[0m\x1b[2J";

/// A terminal that starts by clearing its screen. Open a new one after a resize: ratatui's own ways
/// to resize and clear ask the terminal of this process, which may not answer, or be another than ours.
pub fn open<W: Write>(
    writer: W,
    window: Rect,
    look: Look,
) -> io::Result<Terminal<CrosstermBackend<Output<W>>>> {
    // The look has dealt with `NO_COLOR`. crossterm's way also cancels bold and reverse.
    crossterm::style::force_color_output(true);
    let output = Output {
        writer,
        colors: look.colors,
        frame: CLEAR_SCREEN.into(),
        last_frame: Vec::new(),
    };
    let viewport = Viewport::Fixed(window);
    Terminal::with_options(CrosstermBackend::new(output), TerminalOptions { viewport })
}

/// Gathers a frame into one write, in codes that the terminal knows. One that changes nothing is dropped.
pub struct Output<W> {
    writer: W,
    colors: Colors,
    frame: Vec<u8>,
    last_frame: Vec<u8>,
}

impl<W: Write> Write for Output<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.frame.extend_from_slice(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        // ratatui flushes between showing the cursor and placing it, which makes it flicker.
        if self.frame.ends_with(SHOW_CURSOR.as_bytes()) {
            return Ok(());
        }
        let frame = std::mem::take(&mut self.frame);
        // It also ends every frame in the same way, even one with nothing else in it.
        if self.last_frame.ends_with(&frame) {
            return Ok(());
        }
        self.last_frame = frame;
        if self.colors == Colors::Full {
            return self.writer.write_all(&self.last_frame);
        }
        let frame = with_older_styles(&String::from_utf8_lossy(&self.last_frame), self.colors);
        self.writer.write_all(frame.as_bytes())
    }
}

/// Rewrites each code that sets a style, `ESC [ numbers m`.
fn with_older_styles(frame: &str, colors: Colors) -> String {
    let mut pieces = frame.split("\x1b[");
    let mut rewritten = pieces.next().unwrap_or_default().to_string();
    let mut attributes = Vec::new();
    for piece in pieces {
        let end = piece.find(char::is_alphabetic).unwrap_or(0);
        let (numbers, rest) = piece.split_at(end);
        rewritten += "\x1b[";
        if !rest.starts_with('m') {
            rewritten += numbers;
        } else if colors == Colors::Basic {
            rewritten += &basic_colors(numbers);
        } else {
            rewritten += &all_attributes(numbers, &mut attributes);
        }
        rewritten += rest;
    }
    rewritten
}

/// crossterm names even the first 16 colours in the form for 256, where `5` would mean blinking.
fn basic_colors(numbers: &str) -> String {
    let mut numbers = numbers.split(';').filter_map(|n| n.parse::<u8>().ok());
    let mut basic = Vec::new();
    while let Some(number) = numbers.next() {
        basic.push(match number {
            38 | 48 => match numbers.nth(1) {
                Some(color @ 0..8) => number - 8 + color,
                Some(color @ 8..16) => number + 44 + color,
                _ => number + 1,
            },
            // Every frame ends by resetting the colour of underlines, and then all else.
            59 => 0,
            _ => number,
        });
    }
    let basic: Vec<String> = basic.iter().map(u8::to_string).collect();
    basic.join(";")
}

/// A VT100 cannot turn off one attribute, so each code starts from none and names all that are on.
fn all_attributes(number: &str, attributes: &mut Vec<&'static str>) -> String {
    match number {
        "0" => attributes.clear(),
        "1" => attributes.push(";1"),
        "4" => attributes.push(";4"),
        "7" => attributes.push(";7"),
        "22" => attributes.retain(|&on| on != ";1"),
        "24" => attributes.retain(|&on| on != ";4"),
        "27" => attributes.retain(|&on| on != ";7"),
        _ => {}
    }
    format!("0{}", attributes.concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sixteen_colours_get_their_own_codes_and_text_is_left_alone() {
        let frame = "\x1b[1;2H\x1b[38;5;5;48;5;15m38;5;1m\x1b[39m";
        let rewritten = with_older_styles(frame, Colors::Basic);
        assert_eq!(rewritten, "\x1b[1;2H\x1b[35;107m38;5;1m\x1b[39m");
    }

    #[test]
    fn a_vt100_never_has_to_turn_off_one_attribute() {
        let rewritten = with_older_styles("\x1b[1m\x1b[7ma\x1b[22mb\x1b[0m", Colors::None);
        assert_eq!(rewritten, "\x1b[0;1m\x1b[0;1;7ma\x1b[0;7mb\x1b[0m");
    }
}
