//! Reading a file of public keys, which is like OpenSSH's `authorized_keys`.

use std::io::{self, Read};
use std::path::Path;

use russh::keys::PublicKey;

use super::error::ServeError;
use crate::platform::files;
use crate::saves::{self, StoreError};

/// Room for some thousands of keys.
const MAX_BYTES: u64 = 4 << 20;

/// The options of `authorized_keys` that forbid only what this server never allows.
const HONOURED: [&str; 4] = [
    "no-agent-forwarding",
    "no-port-forwarding",
    "no-user-rc",
    "no-x11-forwarding",
];

pub fn read_friends(path: &Path) -> Result<Vec<PublicKey>, ServeError> {
    let bytes = read(path).map_err(|error| StoreError::Read(path.into(), error))?;
    let text = saves::to_text(&bytes).replace("\r\n", "\n");
    let mut keys = Vec::new();
    for (index, line) in text.split(['\n', '\r']).enumerate() {
        let words: Vec<&str> = line.split_whitespace().collect();
        if words.first().is_none_or(|word| word.starts_with('#')) {
            continue;
        }
        let Some((start, key)) = find_key(&words) else {
            return Err(ServeError::NotAKey(path.into(), index + 1));
        };
        for option in words[..start].join(" ").split_terminator(',') {
            if !HONOURED.contains(&option.to_lowercase().as_str()) {
                return Err(ServeError::KeyOption(
                    path.into(),
                    index + 1,
                    option.to_string(),
                ));
            }
        }
        keys.push(key);
    }
    if keys.is_empty() {
        return Err(ServeError::NoKeys(path.into()));
    }
    Ok(keys)
}

/// A key is two words, after any options. russh's own reader of such lines takes options for a
/// key's type unless the line ends in a comment.
fn find_key(words: &[&str]) -> Option<(usize, PublicKey)> {
    for (start, pair) in words.windows(2).enumerate() {
        if let Ok(key) = pair.join(" ").parse() {
            return Some((start, key));
        }
    }
    None
}

/// Reads a file of keys, unless it is far too large to be one.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    files::open_to_read(path)?
        .take(MAX_BYTES + 1)
        .read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    Ok(bytes)
}
