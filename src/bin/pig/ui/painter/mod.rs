//! Turns frames into the few bytes that bring a terminal up to date.
//!
//! ratatui's own back end would do, but for three things. It names the 16 colours with 256-colour
//! codes, which some terminals lack; it trusts its own idea of how wide a name is; and it panics
//! when it is dropped on a dead terminal.

mod output;
mod pen;
mod scripts;
#[cfg(test)]
mod tests;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};

use output::{Glyph, Output};
#[cfg(test)]
pub use scripts::row_text;
pub use scripts::{is_one_cell_wide, reserve_room, without_filler};

const CLEAR_SCREEN: &str = "\x1b[0m\x1b[2J";
const SHOW_CURSOR: &str = "\x1b[?25h";

/// Remembers what one terminal shows. A new one starts by clearing it.
#[derive(Default)]
pub struct Painter {
    window: Rect,
    rows: Vec<Row>,
    output: Output,
}

/// One row of the terminal.
#[derive(Clone)]
enum Row {
    /// Every cell is one column wide, so each can be changed by itself.
    Simple(Vec<Glyph>),
    /// There is no knowing where its letters fell, so any change means painting all of it.
    OtherScript(Vec<Cell>),
}

impl Painter {
    /// Has `draw` fill a frame and place the cursor. If nothing changed, there are no bytes.
    pub fn frame(&mut self, window: Rect, draw: impl FnOnce(&mut Buffer) -> Position) -> &[u8] {
        let width = usize::from(window.width).max(1);
        let is_fresh = self.window != window;
        self.output.text.clear();
        if is_fresh {
            self.window = window;
            self.rows = vec![Row::Simple(vec![Glyph::Blank; width]); window.height.into()];
            self.output = Output::default();
            self.output.text += CLEAR_SCREEN;
        }
        let mut buffer = Buffer::empty(window);
        let cursor = draw(&mut buffer);

        let mut glyphs = Vec::with_capacity(width);
        for (y, (shown, cells)) in self
            .rows
            .iter_mut()
            .zip(buffer.content.chunks(width))
            .enumerate()
        {
            glyphs.clear();
            glyphs.extend(cells.iter().map_while(Glyph::of));
            let is_simple = glyphs.len() == width;
            match shown {
                Row::Simple(old) if is_simple => self.output.paint_changes(y, old, &glyphs),
                Row::OtherScript(old) if old == cells => {}
                _ => {
                    self.output.paint_row(y, cells);
                    *shown = if is_simple {
                        Row::Simple(glyphs.clone())
                    } else {
                        Row::OtherScript(cells.to_vec())
                    };
                }
            }
        }
        self.output.finish(cursor.x.into(), cursor.y.into());
        if is_fresh {
            self.output.text += SHOW_CURSOR;
        }
        self.output.text.as_bytes()
    }
}
