//! Text in other scripts, and emoji, whose width terminals disagree on.
//!
//! ratatui gives `রা` one cell, and most terminals take two. So [`reserve_room`] follows such a
//! character with filler, up to the most that any terminal takes. The painter leaves the filler
//! out, and writes the phrase in one piece for the terminal to lay out.

use ratatui::buffer::{Cell, CellWidth};
use unicode_segmentation::UnicodeSegmentation;

use crate::text;

/// Unicode promises never to make this a character. ratatui gives it one cell.
const FILLER: &str = "\u{ffff}";

/// Every text that may hold a name passes through here on its way into a frame.
pub fn reserve_room(text: String) -> String {
    if text.chars().all(is_one_cell_wide) {
        return text;
    }
    let mut reserved = String::new();
    for grapheme in text
        .graphemes(true)
        .filter(|grapheme| !grapheme.contains(char::is_control))
    {
        let lacking = text::width(grapheme).saturating_sub(grapheme.cell_width().into());
        reserved += grapheme;
        reserved += &FILLER.repeat(lacking);
    }
    reserved
}

pub fn without_filler(text: &str) -> String {
    text.replace(FILLER, "")
}

/// Latin, Greek and Cyrillic letters, and the symbols that the game draws with.
pub fn is_one_cell_wide(c: char) -> bool {
    matches!(c, ' '..='~' | '\u{a0}'..='\u{2ff}' | '\u{388}'..='\u{482}' | '‹' | '›')
        || is_drawing(c)
}

fn is_drawing(c: char) -> bool {
    matches!(c, '·' | '←'..='↓' | '─'..='▟' | '●' | '★')
}

/// A stretch of a row that starts with a symbol of doubtful width.
pub struct Phrase {
    /// Its symbols, without the filler.
    pub symbols: Vec<String>,
    /// How many cells of the frame it has.
    pub cells: usize,
}

/// The phrase at the start of these cells. It runs to a gap, a drawing or a change of style.
pub fn phrase(cells: &[Cell]) -> Phrase {
    let (mut symbols, mut x) = (Vec::new(), 0);
    while let Some(cell) = cells.get(x) {
        let symbol = cell.symbol();
        let is_gap = symbol == " " && cells.get(x + 1).is_none_or(|next| next.symbol() == " ");
        if x > 0 && (is_gap || symbol.starts_with(is_drawing) || cell.style() != cells[0].style()) {
            break;
        }
        if symbol != FILLER {
            symbols.push(symbol.to_string());
        }
        x += usize::from(symbol.cell_width()).max(1);
    }
    Phrase {
        symbols,
        cells: x.min(cells.len()),
    }
}

/// A row of a frame as text.
#[cfg(test)]
pub fn row_text(cells: &[Cell]) -> String {
    let (mut row, mut x) = (String::new(), 0);
    while let Some(cell) = cells.get(x) {
        row += cell.symbol();
        x += usize::from(cell.symbol().cell_width()).max(1);
    }
    without_filler(row.trim_end())
}
