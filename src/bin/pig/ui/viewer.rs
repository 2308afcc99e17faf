//! What one terminal sees of a table.

use std::sync::Arc;
use std::time::Instant;

use pig_dice::{Rules, Solver};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::keymap::{self, KeyAction, Place};
use super::screens::{self, GameScreen, Page, Response, Screen};
use super::state::form::{Form, Offer};
use super::{Key, Look, layout};
use crate::table::{Archive, Command, Role, Settings, Table};

/// One terminal's screens. It changes nothing outside itself: it asks, with a [`Request`].
pub struct Viewer {
    /// The last one is in view, and closing it shows the one before.
    screens: Vec<Screen>,
    pub context: Context,
}

/// What all of one viewer's screens share.
pub struct Context {
    pub window: Rect,
    pub look: Look,
    pub role: Role,
    pub coach: bool,
    /// The answer to [`Viewer::solver_wanted`], once it is ready.
    pub solver: Option<Arc<Solver>>,
    /// The answer to [`Viewer::wants_archive`], once it is ready.
    pub archive: Option<Arc<Archive>>,
}

/// What a viewer asks of whoever runs it.
#[derive(Debug, Clone, PartialEq)]
pub enum Request {
    /// A command for the table, from a seat.
    Play(usize, Command),
    Start(Settings),
    /// Open the saved game with this ID.
    Resume(String),
    /// Quit, unless a game would be lost.
    Quit,
    QuitAtOnce,
    Suspend,
    Repaint,
}

impl Viewer {
    /// A viewer with nothing to show yet, in a window of 80x24.
    pub fn new(role: Role, look: Look, coach: bool) -> Viewer {
        let window = Rect::new(0, 0, 80, 24);
        Viewer {
            screens: Vec::new(),
            context: Context {
                window,
                look,
                role,
                coach,
                solver: None,
                archive: None,
            },
        }
    }

    /// Takes the size that a terminal reports, which may be 0, or more than any real window.
    pub fn resize(&mut self, columns: u16, rows: u16) {
        // Every cell costs memory.
        let columns = if columns == 0 { 80 } else { columns.min(1000) };
        let rows = if rows == 0 { 24 } else { rows.min(300) };
        self.context.window = Rect::new(0, 0, columns, rows);
    }

    pub fn show_set_up(&mut self, settings: &Settings, offer: Option<Offer>) {
        self.screens = vec![Screen::SetUp(Box::new(Form::new(settings, offer)))];
    }

    pub fn show_waiting(&mut self) {
        self.screens = vec![Screen::Waiting];
    }

    pub fn show_game(&mut self, table: &Table) {
        self.screens = vec![Screen::Game(GameScreen::new(table.record()))];
    }

    pub fn ask_before_quitting(&mut self) {
        self.screens.push(Screen::ConfirmQuit);
    }

    /// Says that something has gone wrong.
    pub fn warn(&mut self, warning: String) {
        match self.screens.first_mut() {
            Some(Screen::SetUp(form)) => form.complaint = Some(warning),
            Some(Screen::Game(game)) => game.warn(warning),
            _ => {}
        }
    }

    pub fn explain_no_suspending(&mut self) {
        if let Some(Screen::Game(game)) = self.screens.last_mut() {
            game.hint = Some(format!(
                "There is no shell here to go back to. {} quits.",
                KeyAction::Quit.key()
            ));
        }
    }

    pub fn press(&mut self, key: &Key, table: Option<&Table>) -> Option<Request> {
        let is_hidden = layout::is_too_small(self.context.window);
        let screen = self.screens.last_mut()?;
        let response = match keymap::action(key, Place::Page) {
            Some(KeyAction::QuitAtOnce) => return Some(Request::QuitAtOnce),
            Some(KeyAction::Suspend) => return Some(Request::Suspend),
            Some(KeyAction::Repaint) => return Some(Request::Repaint),
            _ if matches!(screen, Screen::ConfirmQuit) => screens::answer_quit(key),
            Some(KeyAction::Quit) if is_hidden => return Some(Request::Quit),
            // Nobody should play what they cannot see.
            _ if is_hidden => return None,
            _ => screen.press(key, &mut self.context, table),
        };
        match response {
            Response::Nothing => {}
            Response::Open(screen) => self.screens.push(screen),
            Response::Replace(screen) => self.screens = vec![screen],
            Response::Close => self.close(),
            Response::Ask(request) => return Some(request),
        }
        None
    }

    fn close(&mut self) {
        self.screens.pop();
    }

    /// Catches up with the table and the time, whoever has moved.
    pub fn update(&mut self, table: &Table, now: Instant) {
        if let Some(Screen::Game(game)) = self.screens.first_mut() {
            if game.is_of(table.record()) {
                game.update(table, self.context.look.animate, now);
            } else {
                self.show_game(table);
            }
        }
        if let Some(Screen::Page(page)) = self.screens.last_mut() {
            page.update(&self.context, table);
        }
    }

    /// The game screen, if nothing hides it.
    fn game_in_view(&self) -> Option<&GameScreen> {
        match self.screens.last() {
            Some(Screen::Game(game)) if !layout::is_too_small(self.context.window) => Some(game),
            _ => None,
        }
    }

    /// Whether a move made now would be seen.
    pub fn is_following(&self) -> bool {
        self.game_in_view()
            .is_some_and(|game| !game.log.is_scrolled())
    }

    /// When an animation next moves.
    pub fn deadline(&self) -> Option<Instant> {
        Some(self.game_in_view()?.animation?.next_step())
    }

    /// The rules whose odds the screen in view would show.
    pub fn solver_wanted(&self, table: &Table) -> Option<Rules> {
        let record = table.record();
        let is_wanted = match self.screens.last()? {
            Screen::Game(_) => self.context.coach && !record.is_over(),
            Screen::Page(Page::Review { .. }) => true,
            _ => false,
        };
        (is_wanted && record.exact_odds().is_ok()).then(|| record.game().rules())
    }

    pub fn wants_archive(&self, table: &Table) -> bool {
        table.record().is_over()
    }

    /// Draws the frame, and returns where the cursor goes if it is to be seen.
    pub fn draw(&self, table: Option<&Table>, buffer: &mut Buffer) -> Option<Position> {
        let cursor = screens::draw(&self.screens, &self.context, table, buffer);
        self.context.look.fit(buffer);
        cursor
    }
}
