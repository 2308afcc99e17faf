//! Pictures made of text: those in `assets/`, large digits and letters, and the pips of a die.
//!
//! A cell is about twice as high as it is wide. So with half blocks each holds two square pixels,
//! and a picture made of them can be enlarged.

use font8x8::{BASIC_FONTS, GREEK_FONTS, LATIN_FONTS, UnicodeFonts};
use ratatui::layout::Size;

use crate::view::Look;

pub const TITLE: &str = include_str!("../../../../assets/title.txt");
/// The faces side by side, with a letter for each pixel. `widgets/pig.rs` gives each letter its colour.
pub const PIG: &str = include_str!("../../../../assets/pig.txt");
pub const ASCII_MASCOT: &str = include_str!("../../../../assets/mascot-ascii.txt");
/// In these two, `L` and `R` stand for the eyes.
pub const ASCII_PIG: &str = include_str!("../../../../assets/pig-ascii.txt");
pub const SMALL_ASCII_PIG: &str = include_str!("../../../../assets/pig-ascii-small.txt");
pub const TROPHY: &str = include_str!("../../../../assets/trophy.txt");

/// The ten digits and a plus sign side by side, a space apart, and the width of a digit.
struct Font(&'static str, usize);

const PLUS_WIDTH: usize = 5;
const ASCII_DIGITS: Font = Font(include_str!("../../../../assets/digits-ascii.txt"), 3);
const SMALL_DIGITS: Font = Font(include_str!("../../../../assets/digits-small.txt"), 3);
const LARGE_DIGITS: Font = Font(include_str!("../../../../assets/digits-large.txt"), 6);

impl Font {
    fn write(&self, figures: &str) -> String {
        let Font(sheet, width) = *self;
        let mut picture = String::new();
        for line in sheet.lines() {
            for (place, figure) in figures.chars().enumerate() {
                if place > 0 {
                    picture.push(' ');
                }
                let (index, shown) = match figure.to_digit(10) {
                    Some(digit) => (digit as usize, width),
                    None => (10, width.min(PLUS_WIDTH)),
                };
                let padded = line.chars().chain(std::iter::repeat(' '));
                picture.extend(padded.skip(index * (width + 1)).take(shown));
            }
            picture.push('\n');
        }
        picture
    }
}

/// A number, which may have a plus sign, in the largest digits that fit. One digit is no larger
/// than two, so that a number keeps its size as it grows.
pub fn number(number: impl ToString, room: Size, look: Look) -> Option<String> {
    let figures = number.to_string();
    let times_fitting = |font: &Font| {
        let widest = size(&font.write(&format!("{figures:0<2}")));
        (room.width / widest.width).min(room.height / widest.height)
    };
    let (small, large) = (times_fitting(&SMALL_DIGITS), times_fitting(&LARGE_DIGITS));
    let ascii = !look.has_half_blocks();
    // At an even size the small digits have no half blocks, which ASCII lacks.
    let doubled = large.min(room.width / size(&SMALL_DIGITS.write(&figures)).width / 2);
    match (small, large) {
        (0, _) => None,
        _ if ascii && doubled == 0 => Some(ASCII_DIGITS.write(&figures)),
        _ if ascii => Some(enlarge(&SMALL_DIGITS.write(&figures), 2 * doubled)),
        (_, 0) => Some(SMALL_DIGITS.write(&figures)),
        _ => Some(enlarge(&LARGE_DIGITS.write(&figures), large)),
    }
}

/// A name in the largest letters that fit, if the font has them all.
pub fn letters(name: &str, room: Size, look: Look) -> Option<String> {
    let mut columns: Vec<[bool; 8]> = Vec::new();
    for c in name.chars() {
        let rows = BASIC_FONTS
            .get(c)
            .or(LATIN_FONTS.get(c))
            .or(GREEK_FONTS.get(c))?;
        // Only the columns with ink are kept, so that a narrow letter takes less room.
        let ink = rows.iter().fold(0, |ink, row| ink | row);
        let inked = if ink == 0 {
            0..2
        } else {
            ink.trailing_zeros()..8 - ink.leading_zeros()
        };
        columns.extend(inked.map(|x| rows.map(|row| row & (1 << x) != 0)));
        columns.push([false; 8]);
    }
    columns.pop();
    let width = columns.len().max(1) as u16;
    let mut times = (room.width / width).min(room.height / 4);
    if !look.has_half_blocks() {
        times -= times % 2;
    }
    (times > 0).then(|| from_pixels(width, 8, times, |x, y| columns[x][y]))
}

/// The pips of a face from 1 to 6, on a grid of 3 by 3.
pub fn has_pip(face: u32, column: usize, row: usize) -> bool {
    match (column, row) {
        (1, 1) => face % 2 == 1,
        (2, 0) | (0, 2) => face >= 2,
        (0, 0) | (2, 2) => face >= 4,
        (0, 1) | (2, 1) => face == 6,
        _ => false,
    }
}

/// A picture of half blocks, so many times as wide and as high.
pub fn enlarge(picture: &str, times: u16) -> String {
    if times == 1 {
        return picture.to_string();
    }
    let rows: Vec<Vec<char>> = picture.lines().map(|line| line.chars().collect()).collect();
    let is_set = |x: usize, y: usize| match rows[y / 2].get(x) {
        Some('█') => true,
        Some('▀') => y.is_multiple_of(2),
        Some('▄') => !y.is_multiple_of(2),
        _ => false,
    };
    let Size { width, height } = size(picture);
    let enlarged = from_pixels(width, 2 * height, times, is_set);
    enlarged.trim_end().to_string()
}

/// A picture of so many pixels, each enlarged so many times.
pub fn from_pixels(
    width: u16,
    height: u16,
    times: u16,
    is_set: impl Fn(usize, usize) -> bool,
) -> String {
    let pixel =
        |x: u16, y: u16| y < height * times && is_set((x / times).into(), (y / times).into());
    let mut picture = String::new();
    for y in (0..height * times).step_by(2) {
        for x in 0..width * times {
            picture.push(match (pixel(x, y), pixel(x, y + 1)) {
                (true, true) => '█',
                (true, false) => '▀',
                (false, true) => '▄',
                (false, false) => ' ',
            });
        }
        picture.push('\n');
    }
    picture
}

pub fn size(picture: &str) -> Size {
    let columns = picture.lines().map(|line| line.chars().count()).max();
    Size::new(columns.unwrap_or(0) as u16, picture.lines().count() as u16)
}
