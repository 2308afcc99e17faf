//! One line of text being typed.

use tui_input::{Input, InputRequest};

use crate::table::names;
use crate::text;
use crate::ui::keys::Key;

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

    /// Whether somebody is in the middle of typing here, so that keys mean text and no more.
    pub fn is_being_typed(&self) -> bool {
        self.edited && !self.text().is_empty()
    }

    /// The text before the cursor, and after it.
    pub fn around_cursor(&self) -> (&str, &str) {
        let cursor = self.text().char_indices().nth(self.input.cursor());
        self.text()
            .split_at(cursor.map_or(self.text().len(), |(byte, _)| byte))
    }

    pub fn leave(&mut self) {
        self.edited = false;
        self.input.handle(InputRequest::GoToEnd);
    }

    pub fn press(&mut self, key: &Key) -> Result<(), String> {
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

    fn insert(&mut self, typed: &str) -> Result<(), String> {
        if typed.contains(text::is_control) {
            return Err("Control and direction-override characters are not allowed.".to_string());
        }
        if typed.len() + if self.edited { self.text().len() } else { 0 } > names::MAX_BYTES {
            return Err("That is far too long for this field.".to_string());
        }
        if !std::mem::replace(&mut self.edited, true) {
            self.input.reset();
        }
        for c in typed.chars() {
            self.input.handle(InputRequest::InsertChar(c));
        }
        Ok(())
    }
}
