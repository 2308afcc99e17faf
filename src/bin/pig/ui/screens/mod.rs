//! Whole screens. Each takes keys, and draws itself.

mod game;
mod game_view;
mod help;
mod page;
mod result;
mod set_up;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::widgets::{Clear, Widget};

use super::keymap::{self, KeyAction, Place};
use super::state::form::Form;
use super::viewer::{Context, Request};
use super::{Key, draw, layout, theme};
use crate::table::Table;
use crate::text;
use crate::wording::Tone;
pub use game::GameScreen;
pub use game_view::{Pause, Play};
pub use page::Page;

/// One layer of a viewer's stack.
pub enum Screen {
    SetUp(Box<Form>),
    /// The solver is picking a fair start.
    Waiting,
    /// A game, or its result.
    Game(GameScreen),
    Page(Page),
    ConfirmQuit,
}

/// What a screen makes of a key.
pub enum Response {
    Nothing,
    /// Open another screen over this one.
    Open(Screen),
    /// Close every screen, and show this one.
    Replace(Screen),
    Close,
    Ask(Request),
}

impl Screen {
    pub fn press(&mut self, key: &Key, context: &mut Context, table: Option<&Table>) -> Response {
        match (self, table) {
            (Screen::Game(game), Some(table)) => game.press(key, context, table),
            (Screen::SetUp(form), _) => form.press(key),
            (Screen::Page(page), _) => page.press(key, context, table),
            _ => match keymap::action(key, Place::Page) {
                Some(KeyAction::Quit) => Response::Ask(Request::Quit),
                _ => Response::Nothing,
            },
        }
    }
}

pub fn answer_quit(key: &Key) -> Response {
    match keymap::action(key, Place::Question) {
        Some(KeyAction::Yes | KeyAction::Quit) => Response::Ask(Request::QuitAtOnce),
        Some(KeyAction::No | KeyAction::Close) => Response::Close,
        _ => Response::Nothing,
    }
}

/// Draws the top of a stack of screens.
pub fn draw(
    screens: &[Screen],
    context: &Context,
    table: Option<&Table>,
    buffer: &mut Buffer,
) -> Option<Position> {
    let (top, below) = screens.split_last()?;
    match (top, table) {
        (Screen::ConfirmQuit, _) => {
            draw(below, context, table, buffer);
            let area = layout::centre(context.window, 38, 7);
            Clear.render(area, buffer);
            let inside = draw::panel(buffer, area, "Quit?", Tone::Bad);
            notice(
                buffer,
                inside,
                "This game is not saved,\nand will be lost.\n\nY quit    N play on",
            );
        }
        _ if layout::is_too_small(context.window) => {
            let (columns, rows) = layout::SMALLEST;
            notice(
                buffer,
                context.window,
                &format!("Window too small. Pig needs {columns}x{rows}."),
            );
        }
        (Screen::Page(page), _) => page.draw(buffer, context, table),
        (Screen::SetUp(form), _) => return set_up::draw(buffer, context.window, form),
        (Screen::Game(game), Some(table)) if table.record().is_over() => {
            result::draw(buffer, context, &Play::new(game, table))
        }
        (Screen::Game(game), Some(table)) => {
            game_view::draw(buffer, context, &Play::new(game, table))
        }
        _ => notice(
            buffer,
            context.window,
            "Working out a fair start...\nQ quits.",
        ),
    }
    None
}

fn notice(buffer: &mut Buffer, area: Rect, words: &str) {
    let rows = text::wrap(words, area.width.into()).len() as u16;
    let mut area = layout::centre(area, area.width, rows);
    draw::centred_paragraph(buffer, &mut area, words, theme::style(Tone::Strong));
}
