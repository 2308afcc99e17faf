//! The frame that the menus, the lists, the help and the review share.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::screen::{Response, usual_response};
use crate::text;
use crate::ui::keymap::{self, KeyAction, Label, Scroll};
use crate::ui::widgets::{Header, KeyBar};
use crate::ui::{Context, draw, theme};

/// A titled area in the middle of the window, with its keys below.
pub struct Page<'a> {
    pub title: &'a str,
    /// The most that is wanted inside.
    pub size: Size,
    /// A sentence at the foot, or none. An error takes its place.
    pub footer: &'a str,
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

/// Draws the error, or else these words, in at least so many of the last rows. Returns the rest.
pub fn draw_footer(
    words: &str,
    least_rows: u16,
    area: Rect,
    context: &Context,
    frame: &mut Frame,
) -> Rect {
    let (words, style) = match context.error {
        Some(error) => (error, theme::ERROR),
        None if words.is_empty() => return area,
        None => (words, theme::PLAIN),
    };
    let rows = text::wrap(words, area.width.into()).len() as u16;
    let rows = rows.min(area.height / 2).max(least_rows);
    let [rest, footer] = Layout::vertical([Fill(1), Length(rows)]).areas(area);
    draw::notice(frame.buffer_mut(), footer, words, style);
    rest
}

impl Page<'_> {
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
            frame.render_widget(Header::titled(self.title), header);
        }
        KeyBar(self.keys).draw(keys, context, frame);
        draw_footer(self.footer, 1, inside, context, frame)
    }

    /// Draws a page of text from its line `top` on, and returns the area that it has.
    pub fn draw_text(
        mut self,
        lines: Vec<Line>,
        top: usize,
        context: &Context,
        frame: &mut Frame,
    ) -> Rect {
        self.size.height = lines.len().try_into().unwrap_or(u16::MAX);
        let inside = self.draw(context, frame);
        let shown: Vec<Line> = lines
            .into_iter()
            .skip(top)
            .take(inside.height.into())
            .collect();
        frame.render_widget(Paragraph::new(shown), inside);
        frame.set_cursor_position(inside.as_position());
        inside
    }
}

impl TextPage {
    pub fn new(columns: u16) -> TextPage {
        TextPage { columns, top: 0 }
    }

    pub fn handle_action(
        &mut self,
        action: KeyAction,
        line_count: usize,
        context: &Context,
    ) -> Response {
        if let KeyAction::Scroll(scroll) = action {
            let rows = usize::from(room(context, self.columns).height);
            self.top = scroll.apply(self.top, rows, line_count.saturating_sub(rows));
        }
        usual_response(action, context)
    }

    pub fn draw(&self, title: &str, lines: Vec<Line>, context: &Context, frame: &mut Frame) {
        let size = room(context, self.columns);
        let last_top = lines.len().saturating_sub(size.height.into());
        let mut keys = vec![
            KeyAction::Close.label("close"),
            KeyAction::Quit.label("quit"),
        ];
        if self.top < last_top {
            keys.insert(0, KeyAction::Scroll(Scroll::Down).label("more"));
        } else if last_top > 0 {
            keys.insert(0, keymap::scroll_label("scroll"));
        }
        let page = Page {
            title,
            size,
            footer: "",
            keys,
        };
        page.draw_text(lines, self.top.min(last_top), context, frame);
    }
}
