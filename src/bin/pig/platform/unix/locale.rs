//! Whether the terminal can be expected to show UTF-8.

use std::env;
use std::process::Command;

use rustix::termios::{InputModes, tcgetattr};

use crate::text;

pub fn is_utf8() -> bool {
    let locale = locale();
    if let Some(is_utf8) = text::names_utf8(&locale) {
        return is_utf8;
    }
    terminal_says_utf8() || (!locale.is_empty() && system_says_utf8())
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

/// Only the C library knows that `en_IN` is UTF-8 and `en_US` is not. Calling it takes `unsafe`.
fn system_says_utf8() -> bool {
    let answer = Command::new("locale").arg("charmap").output();
    answer.is_ok_and(|answer| answer.stdout.trim_ascii() == b"UTF-8")
}
