//! Small tools for text that has to line up and be safe to print.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// What a piece of text is about. The full-screen theme gives each a style.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Strong,
    Accent,
    /// Points that are safe.
    Banked,
    /// Points that are at stake.
    AtStake,
    Bad,
}

/// Whether a terminal would act on this character instead of showing it.
pub fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text with its control characters spelled out.
pub fn harmless(text: &str) -> String {
    let spell = |c: char| match c {
        char::REPLACEMENT_CHARACTER => "?".to_string(),
        c if is_control(c) => c.escape_default().to_string(),
        c => c.to_string(),
    };
    text.chars().map(spell).collect()
}

/// A user's text as it is shown back to them: harmless, short and in quotes.
pub fn quote(text: &str) -> String {
    let start: String = text.chars().take(40).collect();
    let rest = if start.len() < text.len() { "..." } else { "" };
    format!("\"{}{rest}\"", harmless(&start))
}

/// How many columns the text takes, counted as ratatui does: one character at a time.
pub fn width(text: &str) -> usize {
    if text.is_ascii() {
        text.len()
    } else {
        text.graphemes(true).map(|g| g.width()).sum()
    }
}

/// The text, with two dots for its end if it is wider than `columns`.
pub fn clip(text: &str, columns: usize) -> String {
    cut(text, columns, 0)
}

/// A name with two dots for its middle if it is too wide: names often differ only at the end.
pub fn shorten(name: &str, columns: usize) -> String {
    cut(name, columns, columns.saturating_sub(1) / 3)
}

fn cut(text: &str, columns: usize, kept_at_end: usize) -> String {
    if width(text) <= columns {
        return text.to_string();
    }
    let (dots, end) = (&".."[..columns.min(2)], ending(text, kept_at_end));
    let mut used = dots.len() + width(end);
    let start = text.graphemes(true).take_while(|grapheme| {
        used += grapheme.width();
        used <= columns
    });
    start.chain([dots, end]).collect()
}

/// As much of the end of the text as fits.
pub fn ending(text: &str, columns: usize) -> &str {
    let mut used = 0;
    let kept = text
        .grapheme_indices(true)
        .rev()
        .take_while(|(_, grapheme)| {
            used += grapheme.width();
            used <= columns
        });
    &text[kept.last().map_or(text.len(), |(start, _)| start)..]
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
    textwrap::wrap(text, columns.max(1))
        .into_iter()
        .map(String::from)
        .collect()
}

/// Lines up rows of cells. The columns in `numeric` go to the right.
pub fn table(rows: &[Vec<String>], numeric: std::ops::Range<usize>) -> Vec<String> {
    let widest = |column: usize| {
        rows.iter()
            .map(|row| width(&row[column]))
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<usize> = (0..rows.first().map_or(0, Vec::len)).map(widest).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().enumerate().map(|(column, cell)| {
            let spaces = " ".repeat(widths[column] - width(cell));
            if numeric.contains(&column) {
                spaces + cell
            } else {
                format!("{cell}{spaces}")
            }
        });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_string()
    };
    rows.iter().map(line).collect()
}

/// "Ann", "Ann and Bob", "Ann, Bob and Cy".
pub fn list(items: &[String]) -> String {
    match items {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => items.concat(),
    }
}

/// "1 game", "2 games".
pub fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub fn age(age: std::time::Duration) -> String {
    match age.as_secs() / 60 {
        0 => "just now".to_string(),
        minutes @ ..60 => format!("{minutes} min ago"),
        minutes @ ..1440 => format!("{} ago", count(minutes / 60, "hour")),
        minutes => format!("{} ago", count(minutes / 1440, "day")),
    }
}

/// A chance as a percentage that never rounds a doubt into a certainty.
pub fn percent(chance: f64) -> String {
    match chance {
        1.0.. => "100%".to_string(),
        0.9995.. => ">99.9%".to_string(),
        0.0005.. => format!("{:.1}%", 100.0 * chance),
        ..=0.0 => "0%".to_string(),
        _ => "<0.1%".to_string(),
    }
}

/// A clause, such as an error of the library's, as a sentence.
pub fn sentence(clause: impl ToString) -> String {
    capitalise(&clause.to_string()) + "."
}

pub fn capitalise(text: &str) -> String {
    let mut rest = text.chars();
    let first: String = rest
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .collect();
    first + rest.as_str()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_codes_are_spelled_out() {
        assert_eq!(
            quote("a\x1b[2J\u{9b}\u{202e}\r"),
            r#""a\u{1b}[2J\u{9b}\u{202e}\r""#
        );
    }

    #[test]
    fn any_script_pads_to_the_same_width() {
        for name in [
            "Ann",
            "Zoe\u{308}",
            "山田太郎さん",
            "👩‍👩‍👧‍👦",
            "Бабушка Маша",
            "لا",
        ] {
            assert_eq!(width(&pad(name, 8)), 8, "{name}");
        }
    }

    #[test]
    fn shortened_names_still_differ() {
        let names = ["Alexandra Smith", "Alexandra Jones"];
        assert_eq!(
            names.map(|name| shorten(name, 11)),
            ["Alexan..ith", "Alexan..nes"]
        );
    }

    #[test]
    fn only_a_certainty_reads_as_one() {
        let shown = [0.0, 1e-9, 0.53059, 1.0 - 1e-9, 1.0].map(percent);
        assert_eq!(shown, ["0%", "<0.1%", "53.1%", ">99.9%", "100%"]);
    }
}
