//! The log of all that has happened.

use ratatui::buffer::Buffer;

use crate::ui::draw;
use crate::ui::layout::{Areas, Scale};
use crate::ui::state::log::Log;
use crate::wording::Tone;

pub fn draw(buffer: &mut Buffer, areas: &Areas, log: &Log) {
    let (title, tone) = if log.is_scrolled() {
        ("Log, scrolled back: End returns", Tone::Accent)
    } else {
        ("Log", Tone::Plain)
    };
    if areas.scale == Scale::Small {
        let rule = format!("─ {title} {}", "─".repeat(areas.log.width.into()));
        draw::line(buffer, &mut { areas.log }, draw::span(rule, tone));
    } else {
        draw::panel(buffer, areas.log, title, tone);
    }
    let mut area = areas.log_lines();
    for (tone, row) in log.rows(area) {
        draw::line(buffer, &mut area, draw::span(row, tone));
    }
}
