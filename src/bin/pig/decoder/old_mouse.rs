//! The old (X10) mouse report: `ESC [ M`, and then a byte each for the button, column and row.

const START: &[u8] = b"\x1b[M";
const LENGTH: usize = START.len() + 3;

/// Keeps a report's three bytes from being read as UTF-8, which could make one character of two.
#[derive(Default)]
pub struct OldMouse {
    /// How many bytes of a report have come.
    seen: usize,
}

impl OldMouse {
    /// The bytes of one read, with a space for each in a report that is not ASCII. After a silence,
    /// a report that lacks any of its three is given up.
    pub fn mask(&mut self, bytes: &[u8], after_silence: bool) -> Vec<u8> {
        if after_silence && self.seen >= START.len() {
            self.seen = 0;
        }
        let mut masked = Vec::with_capacity(bytes.len());
        for &byte in bytes {
            let is_inside = self.seen >= START.len();
            masked.push(if is_inside && !byte.is_ascii() {
                b' '
            } else {
                byte
            });
            self.seen = if byte == START[0] {
                1
            } else if is_inside || byte == START[self.seen] {
                (self.seen + 1) % LENGTH
            } else {
                0
            };
        }
        masked
    }
}
