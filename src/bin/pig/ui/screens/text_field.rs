//! One line of text being typed.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use tui_input::{Input, InputRequest};

use super::Response;
use crate::play::names;
use crate::text;
use crate::ui::{draw, theme};

/// A text and a cursor in it.
#[derive(Default)]
pub struct TextField {
    input: Input,
    /// Until this is set the text counts as selected, so that typing replaces it.
    edited: bool,
}

impl TextField {
    pub fn new(text: impl ToString) -> TextField {
        TextField {
            input: Input::new(text.to_string()),
            edited: false,
        }
    }

    pub fn text(&self) -> &str {
        self.input.value()
    }

    /// The same field with a star for each character.
    pub fn masked(&self) -> TextField {
        let stars = "*".repeat(self.text().chars().count());
        TextField {
            input: Input::new(stars).with_cursor(self.input.cursor()),
            edited: true,
        }
    }

    pub fn is_blank(&self) -> bool {
        self.text().trim().is_empty()
    }

    /// Whether somebody is in the middle of typing here, so that keys mean text and no more.
    pub fn is_being_typed(&self) -> bool {
        self.edited && !self.text().is_empty()
    }

    /// The text before the cursor, and after it.
    fn around_cursor(&self) -> (&str, &str) {
        let cursor = self.text().char_indices().nth(self.input.cursor());
        self.text()
            .split_at(cursor.map_or(self.text().len(), |(byte, _)| byte))
    }

    /// Shows the start of the text, or a `placeholder` for none.
    pub fn draw(&self, placeholder: &str, area: Rect, buffer: &mut Buffer) {
        let shown = match self.text() {
            "" => draw::span(placeholder, theme::QUIET),
            typed => draw::span(text::clip(typed, area.width.into()), theme::PLAIN),
        };
        draw::line(buffer, area, shown);
    }

    /// Shows the part that the cursor is in, and returns the cursor's place.
    pub fn draw_focused(&self, placeholder: &str, area: Rect, buffer: &mut Buffer) -> Position {
        let room = usize::from(area.width);
        let (before, after) = self.around_cursor();
        let before = text::ending(before, room.saturating_sub(1));
        let (shown, style) = if self.text().is_empty() {
            (placeholder.to_string(), theme::QUIET)
        } else if self.edited {
            (format!("{before}{after}"), theme::STRONG)
        } else {
            (before.to_string(), theme::STRONG.reversed())
        };
        draw::line(buffer, area, draw::span(shown, style));
        buffer.set_style(area, theme::PLAIN.underlined());
        Position::new(area.x + text::width(before) as u16, area.y)
    }

    pub fn leave(&mut self) {
        self.edited = false;
        self.input.handle(InputRequest::GoToEnd);
    }

    pub fn edit(&mut self, request: InputRequest) {
        self.edited = true;
        self.input.handle(request);
    }

    /// Types at the cursor, or says why not.
    pub fn insert(&mut self, typed: &str) -> Response {
        let error = |why: &str| Response::Error(why.to_string());
        if typed.contains(text::is_control) {
            return error("Control and direction-override characters are not allowed.");
        }
        let kept = if self.edited { self.text().len() } else { 0 };
        if kept + typed.len() > names::MAX_BYTES {
            return error("That is far too long for this field.");
        }
        for c in typed.chars() {
            if !self.edited {
                self.input.reset();
            }
            self.edit(InputRequest::InsertChar(c));
        }
        if self.text().contains(char::REPLACEMENT_CHARACTER) {
            return error("That letter did not come as UTF-8. Set your terminal to UTF-8.");
        }
        Response::Nothing
    }
}
