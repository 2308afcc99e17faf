//! The codes that move the cursor and write cells, in as few bytes as will do.

use std::fmt::Write;

use ratatui::buffer::Cell;

use super::pen::Pen;
use super::scripts;

const CLEAR_ROW: &str = "\x1b[2K";
const CLEAR_REST_OF_ROW: &str = "\x1b[K";
/// More cells than this are erased with a code, and not with spaces.
const LONG_RUN: usize = 8;

/// A cell that every terminal gives one column. It is far smaller than a [`Cell`], and quicker to
/// compare.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Glyph {
    /// A space with nothing behind it, as most cells are.
    Blank,
    Symbol(char, Pen),
}

/// The bytes of one frame, and the state that they leave the terminal in.
#[derive(Default)]
pub struct Output {
    pub text: String,
    pen: Pen,
    /// The column and the row of the terminal's cursor, when they are certain.
    cursor: Option<(usize, usize)>,
}

impl Glyph {
    pub fn of(cell: &Cell) -> Option<Glyph> {
        let (text, pen) = (cell.symbol(), Pen::of(cell));
        if text == " " && !pen.marks_spaces() {
            return Some(Glyph::Blank);
        }
        let symbol = text.chars().next()?;
        let is_simple = symbol.len_utf8() == text.len() && scripts::is_one_cell_wide(symbol);
        is_simple.then_some(Glyph::Symbol(symbol, pen))
    }

    fn symbol(self) -> char {
        match self {
            Glyph::Blank => ' ',
            Glyph::Symbol(symbol, _) => symbol,
        }
    }
}

impl Output {
    /// Paints the cells that differ, and notes that they are `shown`.
    pub fn paint_changes(&mut self, y: usize, shown: &mut [Glyph], new: &[Glyph]) {
        if shown == new {
            return;
        }
        let end = used_length(new);
        for x in 0..end {
            if shown[x] == new[x] {
                continue;
            }
            self.skip_to(x, y, new);
            if !self.suits(new[x]) {
                self.select(next_pen(&shown[x..], &new[x..]));
            }
            let blanks = new[x..]
                .iter()
                .take_while(|&&glyph| glyph == Glyph::Blank)
                .count();
            let to_erase = used_length(&shown[x..x + blanks]);
            if to_erase > LONG_RUN {
                let _ = write!(self.text, "\x1b[{to_erase}X");
                shown[x..x + to_erase].fill(Glyph::Blank);
            } else {
                self.put(new[x]);
            }
        }
        if shown[end..] != new[end..] {
            self.skip_to(end, y, new);
            // Terminals clear with the background of the pen.
            if self.pen.marks_spaces() {
                self.select(Pen::PLAIN);
            }
            self.text += CLEAR_REST_OF_ROW;
        }
        shown.copy_from_slice(new);
        // After the last column a terminal may or may not have gone on to the next row.
        self.cursor.take_if(|&mut (x, _)| x == new.len());
    }

    /// Paints a row from nothing.
    pub fn paint_row(&mut self, y: usize, cells: &[Cell]) {
        self.select(Pen::PLAIN);
        self.move_to(0, y);
        self.text += CLEAR_ROW;
        let mut x = 0;
        while let Some(cell) = cells.get(x) {
            let Some(glyph) = Glyph::of(cell) else {
                x += self.paint_phrase(x, y, &cells[x..]);
                continue;
            };
            if glyph != Glyph::Blank {
                self.move_to(x, y);
                self.put(glyph);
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
                self.pen.write_code(None, &mut self.text);
            }
        }
        self.cursor = None;
        phrase.cells
    }

    /// Leaves the terminal in its own colours, with the cursor where it is to rest.
    pub fn finish(&mut self, x: usize, y: usize) {
        self.select(Pen::PLAIN);
        self.move_to(x, y);
    }

    /// Like [`move_to`](Output::move_to), but writes a few cells again if that is shorter.
    fn skip_to(&mut self, x: usize, y: usize, row: &[Glyph]) {
        if let Some((column, _)) = self
            .cursor
            .filter(|&(column, line)| line == y && column < x)
        {
            let skipped = &row[column..x];
            let bytes: usize = skipped.iter().map(|glyph| glyph.symbol().len_utf8()).sum();
            if bytes < 4 && skipped.iter().all(|&glyph| self.suits(glyph)) {
                skipped.iter().for_each(|&glyph| self.put(glyph));
            }
        }
        self.move_to(x, y);
    }

    fn move_to(&mut self, x: usize, y: usize) {
        // Writing to a `String` cannot fail.
        let _ = match self.cursor {
            Some(cursor) if cursor == (x, y) => Ok(()),
            Some((column, row)) if row == y && column + 1 == x => write!(self.text, "\x1b[C"),
            Some((column, row)) if row == y && column < x => {
                write!(self.text, "\x1b[{}C", x - column)
            }
            _ if x == 0 => write!(self.text, "\x1b[{}H", y + 1),
            _ => write!(self.text, "\x1b[{};{}H", y + 1, x + 1),
        };
        self.cursor = Some((x, y));
    }

    fn put(&mut self, glyph: Glyph) {
        if !self.suits(glyph) {
            self.select(if let Glyph::Symbol(_, pen) = glyph {
                pen
            } else {
                Pen::PLAIN
            });
        }
        self.text.push(glyph.symbol());
        // East Asian terminals may draw letters and symbols wide, but not lines and blocks.
        let is_certain = matches!(glyph.symbol(), ' '..='~' | '·' | '─'..='▟');
        self.cursor = self.cursor.filter(|_| is_certain).map(|(x, y)| (x + 1, y));
    }

    /// Whether the glyph looks right in the pen that is selected.
    fn suits(&self, glyph: Glyph) -> bool {
        match glyph {
            Glyph::Blank => !self.pen.marks_spaces(),
            Glyph::Symbol(_, pen) => pen == self.pen,
        }
    }

    fn select(&mut self, pen: Pen) {
        if pen != self.pen {
            pen.write_code(Some(self.pen), &mut self.text);
            self.pen = pen;
        }
    }
}

/// How many cells there are up to the last that is not blank.
fn used_length(glyphs: &[Glyph]) -> usize {
    let last = glyphs.iter().rposition(|&glyph| glyph != Glyph::Blank);
    last.map_or(0, |last| last + 1)
}

/// The pen for the first of these cells. For a space, the next symbol's often does, and saves a code.
fn next_pen(shown: &[Glyph], new: &[Glyph]) -> Pen {
    for (index, (old, &glyph)) in shown.iter().zip(new).enumerate() {
        match glyph {
            Glyph::Symbol(_, pen) if *old != glyph && (index == 0 || !pen.marks_spaces()) => {
                return pen;
            }
            Glyph::Symbol(..) if *old != glyph => break,
            _ => {}
        }
    }
    Pen::PLAIN
}
