//! The tests that need a Unix terminal.

#[cfg(feature = "serve")]
mod clients;
mod full_screen;
mod resuming;
mod ssh;
mod sshd;
pub mod terminal;
mod tmux;
mod ways_out;

use pty_process::blocking::Command;

use crate::home::{Home, PIG};
use terminal::Terminal;

impl Home {
    pub fn command(&self, args: &str) -> Command {
        terminal::command(PIG, self.path()).args(args.split_whitespace())
    }

    /// Opens the full screen, and waits for it.
    pub fn open(&self, args: &str) -> Terminal {
        let mut terminal = Terminal::open(self.command(args));
        terminal.wait_for("quit");
        terminal
    }

    /// Runs a script in a terminal, with the program in `$PIG`.
    pub fn script(&self, script: &str) -> Terminal {
        Terminal::open(
            terminal::command("sh", self.path())
                .env("PIG", PIG)
                .args(["-c", script]),
        )
    }
}
