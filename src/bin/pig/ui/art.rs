//! The pictures in `assets/`, compiled in.

use super::layout::Scale;

pub const TITLE: &str = include_str!("../../../../assets/title.txt");
pub const PIG: &str = include_str!("../../../../assets/pig.txt");
pub const TROPHY: &str = include_str!("../../../../assets/trophy.txt");

/// Pictures of one width, side by side with a space between them.
struct Sheet(&'static str, usize);

const SMALL_DICE: Sheet = Sheet(include_str!("../../../../assets/dice-small.txt"), 9);
const MEDIUM_DICE: Sheet = Sheet(include_str!("../../../../assets/dice-medium.txt"), 14);
const LARGE_DICE: Sheet = Sheet(include_str!("../../../../assets/dice-large.txt"), 24);
const ASCII_DIGITS: Sheet = Sheet(include_str!("../../../../assets/digits-ascii.txt"), 3);
const SMALL_DIGITS: Sheet = Sheet(include_str!("../../../../assets/digits-small.txt"), 3);
const LARGE_DIGITS: Sheet = Sheet(include_str!("../../../../assets/digits-large.txt"), 6);

impl Sheet {
    /// The pictures with these numbers, in a row.
    fn pictures(&self, numbers: &[usize]) -> String {
        let Sheet(text, width) = *self;
        let gap = " ".repeat(width.div_ceil(4));
        let row = |line: &str| {
            let padded = || line.chars().chain(std::iter::repeat(' '));
            let cut = |number: &usize| padded().skip(number * (width + 1)).take(width).collect();
            numbers.iter().map(cut).collect::<Vec<String>>().join(&gap)
        };
        text.lines().map(row).collect::<Vec<_>>().join("\n")
    }
}

/// A die with up to six pips.
pub fn die(scale: Scale, pips: u32) -> String {
    let sheet = match scale {
        Scale::Small => SMALL_DICE,
        Scale::Medium => MEDIUM_DICE,
        Scale::Large => LARGE_DICE,
    };
    sheet.pictures(&[pips as usize])
}

/// A number in the largest digits that fit.
pub fn number(number: u32, columns: u16, rows: u16, ascii: bool) -> String {
    let digits: Vec<usize> = number
        .to_string()
        .bytes()
        .map(|digit| (digit - b'0').into())
        .collect();
    let sheets = [
        LARGE_DIGITS,
        if ascii { ASCII_DIGITS } else { SMALL_DIGITS },
    ];
    let fits = |picture: &String| size(picture).0 <= columns && size(picture).1 <= rows;
    sheets
        .iter()
        .map(|sheet| sheet.pictures(&digits))
        .find(fits)
        .unwrap_or(number.to_string())
}

/// Columns and rows.
pub fn size(picture: &str) -> (u16, u16) {
    let columns = picture
        .lines()
        .map(|line| line.chars().count())
        .max()
        .unwrap_or(0);
    (columns as u16, picture.lines().count() as u16)
}
