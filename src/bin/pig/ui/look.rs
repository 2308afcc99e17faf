//! What becomes of a frame on a terminal that lacks some colours or symbols.

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};

use super::theme;
use crate::view::{Colors, Look, Symbols};

impl Look {
    /// Screens draw in colour and Unicode. This one pass takes out what the terminal lacks.
    pub fn fit(self, buffer: &mut Buffer) {
        // Most terminals lack nothing.
        if self.colors == Colors::Full && self.symbols == Symbols::Unicode {
            return;
        }
        for cell in &mut buffer.content {
            match self.colors {
                Colors::None => (cell.fg, cell.bg) = (Color::Reset, Color::Reset),
                Colors::Basic => use_basic_colors(cell),
                Colors::Full => {}
            }
            if let Some(plainer) = self.stand_in(cell.symbol()) {
                cell.set_char(plainer);
            }
        }
    }

    /// The same for text that is printed.
    pub fn fit_text(self, text: &str) -> String {
        let fit = |c: char| self.stand_in(c.encode_utf8(&mut [0; 4])).unwrap_or(c);
        text.chars().map(fit).collect()
    }

    fn stand_in(self, symbol: &str) -> Option<char> {
        match (self.symbols, symbol) {
            (Symbols::Unicode, _) => None,
            (Symbols::Console, "─" | "│" | "└" | "·" | "░" | "▒" | "█" | "↑" | "↓" | "←" | "→") => {
                None
            }
            (Symbols::Console, "╭") => Some('┌'),
            (Symbols::Console, "╮") => Some('┐'),
            (Symbols::Console, "╰") => Some('└'),
            (Symbols::Console, "╯") => Some('┘'),
            (Symbols::Console, "▆") => Some('█'),
            _ => in_ascii(symbol),
        }
    }
}

/// These colours differ from theme to theme, so letters keep clear of the lighter ones.
fn use_basic_colors(cell: &mut Cell) {
    let is_label = cell.modifier.contains(Modifier::REVERSED) && cell.bg == theme::WHITE;
    cell.fg = theme::basic(cell.fg);
    cell.bg = theme::basic(cell.bg);
    match cell.fg {
        Color::Reset if is_label => cell.bg = Color::Reset,
        Color::Cyan | Color::Green | Color::Yellow | Color::LightMagenta if is_label => {
            cell.bg = Color::Black
        }
        Color::Yellow if cell.symbol().starts_with(char::is_alphanumeric) => cell.fg = Color::Reset,
        _ => {}
    }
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
