//! Words and numbers as they come from other keyboards and locales.

use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

/// A word or number in small ASCII letters and digits, as far as it has such a form. An input
/// method types `５０` or `ｒ`, and many keyboards have digits of their own.
pub fn fold(typed: &str) -> String {
    let mut folded = String::new();
    for c in typed.nfkc() {
        match c {
            '\u{2212}' | '\u{2010}'..='\u{2015}' | 'ー' => folded.push('-'),
            _ if is_digit(c) => folded.push(ascii_digit(c)),
            _ => folded.push(c.to_ascii_lowercase()),
        }
    }
    folded
}

fn is_digit(c: char) -> bool {
    c.general_category() == GeneralCategory::DecimalNumber
}

/// Unicode keeps each script's digits in a row, from 0 to 9.
fn ascii_digit(digit: char) -> char {
    let before = ('\0'..digit).rev().take_while(|&c| is_digit(c)).count();
    char::from(b'0' + (before % 10) as u8)
}

/// Whether a locale is UTF-8, if its name says. It is language_TERRITORY.ENCODING@modifier, and all
/// but the language may be missing.
pub fn names_utf8(locale: &str) -> Option<bool> {
    if locale.to_lowercase().replace('-', "").contains("utf8") {
        return Some(true);
    }
    (locale == "C" || locale == "POSIX" || locale.contains('.')).then_some(false)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_forms_of_letters_and_digits_are_folded() {
        let typed = ["５０", "٥٠", "५९", "−７", "Ｒｏｌｌ", "１，０００", "Zoë"];
        assert_eq!(
            typed.map(fold),
            ["50", "50", "59", "-7", "roll", "1,000", "zoë"]
        );
    }
}
