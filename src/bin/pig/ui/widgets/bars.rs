//! The bars at the top and the bottom of a screen.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::table::Record;
use crate::text;
use crate::ui::keymap::Label;
use crate::ui::{draw, layout, theme};
use crate::wording;
use crate::wording::Tone;

/// The rules in brief, the evening's tally if there is room for it, and the round.
pub fn header(buffer: &mut Buffer, mut area: Rect, record: &Record, tally: &[String]) {
    let game = record.game();
    let round = if game.is_last_round() {
        Span::styled(" LAST ROUND ", theme::loud(Tone::Strong))
    } else {
        draw::span(format!(" round {} ", game.round()), Tone::Plain)
    };
    draw::line(
        buffer,
        &mut layout::take_right(&mut area, round.width() as u16),
        round,
    );

    let mut parts = wording::rules_in_brief(game.rules());
    parts.extend((!tally.is_empty()).then(|| format!("games: {}", tally.join(", "))));
    let shorter = (1..=parts.len())
        .rev()
        .map(|count| format!(" {}", parts[..count].join(" │ ")));
    let about = draw::span(
        draw::fitting(shorter, area.width.saturating_sub(5)),
        Tone::Plain,
    );
    draw::line(
        buffer,
        &mut area,
        vec![Span::styled(" PIG ", theme::loud(Tone::Accent)), about],
    );
}

/// The keys that do something now. Where room is short, they close up and the log's keys go.
pub fn keys(buffer: &mut Buffer, mut area: Rect, labels: &[Label]) {
    let width = |labels: &[Label], gap: usize| {
        labels
            .iter()
            .map(|Label { key, does }| text::width(key) + 1 + does.len() + gap)
            .sum::<usize>()
            - gap
    };
    let room = usize::from(area.width);
    let mut labels = labels.to_vec();
    if width(&labels, 2) >= room {
        labels.retain(|label| label.does != "log");
    }
    let gap = (2..=3)
        .rev()
        .find(|&gap| width(&labels, gap) < room)
        .unwrap_or(1);
    let mut spans = vec![Span::raw(if width(&labels, gap) < room { " " } else { "" })];
    for Label { key, does } in labels {
        spans.push(draw::bold(key, Tone::Accent));
        spans.push(Span::raw(format!(" {does}{:gap$}", "")));
    }
    draw::line(buffer, &mut area, Line::from(spans));
}
