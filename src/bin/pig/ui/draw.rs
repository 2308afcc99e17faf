//! Small helpers for putting text into a frame.

use std::ops::Range;

use ratatui::Frame;
use ratatui::buffer::{Buffer, CellWidth};
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Borders, Padding};

use super::{theme, wide_text};
use crate::text;
use crate::view::Look;

/// Any text that may hold a name becomes a span here, and nowhere else.
pub fn span(text: impl Into<String>, style: Style) -> Span<'static> {
    Span::styled(wide_text::reserve_room(text.into()), style)
}

pub fn wrapped(words: &str, columns: u16, style: Style) -> Vec<Line<'static>> {
    let rows = text::wrap(words, columns.into());
    rows.into_iter()
        .map(|row| span(row, style).into())
        .collect()
}

pub fn width(line: &Line) -> u16 {
    line.width() as u16
}

/// Draws a line in the top row of `area`, and returns the place after its end.
pub fn line<'a>(buffer: &mut Buffer, area: Rect, line: impl Into<Line<'a>>) -> Position {
    if area.is_empty() {
        return area.as_position();
    }
    let (x, y) = buffer.set_line(area.x, area.y, &line.into(), area.width);
    Position::new(x.min(buffer.area.right() - 1), y)
}

/// Like [`line()`], in the middle of the row.
pub fn centred<'a>(buffer: &mut Buffer, area: Rect, words: impl Into<Line<'a>>) -> Position {
    let words = words.into();
    let margin = area.width.saturating_sub(width(&words)) / 2;
    line(buffer, skip(area, margin), words)
}

/// Wraps text in the middle of `area`, and returns the place after its end.
pub fn notice(buffer: &mut Buffer, area: Rect, words: &str, style: Style) -> Position {
    let lines = wrapped(words, area.width, style);
    let mut end = area.as_position();
    for (row, words) in centre(area, area.width, lines.len() as u16)
        .rows()
        .zip(lines)
    {
        end = centred(buffer, row, words);
    }
    end
}

/// A [`notice`] that is all there is to read, so the cursor rests after it.
pub fn only_notice(frame: &mut Frame, area: Rect, words: &str, style: Style) {
    let end = notice(frame.buffer_mut(), area, words, style);
    frame.set_cursor_position(end);
}

/// A box with a title.
pub fn panel(title: &str) -> Block<'static> {
    let block = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(theme::QUIET)
        .padding(Padding::horizontal(1));
    if title.is_empty() {
        return block;
    }
    block.title(vec![
        Span::raw("─"),
        span(format!(" {title} "), theme::STRONG.fg(Color::Reset)),
    ])
}

/// A titled line above an area, where there is no room for a box.
pub fn rule(title: &str) -> Block<'static> {
    Block::new()
        .borders(Borders::TOP)
        .border_style(theme::QUIET)
        .title(format!("─ {title} "))
}

/// The middle of `area`, of this size at most.
pub fn centre(area: Rect, columns: u16, rows: u16) -> Rect {
    let (width, height) = (columns.min(area.width), rows.min(area.height));
    Rect::new(
        area.x + (area.width - width) / 2,
        area.y + (area.height - height) / 2,
        width,
        height,
    )
}

/// Which of `count` items to show in so many rows, with one of them near the middle.
pub fn around(focus: usize, count: usize, rows: u16) -> Range<usize> {
    let shown = count.min(rows.into());
    let first = focus
        .saturating_sub(shown.saturating_sub(1) / 2)
        .min(count - shown);
    first..first + shown
}

/// What stands before an item: a mark for the focus, or an arrow if more are hidden beyond it.
pub fn marker(index: usize, focus: usize, shown: &Range<usize>, count: usize) -> Span<'static> {
    let marker = if index == focus {
        ">"
    } else if index == shown.start && index > 0 {
        "↑"
    } else if index + 1 == shown.end && shown.end < count {
        "↓"
    } else {
        " "
    };
    Span::styled(marker, theme::STRONG)
}

/// The first wording that fits, or else the last one clipped.
pub fn fitting(wordings: &[String], columns: u16) -> String {
    text::fitting(wordings, columns.into())
}

/// A name and the first ending that fits after it. The name is cut only if none does.
pub fn after_name(name: &str, endings: &[&str], columns: u16) -> String {
    let mut wordings: Vec<String> = endings.iter().map(|end| format!("{name}{end}")).collect();
    if let Some(shortest) = endings.last() {
        let room = usize::from(columns).saturating_sub(text::width(shortest));
        wordings.push(text::shorten(name, room.max(6)) + shortest);
    }
    fitting(&wordings, columns)
}

/// As many whole sentences as fit in one row, but at least one.
pub fn sentences(mut words: &str, columns: u16) -> String {
    while text::width(words) > columns.into()
        && let Some(stop) = words.rfind(". ")
    {
        words = &words[..=stop];
    }
    words.to_string()
}

/// Marks and what each stands for, in as many rows as they need.
pub fn legend(entries: Vec<(Span<'static>, String)>, columns: u16) -> Vec<Line<'static>> {
    let (mut lines, mut line) = (Vec::new(), Line::default());
    for (mark, meaning) in entries {
        let meaning = text::shorten(&meaning, usize::from(columns).saturating_sub(2));
        if usize::from(width(&line)) + 2 + text::width(&meaning) > columns.into() {
            lines.push(std::mem::take(&mut line));
        }
        line.push_span(mark);
        line.push_span(span(format!(" {meaning}   "), theme::PLAIN));
    }
    lines.push(line);
    lines
}

/// What has been drawn, as lines that can scroll or be printed with other text.
pub fn lines_of(buffer: &Buffer) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for row in buffer.content.chunks(buffer.area.width.max(1).into()) {
        let (mut line, mut x) = (Line::default(), 0);
        while let Some(cell) = row.get(x) {
            line.push_span(Span::styled(cell.symbol().to_string(), cell.style()));
            x += usize::from(cell.symbol().cell_width()).max(1);
        }
        lines.push(line);
    }
    lines
}

/// Lines as they are printed outside the full screen.
pub fn as_text(lines: &[Line], look: Look) -> Vec<String> {
    let mut printed = Vec::new();
    for line in lines {
        let text = wide_text::without_filler(line.to_string().trim_end());
        printed.push(look.fit_text(&text));
    }
    printed
}

/// The area without its first columns.
pub fn skip(area: Rect, columns: u16) -> Rect {
    let columns = columns.min(area.width);
    Rect {
        x: area.x + columns,
        width: area.width - columns,
        ..area
    }
}
