//! Keeping a user's text from reaching the terminal as a control code.

use std::path::Path;

use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};

/// No script needs more accents than this on one letter, and a pile of them covers other lines.
pub const MAX_MARKS: usize = 10;

/// The most characters that are quoted back to a user.
const MAX_QUOTED: usize = 40;

/// Whether a terminal would act on this character instead of showing it.
pub fn is_control(c: char) -> bool {
    let changes_direction_or_line = matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    c.is_control() || changes_direction_or_line
}

/// Whether the character leaves no trace, or only changes how its neighbour is joined or drawn.
pub fn is_invisible(c: char) -> bool {
    let is_selector = matches!(c, '\u{34f}' | '\u{180b}'..='\u{180f}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}');
    let is_filler = matches!(
        c,
        '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}' | '\u{2800}' | '\u{3164}' | '\u{ffa0}'
    );
    let is_blank = matches!(
        c,
        '\u{fffc}' | '\u{13441}' | '\u{13442}' | '\u{16fe4}' | '\u{1d159}'
    );
    // Many terminals drop a code point that is unassigned, as every noncharacter is.
    let has_no_shape = matches!(
        c.general_category(),
        GeneralCategory::Format | GeneralCategory::Unassigned
    );
    is_selector || is_filler || is_blank || has_no_shape
}

pub fn has_too_many_marks(text: &str) -> bool {
    let mut marks = 0;
    for c in text.nfd() {
        if c.general_category_group() == GeneralCategoryGroup::Mark {
            marks += 1;
        } else if !is_invisible(c) {
            marks = 0;
        }
        if marks > MAX_MARKS {
            return true;
        }
    }
    false
}

/// The text with each run of spaces, or of anything else that is drawn as one, made a single space.
#[cfg(feature = "serve")]
pub fn single_spaced(text: &str) -> String {
    let is_blank = |c: char| c.is_whitespace() || (is_invisible(c) && !is_joiner(c));
    let words = text.split(is_blank);
    let seen: Vec<&str> = words
        .filter(|word| !word.chars().all(is_invisible))
        .collect();
    seen.join(" ")
}

/// Whether an invisible character is part of how words or emoji are spelled, and takes no room.
#[cfg(feature = "serve")]
fn is_joiner(c: char) -> bool {
    matches!(
        c.general_category(),
        GeneralCategory::Format | GeneralCategory::NonspacingMark
    )
}

/// The text with its control characters spelled out.
pub fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        if c == char::REPLACEMENT_CHARACTER {
            escaped.push('?');
        } else if is_control(c) {
            escaped.extend(c.escape_default());
        } else {
            escaped.push(c);
        }
    }
    escaped
}

pub fn escape_path(path: &Path) -> String {
    escape(&path.to_string_lossy())
}

/// A user's text as it is shown back to them: escaped, short and in quotes.
pub fn quote(text: &str) -> String {
    let start: String = text.chars().take(MAX_QUOTED).collect();
    let rest = if start.len() < text.len() { "..." } else { "" };
    format!("\"{}{rest}\"", escape(&start))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_codes_are_spelled_out() {
        let quoted = quote("a\x1b[2J\u{9b}\u{202e}\r");
        assert_eq!(quoted, r#""a\u{1b}[2J\u{9b}\u{202e}\r""#);
    }
}
