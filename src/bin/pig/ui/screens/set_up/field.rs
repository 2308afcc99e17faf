//! One line of text being typed.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use tui_input::{Input, InputRequest};

use crate::play::names;
use crate::text;
use crate::ui::{Key, draw, theme};

/// What is wrong with what was typed.
#[derive(Debug, thiserror::Error)]
pub enum FieldError {
    #[error("Control and direction-override characters are not allowed.")]
    Control,
    #[error("That is far too long for this field.")]
    TooLong,
    #[error("That letter did not come as UTF-8. Set your terminal to UTF-8.")]
    NotUtf8,
}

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

    /// Shows the part of the text that the cursor is in, or a `placeholder` for none. Returns the
    /// cursor's place.
    pub fn draw(
        &self,
        placeholder: &str,
        is_focused: bool,
        area: Rect,
        buffer: &mut Buffer,
    ) -> Position {
        let room = usize::from(area.width);
        let (before, after) = self.around_cursor();
        let before = text::ending(before, room.saturating_sub(1));
        let (shown, style) = if self.text().is_empty() {
            (placeholder.to_string(), theme::PLAIN)
        } else if !is_focused {
            (text::clip(self.text(), room), theme::PLAIN)
        } else if self.edited {
            (format!("{before}{after}"), theme::STRONG)
        } else {
            (before.to_string(), theme::STRONG.reversed())
        };
        draw::line(buffer, area, draw::span(shown, style));
        if is_focused {
            buffer.set_style(area, theme::PLAIN.underlined());
        }
        Position::new(area.x + text::width(before) as u16, area.y)
    }

    pub fn leave(&mut self) {
        self.edited = false;
        self.input.handle(InputRequest::GoToEnd);
    }

    pub fn press(&mut self, key: &Key) -> Result<(), FieldError> {
        let request = match key {
            Key::Char(c) => return self.insert(&c.to_string()),
            Key::Paste(pasted) => {
                let line = pasted.trim_matches(['\r', '\n', '\t']);
                return self.insert(&line.replace(['\r', '\n', '\t'], " "));
            }
            Key::Backspace => InputRequest::DeletePrevChar,
            Key::Delete | Key::Ctrl('d') => InputRequest::DeleteNextChar,
            Key::Left => InputRequest::GoToPrevChar,
            Key::Right => InputRequest::GoToNextChar,
            Key::Home | Key::Ctrl('a') => InputRequest::GoToStart,
            Key::End | Key::Ctrl('e') => InputRequest::GoToEnd,
            Key::Ctrl('w') => InputRequest::DeletePrevWord,
            Key::Ctrl('u') => InputRequest::DeleteLine,
            _ => return Ok(()),
        };
        self.edited = true;
        self.input.handle(request);
        Ok(())
    }

    fn insert(&mut self, typed: &str) -> Result<(), FieldError> {
        if typed.contains(text::is_control) {
            return Err(FieldError::Control);
        }
        let kept = if self.edited { self.text().len() } else { 0 };
        if kept + typed.len() > names::MAX_BYTES {
            return Err(FieldError::TooLong);
        }
        if !self.edited {
            self.edited = true;
            self.input.reset();
        }
        for c in typed.chars() {
            self.input.handle(InputRequest::InsertChar(c));
        }
        if self.text().contains(char::REPLACEMENT_CHARACTER) {
            return Err(FieldError::NotUtf8);
        }
        Ok(())
    }
}
