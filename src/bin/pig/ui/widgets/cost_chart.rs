//! The chart on a player's page: a bar for each recent game, as high as the chance given away.

use ratatui::layout::Size;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::stats::Cost;
use crate::ui::{draw, theme};

// ratatui's bar chart cannot stack one bar on another.
const HELD_EARLY: (&str, Style) = ("█", theme::PLAIN.fg(theme::PLAYERS[0]));
const ROLLED_LONG: (&str, Style) = ("▒", theme::PLAIN.fg(theme::PLAYERS[1]));
const OFF_THE_SCALE: (&str, Style) = ("↑", theme::PLAIN);
const AXIS_WIDTH: u16 = 6;

/// The bars take `size`, and the results and the legend come below them.
pub fn cost_chart(games: &[(Option<Cost>, bool)], size: Size) -> Vec<Line<'static>> {
    let costs: Vec<Option<Cost>> = games.iter().map(|&(cost, _)| cost).collect();
    let highest = costs
        .iter()
        .flatten()
        .map(|cost| cost.total())
        .fold(0.0, f64::max);
    // The scale ends at a multiple of 5%. A game can cost over 100%, which would read as a chance.
    let top = (highest * 20.0).ceil().clamp(1.0, 20.0) / 20.0;
    let step =
        (usize::from(size.width.saturating_sub(AXIS_WIDTH)) / costs.len().max(1)).clamp(1, 6);
    let bar_width = (step - 1).max(1);

    let mut lines = Vec::new();
    for row in (0..size.height).rev() {
        let label = match row {
            0 => "0%".to_string(),
            _ if row + 1 == size.height => format!("{:.0}%", 100.0 * top),
            _ => String::new(),
        };
        let mut line = Line::from(format!("{label:>4} │"));
        for &cost in &costs {
            let (symbol, style) = if row + 1 == size.height && is_off_the_scale(&cost) {
                OFF_THE_SCALE
            } else {
                cell(cost, row, top / f64::from(size.height))
            };
            line.push_span(Span::styled(
                format!("{:step$}", symbol.repeat(bar_width)),
                style,
            ));
        }
        lines.push(line);
    }

    let mut results = " ".repeat(AXIS_WIDTH.into());
    for &(_, has_won) in games {
        let letter = if has_won { "W" } else { "L" };
        results += &format!("{:step$}", format!("{letter:^bar_width$}"));
    }
    lines.push(results.into());

    let mut keys = vec![
        (HELD_EARLY, "held too early"),
        (ROLLED_LONG, "rolled too long"),
        (("W", theme::PLAIN), "won"),
        (("L", theme::PLAIN), "lost"),
    ];
    if costs.contains(&None) {
        keys.push((("?", theme::PLAIN), "no odds"));
    }
    if costs.iter().any(is_off_the_scale) {
        keys.push((OFF_THE_SCALE, "more than a whole win"));
    }
    let entry = |((symbol, style), meaning): ((&'static str, Style), &str)| {
        (Span::styled(symbol, style), meaning.to_string())
    };
    lines.extend(draw::legend(
        keys.into_iter().map(entry).collect(),
        size.width,
    ));
    lines
}

fn is_off_the_scale(cost: &Option<Cost>) -> bool {
    cost.is_some_and(|cost| cost.total() > 1.0)
}

/// What a bar has in a row, counting from the bottom.
fn cell(cost: Option<Cost>, row: u16, per_row: f64) -> (&'static str, Style) {
    let middle = (f64::from(row) + 0.5) * per_row;
    match cost {
        Some(cost) if cost.held_early > middle => HELD_EARLY,
        Some(cost) if cost.total() > middle => ROLLED_LONG,
        _ if row > 0 => (" ", theme::PLAIN),
        Some(_) => ("_", theme::PLAIN),
        None => ("?", theme::PLAIN),
    }
}
