//! Keys and what they do, one below another.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::Span;

use crate::text;
use crate::ui::keymap::Label;
use crate::ui::{Context, draw, theme};

/// Every other row has one, and a click on the row presses its key.
pub struct KeyList(pub Vec<Label>);

impl KeyList {
    pub fn draw(self, area: Rect, context: &Context, frame: &mut Frame) {
        let widths = self.0.iter().map(|label| text::width(&label.key));
        let width = widths.max().unwrap_or(0);
        for (row, label) in area.rows().step_by(2).zip(self.0) {
            context.targets.add(row, &label.actions);
            let key = Span::styled(format!("{:>width$}  ", label.key), theme::STRONG);
            draw::line(frame.buffer_mut(), row, vec![key, Span::raw(label.does)]);
        }
    }
}
