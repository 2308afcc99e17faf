//! An app with a pretend keyboard, clock and screen.

use crossterm::event::{Event, KeyCode};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Position;
use ratatui::style::Color;

use super::support::{STILL, after, assert_is_wording, local_host, options, start_of_time};
use crate::app::App;
use crate::cli::Cli;
use crate::decoder::{Decoder, ctrl, key};
use crate::jobs::Pool;
use crate::local::LocalHost;
use crate::play::{Preferences, Record, Settings};
use crate::saves::Store;
use crate::ui::{Next, Ui, row_text};
use crate::view::{Host, Place, Request, Seating};
use crate::view::{Look, Symbols};

/// Each step returns the driver, so that a test reads as one story.
pub struct Driver {
    pub app: App<LocalHost>,
    pub jobs: Pool,
    pub has_quit: bool,
    terminal: Terminal<TestBackend>,
    /// What was drawn after the last step.
    pub frame: Buffer,
    milliseconds: u64,
}

impl Driver {
    /// The program as these options start it, at 80x24, with no animation and no saving.
    pub fn new(args: &str) -> Driver {
        Driver::with(args, None, STILL)
    }

    pub fn animated(args: &str) -> Driver {
        Driver::with(
            args,
            None,
            Look {
                animate: true,
                ..STILL
            },
        )
    }

    pub fn animated_in(store: Store, args: &str) -> Driver {
        Driver::with(
            args,
            Some(store),
            Look {
                animate: true,
                ..STILL
            },
        )
    }

    pub fn saving_in(store: Option<Store>, args: &str) -> Driver {
        Driver::with(args, store, STILL)
    }

    fn with(args: &str, store: Option<Store>, mut look: Look) -> Driver {
        let Cli {
            game: options,
            display,
            ..
        } = options(args);
        let settings = options.over(Settings::default()).unwrap();
        if args.contains("--ascii") {
            look.symbols = Symbols::Ascii;
        }
        let starts = settings.clone().checked().is_ok();
        Driver::open(
            settings,
            starts,
            store,
            look,
            Preferences {
                mouse: display.local_mouse(),
                ..options.advice.into()
            },
        )
    }

    /// At set-up with these settings, or else in their game.
    pub fn open(
        settings: Settings,
        starts: bool,
        store: Option<Store>,
        look: Look,
        preferences: Preferences,
    ) -> Driver {
        let (mut host, jobs) = local_host(settings.clone(), store);
        host.preferences = preferences;
        if starts {
            host.request(
                Request::Submit(settings, Seating::default()),
                start_of_time(),
            )
            .unwrap();
        }
        let ui = Ui::new(look, (80, 24), None, start_of_time().instant);
        let driver = Driver {
            app: App { host, ui },
            jobs,
            has_quit: false,
            terminal: Terminal::new(TestBackend::new(80, 24)).unwrap(),
            frame: Buffer::default(),
            milliseconds: 0,
        };
        driver.after(0)
    }

    fn drawn(mut self) -> Driver {
        let frame = self.terminal.draw(|frame| self.app.draw(frame));
        self.frame = frame.unwrap().buffer.clone();
        self
    }

    pub fn sized(mut self, columns: u16, rows: u16) -> Driver {
        self.terminal = Terminal::new(TestBackend::new(columns, rows)).unwrap();
        self.events(vec![Event::Resize(columns, rows)])
    }

    /// Presses the keys of a [`script`], all in one read.
    pub fn keys(self, keys: &str) -> Driver {
        self.events(script(keys))
    }

    /// Sends what a terminal does for this button of the mouse, at the last place with these words.
    pub fn mouse(self, button: u8, words: &str) -> Driver {
        let text = self.text();
        let (before, _) = text
            .rsplit_once(words)
            .unwrap_or_else(|| panic!("no {words:?} in\n{text}"));
        let (row, start) = before.split('\n').enumerate().last().unwrap();
        let place = format!("{button};{};{}", start.chars().count() + 1, row + 1);
        let bytes = format!("\x1b[<{place}M\x1b[<{place}m");
        self.events(Decoder::default().decode(bytes.as_bytes(), start_of_time().instant))
    }

    /// Takes a good look first.
    pub fn click(self, words: &str) -> Driver {
        self.after(500).mouse(0, words)
    }

    pub fn click_at(self, column: u16, row: u16) -> Driver {
        let bytes = format!("\x1b[<0;{};{}M", column + 1, row + 1);
        self.events(Decoder::default().decode(bytes.as_bytes(), start_of_time().instant))
    }

    pub fn events(mut self, events: Vec<Event>) -> Driver {
        self.has_quit |= self
            .app
            .handle_events(events, after(self.milliseconds))
            .unwrap()
            == Next::Quit;
        self.after(0)
    }

    pub fn after(mut self, milliseconds: u64) -> Driver {
        self.milliseconds += milliseconds;
        self.app.update(after(self.milliseconds)).unwrap();
        self.drawn()
    }

    /// Lets the slow work finish, and any that it leads to.
    pub fn solved(mut self) -> Driver {
        while self.jobs.run_all() {
            self = self.after(0);
        }
        self
    }

    /// Opens the menu, and moves to the row with these words.
    #[track_caller]
    pub fn in_menu(self, row: &str) -> Driver {
        let mut driver = self.keys("m");
        for _ in 0..12 {
            if driver.row_at_cursor().contains(row) {
                return driver;
            }
            driver = driver.keys("{down}");
        }
        panic!("no row {row:?} in\n{}", driver.text());
    }

    pub fn menu_rows(&self) -> Vec<&str> {
        let rows = self
            .app
            .host
            .view()
            .offers
            .iter()
            .filter(|offer| offer.place == Some(Place::Menu));
        rows.filter_map(|offer| offer.label.as_deref()).collect()
    }

    pub fn has_game(&self) -> bool {
        self.app.host.view().game().is_some()
    }

    pub fn record(&self) -> &Record {
        self.app.host.view().record().unwrap()
    }

    pub fn moves(&self) -> usize {
        self.record().moves().len()
    }

    pub fn farewell(&mut self) -> Option<String> {
        Some(self.app.host.current.as_mut()?.farewell())
    }

    fn cursor(&self) -> Position {
        self.terminal.backend().cursor_position()
    }

    pub fn text(&self) -> String {
        text_of(&self.frame)
    }

    pub fn row_at_cursor(&self) -> String {
        let row = self.cursor().y.into();
        self.text().split('\n').nth(row).unwrap().to_string()
    }

    /// The colour of the swatch that stands before a name.
    pub fn swatch(&self, name: &str) -> Color {
        let is_named = |cells: &&[Cell]| row_text(cells).starts_with(&format!("▌{name}"));
        self.frame.content.windows(12).find(is_named).unwrap()[0].fg
    }

    #[track_caller]
    pub fn shows(self, words: &str) -> Driver {
        let text = self.text();
        assert!(text.contains(words), "no {words:?} in\n{text}");
        self
    }

    #[track_caller]
    pub fn lacks(self, words: &str) -> Driver {
        assert_is_wording(words);
        self.hides(words)
    }

    /// The same for what is not the program's wording, such as a seed.
    #[track_caller]
    pub fn hides(self, words: &str) -> Driver {
        let text = self.text();
        assert!(!text.contains(words), "{words:?} in\n{text}");
        self
    }
}

/// The keys in a text such as `Ann{enter}{down}`. Any other character stands for itself.
pub fn script(mut text: &str) -> Vec<Event> {
    let mut keys = Vec::new();
    while let Some(c) = text.chars().next() {
        if c == '{' {
            let (name, rest) = text[1..].split_once('}').unwrap();
            keys.push(named_key(name));
            text = rest;
        } else {
            keys.push(key(KeyCode::Char(c)));
            text = &text[c.len_utf8()..];
        }
    }
    keys
}

fn named_key(name: &str) -> Event {
    match name {
        "enter" => key(KeyCode::Enter),
        "esc" => key(KeyCode::Esc),
        "up" => key(KeyCode::Up),
        "down" => key(KeyCode::Down),
        "left" => key(KeyCode::Left),
        "right" => key(KeyCode::Right),
        "home" => key(KeyCode::Home),
        "end" => key(KeyCode::End),
        "pgup" => key(KeyCode::PageUp),
        "pgdn" => key(KeyCode::PageDown),
        "tab" => key(KeyCode::Tab),
        "backspace" => key(KeyCode::Backspace),
        "delete" => key(KeyCode::Delete),
        "ctrl-x" => ctrl('x'),
        _ => panic!("no key is called {name}"),
    }
}

/// A frame as lines of text.
pub fn text_of(buffer: &Buffer) -> String {
    let rows = buffer.content.chunks(buffer.area.width.into());
    rows.map(row_text).collect::<Vec<_>>().join("\n")
}
