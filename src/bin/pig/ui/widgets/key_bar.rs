//! The bar at the bottom of a screen.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::text;
use crate::ui::keymap::Label;
use crate::ui::{Context, draw, theme};

/// The keys that do something now. Where room is short, they close up and the optional ones go.
pub struct KeyBar(pub Vec<Label>);

impl KeyBar {
    pub fn draw(mut self, area: Rect, context: &Context, frame: &mut Frame) {
        let room = usize::from(area.width);
        for label in &mut self.0 {
            let (before, after) = label.arrows();
            label.key = format!("{}{}{}", before.trim(), label.key, after.trim());
        }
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
            let start = draw::width(&line);
            let style = if label.is_allowed {
                theme::STRONG
            } else {
                theme::QUIET
            };
            line.push_span(Span::styled(label.key, style));
            line.push_span(Span::styled(
                format!(" {}{:gap$}", label.does, ""),
                theme::QUIET,
            ));
            let whole = Rect {
                width: draw::width(&line).min(area.width),
                ..area
            };
            for (column, action) in (start..).zip(label.actions) {
                context.targets.add(draw::skip(whole, column), &[action]);
            }
        }
        draw::line(frame.buffer_mut(), area, line);
    }

    /// With so many columns between the keys.
    pub fn width(&self, gap: usize) -> usize {
        let widths = self
            .0
            .iter()
            .map(|label| text::width(&label.key) + 1 + label.does.len());
        1 + widths.sum::<usize>() + gap * self.0.len().saturating_sub(1)
    }
}
