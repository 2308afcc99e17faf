//! An app with a pretend keyboard, clock and screen.

use std::sync::Arc;
use std::time::Duration;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Position;
use ratatui::style::Color;

use super::support::{STILL, after, options, start_of_time};
use crate::local::{App, Opening};
use crate::play::{Record, Role, Settings};
use crate::saves::Store;

use crate::ui::{Context, Key, Look, Symbols, Viewer, row_text};

/// Each step returns the driver, so that a test reads as one story.
pub struct Driver {
    pub app: App,
    milliseconds: u64,
}

impl Driver {
    /// The program as these options start it, at 80x24, with no animation and no saving.
    pub fn new(args: &str) -> Driver {
        Driver::saving_in(None, args)
    }

    pub fn saving_in(store: Option<Store>, args: &str) -> Driver {
        let options = options(args).game;
        let settings = options.over(Settings::default());
        let opening = match settings.clone().checked() {
            Ok(settings) => Opening::Game(settings),
            Err(_) => Opening::SetUp(settings, None, None),
        };
        let look = Look {
            symbols: if args.contains("--ascii") {
                Symbols::Ascii
            } else {
                Symbols::Unicode
            },
            ..STILL
        };
        let mut context = Context::new(Role::HotSeat, look);
        context.coach = options.advice.coach;
        context.tutor = options.advice.tutor;
        Driver::opening(opening, store, Viewer::new(context))
    }

    pub fn opening(opening: Opening, store: Option<Store>, viewer: Viewer) -> Driver {
        let mut app = App::new(viewer, store, Arc::new(|| {}), start_of_time());
        app.open(opening).unwrap();
        Driver {
            app,
            milliseconds: 0,
        }
    }

    pub fn animated(mut self) -> Driver {
        self.app.viewer.context.look.animate = true;
        self
    }

    pub fn sized(mut self, columns: u16, rows: u16) -> Driver {
        self.app.resize(columns, rows);
        self
    }

    /// Presses the keys of a [`script`].
    pub fn keys(mut self, keys: &str) -> Driver {
        for key in script(keys) {
            self.app.press(key).unwrap();
        }
        self
    }

    pub fn after(mut self, milliseconds: u64) -> Driver {
        self.milliseconds += milliseconds;
        self.app.tick(after(self.milliseconds)).unwrap();
        self
    }

    /// Lets the slow work finish.
    pub fn solved(mut self) -> Driver {
        self.app.collect(Duration::MAX).unwrap();
        self
    }

    pub fn record(&self) -> &Record {
        self.app.table().unwrap().record()
    }

    pub fn moves(&self) -> usize {
        self.record().moves().len()
    }

    fn frame(&self) -> (Buffer, Position) {
        let mut buffer = Buffer::empty(self.app.viewer.context.window);
        let cursor = self.app.draw(&mut buffer);
        (buffer, cursor)
    }

    pub fn text(&self) -> String {
        text_of(&self.frame().0)
    }

    pub fn row_at_cursor(&self) -> String {
        let (buffer, cursor) = self.frame();
        text_of(&buffer)
            .split('\n')
            .nth(cursor.y.into())
            .unwrap()
            .to_string()
    }

    /// The colour of the swatch that stands before a name.
    pub fn swatch(&self, name: &str) -> Color {
        let (buffer, _) = self.frame();
        let is_named = |cells: &&[Cell]| row_text(cells).starts_with(&format!("▌{name}"));
        buffer.content.windows(12).find(is_named).unwrap()[0].fg
    }

    #[track_caller]
    pub fn shows(self, words: &str) -> Driver {
        let text = self.text();
        assert!(text.contains(words), "no {words:?} in\n{text}");
        self
    }

    #[track_caller]
    pub fn lacks(self, words: &str) -> Driver {
        let text = self.text();
        assert!(!text.contains(words), "{words:?} in\n{text}");
        self
    }
}

/// The keys in a text such as `Ann{enter}{down}`. Any other character stands for itself.
pub fn script(mut text: &str) -> Vec<Key> {
    let mut keys = Vec::new();
    while let Some(c) = text.chars().next() {
        if c == '{' {
            let (name, rest) = text[1..].split_once('}').unwrap();
            keys.push(named_key(name));
            text = rest;
        } else {
            keys.push(Key::Char(c));
            text = &text[c.len_utf8()..];
        }
    }
    keys
}

fn named_key(name: &str) -> Key {
    match name {
        "enter" => Key::Enter,
        "esc" => Key::Esc,
        "up" => Key::Up,
        "down" => Key::Down,
        "left" => Key::Left,
        "right" => Key::Right,
        "home" => Key::Home,
        "end" => Key::End,
        "pgup" => Key::PageUp,
        "pgdn" => Key::PageDown,
        "tab" => Key::Tab,
        "backspace" => Key::Backspace,
        "delete" => Key::Delete,
        "ctrl-x" => Key::Ctrl('x'),
        _ => panic!("no key is called {name}"),
    }
}

/// A frame as lines of text.
pub fn text_of(buffer: &Buffer) -> String {
    let rows = buffer.content.chunks(buffer.area.width.into());
    rows.map(row_text).collect::<Vec<_>>().join("\n")
}
