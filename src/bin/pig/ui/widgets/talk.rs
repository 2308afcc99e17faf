//! A remark in a small window, which has no log to show it in.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Paragraph, Widget};

use crate::text;
use crate::ui::{draw, theme};
use crate::view::Remark;

/// The whole of a remark, over the top of whatever else is there.
pub struct Talk<'a>(pub &'a Remark);

impl Widget for Talk<'_> {
    fn render(self, mut area: Rect, buffer: &mut Buffer) {
        let columns = usize::from(area.width);
        let speaker = format!("{} says:", text::shorten(&self.0.name, columns / 2));
        let mut lines = vec![marked(draw::span(speaker, theme::STRONG))];
        for words in text::wrap(&self.0.words, columns.saturating_sub(2)) {
            lines.push(marked(draw::span(words, theme::PLAIN)));
        }
        lines.push(Line::styled("─".repeat(columns), theme::QUIET));

        area.height = area.height.min(lines.len() as u16);
        Clear.render(area, buffer);
        Paragraph::new(lines).render(area, buffer);
    }
}

/// The mark keeps a line from passing for a move.
fn marked(words: Span<'static>) -> Line<'static> {
    Line::from(vec![Span::styled("» ", theme::STRONG), words])
}
