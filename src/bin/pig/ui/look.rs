//! What becomes of a frame on a terminal without colour or Unicode.

use ratatui::buffer::Buffer;
use ratatui::style::Color;

/// What a terminal can show, and whether things move on it.
#[derive(Debug, Clone, Copy)]
pub struct Look {
    pub ascii: bool,
    pub color: bool,
    pub animate: bool,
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
                cell.bg = Color::Reset;
            }
            if self.ascii
                && let Some(plain) = in_ascii(cell.symbol())
            {
                cell.set_char(plain);
            }
        }
    }
}

pub fn to_ascii(text: &str) -> String {
    text.chars()
        .map(|c| in_ascii(c.encode_utf8(&mut [0; 4])).unwrap_or(c))
        .collect()
}

/// Covers every symbol that we draw. Players' names stay as they were typed.
fn in_ascii(symbol: &str) -> Option<char> {
    let plain = match symbol {
        "─" => '-',
        "│" | "▌" => '|',
        "╭" | "╮" | "╰" | "╯" | "└" | "▒" => '+',
        "·" => '.',
        "░" => ':',
        "▓" => '%',
        "█" | "▆" => '#',
        "▀" => '"',
        "▄" => ',',
        "●" => 'O',
        "★" => '*',
        "↑" => '^',
        "↓" => 'v',
        "←" | "‹" => '<',
        "→" | "›" | "»" => '>',
        "\u{fffd}" => '?',
        _ => return None,
    };
    Some(plain)
}
