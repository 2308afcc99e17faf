//! Lines in and out, as people and scripts really send them.

use std::io::{self, BufReader, Read, Write};
use std::time::{Duration, Instant};

use crate::failure::Failure;
use crate::platform::{Event, Input, Stdout, terminal};

/// The most that is kept of one line, which is well over the longest name.
const MAX_LINE: usize = 4096;

/// The time between a bot's moves.
const PACE: Duration = Duration::from_millis(700);

/// Why line mode ends before the game does.
pub enum Stop {
    Quit,
    InputEnded,
    Failed(Failure),
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Stop {
        Stop::Failed(failure)
    }
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Stop {
        Stop::Failed(error.into())
    }
}

pub struct Console {
    input: BufReader<Input>,
    /// The last line ended in CR, so an LF next belongs to it.
    after_cr: bool,
    /// Enter was pressed, so bots keep no pace until the next question.
    hurried: bool,
}

impl Console {
    pub fn open() -> io::Result<Console> {
        Ok(Console {
            input: BufReader::new(Input::open()?),
            after_cr: false,
            hurried: false,
        })
    }

    pub fn say(&self, line: &str) -> Result<(), Stop> {
        Ok(writeln!(Stdout, "{line}")?)
    }

    /// Returns the answer, trimmed.
    pub fn ask(&mut self, question: &str) -> Result<String, Stop> {
        write!(Stdout, "{question}")?;

        self.hurried = false;
        self.read_line()
    }

    /// Waits, if there is a person to wait for.
    pub fn wait_for_enter(&mut self) -> Result<(), Stop> {
        if terminal::is_input() {
            quit_on_q(&self.ask("(enter to continue)")?)
        } else {
            Ok(())
        }
    }

    /// Leaves time to read a bot's last move, if somebody is watching. Enter cuts it short.
    pub fn keep_pace(&mut self) -> Result<(), Stop> {
        if terminal::is_input()
            && terminal::is_output()
            && !self.hurried
            && self.input.get_mut().wait(Some(Instant::now() + PACE))? == Event::Readable
        {
            self.hurried = true;
            quit_on_q(&self.read_line()?)?;
        }
        Ok(())
    }

    fn read_line(&mut self) -> Result<String, Stop> {
        let mut line = Vec::new();
        let mut bytes = self.input.by_ref().bytes();
        loop {
            let Some(byte) = bytes.next().transpose()? else {
                if line.is_empty() {
                    return Err(Stop::InputEnded);
                }
                break;
            };
            match (byte, std::mem::replace(&mut self.after_cr, byte == b'\r')) {
                (b'\n', true) => {}
                (b'\n' | b'\r', _) => break,
                _ if line.len() < MAX_LINE => line.push(byte),
                // Whatever is dropped leaves a mark, so that the start is not taken for the whole.
                _ if !byte.is_ascii_whitespace() => line[MAX_LINE - 1] = b'?',
                _ => {}
            }
        }
        let padding = |c: char| c.is_whitespace() || c == '\u{feff}';
        Ok(String::from_utf8_lossy(&line)
            .trim_matches(padding)
            .to_string())
    }
}

pub fn quit_on_q(answer: &str) -> Result<(), Stop> {
    if matches!(answer.to_lowercase().as_str(), "q" | "quit") {
        Err(Stop::Quit)
    } else {
        Ok(())
    }
}
