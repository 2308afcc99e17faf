//! Undoing what editors and power cuts do to a file.

use std::borrow::Cow;

/// A Windows editor may add a byte-order mark, or save as UTF-16.
pub fn to_utf8(bytes: &[u8]) -> Cow<'_, [u8]> {
    match bytes {
        [0xff, 0xfe, rest @ ..] => from_utf16(rest, u16::from_le_bytes).into(),
        [0xfe, 0xff, rest @ ..] => from_utf16(rest, u16::from_be_bytes).into(),
        [0xef, 0xbb, 0xbf, rest @ ..] => rest.into(),
        _ => bytes.into(),
    }
}

fn from_utf16(bytes: &[u8], to_unit: fn([u8; 2]) -> u16) -> Vec<u8> {
    let (pairs, _odd_byte) = bytes.as_chunks();
    let units: Vec<u16> = pairs.iter().copied().map(to_unit).collect();
    String::from_utf16_lossy(&units).into_bytes()
}

/// The lines that are not blank, trimmed, each with its number.
pub fn numbered_lines(bytes: &[u8]) -> Vec<(usize, &[u8])> {
    let mut lines = Vec::new();
    for (index, line) in before_any_hole(bytes)
        .split(|&byte| byte == b'\n')
        .enumerate()
    {
        let line = line.trim_ascii();
        if !line.is_empty() {
            lines.push((index + 1, line));
        }
    }
    lines
}

/// A power cut can leave 0s where a block was never written: up to the end of the file, or of a
/// disk sector. Any other 0 is damage.
fn before_any_hole(bytes: &[u8]) -> &[u8] {
    if !bytes.contains(&0) {
        return bytes;
    }
    let start = bytes.iter().take_while(|&&byte| byte != 0).count();
    let end = start + bytes[start..].iter().take_while(|&&byte| byte == 0).count();
    if end == bytes.len() || end.is_multiple_of(512) {
        &bytes[..start]
    } else {
        bytes
    }
}
