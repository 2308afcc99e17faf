//! The screens, driven as the event loop drives them: keys and time in, frames out.

mod anything;

mod panic;
mod playing;
mod set_up;
mod snapshots;

use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::app::{App, Opening};
use super::keys::Key;
use super::{Look, screens};
use crate::cli::Cli;
use crate::saves::Saves;
use crate::table::Record;
use crate::table::Settings;
use crate::text;

/// A game whose dice start 2 2 5 3 5 6 2 3 2 5 3 5 6 1.
const GAME: &str = "-p Ziggy -p Elmer --seed 125";

/// After these, Elmer has just lost 40 points to a pig.
const TO_THE_PIG: &str = "rrrhrrrrrrrrrrr";

struct Driver {
    app: App,
    now: Instant,
}

impl Driver {
    /// The program as these options start it, at 80x24, with no animation and no saving.
    fn new(args: &str) -> Driver {
        let cli = Cli::read(format!("pig {args}").split_whitespace().map(Into::into)).unwrap();
        let settings = cli.game.over(Settings::default());
        let opening = settings
            .clone()
            .checked()
            .map_or(Opening::SetUp(settings, None), Opening::Game);
        let look = Look {
            ascii: args.contains("--ascii"),
            color: true,
            animate: false,
        };
        Driver::opening(opening, cli.game.coach, look)
    }

    fn opening(opening: Opening, coach: bool, look: Look) -> Driver {
        let now = Instant::now();
        Driver {
            app: App::new(opening, Saves::Unwanted, coach, look, now).unwrap(),
            now,
        }
        .sized(80, 24)
    }

    fn animated(mut self) -> Driver {
        self.app.look.animate = true;
        self
    }

    fn sized(mut self, columns: u16, rows: u16) -> Driver {
        self.app.window = Rect::new(0, 0, columns, rows);
        self
    }

    /// Presses keys. Those that are not characters have a symbol each.
    fn keys(mut self, keys: &str) -> Driver {
        for c in keys.chars() {
            let key = match c {
                '\n' => Key::Enter,
                '↑' => Key::Up,
                '↓' => Key::Down,
                '←' => Key::Left,
                '→' => Key::Right,
                '⇱' => Key::Home,
                '⇲' => Key::End,
                '⇟' => Key::PageDown,
                '⎋' => Key::Esc,
                '⌦' => Key::Delete,
                c => Key::Char(c),
            };
            self.app.press(key).unwrap();
        }
        self
    }

    fn after(mut self, milliseconds: u64) -> Driver {
        self.now += Duration::from_millis(milliseconds);
        self.app.tick(self.now).unwrap();
        self
    }

    /// Lets the slow work finish.
    fn solved(mut self) -> Driver {
        for job in self.app.take_jobs() {
            self.app.finish_job(job.run().unwrap()).unwrap();
        }
        self
    }

    fn record(&self) -> &Record {
        self.app.play().unwrap().record()
    }

    fn moves(&self) -> usize {
        self.record().moves().len()
    }

    fn text(&self) -> String {
        let mut buffer = Buffer::empty(self.app.window);
        screens::draw(&self.app, &mut buffer);
        text_of(&buffer)
    }

    #[track_caller]
    fn shows(self, words: &str) -> Driver {
        assert!(
            self.text().contains(words),
            "no {words:?} in\n{}",
            self.text()
        );
        self
    }

    #[track_caller]
    fn lacks(self, words: &str) -> Driver {
        assert!(
            !self.text().contains(words),
            "{words:?} in\n{}",
            self.text()
        );
        self
    }
}

fn text_of(buffer: &Buffer) -> String {
    let row = |y| {
        let (mut row, mut x) = (String::new(), 0);
        while x < buffer.area.width {
            row += buffer[(x, y)].symbol();
            x += text::width(buffer[(x, y)].symbol()).max(1) as u16;
        }
        row.trim_end().to_string()
    };
    (0..buffer.area.height)
        .map(row)
        .collect::<Vec<_>>()
        .join("\n")
}
