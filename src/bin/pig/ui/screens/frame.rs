//! The frame that menus and pages share.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};

use crate::text;
use crate::ui::keymap::Label;
use crate::ui::widgets::{Header, KeyBar};
use crate::ui::{Context, Message, draw, theme};

/// A titled area in the middle of the window, with its keys below.
pub struct PageFrame<'a> {
    pub title: &'a str,
    /// The most that is wanted inside.
    pub size: Size,
    /// A sentence at the foot, or none. An error takes its place.
    pub footer: &'a str,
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

/// Draws the error, or else these words, in at least so many of the last rows. Returns the rest.
pub fn draw_footer(
    words: &str,
    least_rows: u16,
    area: Rect,
    context: &Context,
    frame: &mut Frame,
) -> Rect {
    let (words, style) = match context.message {
        Some(Message::Error(error)) => (error.as_str(), theme::ERROR),
        Some(Message::News(news)) => (news.as_str(), theme::STRONG),
        None if words.is_empty() => return area,
        None => (words, theme::PLAIN),
    };
    let rows = text::wrap(words, area.width.into()).len() as u16;
    let rows = rows.min(area.height / 2).max(least_rows);
    let [rest, footer] = Layout::vertical([Fill(1), Length(rows)]).areas(area);
    draw::notice(frame.buffer_mut(), footer, words, style);
    rest
}

impl PageFrame<'_> {
    /// Draws the frame, and returns the area inside it.
    pub fn draw(self, context: &Context, frame: &mut Frame) -> Rect {
        let (inside, keys);
        if context.is_roomy() {
            let (columns, rows) = (
                self.size.width.saturating_add(4),
                self.size.height.saturating_add(3),
            );
            let area = draw::centre(context.stage(), columns, rows);
            let [body, below] = Layout::vertical([Fill(1), Length(1)]).areas(area);
            let panel = draw::panel(self.title);
            (inside, keys) = (panel.inner(body), below);
            frame.render_widget(panel, body);
        } else {
            let rows = [Length(1), Fill(1), Length(1)];
            let [header, body, below] = Layout::vertical(rows).areas(context.stage());
            (inside, keys) = (body, below);
            frame.render_widget(Header::new(self.title, Vec::new()), header);
        }
        KeyBar(self.keys).draw(keys, context, frame);
        draw_footer(self.footer, 1, inside, context, frame)
    }
}
