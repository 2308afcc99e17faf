//! A page of text over the game, which scrolls if it must: the help or the review.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use super::help;
use crate::ui::app::{App, Overlay};
use crate::ui::controls::{AGAIN, CLOSE, QUIT, SCROLL};
use crate::ui::draw;
use crate::ui::layout::{self, Scale};
use crate::ui::widgets::bars;
use crate::wording::Tone;
use crate::wording::review::{self, Room};

/// Wider lines than this are hard to read.
const WIDEST: u16 = 120;

pub fn draw(buffer: &mut Buffer, app: &App) {
    let (title, top, mut keys) = match app.overlay {
        Some(Overlay::Review(top)) => ("Review", top, vec![CLOSE, AGAIN, QUIT]),
        Some(Overlay::Help(top)) => ("How to play", top, vec![CLOSE, QUIT]),
        _ => return,
    };
    let (scale, mut area) = stage(app);
    let room = inside(scale, area);
    let lines = lines(app, room);
    let hidden = lines.len().saturating_sub(room.height.into());
    if scale == Scale::Large {
        area = layout::centre(area, area.width, (lines.len() as u16).saturating_add(3));
    }

    let mut rows = inside(scale, area);
    let key_bar = layout::take_bottom(&mut area, 1);
    if scale != Scale::Small {
        draw::panel(buffer, area, title, Tone::Accent);
    }
    for line in lines.into_iter().skip(top.min(hidden)) {
        draw::line(buffer, &mut rows, line);
    }
    if hidden > 0 {
        keys.insert(
            0,
            if top < hidden {
                ("↓", "more")
            } else {
                SCROLL
            },
        );
    }
    bars::keys(buffer, key_bar, &keys);
}

/// The rows in view, and the furthest that the page can scroll.
pub fn extent(app: &App) -> (usize, usize) {
    let (scale, area) = stage(app);
    let room = inside(scale, area);
    (
        room.height.into(),
        lines(app, room).len().saturating_sub(room.height.into()),
    )
}

fn stage(app: &App) -> (Scale, Rect) {
    let (scale, area) = layout::stage(app.window);
    let columns = if matches!(app.overlay, Some(Overlay::Review(_))) {
        WIDEST
    } else {
        80
    };
    (scale, layout::centre(area, columns, area.height))
}

fn inside(scale: Scale, mut area: Rect) -> Rect {
    layout::take_bottom(&mut area, 1);
    if scale == Scale::Small {
        area
    } else {
        area.inner(Margin::new(2, 1))
    }
}

fn lines(app: &App, area: Rect) -> Vec<Line<'static>> {
    let (Some(Overlay::Review(_)), Some(play)) = (app.overlay, app.play()) else {
        return help::lines(app, area.width.into());
    };
    if play.review.is_none() && play.record().exact_odds().is_ok() {
        return vec![Line::raw("Thinking about every move...")];
    }
    let room = Room {
        columns: area.width.into(),
        rows: area.height.into(),
        ascii: app.look.ascii,
    };
    let lines = review::lines(play.record(), play.review.as_ref(), room);
    lines
        .into_iter()
        .map(|(tone, line)| draw::span(line, tone).into())
        .collect()
}
