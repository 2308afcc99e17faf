//! The bar at the bottom of a screen.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::text;
use crate::ui::keymap::Label;
use crate::ui::{draw, theme};

/// The keys that do something now. Where room is short, they close up and the optional ones go.
pub struct KeyBar(pub Vec<Label>);

impl Widget for KeyBar {
    fn render(mut self, area: Rect, buffer: &mut Buffer) {
        let room = usize::from(area.width);
        while self.width(2) > room
            && let Some(last) = self.0.iter().rposition(|label| label.is_optional)
        {
            self.0.remove(last);
        }
        let gap = [3, 2]
            .into_iter()
            .find(|&gap| self.width(gap) <= room)
            .unwrap_or(1);

        let mut line = Line::from(" ");
        for label in self.0 {
            line.push_span(Span::styled(label.key, theme::STRONG));
            line.push_span(Span::styled(
                format!(" {}{:gap$}", label.does, ""),
                theme::QUIET,
            ));
        }
        draw::line(buffer, area, line);
    }
}

impl KeyBar {
    fn width(&self, gap: usize) -> usize {
        let widths = self
            .0
            .iter()
            .map(|label| text::width(&label.key) + 1 + label.does.len());
        1 + widths.sum::<usize>() + gap * self.0.len().saturating_sub(1)
    }
}
