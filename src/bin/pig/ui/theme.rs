//! Colours and styles by role.
//!
//! The colours are from the 256-colour cube, so they are the same in every theme. Any that is used
//! for letters has a contrast of 3:1 on both black and white. Running text keeps the terminal's own
//! colour, and nothing is told by colour alone.

use ratatui::style::{Color, Style};

use crate::play::Record;
use crate::view::Tone;

/// Pink is the pig's alone.
pub const PINK: Color = Color::Indexed(168);
pub const GOLD: Color = Color::Indexed(136);
pub const GREY: Color = Color::Indexed(244);
/// For a button that is not the likely one. Grey would look disabled.
pub const SLATE: Color = Color::Indexed(60);
pub const RED: Color = Color::Indexed(160);
pub const WHITE: Color = Color::Indexed(231);

pub const PIG_SKIN: Color = Color::Indexed(218);
pub const PIG_SNOUT: Color = Color::Indexed(211);
pub const PIG_EYE: Color = Color::Indexed(53);
pub const PIG_TEAR: Color = Color::Indexed(32);
pub const DIE_FACE: Color = Color::Indexed(230);
pub const DIE_EDGE: Color = Color::Indexed(144);
pub const DIE_PIP: Color = Color::Indexed(235);

/// For the strategy map, from holding soonest to holding latest.
pub const RAMP: [Color; 6] = [
    Color::Indexed(24),
    Color::Indexed(31),
    Color::Indexed(73),
    Color::Indexed(150),
    Color::Indexed(221),
    Color::Indexed(208),
];

/// With more players than this, colours are used again.
pub const PLAYERS: [Color; 7] = [
    Color::Indexed(32),
    Color::Indexed(166),
    Color::Indexed(28),
    Color::Indexed(134),
    Color::Indexed(30),
    Color::Indexed(94),
    Color::Indexed(62),
];

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = Style::new().bold();
/// For frames and asides.
pub const QUIET: Style = PLAIN.fg(GREY);
pub const SELECTED: Style = STRONG.fg(PLAYERS[0]).bg(WHITE).reversed();
pub const PIG: Style = STRONG.fg(PINK);
pub const ERROR: Style = STRONG.fg(RED);

/// The colour of whoever has this seat in the first game.
pub fn seat_color(seat: usize) -> Color {
    PLAYERS[seat % PLAYERS.len()]
}

/// A player's colour, which goes with them when a rematch moves the seats round.
pub fn player(record: &Record, seat: usize) -> Color {
    seat_color(record.start.first_seat(seat))
}

pub fn tone(tone: Tone) -> Style {
    match tone {
        Tone::Plain => PLAIN,
        Tone::Strong => STRONG,
        Tone::Quiet => QUIET,
        Tone::Urgent => STRONG.fg(GOLD),
        Tone::Player(seat) => STRONG.fg(seat_color(seat)),
    }
}

pub fn shape(color: Color) -> Style {
    PLAIN.fg(color)
}

/// Words on a patch of colour. They are reversed, so that the patch is there without colour too.
pub fn label(color: Color) -> Style {
    STRONG.fg(color).bg(WHITE).reversed()
}

/// What stands for a colour on a terminal with 16. Bright black is avoided, and so are bright green,
/// yellow, blue and cyan: in Solarized they are the background and greys.
pub fn basic(color: Color) -> Color {
    match color {
        Color::Indexed(32 | 73) => Color::Cyan,
        Color::Indexed(166 | 160) => Color::Red,
        Color::Indexed(28 | 150) => Color::Green,
        Color::Indexed(134 | 24 | 31) => Color::Blue,
        Color::Indexed(30 | 208) => Color::LightRed,
        Color::Indexed(94 | 136 | 144 | 221) => Color::Yellow,
        Color::Indexed(62 | 218) => Color::LightMagenta,
        PINK | PIG_SNOUT => Color::Magenta,
        WHITE | DIE_FACE => Color::White,
        PIG_EYE | DIE_PIP => Color::Black,
        _ => Color::Reset,
    }
}
