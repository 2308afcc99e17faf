//! Colours and attributes, as the codes that select them.

use std::fmt::Write;

use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier};

const ATTRIBUTES: [(Modifier, u8); 9] = [
    (Modifier::BOLD, 1),
    (Modifier::DIM, 2),
    (Modifier::ITALIC, 3),
    (Modifier::UNDERLINED, 4),
    (Modifier::SLOW_BLINK, 5),
    (Modifier::RAPID_BLINK, 6),
    (Modifier::REVERSED, 7),
    (Modifier::HIDDEN, 8),
    (Modifier::CROSSED_OUT, 9),
];

/// The style that a terminal writes in. The default is the terminal's own.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Pen {
    foreground: Color,
    background: Color,
    modifier: Modifier,
}

impl Pen {
    pub const PLAIN: Pen = Pen {
        foreground: Color::Reset,
        background: Color::Reset,
        modifier: Modifier::empty(),
    };

    pub fn of(cell: &Cell) -> Pen {
        Pen {
            foreground: cell.fg,
            background: cell.bg,
            modifier: cell.modifier,
        }
    }

    /// Whether a space written with this pen can be seen.
    pub fn marks_spaces(self) -> bool {
        let lines = Modifier::REVERSED | Modifier::UNDERLINED | Modifier::CROSSED_OUT;
        self.background != Color::Reset || self.modifier.intersects(lines)
    }

    /// Writes the code that changes to this pen from an `old` one, or from one that is not known.
    pub fn write_code(self, old: Option<Pen>, text: &mut String) {
        // Not every terminal can turn off one attribute, but all can start again.
        let mut numbers = self.numbers_from(Pen::PLAIN);
        numbers.insert(0, 0);
        if let Some(old) = old.filter(|old| self.modifier.contains(old.modifier)) {
            let changes = self.numbers_from(old);
            if changes.len() < numbers.len() {
                numbers = changes;
            }
        }
        *text += "\x1b[";
        for number in numbers {
            // Writing to a `String` cannot fail.
            let _ = write!(text, "{number};");
        }
        text.pop();
        text.push('m');
    }

    fn numbers_from(self, old: Pen) -> Vec<u8> {
        let mut numbers = Vec::with_capacity(8);
        for (attribute, number) in ATTRIBUTES {
            if self.modifier.contains(attribute) && !old.modifier.contains(attribute) {
                numbers.push(number);
            }
        }
        if self.foreground != old.foreground {
            push_color(self.foreground, 30, &mut numbers);
        }
        if self.background != old.background {
            push_color(self.background, 40, &mut numbers);
        }
        numbers
    }
}

/// `black` is the number of the first colour: 30 for text, and 40 for the background.
fn push_color(color: Color, black: u8, numbers: &mut Vec<u8>) {
    let offset = match color {
        Color::Black => 0,
        Color::Red => 1,
        Color::Green => 2,
        Color::Yellow => 3,
        Color::Blue => 4,
        Color::Magenta => 5,
        Color::Cyan => 6,
        Color::Gray => 7,
        Color::Reset => 9,
        Color::DarkGray => 60,
        Color::LightRed => 61,
        Color::LightGreen => 62,
        Color::LightYellow => 63,
        Color::LightBlue => 64,
        Color::LightMagenta => 65,
        Color::LightCyan => 66,
        Color::White => 67,
        Color::Indexed(index) => return numbers.extend([black + 8, 5, index]),
        Color::Rgb(red, green, blue) => return numbers.extend([black + 8, 2, red, green, blue]),
    };
    numbers.push(black + offset);
}
