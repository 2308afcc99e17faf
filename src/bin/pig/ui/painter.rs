//! Turns frames into the few bytes that bring the terminal up to date.
//!
//! ratatui's own back end would do, but for three things. It names the 16 colours with 256-colour
//! codes, which some terminals lack; it moves the cursor the long way; and it panics when it is
//! dropped on a dead terminal.

use std::fmt::Write;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Modifier};

/// Remembers what the terminal shows. A new one starts by clearing it.
#[derive(Default)]
pub struct Painter {
    shown: Buffer,
    next: Buffer,
    /// `None` until the first frame has cleared the screen.
    cursor: Option<Option<Position>>,
    output: String,
}

type Pen = (Color, Modifier);

const PLAIN: Pen = (Color::Reset, Modifier::empty());

impl Painter {
    /// Has `draw` fill a frame and place the cursor. If nothing changed, there are no bytes.
    pub fn frame(
        &mut self,
        window: Rect,
        draw: impl FnOnce(&mut Buffer) -> Option<Position>,
    ) -> &[u8] {
        if self.next.area != window {
            *self = Painter::default();
            self.shown.resize(window);
            self.next.resize(window);
        }
        self.next.reset();
        let cursor = draw(&mut self.next);
        self.output.clear();
        if self.cursor.is_none() {
            self.output += "\x1b[0m\x1b[2J";
        }
        self.paint_changes();

        if let Some(Position { x, y }) = cursor
            && (self.cursor != Some(cursor) || !self.output.is_empty())
        {
            let _ = write!(self.output, "\x1b[{};{}H", y + 1, x + 1);
        }
        if self.cursor.map(|old| old.is_some()) != Some(cursor.is_some()) {
            self.output += if cursor.is_some() {
                "\x1b[?25h"
            } else {
                "\x1b[?25l"
            };
        }
        self.cursor = Some(cursor);
        std::mem::swap(&mut self.shown, &mut self.next);
        self.output.as_bytes()
    }

    fn paint_changes(&mut self) {
        let output = &mut self.output;
        let (mut at, mut pen) = (None, PLAIN);
        for (x, y, cell) in self.shown.diff_iter(&self.next) {
            let _ = match at {
                Some((column, row)) if row == y && column <= x => {
                    // Writing a few plain characters again is shorter than a code to skip them.
                    let skipped = (column..x).map(|column| &self.next[(column, y)]);
                    let plain = |cell: &Cell| cell.symbol().len() == 1 && looks_right(cell, pen);
                    if x - column < 4 && skipped.clone().all(plain) {
                        output.extend(skipped.map(Cell::symbol));
                        Ok(())
                    } else {
                        write!(output, "\x1b[{}C", x - column)
                    }
                }
                _ => write!(output, "\x1b[{};{}H", y + 1, x + 1),
            };
            if !looks_right(cell, pen) {
                pen = (cell.fg, cell.modifier);
                select(output, pen);
            }
            *output += cell.symbol();
            // Terminals disagree on the width of other scripts and of emoji. Saying where the next
            // cell goes keeps one odd name from shifting the rest of its line.
            let narrow = |c| matches!(c, ' '..='~' | '\u{b7}' | '\u{2500}'..='\u{259f}');
            at = cell.symbol().chars().all(narrow).then_some((x + 1, y));
        }
        if pen != PLAIN {
            select(output, PLAIN);
        }
    }
}

/// A space looks the same in any pen that paints nothing behind it.
fn looks_right(cell: &Cell, pen: Pen) -> bool {
    let marks_spaces =
        (cell.modifier | pen.1).intersects(Modifier::REVERSED | Modifier::UNDERLINED);
    pen == (cell.fg, cell.modifier) || (cell.symbol() == " " && !marks_spaces)
}

/// Knows the colours and attributes that the theme uses.
fn select(output: &mut String, (color, modifier): Pen) {
    *output += "\x1b[0";
    for (flag, code) in [
        (Modifier::BOLD, ";1"),
        (Modifier::UNDERLINED, ";4"),
        (Modifier::REVERSED, ";7"),
    ] {
        if modifier.contains(flag) {
            *output += code;
        }
    }
    *output += match color {
        Color::Red => ";31m",
        Color::Green => ";32m",
        Color::Yellow => ";33m",
        Color::Magenta => ";35m",
        _ => "m",
    };
}
