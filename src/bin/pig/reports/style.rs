//! Fitting a report to whoever reads it.

use crate::text;
use crate::view::{Colors, Look, Symbols};

/// How a report is printed.
#[derive(Clone, Copy)]
pub struct Style {
    /// The terminal's width. What is piped has 0.
    pub columns: u16,
    /// Words take the place of charts.
    pub is_plain: bool,
    pub look: Look,
    /// What the reader types to list these games.
    pub history_command: &'static str,
}

impl Style {
    /// For line mode on a server.
    pub const IN_WORDS: Style = Style {
        columns: 0,
        is_plain: true,
        look: Look {
            symbols: Symbols::Ascii,
            colors: Colors::None,
            animate: false,
        },
        history_command: "history",
    };

    /// The terminal's width, if these lines would wrap in it.
    pub fn too_narrow_for(self, lines: &[String]) -> Option<usize> {
        let columns = usize::from(self.columns);
        let would_wrap = columns > 0 && lines.iter().any(|line| text::width(line) > columns);
        would_wrap.then_some(columns)
    }
}

/// The width to draw a chart at, in a terminal of this width.
pub fn chart_columns(columns: u16) -> u16 {
    if columns == 0 {
        80
    } else {
        columns.clamp(40, 80)
    }
}
