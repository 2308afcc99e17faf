//! No key makes the real program panic, so this test runs itself in a terminal and panics there.

#[path = "../../../../tests/program/unix/terminal.rs"]
mod pseudo_terminal;

use crate::platform::terminal;
use pseudo_terminal::{Terminal, command};

#[test]
fn a_panic_puts_the_terminal_back() {
    if std::env::var_os("PIG_TEST_PANIC").is_some() {
        terminal::restore_on_panic();
        terminal::take().unwrap();
        panic!("on purpose");
    }
    let home = tempfile::tempdir().unwrap();
    let itself = command(std::env::current_exe().unwrap(), home.path()).env("PIG_TEST_PANIC", "1");
    let mut terminal =
        Terminal::open(itself.args(["--nocapture", "a_panic_puts_the_terminal_back"]));
    assert_eq!(terminal.exit_status(), Some(1));
    assert!(
        terminal
            .output
            .windows(8)
            .any(|code| code == b"\x1b[?1049h")
    );
    assert!(terminal.is_as_it_was() && terminal.text().contains("on purpose"));
}
