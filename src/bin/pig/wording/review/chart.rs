//! Charts drawn in characters. They need no colour to be read.

use pig_dice::Event;

use super::{Lines, NAME_WIDTH, Room};
use crate::table::Record;
use crate::text;
use crate::wording::Tone;

/// The first seat's chance: bars go up from an even game when it leads, and down when it trails.
pub fn chances(chances: &[f64], names: &[String; 2], room: Room) -> Lines {
    let half = (room.rows.saturating_sub(13) / 2).clamp(3, 9);
    let sure = |name: &str| format!("{} 100%", text::shorten(name, room.columns / 5));
    let (top, bottom) = (sure(&names[0]), sure(&names[1]));
    let margin = text::width(&top).max(text::width(&bottom));
    let samples = stretch(chances, room.columns.saturating_sub(margin + 2));
    let [full, low, high, level] = if room.ascii {
        ['#', '.', '\'', '-']
    } else {
        ['█', '▄', '▀', '─']
    };

    // `side` is 1 above the middle and -1 below it; `row` counts away from the middle.
    let bars = |side: f64, row: usize, part: char| -> String {
        let cell = |chance: &f64| match side * (chance - 0.5) * 2.0 * half as f64 - row as f64 {
            0.75.. => full,
            0.25.. => part,
            _ => ' ',
        };
        samples.iter().map(cell).collect()
    };
    let mut lines = Vec::new();
    for row in (0..half).rev() {
        let label = if row + 1 == half { &top } else { "" };
        lines.push((
            Tone::Banked,
            axis(label, margin, room) + &bars(1.0, row, low),
        ));
    }
    lines.push((
        Tone::Plain,
        axis("50%", margin, room) + &level.to_string().repeat(samples.len()),
    ));
    for row in 0..half {
        let label = if row + 1 == half { &bottom } else { "" };
        lines.push((
            Tone::Accent,
            axis(label, margin, room) + &bars(-1.0, row, high),
        ));
    }
    lines
}

/// A chart of each player's score, from the winner down, for as many players as there is room.
pub fn scores(record: &Record, room: Room) -> Lines {
    let rows = room.rows.saturating_sub(5).max(8);
    let ranking = record.ranking();
    let shown = &ranking[..ranking.len().min(rows)];
    let height = (rows / shown.len()).min(6);

    let label = |&seat: &usize| {
        let player = &record.game().players()[seat];
        format!(
            "{} {}",
            text::shorten(player.name(), NAME_WIDTH),
            player.score()
        )
    };
    let margin = shown
        .iter()
        .map(|seat| text::width(&label(seat)))
        .max()
        .unwrap_or(0);
    let columns = room.columns.saturating_sub(margin + 2);
    let histories: Vec<_> = shown
        .iter()
        .map(|&seat| stretch(&history(record, seat), columns))
        .collect();
    let highest = histories
        .iter()
        .flatten()
        .fold(1, |highest, &score| score.max(highest)) as usize;
    let eighths: Vec<char> = if room.ascii {
        " __..::##"
    } else {
        " ▁▂▃▄▅▆▇█"
    }
    .chars()
    .collect();

    let mut lines = Lines::new();
    for (place, (seat, history)) in shown.iter().zip(&histories).enumerate() {
        for row in (0..height).rev() {
            // Even a score of 0 draws a floor, and the highest stops short of the chart above.
            let level = |score: u32| 1 + score as usize * (8 * height - 2) / highest;
            let cells = history
                .iter()
                .map(|&score| eighths[level(score).saturating_sub(8 * row).min(8)]);
            let label = if row == 0 { label(seat) } else { String::new() };
            let tone = if place == 0 {
                Tone::Banked
            } else {
                Tone::Plain
            };
            lines.push((
                tone,
                axis(&label, margin, room) + &cells.collect::<String>(),
            ));
        }
    }
    if shown.len() < ranking.len() {
        lines.push((
            Tone::Plain,
            format!("and {} more", ranking.len() - shown.len()),
        ));
    }
    lines
}

/// One player's score at the start, and after each turn of anybody's.
fn history(record: &Record, own_seat: usize) -> Vec<u32> {
    let mut own = record.start.scores[own_seat];
    let mut history = vec![own];
    for &event in record.events() {
        match event {
            Event::Held { seat, score, .. } if seat == own_seat => own = score,
            Event::Wipeout { seat, .. } if seat == own_seat => own = 0,
            Event::Held { .. } | Event::Wipeout { .. } | Event::Pig { .. } => {}
            _ => continue,
        }
        history.push(own);
    }
    history
}

/// One value for each column, from the first value to the last.
fn stretch<T: Copy>(values: &[T], columns: usize) -> Vec<T> {
    let (last_value, last_column) = (values.len().saturating_sub(1), columns.max(2) - 1);
    let nearest = |column| {
        values
            .get((column * last_value + last_column / 2) / last_column)
            .copied()
    };
    (0..columns).filter_map(nearest).collect()
}

fn axis(label: &str, margin: usize, room: Room) -> String {
    let line = if room.ascii { '|' } else { '│' };
    format!(
        "{}{label} {line}",
        " ".repeat(margin.saturating_sub(text::width(label)))
    )
}
