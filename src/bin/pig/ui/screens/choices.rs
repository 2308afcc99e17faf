//! A list with one row selected and a word about it below, as menus and the lobby have.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::text::Line;
use ratatui::widgets::{List, Widget};

use crate::text;
use crate::ui::{draw, theme};

/// How many rows there are, and what to say about the selected one.
pub struct Choices<'a> {
    pub count: usize,
    pub selected: usize,
    pub advice: &'a str,
    /// Takes the advice's place.
    pub complaint: Option<&'a str>,
}

impl Choices<'_> {
    /// `row` gives the words at the left and the right of a row. Returns the selected row's place.
    pub fn draw(
        &self,
        area: Rect,
        buffer: &mut Buffer,
        row: impl Fn(usize) -> (String, String),
    ) -> Position {
        let (words, style) = match self.complaint {
            Some(complaint) => (complaint, theme::BAD),
            None => (self.advice, theme::PLAIN),
        };
        let rows = text::wrap(words, area.width.into()).len().clamp(1, 3) as u16;
        let [list, advice] = Layout::vertical([Fill(1), Length(rows)]).areas(area);
        draw::notice(buffer, advice, words, style);

        // With room, each row has a blank one above it.
        let spacing = if usize::from(list.height) > 2 * self.count {
            2
        } else {
            1
        };
        let shown = draw::around(self.selected, self.count, list.height);
        let mut lines = Vec::new();
        for index in shown.clone() {
            let (left, right) = row(index);
            let room = usize::from(list.width).saturating_sub(4 + text::width(&right));
            let left = text::pad(&text::clip(&left, room), room);
            let style = if index == self.selected {
                theme::PLAIN.reversed()
            } else {
                theme::PLAIN
            };
            let marker = draw::marker(index, self.selected, &shown, self.count);
            if spacing == 2 {
                lines.push(Line::default());
            }
            lines.push(Line::from(vec![
                marker,
                draw::span(format!(" {left} {right} "), style),
            ]));
        }
        List::new(lines).render(list, buffer);
        let row = (self.selected.saturating_sub(shown.start) + 1) as u16 * spacing - 1;
        Position::new(list.x, list.y + row)
    }
}

/// A value that the sideways arrows change.
pub fn value(value: &str, is_selected: bool) -> String {
    if is_selected {
        format!("‹ {value} ›")
    } else {
        format!("{value}  ")
    }
}
