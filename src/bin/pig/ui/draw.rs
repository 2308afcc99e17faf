//! Ways to put things in a frame. All of them stay inside the area that they are given.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Padding, Widget};

use super::{art, layout, theme};
use crate::text;
use crate::wording::Tone;

pub fn span(text: impl Into<String>, tone: Tone) -> Span<'static> {
    Span::styled(text.into(), theme::style(tone))
}

pub fn bold(text: impl Into<String>, tone: Tone) -> Span<'static> {
    Span::styled(text.into(), theme::bold(tone))
}

/// Draws a line in the top row of `area`, and takes that row from it.
pub fn line<'a>(buffer: &mut Buffer, area: &mut Rect, line: impl Into<Line<'a>>) {
    let mut line = line.into();
    for span in &mut line.spans {
        span.content = super::painter::reserve_room(span.content.to_string()).into();
    }
    line.render(layout::take_top(area, 1), buffer);
}

/// Like [`line()`], centred, and cut at the end if it is too long.
pub fn centred(buffer: &mut Buffer, area: &mut Rect, words: &str, style: Style) {
    let words = text::clip(words, area.width.into());
    line(buffer, area, Line::styled(words, style).centered());
}

/// Wraps text into as many rows as it needs, and takes them from `area`.
pub fn paragraph(buffer: &mut Buffer, area: &mut Rect, words: &str, tone: Tone) {
    for row in text::wrap(words, area.width.into()) {
        line(buffer, area, span(row, tone));
    }
}

/// Like [`paragraph`], centred.
pub fn centred_paragraph(buffer: &mut Buffer, area: &mut Rect, words: &str, style: Style) {
    for row in text::wrap(words, area.width.into()) {
        centred(buffer, area, &row, style);
    }
}

/// Draws a picture in the middle of `area`.
pub fn picture(buffer: &mut Buffer, area: Rect, picture: &str, style: Style) {
    let (columns, rows) = art::size(picture);
    let mut area = layout::centre(area, columns, rows);
    for row in picture.lines() {
        line(buffer, &mut area, Span::styled(row, style));
    }
}

/// Draws a box with a title, and returns the room inside it.
pub fn panel(buffer: &mut Buffer, area: Rect, title: &str, tone: Tone) -> Rect {
    let mut block = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(theme::style(tone))
        .padding(Padding::horizontal(1));
    if !title.is_empty() {
        block = block.title(bold(format!(" {title} "), tone));
    }
    let inside = block.inner(area);
    block.render(area, buffer);
    inside
}

/// The arrow for a row at the edge of a list, if more rows are hidden beyond it.
pub fn more(index: usize, shown: std::ops::Range<usize>, count: usize) -> &'static str {
    if index == shown.start && index > 0 {
        "↑"
    } else if index + 1 == shown.end && shown.end < count {
        "↓"
    } else {
        ""
    }
}

/// The first wording that fits, or else the last.
pub fn fitting(wordings: impl IntoIterator<Item = String>, columns: u16) -> String {
    let mut chosen = String::new();
    for wording in wordings {
        chosen = wording;
        if text::width(&chosen) <= columns.into() {
            break;
        }
    }
    chosen
}
