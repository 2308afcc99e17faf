//! The text that is waiting to be sent.

/// With this much waiting, no more answers are taken.
const MAX_WAITING: usize = 16 << 10;

/// Lines, and perhaps a prompt after them.
#[derive(Default)]
pub struct Outbox {
    text: String,
    /// The next line has to end this one first.
    pub is_mid_line: bool,
}

impl Outbox {
    pub fn write(&mut self, text: &str) {
        self.text += text;
    }

    pub fn write_line(&mut self, line: &str) {
        self.end_line();
        self.text += line;
        self.text.push('\n');
    }

    pub fn end_line(&mut self) {
        if std::mem::take(&mut self.is_mid_line) {
            self.text.push('\n');
        }
    }

    pub fn is_full(&self) -> bool {
        self.text.len() >= MAX_WAITING
    }

    pub fn take(&mut self) -> String {
        std::mem::take(&mut self.text)
    }
}
