//! Players' names. Every name passes through [`check`], wherever it comes from.

use caseless::Caseless;
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use crate::text;

const MAX_CHARACTERS: usize = 32;

/// Room for 32 of the longest emoji, but not for accents piled without end on one letter.
pub const MAX_BYTES: usize = 1280;

/// These come along unseen when a name is copied from a document.
const INVISIBLE: [char; 7] = [
    '\u{ad}', '\u{61c}', '\u{200b}', '\u{200e}', '\u{200f}', '\u{2060}', '\u{feff}',
];

/// Why a name is refused.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    #[error("A name cannot hold control or direction-override characters.")]
    Control,
    #[error("A name must be text in UTF-8.")]
    NotUtf8,
    #[error("That name is too long: up to {MAX_CHARACTERS} characters are allowed.")]
    TooLong,
    #[error("A letter can have up to {} accents or other marks.", text::MAX_MARKS)]
    TooManyMarks,
    #[error("That name has nothing in it that can be seen.")]
    Invisible,
}

/// The name as it will be shown, which may be blank, or why it is refused.
pub fn check(typed: &str) -> Result<String, NameError> {
    let name = typed.replace(INVISIBLE, "");
    let name = name.trim();
    if name.contains(text::is_control) {
        Err(NameError::Control)
    } else if name.contains(char::REPLACEMENT_CHARACTER) {
        Err(NameError::NotUtf8)
    } else if name.len() > MAX_BYTES || name.graphemes(true).count() > MAX_CHARACTERS {
        Err(NameError::TooLong)
    } else if text::width(name) == 0 {
        Ok(String::new())
    } else {
        Ok(name.to_string())
    }
}

/// What two names share when they are one person's, whatever their case and their accents' form.
pub fn identity(name: &str) -> String {
    name.nfd().default_case_fold().nfd().collect()
}

pub fn are_same(one: &str, other: &str) -> bool {
    one == other || identity(one) == identity(other)
}

/// What two names share when a reader cannot tell them apart.
pub fn appearance(name: &str) -> String {
    let visible = name.replace(text::is_invisible, "");
    identity(&visible.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// What a blank name becomes.
pub fn default_name(seat: usize) -> String {
    format!("Player {}", seat + 1)
}

/// Whether the name is a [`default_name`], which belongs to no one person.
pub fn is_default(name: &str) -> bool {
    match identity(name).strip_prefix("player ") {
        Some(number) => number.parse::<u8>().is_ok(),
        None => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn length_is_counted_as_a_reader_would() {
        assert!(check(&"👩‍👩‍👧‍👦".repeat(32)).is_ok());
        assert!(check(&"e\u{301}".repeat(32)).is_ok());
        assert!(check(&"e".repeat(33)).is_err());
        assert!(check(&format!("e{}", "\u{301}".repeat(1000))).is_err());
    }

    #[test]
    fn names_are_trimmed_and_controls_refused() {
        assert_eq!(check("\u{feff} Ann\r\n").as_deref(), Ok("Ann"));
        assert_eq!(check("\u{200b}\u{200d}").as_deref(), Ok(""));
        for name in [
            "A\x1b[2J",
            "A\u{202e}nn",
            "A\u{2067}nn",
            "A\tnn",
            "A\u{9b}nn",
        ] {
            assert!(check(name).is_err(), "{name:?}");
        }
    }

    #[test]
    fn case_and_the_form_of_an_accent_make_no_new_person() {
        assert_eq!(identity("ZO\u{cb}"), identity("zoe\u{308}"));
        assert_eq!(identity("Strauß"), identity("STRAUSS"));
        assert_ne!(identity("Zoe"), identity("Zoë"));
        assert!(is_default("player 12") && !is_default("Player One"));
    }
}
