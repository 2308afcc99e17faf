//! Turns frames into the few bytes that bring a terminal up to date.
//!
//! ratatui's own back end would do, but for three things. It names the 16 colours with 256-colour
//! codes, which some terminals lack; it trusts its own idea of how wide a name is; and it panics
//! when it is dropped on a dead terminal.

mod pen;
mod scripts;
#[cfg(test)]
mod tests;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};

use pen::Pen;
#[cfg(test)]
pub use scripts::row_text;
pub use scripts::{reserve_room, without_filler};

const CLEAR_SCREEN: &str = "\x1b[0m\x1b[2J";
const CLEAR_ROW: &str = "\x1b[2K";
const SHOW_CURSOR: &str = "\x1b[?25h";

/// Remembers what one terminal shows. A new one starts by clearing it.
#[derive(Default)]
pub struct Painter {
    shown: Buffer,
    next: Buffer,

    output: Output,
}

/// The bytes of one frame, and the state that they leave the terminal in.
#[derive(Default)]
struct Output {
    text: String,
    pen: Pen,
    /// The column and the row of the terminal's cursor, when they are certain.
    cursor: Option<(usize, usize)>,
}

impl Painter {
    /// Has `draw` fill a frame and place the cursor. If nothing changed, there are no bytes.
    pub fn frame(&mut self, window: Rect, draw: impl FnOnce(&mut Buffer) -> Position) -> &[u8] {
        self.output.text.clear();
        let is_fresh = self.shown.area != window;
        if is_fresh {
            self.shown = Buffer::empty(window);
            self.next = Buffer::empty(window);
            self.output = Output::default();
            self.output.text += CLEAR_SCREEN;
        }
        let cursor = draw(&mut self.next);

        let width = usize::from(window.width).max(1);
        let rows = self
            .shown
            .content
            .chunks(width)
            .zip(self.next.content.chunks(width));
        for (y, (old, new)) in rows.enumerate() {
            if old == new {
                continue;
            }
            if old.iter().chain(new).all(scripts::is_simple) {
                self.output.paint_changes(y, old, new);
            } else {
                self.output.paint_row(y, new);
            }
        }
        self.output.select(Pen::default());

        self.output.move_to(cursor.x.into(), cursor.y.into());
        if is_fresh {
            self.output.text += SHOW_CURSOR;
        }
        std::mem::swap(&mut self.shown, &mut self.next);
        self.next.reset();
        self.output.text.as_bytes()
    }
}

impl Output {
    fn paint_changes(&mut self, y: usize, old: &[Cell], new: &[Cell]) {
        for x in 0..new.len() {
            if old[x] != new[x] && !(is_blank(&old[x]) && is_blank(&new[x])) {
                self.skip_to(x, y, new);
                self.put(&new[x]);
            }
            // After the last column a terminal may or may not have gone on to the next row.
            if self.cursor == Some((new.len(), y)) {
                self.cursor = None;
            }
        }
    }

    /// Paints a row from nothing, since there is no knowing where its old letters fell.
    fn paint_row(&mut self, y: usize, row: &[Cell]) {
        self.select(Pen::default());
        self.move_to(0, y);
        self.text += CLEAR_ROW;
        let mut x = 0;
        while let Some(cell) = row.get(x) {
            if !scripts::is_simple(cell) {
                x += self.paint_phrase(x, y, &row[x..]);
                continue;
            }
            if !is_blank(cell) {
                self.move_to(x, y);
                self.put(cell);
            }
            x += 1;
        }
        self.cursor = None;
    }

    /// Returns how many cells the phrase has.
    fn paint_phrase(&mut self, x: usize, y: usize, cells: &[Cell]) -> usize {
        let phrase = scripts::phrase(cells);
        self.select(Pen::of(&cells[0]));
        // The terminal may take fewer cells than were reserved, and they all need the background.
        if self.pen.marks_spaces() {
            self.move_to(x, y);
            self.text += &" ".repeat(phrase.cells);
            self.cursor = None;
        }
        self.move_to(x, y);
        for symbol in &phrase.symbols {
            self.text += symbol;
            // Some emulators drop what follows a character of no width, up to the next code.
            if symbol.chars().count() > 1 {
                self.text += &self.pen.code(None);
            }
        }
        self.cursor = None;
        phrase.cells
    }

    /// Like [`move_to`](Output::move_to), but writes a few cells again if that is shorter.
    fn skip_to(&mut self, x: usize, y: usize, row: &[Cell]) {
        if let Some((column, _)) = self
            .cursor
            .filter(|&(column, line)| line == y && column < x)
        {
            let skipped = &row[column..x];
            let bytes: usize = skipped.iter().map(|cell| cell.symbol().len()).sum();
            if bytes < 4 && skipped.iter().all(|cell| self.suits(cell)) {
                skipped.iter().for_each(|cell| self.put(cell));
            }
        }
        self.move_to(x, y);
    }

    fn move_to(&mut self, x: usize, y: usize) {
        match self.cursor {
            Some(cursor) if cursor == (x, y) => {}
            Some((column, line)) if line == y && column < x => {
                self.text += &format!("\x1b[{}C", x - column)
            }
            _ => self.text += &format!("\x1b[{};{}H", y + 1, x + 1),
        }
        self.cursor = Some((x, y));
    }

    fn put(&mut self, cell: &Cell) {
        if !self.suits(cell) {
            self.select(Pen::of(cell));
        }
        self.text += cell.symbol();
        // East Asian terminals may draw letters and symbols wide, but not lines and blocks.
        let is_certain = cell
            .symbol()
            .starts_with(|c| matches!(c, ' '..='~' | '·' | '─'..='▟'));
        self.cursor = self.cursor.filter(|_| is_certain).map(|(x, y)| (x + 1, y));
    }

    /// Whether the cell looks right in the pen that is selected.
    fn suits(&self, cell: &Cell) -> bool {
        self.pen == Pen::of(cell) || (is_blank(cell) && !self.pen.marks_spaces())
    }

    fn select(&mut self, pen: Pen) {
        if pen != self.pen {
            self.text += &pen.code(Some(self.pen));
            self.pen = pen;
        }
    }
}

fn is_blank(cell: &Cell) -> bool {
    cell.symbol() == " " && !Pen::of(cell).marks_spaces()
}
