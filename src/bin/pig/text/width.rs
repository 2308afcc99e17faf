//! Measuring text in a terminal's columns, and making it fit.

use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

const DOTS: &str = "..";

/// The most columns that any terminal gives the text.
pub fn width(text: &str) -> usize {
    if text.is_ascii() {
        return text.len();
    }
    text.graphemes(true).map(grapheme_width).sum()
}

/// Some terminals measure what a reader sees as one character, and most add up its parts.
fn grapheme_width(grapheme: &str) -> usize {
    let parts = grapheme.chars().map(char_width).sum();
    grapheme.width().max(parts)
}

fn char_width(c: char) -> usize {
    use GeneralCategory::{EnclosingMark, Format, NonspacingMark};
    match c {
        // This asks for the character before it to be drawn as an emoji, which is wide.
        '\u{fe0f}' => 1,
        // The vowels and last consonants of a Korean syllable that is spelled in parts.
        '\u{1160}'..='\u{11ff}' => 0,
        _ if c.width() != Some(0) => c.width().unwrap_or(0),
        _ if matches!(
            c.general_category(),
            NonspacingMark | EnclosingMark | Format
        ) =>
        {
            0
        }
        // unicode-width gives some vowel signs no width, and terminals give them a column.
        _ => 1,
    }
}

/// The columns that printed text most likely takes: today's terminals join up emoji.
fn likely_width(text: &str) -> usize {
    let measure = |grapheme: &str| {
        if grapheme.starts_with(char::is_alphabetic) {
            width(grapheme)
        } else {
            grapheme.width()
        }
    };
    text.graphemes(true).map(measure).sum()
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

/// The text, with two dots for its end if it is too wide. A number is whole or absent.
pub fn clip(text: &str, columns: usize) -> String {
    if width(text) <= columns {
        return text.to_string();
    }
    let dots = beginning(DOTS, columns);
    let mut start = beginning(text, columns - dots.len());
    if text[start.len()..].starts_with(is_part_of_number) {
        start = start.trim_end_matches(is_part_of_number);
    }
    format!("{start}{dots}")
}

fn is_part_of_number(c: char) -> bool {
    c.is_ascii_digit() || matches!(c, '.' | '%' | '+' | '-')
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

/// Breaks text into lines at its spaces. Crates that do this count columns in their own way.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for mut rest in text.split('\n') {
        while width(rest) > columns {
            let line = first_line(rest, columns);
            lines.push(line.trim_end().to_string());
            rest = rest[line.len()..].trim_start();
        }
        lines.push(rest.to_string());
    }
    lines
}

/// The words that fit, or as much as fits of a word that is too long by itself.
fn first_line(text: &str, columns: usize) -> &str {
    let fitting = beginning(text, columns);
    if fitting.is_empty() {
        return text.graphemes(true).next().unwrap_or(text);
    }
    match fitting.rfind(' ') {
        Some(space) if space > 0 && !text[fitting.len()..].starts_with(' ') => &text[..space],
        _ => fitting,
    }
}

/// Lines up rows of cells. The columns of numbers go to the right.
pub fn table(rows: &[Vec<String>], is_number: impl Fn(usize) -> bool) -> Vec<String> {
    let mut widths = vec![0; rows.first().map_or(0, Vec::len)];
    for row in rows {
        for (widest, cell) in widths.iter_mut().zip(row) {
            *widest = likely_width(cell).max(*widest);
        }
    }

    let mut lines = Vec::new();
    for row in rows {
        let mut line = String::new();
        for (column, cell) in row.iter().enumerate() {
            let spaces = " ".repeat(widths[column] - likely_width(cell));
            if is_number(column) {
                line += &format!("{spaces}{cell}  ");
            } else {
                line += &format!("{cell}{spaces}  ");
            }
        }
        lines.push(line.trim_end().to_string());
    }
    lines
}

/// The first row of a [`table`].
pub fn headings(headings: &[&str]) -> Vec<String> {
    headings.iter().map(|heading| heading.to_string()).collect()
}

/// The first wording that fits, or else the last one clipped.
pub fn fitting(wordings: &[String], columns: usize) -> String {
    match wordings.iter().find(|wording| width(wording) <= columns) {
        Some(wording) => wording.clone(),
        None => clip(wordings.last().map_or("", String::as_str), columns),
    }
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
    fn there_is_room_for_the_widest_that_a_terminal_draws() {
        let names = [
            "রানা",
            "ｶﾞｸ",
            "प्रिया",
            "Ann🙋‍♀️x",
            "Zoe\u{308}",
            "\u{1112}\u{1161}\u{11ab}",
        ];
        assert_eq!(names.map(width), [4, 3, 5, 8, 3, 2]);
    }

    #[test]
    fn a_number_is_whole_or_absent() {
        let clipped = [15, 14, 13].map(|columns| clip("Ann 41, Bob 109", columns));
        assert_eq!(
            clipped,
            ["Ann 41, Bob 109", "Ann 41, Bob ..", "Ann 41, Bob.."]
        );
        assert_eq!(clip("seed -1234567890", 12), "seed ..");
    }

    #[test]
    fn lines_break_at_spaces_where_they_can() {
        assert_eq!(wrap("one two three\nfour", 7), ["one two", "three", "four"]);
        assert_eq!(wrap("山田太郎", 5), ["山田", "太郎"]);
    }

    #[test]
    fn shortened_names_still_differ() {
        let names = ["Alexandra Smith", "Alexandra Jones"];
        let short = names.map(|name| shorten(name, 11));
        assert_eq!(short, ["Alexan..ith", "Alexan..nes"]);
    }
}
