//! Styles by role.
//!
//! Running text keeps the terminal's own colours, so that it reads on light and dark alike. Colour
//! is for shapes and labels, and nothing is told by colour alone.

use ratatui::style::{Color, Style};

use crate::play::Record;

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = Style::new().bold();
pub const ACCENT: Style = Style::new().magenta();
pub const KEY: Style = ACCENT.bold();
pub const GOLD: Style = Style::new().yellow();
/// Red is kept for the pig, and for what has gone wrong.
pub const BAD: Style = Style::new().red();

/// With more players than this, colours are used again.
pub const COLOR_COUNT: usize = 7;
const PLAYERS: [Color; COLOR_COUNT] = [
    Color::Cyan,
    Color::Magenta,
    Color::Green,
    Color::Blue,
    Color::Yellow,
    Color::LightMagenta,
    Color::DarkGray,
];

/// The colour of whoever has this seat in the first game.
pub fn seat_color(seat: usize) -> Color {
    PLAYERS[seat % PLAYERS.len()]
}

/// A player's colour, which goes with them when a rematch moves the seats round.
pub fn player(record: &Record, seat: usize) -> Color {
    seat_color((seat + record.start.rematches as usize) % record.seats().len())
}

pub fn shape(color: Color) -> Style {
    PLAIN.fg(color)
}

/// For large letters and digits. Yellow ones could not be read on white.
pub fn figure(color: Color) -> Style {
    if color == Color::Yellow {
        PLAIN
    } else {
        shape(color)
    }
}

/// Words on a patch of colour. They are reversed, so that the patch is there without colour too.
pub fn label(color: Color) -> Style {
    let is_light = matches!(
        color,
        Color::Cyan | Color::Green | Color::Yellow | Color::LightMagenta
    );
    let letters = if is_light { Color::Black } else { Color::White };
    STRONG.fg(color).bg(letters).reversed()
}
