//! Characters from bytes that may be cut anywhere.

/// The start of a character whose last bytes have not come yet.
#[derive(Default)]
pub struct Utf8 {
    unfinished: Vec<u8>,
}

impl Utf8 {
    /// What is not UTF-8 leaves a mark, and takes no other character with it.
    pub fn decode(&mut self, bytes: &[u8]) -> String {
        let mut all = std::mem::take(&mut self.unfinished);
        all.extend(bytes);

        let mut text = String::new();
        let mut chunks = all.utf8_chunks().peekable();
        while let Some(chunk) = chunks.next() {
            text += chunk.valid();
            match chunk.invalid() {
                [] => {}
                [0xc2..=0xf4, ..] if chunks.peek().is_none() => {
                    self.unfinished = chunk.invalid().to_vec();
                }
                // The one-byte control codes of an 8-bit terminal.
                &[byte @ 0x80..=0x9f] => text.push(char::from(byte)),
                _ => text.push(char::REPLACEMENT_CHARACTER),
            }
        }
        text
    }
}
