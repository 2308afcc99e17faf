//! A remark in a small window, which has no log to show it in.

use ratatui::Frame;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Paragraph};

use super::remark_lines;
use crate::text;
use crate::ui::{Context, draw, theme};
use crate::view::Remark;

/// Where a remark may not fit in its usual place, it covers the top of the screen for a turn or so.
pub fn draw_talk(remark: &Remark, context: &Context, frame: &mut Frame) {
    let mut area = context.stage();
    let turn = context
        .view
        .record()
        .map_or(0, |record| record.turn_count());
    let is_cramped = !context.is_roomy() && !context.is_too_small();
    if !is_cramped || turn > remark.turn + 1 || remark_lines(remark, area.width).len() <= 1 {
        return;
    }

    let columns = usize::from(area.width);
    let speaker = format!("{} says:", text::shorten(&remark.name, columns / 2));
    let mut lines = vec![marked(draw::span(speaker, theme::STRONG))];
    for words in text::wrap(&remark.words, columns.saturating_sub(2)) {
        lines.push(marked(draw::span(words, theme::PLAIN)));
    }
    lines.push(Line::styled("─".repeat(columns), theme::QUIET));

    area.height = area.height.min(lines.len() as u16);
    frame.render_widget(Clear, area);
    frame.render_widget(Paragraph::new(lines), area);
}

/// The mark keeps a line from passing for a move.
fn marked(words: Span<'static>) -> Line<'static> {
    Line::from(vec![Span::styled("» ", theme::STRONG), words])
}
