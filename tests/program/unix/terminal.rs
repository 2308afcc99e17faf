//! A program in a pseudo-terminal: type at it, and read its screen.
//!
//! The benchmarks and the demo use this too, and no user needs all of it.
#![allow(dead_code)]

use std::io::{Read, Write};
use std::path::Path;
use std::process::Child;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Once};
use std::time::{Duration, Instant};

use pty_process::Size;
use pty_process::blocking::{Command, Pts, Pty};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::process::{Pid, Signal, kill_process};
use rustix::termios::{InputModes, OptionalActions, tcgetattr, tcsetattr};
use wait_timeout::ChildExt;

/// Long enough for a busy machine. Nothing waits this long unless it is about to fail.
const PATIENCE: Duration = Duration::from_secs(20);

/// The process, and all that it has sent. The process is killed when this is dropped.
pub struct Terminal {
    pty: Option<Pty>,
    child: Child,
    parser: vt100::Parser,
    modes_at_start: String,
    pub output: Vec<u8>,
    pub started: Instant,
}

/// Tests that are started in the background ignore these signals, and so would their children. A signal
/// that is caught is back to its default in a child.
pub fn stop_ignoring_signals() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        for signal in [Signal::HUP, Signal::INT, Signal::QUIT, Signal::TSTP] {
            let always = Arc::new(AtomicBool::new(true));
            signal_hook::flag::register_conditional_default(signal.as_raw(), always).unwrap();
        }
    });
}

/// A command with its own home folder, and none of the real environment but the path.
pub fn command(program: impl AsRef<Path>, home: &Path) -> Command {
    stop_ignoring_signals();
    Command::new(program.as_ref())
        .env_clear()
        .envs([("TERM", "xterm-256color"), ("LANG", "C.UTF-8")])
        .env("PATH", std::env::var_os("PATH").unwrap_or_default())
        .env("HOME", home)
        .env("XDG_DATA_HOME", home.join(".local/share"))
}

impl Terminal {
    pub fn open(command: Command) -> Terminal {
        Terminal::sized(command, 80, 24)
    }

    pub fn sized(command: Command, columns: u16, rows: u16) -> Terminal {
        Terminal::prepared(command, columns, rows, |_| {})
    }

    pub fn left_non_blocking(command: Command) -> Terminal {
        Terminal::prepared(command, 80, 24, |pts| {
            rustix::io::ioctl_fionbio(pts, true).unwrap()
        })
    }

    /// A terminal that says, by its `IUTF8` flag, that it shows UTF-8.
    pub fn marked_utf8(command: Command) -> Terminal {
        Terminal::prepared(command, 80, 24, |pts| {
            let mut modes = tcgetattr(pts).unwrap();
            modes.input_modes.insert(InputModes::IUTF8);
            tcsetattr(pts, OptionalActions::Now, &modes).unwrap();
        })
    }

    fn prepared(command: Command, columns: u16, rows: u16, prepare: fn(&Pts)) -> Terminal {
        let (pty, pts) = pty_process::blocking::open().unwrap();
        prepare(&pts);
        pty.resize(Size::new(rows, columns)).unwrap();
        let (columns, rows) = if columns == 0 {
            (80, 24)
        } else {
            (columns, rows)
        };
        Terminal {
            modes_at_start: modes(&pty),
            parser: vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0),
            output: Vec::new(),
            pty: Some(pty),
            started: Instant::now(),
            child: command.spawn(pts).unwrap(),
        }
    }

    fn pty(&self) -> &Pty {
        self.pty.as_ref().unwrap()
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn send(&mut self, keys: impl AsRef<[u8]>) -> &mut Terminal {
        // Read between pieces, or both sides could wait for room to write.
        for (index, piece) in keys.as_ref().chunks(1500).enumerate() {
            while index > 0 && self.read(Duration::ZERO) > 0 {}
            self.pty().write_all(piece).unwrap();
        }
        self
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Terminal {
        self.parser
            .screen_mut()
            .set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        self.pty().resize(Size::new(rows, columns)).unwrap();
        self
    }

    pub fn hang_up(&mut self) {
        self.pty = None;
    }

    /// Whether output comes within `limit`. It is left unread.
    pub fn has_output(&self, limit: Duration) -> bool {
        let limit = Timespec::try_from(limit).unwrap();
        let mut watched = [PollFd::new(self.pty(), PollFlags::IN)];
        // The end of another test's child interrupts the wait.
        retry_on_intr(|| poll(&mut watched, Some(&limit))) == Ok(1)
    }

    /// Takes what output comes first within `limit`, and returns how many bytes that was.
    pub fn read(&mut self, limit: Duration) -> usize {
        let mut bytes = [0; 8192];
        let count = if self.has_output(limit) {
            self.pty().read(&mut bytes).unwrap_or(0)
        } else {
            0
        };
        self.parser.process(&bytes[..count]);
        self.output.extend(&bytes[..count]);
        count
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub fn text(&self) -> String {
        self.screen()
            .rows(0, u16::MAX)
            .map(|row| row.trim_end().to_string())
            .collect::<Vec<_>>()
            .join("\n")
    }

    /// Reads until `done`, which is asked again only when there is new output.
    #[track_caller]
    pub fn wait_until(&mut self, mut done: impl FnMut(&mut Terminal) -> bool) -> &mut Terminal {
        let deadline = Instant::now() + PATIENCE;
        while !done(self) {
            assert!(
                self.reads_more_by(deadline),
                "gave up waiting; the screen is:\n{}",
                self.text()
            );
        }
        self
    }

    /// False once the deadline has passed or the output has ended.
    fn reads_more_by(&mut self, deadline: Instant) -> bool {
        let left = deadline.saturating_duration_since(Instant::now());
        self.pty.is_some() && !left.is_zero() && self.read(left) > 0
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Terminal {
        self.wait_until(|terminal| terminal.text().contains(text))
    }

    /// Has the game drawn afresh, after all the keys sent so far, and returns that whole frame.
    pub fn repainted(&mut self) -> String {
        let start = self.output.len();
        self.send("\x0c").wait_until(|terminal| {
            let output = String::from_utf8_lossy(&terminal.output[start..]);
            // A frame ends by showing the cursor, and then placing it.
            let ends = |frame: &str| frame.contains("\x1b[?25h\x1b[") && frame.ends_with('H');
            output
                .split_once("\x1b[2J")
                .is_some_and(|(_, frame)| ends(frame))
        });
        self.text()
    }

    /// Waits for the end, and returns the exit status unless a signal killed the program.
    #[track_caller]
    pub fn exit_status(&mut self) -> Option<i32> {
        let deadline = Instant::now() + PATIENCE;
        while self.reads_more_by(deadline) {}
        let status = self.child.wait_timeout(PATIENCE).unwrap();
        assert!(
            status.is_some(),
            "it goes on; the screen is:\n{}",
            self.text()
        );
        status?.code()
    }

    pub fn has_its_first_modes(&self) -> bool {
        modes(self.pty()) == self.modes_at_start
    }

    pub fn is_as_it_was(&self) -> bool {
        let screen = self.screen();
        let changed = screen.alternate_screen() || screen.hide_cursor() || screen.bracketed_paste();
        let has_mouse = screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None;
        !changed && !has_mouse && self.has_its_first_modes()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn modes(pty: &Pty) -> String {
    let modes = tcgetattr(pty).unwrap();
    format!(
        "{:?}",
        (
            modes.input_modes,
            modes.output_modes,
            modes.control_modes,
            modes.local_modes
        )
    )
}
