//! Undoing what editors and power cuts do to a file.

use std::borrow::Cow;

/// A file's text. A Windows editor may add a byte-order mark or save as UTF-16, and `decode` goes
/// by the mark. Bytes that make no character become U+FFFD, which no name may have.
pub fn to_text(bytes: &[u8]) -> Cow<'_, str> {
    let (text, _encoding, _had_errors) = encoding_rs::UTF_8.decode(bytes);
    text
}

/// The lines that are not blank, trimmed, each with its number.
pub fn numbered_lines(text: &str) -> Vec<(usize, &str)> {
    // A torn file can end in the middle of a character.
    let text = text
        .strip_suffix(char::REPLACEMENT_CHARACTER)
        .unwrap_or(text);
    let mut lines = Vec::new();
    for (index, line) in before_any_hole(text).lines().enumerate() {
        let line = line.trim_ascii();
        if !line.is_empty() {
            lines.push((index + 1, line));
        }
    }
    lines
}

/// A power cut can leave 0s where a block was never written: up to the end of the file, or of a
/// disk sector. Any other 0 is damage.
fn before_any_hole(text: &str) -> &str {
    let Some((before, rest)) = text.split_once('\0') else {
        return text;
    };
    let after = rest.trim_start_matches('\0');
    let end_of_hole = text.len() - after.len();
    if after.is_empty() || end_of_hole.is_multiple_of(512) {
        before
    } else {
        text
    }
}
