//! Measuring text in a terminal's columns, and making it fit.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

const DOTS: &str = "..";

/// How many columns the text takes.
pub fn width(text: &str) -> usize {
    if text.is_ascii() {
        return text.len();
    }
    text.graphemes(true).map(|grapheme| grapheme.width()).sum()
}

/// As much of the start of the text as fits.
fn beginning(text: &str, columns: usize) -> &str {
    let mut used = 0;
    for (start, grapheme) in text.grapheme_indices(true) {
        used += width(grapheme);
        if used > columns {
            return &text[..start];
        }
    }
    text
}

/// As much of the end of the text as fits.
pub fn ending(text: &str, columns: usize) -> &str {
    let mut used = 0;
    for (start, grapheme) in text.grapheme_indices(true).rev() {
        used += width(grapheme);
        if used > columns {
            return &text[start + grapheme.len()..];
        }
    }
    text
}

/// The text, with two dots for its end if it is wider than `columns`.
pub fn clip(text: &str, columns: usize) -> String {
    if width(text) <= columns {
        return text.to_string();
    }
    let dots = beginning(DOTS, columns);
    let start = beginning(text, columns - dots.len());
    format!("{start}{dots}")
}

/// A name with two dots for its middle if it is too wide: names often differ only at the end.
pub fn shorten(name: &str, columns: usize) -> String {
    if width(name) <= columns {
        return name.to_string();
    }
    let dots = beginning(DOTS, columns);
    let end = ending(name, columns.saturating_sub(1) / 3);
    let start = beginning(name, columns - dots.len() - width(end));
    format!("{start}{dots}{end}")
}

/// The text, shortened or filled with spaces to take exactly `columns`.
pub fn pad(text: &str, columns: usize) -> String {
    let text = shorten(text, columns);
    let spaces = " ".repeat(columns.saturating_sub(width(&text)));
    text + &spaces
}

pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    if text.len() <= columns && !text.contains('\n') {
        return vec![text.to_string()];
    }
    let lines = textwrap::wrap(text, columns.max(1));
    lines.into_iter().map(String::from).collect()
}

/// Lines up rows of cells. The columns in `numeric` go to the right.
pub fn table(rows: &[Vec<String>], numeric: Range<usize>) -> Vec<String> {
    let mut widths = vec![0; rows.first().map_or(0, Vec::len)];
    for row in rows {
        for (widest, cell) in widths.iter_mut().zip(row) {
            *widest = width(cell).max(*widest);
        }
    }

    let mut lines = Vec::new();
    for row in rows {
        let mut line = String::new();
        for (column, cell) in row.iter().enumerate() {
            let spaces = " ".repeat(widths[column] - width(cell));
            if numeric.contains(&column) {
                line += &format!("{spaces}{cell}  ");
            } else {
                line += &format!("{cell}{spaces}  ");
            }
        }
        lines.push(line.trim_end().to_string());
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_script_pads_to_the_same_width() {
        let names = [
            "Ann",
            "Zoe\u{308}",
            "山田太郎さん",
            "👩‍👩‍👧‍👦",
            "Бабушка Маша",
            "لا",
        ];
        for name in names {
            assert_eq!(width(&pad(name, 8)), 8, "{name}");
        }
    }

    #[test]
    fn shortened_names_still_differ() {
        let names = ["Alexandra Smith", "Alexandra Jones"];
        let short = names.map(|name| shorten(name, 11));
        assert_eq!(short, ["Alexan..ith", "Alexan..nes"]);
    }
}
