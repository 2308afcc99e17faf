//! Each player's score, and how far it has come towards the target.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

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
    let bar_rows = [2, 1]
        .into_iter()
        .find(|rows| count * (rows + 2) < room + 2 && (*rows == 1 || scale == Scale::Large));
    let height = bar_rows.map_or(shown, |rows| count * (rows + 2) - 1);
    let mut area = layout::centre(area, area.width, height as u16);
    let longest = game.players().iter().map(|player| text::width(player.name())).max().unwrap_or(0);
    let columns = usize::from(area.width);

    for &seat in &seats[first..first + shown] {
        let figures = figures(record, seat);
        let free = columns.saturating_sub(2 + Line::from(figures.clone()).width());
        let needs = words::needs(record, seat).map(|points| format!("needs {points}"));
        match bar_rows {
            Some(rows) => {
                draw::line(buffer, &mut area, [name(record, seat, free), figures].concat());
                for _ in 0..rows {
                    draw::line(
                        buffer,
                        &mut area,
                        [vec![Span::raw("  ")], bar(record, seat, columns.saturating_sub(2), "█")]
                            .concat(),
                    );
                }
                draw::line(
                    buffer,
                    &mut area,
                    Line::from(bold(needs.unwrap_or_default(), Tone::AtStake)).right_aligned(),
                );
            }
            None => {
                let name_width = longest.min(free.saturating_sub(if game.is_last_round() {
                    10
                } else {
                    free / 3
                }));
                let rest = free.saturating_sub(name_width + 1);
                let middle = match needs {
                    Some(needs) => vec![bold(text::pad(&needs, rest), Tone::AtStake)],
                    // A lower block keeps bars on neighbouring rows from running together.
                    None => bar(record, seat, rest, "▆"),
                };
                draw::line(
                    buffer,
                    &mut area,
                    [name(record, seat, name_width), vec![Span::raw(" ")], middle, figures]
                        .concat(),
                );
            }
        }
    }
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
