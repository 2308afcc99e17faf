//! The frame that the menu, the lists, the help and the review share.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect, Size};
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget};

use crate::ui::keymap::{self, KeyAction, Label, Scroll};
use crate::ui::widgets::{Header, KeyBar};
use crate::ui::{Context, draw, theme};

/// A titled area in the middle of the window, with its keys below.
pub struct Page<'a> {
    pub title: &'a str,
    /// The most that is wanted inside.
    pub size: Size,
    pub keys: Vec<Label>,
}

/// A page that is only read, and how far it is scrolled.
pub struct TextPage {
    columns: u16,
    top: usize,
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

impl TextPage {
    pub fn new(columns: u16) -> TextPage {
        TextPage { columns, top: 0 }
    }

    pub fn scroll(&mut self, scroll: Scroll, line_count: usize, context: &Context) {
        let rows = usize::from(room(context, self.columns).height);
        self.top = scroll.apply(self.top, rows, line_count.saturating_sub(rows));
    }

    pub fn draw(
        &self,
        title: &str,
        lines: Vec<Line>,
        context: &Context,
        buffer: &mut Buffer,
    ) -> Position {
        let size = room(context, self.columns);
        let last_top = lines.len().saturating_sub(size.height.into());
        let mut keys = vec![KeyAction::Close.label(), KeyAction::Quit.label()];
        if self.top < last_top {
            keys.insert(0, KeyAction::Scroll(Scroll::Down).label_saying("more"));
        } else if last_top > 0 {
            keys.insert(0, keymap::scroll_label("scroll"));
        }
        Page { title, size, keys }.draw_text(lines, self.top.min(last_top), context, buffer)
    }
}
