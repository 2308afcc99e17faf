//! A picture made of text.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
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
