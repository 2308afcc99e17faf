//! The frame that the menu, the lists, the help and the review share.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect, Size};
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget};

use crate::ui::keymap::Label;
use crate::ui::widgets::{Header, KeyBar};
use crate::ui::{Context, draw, theme};

/// A titled area in the middle of the window, with its keys below.
pub struct Page<'a> {
    pub title: &'a str,
    /// The most that is wanted inside.
    pub size: Size,
    pub keys: Vec<Label>,
}

/// The room inside a page that wants no more than so many columns.
pub fn room(context: &Context, columns: u16) -> Size {
    let area = context.stage();
    let (sides, ends) = if context.is_roomy() { (4, 3) } else { (0, 2) };
    Size::new(
        area.width.saturating_sub(sides).min(columns),
        area.height.saturating_sub(ends),
    )
}

impl Page<'_> {
    /// Draws the frame, and returns the area inside it.
    pub fn draw(self, context: &Context, buffer: &mut Buffer) -> Rect {
        if !context.is_roomy() {
            let rows = [Length(1), Fill(1), Length(1)];
            let [header, inside, keys] = Layout::vertical(rows).areas(context.stage());
            Header::titled(self.title).render(header, buffer);
            KeyBar(self.keys).render(keys, buffer);
            return inside;
        }
        let (columns, rows) = (
            self.size.width.saturating_add(4),
            self.size.height.saturating_add(3),
        );
        let area = draw::centre(context.stage(), columns, rows);
        let [body, keys] = Layout::vertical([Fill(1), Length(1)]).areas(area);
        let panel = draw::panel(self.title).border_style(theme::ACCENT);
        let inside = panel.inner(body);
        panel.render(body, buffer);
        KeyBar(self.keys).render(keys, buffer);
        inside
    }

    /// Draws a page of text from its line `top` on, and returns where that starts.
    pub fn draw_text(
        mut self,
        lines: Vec<Line>,
        top: usize,
        context: &Context,
        buffer: &mut Buffer,
    ) -> Position {
        self.size.height = lines.len().try_into().unwrap_or(u16::MAX);
        let inside = self.draw(context, buffer);
        let shown: Vec<Line> = lines
            .into_iter()
            .skip(top)
            .take(inside.height.into())
            .collect();
        Paragraph::new(shown).render(inside, buffer);
        inside.as_position()
    }
}
