//! Charts drawn in characters. They need no colour to be read.

use pig_dice::Event;

use super::{Lines, NAME_WIDTH, Room};
use crate::record::Record;
use crate::text::{self, Tone};

/// More lines than this cannot be told apart.
const MOST_PLAYERS: usize = 6;

/// The first seat's chance: bars go up from an even game when it leads, and down when it trails.
pub fn chances(chances: &[f64], names: &[String; 2], room: Room) -> Lines {
    let half = (room.rows.saturating_sub(13) / 2).clamp(3, 9);
    let sure = |name: &str| format!("{} 100%", text::clip(name, room.columns / 5));
    let (top, bottom) = (sure(&names[0]), sure(&names[1]));
    let margin = text::width(&top).max(text::width(&bottom));
    let samples = stretch(chances, room.columns.saturating_sub(margin + 2));
    let [full, low, high, level] =
        if room.ascii { ['#', '.', '\'', '-'] } else { ['█', '▄', '▀', '─'] };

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
        lines.push((Tone::Banked, axis(label, margin, room) + &bars(1.0, row, low)));
    }
    lines.push((Tone::Plain, axis("50%", margin, room) + &level.to_string().repeat(samples.len())));
    for row in 0..half {
        let label = if row + 1 == half { &bottom } else { "" };
        lines.push((Tone::Accent, axis(label, margin, room) + &bars(-1.0, row, high)));
    }
    lines
}

/// The leading players' scores, each drawn with the digit of their place.
pub fn scores(record: &Record, room: Room) -> Lines {
    let ranking: Vec<usize> = record.ranking().into_iter().take(MOST_PLAYERS).collect();
    let histories: Vec<Vec<u32>> = ranking.iter().map(|&seat| history(record, seat)).collect();
    let highest = histories.iter().flatten().fold(1, |highest, &score| score.max(highest));
    let margin = highest.to_string().len();
    let (columns, top) =
        (room.columns.saturating_sub(margin + 2), room.rows.saturating_sub(8).clamp(6, 24));

    let mut grid = vec![vec![' '; columns]; top + 1];
    // The winner is drawn last, and so on top.
    for (place, history) in histories.iter().enumerate().rev() {
        for (column, score) in stretch(history, columns).into_iter().enumerate() {
            let row = (f64::from(score) / f64::from(highest) * top as f64).round() as usize;
            grid[row][column] = char::from(b'1' + place as u8);
        }
    }
    let line = |(row, cells): (usize, Vec<char>)| {
        let label =
            if row == top { highest.to_string() } else { "0".repeat(usize::from(row == 0)) };
        (Tone::Plain, axis(&label, margin, room) + &String::from_iter(cells))
    };
    let mut lines: Lines = grid.into_iter().enumerate().rev().map(line).collect();
    let key = |(place, &seat): (usize, &usize)| {
        let player = &record.game().players()[seat];
        format!("{} = {} ({})", place + 1, text::clip(player.name(), NAME_WIDTH), player.score())
    };
    lines.push((Tone::Accent, ranking.iter().enumerate().map(key).collect::<Vec<_>>().join(", ")));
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
    let nearest =
        |column| values.get((column * last_value + last_column / 2) / last_column).copied();
    (0..columns).filter_map(nearest).collect()
}

fn axis(label: &str, margin: usize, room: Room) -> String {
    let line = if room.ascii { '|' } else { '│' };
    format!("{}{label} {line}", " ".repeat(margin.saturating_sub(text::width(label))))
}
