//! Whether the terminal can be expected to show UTF-8.

use std::env;

use rustix::termios::{InputModes, tcgetattr};

use crate::text;

pub fn is_utf8() -> bool {
    text::names_utf8(&locale()).unwrap_or_else(terminal_says_utf8)
}

/// The locale that decides the encoding, or nothing.
fn locale() -> String {
    for name in ["LC_ALL", "LC_CTYPE", "LANG"] {
        let value = env::var_os(name).unwrap_or_default();
        if !value.is_empty() {
            return value.to_string_lossy().into_owned();
        }
    }
    String::new()
}

/// Terminal emulators set this flag, and SSH passes it on even where it drops the locale.
fn terminal_says_utf8() -> bool {
    let modes = tcgetattr(rustix::stdio::stdout());
    modes.is_ok_and(|modes| modes.input_modes.contains(InputModes::IUTF8))
}
