//! Each player's score, and how far it has come towards the target.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Span;

use crate::table::Record;
use crate::text;
use crate::ui::draw::{self, bold, span};
use crate::ui::layout::{self, Scale};
use crate::wording::Tone;

/// In seat order during a game, and from the winner down after it.
pub fn draw(buffer: &mut Buffer, mut area: Rect, scale: Scale, record: &Record) {
    let game = record.game();
    let count = game.players().len();
    let seats = if record.is_over() {
        record.ranking()
    } else {
        (0..count).collect()
    };
    let room = usize::from(if scale == Scale::Small {
        area.height
    } else {
        area.height.saturating_sub(2)
    });
    let shown = count.min(room);
    let focus = if record.is_over() {
        0
    } else {
        game.current_seat()
    };
    let first = focus
        .saturating_sub(shown.saturating_sub(1) / 2)
        .min(count - shown);

    if scale != Scale::Small {
        let mut title = if record.is_over() {
            "Final scores"
        } else {
            "Scores"
        }
        .to_string();
        if shown < count {
            title += &format!(" {}-{} of {count}", first + 1, first + shown);
        }
        area = draw::panel(buffer, area, &title, Tone::Plain);
    }

    // With room, a bar has a row of its own under the name, and a gap below.
    let roomy = 3 * count - 1 <= room;
    let mut area = layout::centre(
        area,
        area.width,
        if roomy { 3 * count - 1 } else { shown } as u16,
    );
    for (index, &seat) in seats.iter().enumerate().skip(first).take(shown) {
        let marker = match (index == focus, record.is_over()) {
            (true, true) => "★",
            (true, false) => ">",
            (false, _) => draw::more(index, first..first + shown, count),
        };
        let mut rows = layout::take_top(&mut area, if roomy { 3 } else { 1 });
        draw::line(
            buffer,
            &mut layout::take_left(&mut rows, 2),
            bold(marker, Tone::Accent),
        );
        let tone = if index == focus {
            Tone::Strong
        } else {
            Tone::Plain
        };
        if roomy {
            over_a_bar(buffer, &mut rows, record, seat, tone);
        } else {
            in_one_row(buffer, &mut rows, record, seat, tone);
        }
    }
}

fn over_a_bar(buffer: &mut Buffer, area: &mut Rect, record: &Record, seat: usize, tone: Tone) {
    let columns = usize::from(area.width);
    let right = [vec![needs(record, seat)], figures(record, seat)].concat();
    let name = span(
        text::pad(record.name(seat), columns.saturating_sub(width(&right))),
        tone,
    );
    draw::line(buffer, area, [vec![name], right].concat());
    draw::line(buffer, area, bar(record, seat, columns, "█"));
}

fn in_one_row(buffer: &mut Buffer, area: &mut Rect, record: &Record, seat: usize, tone: Tone) {
    let players = record.game().players().iter();
    let longest = players
        .map(|player| text::width(player.name()))
        .max()
        .unwrap_or(0);
    let (figures, needs) = (figures(record, seat), needs(record, seat));
    let free = usize::from(area.width).saturating_sub(width(&figures));
    let name_width = longest.min(free.saturating_sub((free / 3).max(needs.width())));
    let rest = free.saturating_sub(name_width + 1);
    let middle = match needs.width() {
        // A lower block keeps the bars of neighbouring rows from running together.
        0 => [vec![Span::raw(" ")], bar(record, seat, rest, "▆")].concat(),
        taken => vec![
            needs,
            Span::raw(" ".repeat((rest + 1).saturating_sub(taken))),
        ],
    };
    let name = span(text::pad(record.name(seat), name_width), tone);
    draw::line(buffer, area, [vec![name], middle, figures].concat());
}

fn width(spans: &[Span]) -> usize {
    spans.iter().map(Span::width).sum()
}

fn needs(record: &Record, seat: usize) -> Span<'static> {
    let needs = record.needs(seat).map(|points| format!(" needs {points}"));
    bold(needs.unwrap_or_default(), Tone::Strong)
}

/// The score, and apart from it the turn total of whoever has one.
fn figures(record: &Record, seat: usize) -> Vec<Span<'static>> {
    let game = record.game();
    let digits = if game.rules().target < 900 { 4 } else { 5 };
    let mut figures = vec![bold(
        format!("{:digits$}", game.players()[seat].score()),
        Tone::Strong,
    )];
    if !record.is_over() {
        let in_hand = format!(" +{:<2}", game.turn_total());
        let has_some = seat == game.current_seat() && game.turn_total() > 0;
        figures.push(bold(
            if has_some {
                in_hand
            } else {
                " ".repeat(in_hand.len())
            },
            Tone::Accent,
        ));
    }
    figures
}

fn bar(record: &Record, seat: usize, columns: usize, block: &str) -> Vec<Span<'static>> {
    let game = record.game();
    let (score, target) = (
        game.players()[seat].score() as usize,
        game.rules().target as usize,
    );
    let in_hand = if seat == game.current_seat() {
        game.turn_total() as usize
    } else {
        0
    };
    // Any points at all show, and only the target fills the bar.
    let cells = |points: usize| {
        (points.min(target) * columns / target)
            .max(points.min(1))
            .min(columns)
    };
    let banked = cells(score);
    let reach = cells(score + in_hand)
        .max(banked + in_hand.min(1))
        .min(columns);
    vec![
        span(block.repeat(banked), Tone::Banked),
        span("▒".repeat(reach - banked), Tone::AtStake),
        Span::raw("·".repeat(columns - reach)),
    ]
}
