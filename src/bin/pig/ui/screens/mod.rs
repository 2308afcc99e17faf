//! Whole screens. Drawing reads the app and changes nothing.

mod game;
mod help;
pub mod page;
mod result;
mod set_up;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::widgets::{Clear, Widget};

use super::app::{App, Overlay, Screen};
use super::{draw, layout, theme};
use crate::text;
use crate::wording::Tone;

/// Draws the frame, and returns where the cursor goes if it is to be seen.
pub fn draw(app: &App, buffer: &mut Buffer) -> Option<Position> {
    let mut cursor = None;
    match (&app.screen, app.overlay) {
        _ if layout::is_too_small(app.window) => {
            let (columns, rows) = layout::SMALLEST;
            notice(
                buffer,
                app.window,
                &format!("Window too small. Pig needs {columns}x{rows}."),
            );
        }
        (_, Some(Overlay::Help(_) | Overlay::Review(_))) => page::draw(buffer, app),
        (Screen::SetUp(form), _) => cursor = set_up::draw(buffer, app.window, form),
        (Screen::Preparing(..), _) => {
            notice(buffer, app.window, "Working out a fair start...\nQ quits.")
        }
        (Screen::Play(play), _) if play.record().is_over() => result::draw(buffer, app, play),
        (Screen::Play(play), _) => game::draw(buffer, app, play),
    }
    if app.overlay == Some(Overlay::ConfirmQuit) {
        let area = layout::centre(app.window, 38, 7);
        Clear.render(area, buffer);
        let inside = draw::panel(buffer, area, "Quit?", Tone::Bad);
        notice(
            buffer,
            inside,
            "This game is not saved,\nand will be lost.\n\nY quit    N play on",
        );
    }
    app.look.fit(buffer);
    cursor
}

fn notice(buffer: &mut Buffer, area: Rect, words: &str) {
    let rows = text::wrap(words, area.width.into()).len() as u16;
    draw::centred_paragraph(
        buffer,
        &mut layout::centre(area, area.width, rows),
        words,
        theme::style(Tone::Strong),
    );
}
