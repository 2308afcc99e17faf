//! Each player's score, and how far it has come towards the target.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Span;

use crate::record::Record;
use crate::text::{self, Tone};
use crate::tui::draw::{self, bold, span};
use crate::tui::layout::{self, Scale};
use crate::words;

/// In seat order during a game, and from the winner down after it.
pub fn draw(buffer: &mut Buffer, mut area: Rect, scale: Scale, record: &Record) {
    let game = record.game();
    let count = game.players().len();
    let seats = if record.is_over() { record.ranking() } else { (0..count).collect() };
    let room = usize::from(if scale == Scale::Small {
        area.height
    } else {
        area.height.saturating_sub(2)
    });
    let shown = count.min(room);
    let focus = if record.is_over() { 0 } else { game.current_seat() };
    let first = focus.saturating_sub(shown.saturating_sub(1) / 2).min(count - shown);

    if scale != Scale::Small {
        let mut title = if record.is_over() { "Final scores" } else { "Scores" }.to_string();
        if shown < count {
            title += &format!(" {}-{} of {count}", first + 1, first + shown);
        }
        area = draw::panel(buffer, area, &title, Tone::Plain);
    }

    // With room, a bar has rows of its own under the name, and a gap below.
    let most_bar_rows = if scale == Scale::Large { 2 } else { 1 };
    let bar_rows = ((room + 1) / count).saturating_sub(2).min(most_bar_rows);
    let height = if bar_rows == 0 { shown } else { count * (bar_rows + 2) - 1 };
    let mut area = layout::centre(area, area.width, height as u16);
    for &seat in &seats[first..first + shown] {
        if bar_rows == 0 {
            in_one_row(buffer, &mut area, record, seat);
        } else {
            over_a_bar(buffer, &mut area, record, seat, bar_rows);
        }
    }
}

fn over_a_bar(buffer: &mut Buffer, area: &mut Rect, record: &Record, seat: usize, bar_rows: usize) {
    let columns = usize::from(area.width).saturating_sub(2);
    let right = [vec![needs(record, seat)], figures(record, seat)].concat();
    let name = name(record, seat, columns.saturating_sub(width(&right)));
    draw::line(buffer, area, [name, right].concat());
    for _ in 0..bar_rows {
        draw::line(buffer, area, [vec![Span::raw("  ")], bar(record, seat, columns, "█")].concat());
    }
    layout::take_top(area, 1);
}

fn in_one_row(buffer: &mut Buffer, area: &mut Rect, record: &Record, seat: usize) {
    let players = record.game().players().iter();
    let longest = players.map(|player| text::width(player.name())).max().unwrap_or(0);
    let (figures, needs) = (figures(record, seat), needs(record, seat));
    let free = usize::from(area.width).saturating_sub(2 + width(&figures));
    let name_width = longest.min(free.saturating_sub((free / 3).max(needs.width())));
    let rest = free.saturating_sub(name_width + 1);
    let middle = match needs.width() {
        // A lower block keeps the bars of neighbouring rows from running together.
        0 => [vec![Span::raw(" ")], bar(record, seat, rest, "▆")].concat(),
        taken => vec![needs, Span::raw(" ".repeat((rest + 1).saturating_sub(taken)))],
    };
    draw::line(buffer, area, [name(record, seat, name_width), middle, figures].concat());
}

fn width(spans: &[Span]) -> usize {
    spans.iter().map(Span::width).sum()
}

fn needs(record: &Record, seat: usize) -> Span<'static> {
    let needs = words::needs(record, seat).map(|points| format!(" needs {points}"));
    bold(needs.unwrap_or_default(), Tone::AtStake)
}

fn is_marked(record: &Record, seat: usize) -> bool {
    seat == record.game().winner().unwrap_or(record.game().current_seat())
}

fn name(record: &Record, seat: usize, columns: usize) -> Vec<Span<'static>> {
    let name = text::pad(record.name(seat), columns);
    if is_marked(record, seat) {
        vec![
            bold(if record.is_over() { "★ " } else { "> " }, Tone::Accent),
            bold(name, Tone::Strong),
        ]
    } else {
        vec![Span::raw("  "), Span::raw(name)]
    }
}

/// The score, and apart from it the turn total of whoever has one.
fn figures(record: &Record, seat: usize) -> Vec<Span<'static>> {
    let game = record.game();
    let digits = if game.rules().target < 900 { 4 } else { 5 };
    let mut figures = vec![bold(format!("{:digits$}", game.players()[seat].score()), Tone::Strong)];
    if !record.is_over() {
        let in_hand = format!(" +{:<2}", game.turn_total());
        let has_some = seat == game.current_seat() && game.turn_total() > 0;
        figures
            .push(bold(if has_some { in_hand } else { " ".repeat(in_hand.len()) }, Tone::AtStake));
    }
    figures
}

fn bar(record: &Record, seat: usize, columns: usize, block: &str) -> Vec<Span<'static>> {
    let game = record.game();
    let (score, target) = (game.players()[seat].score() as usize, game.rules().target as usize);
    let in_hand = if seat == game.current_seat() { game.turn_total() as usize } else { 0 };
    // Any points at all show, and only the target fills the bar.
    let cells =
        |points: usize| (points.min(target) * columns / target).max(points.min(1)).min(columns);
    let banked = cells(score);
    let reach = cells(score + in_hand).max(banked + in_hand.min(1)).min(columns);
    vec![
        span(block.repeat(banked), Tone::Banked),
        span("▒".repeat(reach - banked), Tone::AtStake),
        Span::raw("·".repeat(columns - reach)),
    ]
}
