//! Text in other scripts, and emoji, whose width terminals disagree on.
//!
//! ratatui gives `রা` one cell, and most terminals take two. So [`reserve_room`] follows such a
//! character with filler, up to the most that any terminal takes. [`join_phrases`] then takes the
//! filler out, and puts the whole phrase into one cell for the terminal to lay out.

use std::num::NonZeroU16;

use ratatui::buffer::{Buffer, Cell, CellDiffOption, CellWidth};
use unicode_segmentation::UnicodeSegmentation;

use crate::text;
use crate::view::Symbols;

/// Unicode promises never to make this a character. ratatui gives it one cell.
const FILLER: &str = "\u{ffff}";

pub const SHOW_CURSOR: &str = "\x1b[?25h";

/// Every text that may hold a name passes through here on its way into a frame.
pub fn reserve_room(text: String) -> String {
    if text.chars().all(is_one_cell_wide) {
        return text;
    }
    let mut reserved = String::new();
    for grapheme in text.graphemes(true) {
        if !grapheme.contains(char::is_control) {
            let lacking = text::width(grapheme).saturating_sub(grapheme.cell_width().into());
            reserved += grapheme;
            reserved += &FILLER.repeat(lacking);
        }
    }
    reserved
}

pub fn without_filler(text: &str) -> String {
    text.replace(FILLER, "")
}

/// Latin, Greek and Cyrillic letters, and the symbols that the game draws with.
fn is_one_cell_wide(c: char) -> bool {
    matches!(c, ' '..='~' | '\u{a0}'..='\u{2ff}' | '\u{388}'..='\u{482}' | '‹' | '›')
        || is_drawing(c)
}

fn is_drawing(c: char) -> bool {
    matches!(c, '·' | '←'..='↓' | '─'..='▟' | '●' | '★')
}

/// The last step of drawing a frame. Where only ASCII is trusted, even `é` may be drawn wide.
pub fn join_phrases(buffer: &mut Buffer, symbols: Symbols) {
    let is_narrow = |symbol: &str| symbol.parse::<char>().is_ok_and(is_one_cell_wide);
    let is_certain =
        |symbol: &str| symbol.is_ascii() || (symbols != Symbols::Ascii && is_narrow(symbol));
    let width = usize::from(buffer.area.width).max(1);
    for (y, row) in buffer.content.chunks_mut(width).enumerate() {
        let mut x = 0;
        while x < row.len() {
            if is_certain(row[x].symbol()) {
                x += 1;
            } else {
                x += join_phrase(&mut row[x..], x, y);
            }
        }
    }
}

/// Joins the phrase at the start of these cells, and returns how many it has. It runs to a gap, a
/// drawing or a change of style.
fn join_phrase(cells: &mut [Cell], x: usize, y: usize) -> usize {
    let (mut phrase, mut width) = (String::new(), 0);
    while let Some(cell) = cells.get(width) {
        let symbol = cell.symbol();
        let is_gap = symbol == " " && cells.get(width + 1).is_none_or(|next| next.symbol() == " ");
        let is_other = symbol.starts_with(is_drawing) || cell.style() != cells[0].style();
        if width > 0 && (is_gap || is_other) {
            break;
        }
        phrase += &without_filler(symbol);
        // Some emulators drop what follows a character of no width, up to the next code. This
        // one changes nothing.
        if symbol.chars().count() > 1 {
            phrase += SHOW_CURSOR;
        }
        width += usize::from(symbol.cell_width()).max(1);
    }
    let width = width.min(cells.len());

    // The terminal may take fewer cells than were reserved, so spaces go first.
    let go_to = |x: usize| format!("\x1b[{};{}H", y + 1, x + 1);
    let (spaces, back, on) = (" ".repeat(width), go_to(x), go_to(x + width));
    let forced = NonZeroU16::new(width as u16).unwrap_or(NonZeroU16::MIN);
    cells[0]
        .set_symbol(&format!("{spaces}{back}{phrase}{on}"))
        .set_diff_option(CellDiffOption::ForcedWidth(forced));
    // These now differ from any ordinary cell, and so are drawn again once the phrase has gone.
    for cell in &mut cells[1..width] {
        cell.set_diff_option(CellDiffOption::Skip);
    }
    width
}

/// A row of a frame as text.
#[cfg(test)]
pub fn row_text(cells: &[Cell]) -> String {
    let mut row = String::new();
    for cell in cells {
        if cell.diff_option == CellDiffOption::Skip {
            continue;
        }
        let mut pieces = cell.symbol().split("\x1b[");
        let first = pieces.next().unwrap();
        if cell.diff_option == CellDiffOption::None {
            row += first;
        }
        for piece in pieces {
            row += piece.split_once(char::is_alphabetic).unwrap().1;
        }
    }
    row.trim_end().to_string()
}

#[cfg(test)]
mod tests {
    use ratatui::layout::Rect;
    use ratatui::style::Style;

    use super::*;
    use crate::tests::support::{Emulator, STILL};

    #[test]
    fn a_name_is_sent_in_one_piece_and_leaves_nothing_behind() {
        let emulator = Emulator::default();
        let window = Rect::new(0, 0, 80, 24);
        let mut terminal = crate::ui::terminal::open(emulator.clone(), window, STILL).unwrap();
        for name in ["Ann🙋‍♀️x", "प्रिया", "राहुल", "山田太郎", "ｶﾞｸ", "Al"]
        {
            let line = reserve_room(format!("{name} rolls"));
            let drawn = terminal.draw(|frame| {
                frame.buffer_mut().set_string(0, 0, line, Style::new());
                join_phrases(frame.buffer_mut(), Symbols::Unicode);
                frame.set_cursor_position((0, 1));
            });
            drawn.unwrap();
            assert_eq!(emulator.text().trim_end(), format!("{name} rolls"));
        }
    }
}
