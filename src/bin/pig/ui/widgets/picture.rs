//! Pictures, made of text or of coloured pixels.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::widgets::Widget;

use crate::ui::{art, draw};

/// Lines of characters that are one cell wide, drawn in the middle of an area.
pub struct Picture<'a>(pub &'a str, pub Style);

impl Widget for Picture<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Picture(picture, style) = self;
        let size = art::size(picture);
        let area = draw::centre(area, size.width, size.height);
        for (y, line) in (area.top()..area.bottom()).zip(picture.lines()) {
            for (x, c) in (area.left()..area.right()).zip(line.chars()) {
                buffer[(x, y)].set_char(c).set_style(style);
            }
        }
    }
}

/// Fills an area with square pixels, two in a cell. Where there is no colour, the background shows.
pub fn paint(area: Rect, buffer: &mut Buffer, color_at: impl Fn(u16, u16) -> Option<Color>) {
    for position in area.positions() {
        let (x, y) = (position.x - area.x, 2 * (position.y - area.y));
        let cell = &mut buffer[position];
        match (color_at(x, y), color_at(x, y + 1)) {
            (None, None) => continue,
            (Some(top), Some(bottom)) if top == bottom => cell.set_char(' ').set_bg(top),
            (Some(top), Some(bottom)) => cell.set_char('▀').set_fg(top).set_bg(bottom),
            (Some(top), None) => cell.set_char('▀').set_fg(top),
            (None, Some(bottom)) => cell.set_char('▄').set_fg(bottom),
        };
    }
}
