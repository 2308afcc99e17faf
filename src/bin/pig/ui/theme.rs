//! Styles by role, and what becomes of a frame without colour or Unicode.
//!
//! Text keeps the terminal's own colours. Red, green and magenta read on both light and dark
//! backgrounds; yellow is kept for large shapes. Nothing is told by colour alone.

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier, Style};

use crate::wording::Tone;

#[derive(Debug, Clone, Copy)]
pub struct Look {
    pub ascii: bool,
    pub color: bool,
    pub animate: bool,
}

pub fn style(tone: Tone) -> Style {
    match tone {
        Tone::Plain => Style::new(),
        Tone::Strong => Style::new().add_modifier(Modifier::BOLD),
        Tone::Accent => Style::new().fg(Color::Magenta),
        Tone::Banked => Style::new().fg(Color::Green),
        Tone::AtStake => Style::new().fg(Color::Yellow),
        Tone::Bad => Style::new().fg(Color::Red),
    }
}

pub fn bold(tone: Tone) -> Style {
    style(tone).add_modifier(Modifier::BOLD)
}

/// For what nobody must miss.
pub fn loud(tone: Tone) -> Style {
    bold(tone).add_modifier(Modifier::REVERSED)
}

impl Look {
    /// Screens draw in colour and Unicode. This one pass takes out what the terminal lacks.
    pub fn fit(self, buffer: &mut Buffer) {
        if self.color && !self.ascii {
            return;
        }
        for cell in &mut buffer.content {
            if !self.color {
                cell.fg = Color::Reset;
            }
            if let Some(plain) = in_ascii(cell.symbol()).filter(|_| self.ascii) {
                cell.set_char(plain);
            }
        }
    }
}

/// Covers every symbol that we draw. Players' names stay as they were typed.
fn in_ascii(symbol: &str) -> Option<char> {
    Some(match symbol {
        "─" => '-',
        "│" => '|',
        "╭" | "╮" | "╰" | "╯" | "▒" => '+',
        "·" => '.',
        "█" | "▆" | "▄" | "▀" => '#',
        "●" => 'O',
        "★" => '*',
        "↑" => '^',
        "↓" => 'v',
        "←" | "‹" => '<',
        "→" | "›" => '>',
        _ => return None,
    })
}
