//! A page's table as a list, with its columns made to fit.

use ratatui::Frame;
use ratatui::layout::Rect;

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::OpenPage;
use crate::text;
use crate::ui::keymap::KeyAction;
use crate::ui::widgets::{LIST_MARGINS, List, ListState};
use crate::ui::{Context, draw, theme};
use crate::view::{Cell, Layout, Row, Table, Width};

/// The columns take their narrow widths, unless the wide ones leave this much.
const LEAST_REST: usize = 22;
/// In a race, players are left out to give each of the others this much.
const LEAST_FOR_PLAYER: usize = 8;
/// The most columns for a name and its score, and for the bar after them.
const NAME_AND_SCORE: usize = 16;
const BAR: usize = 20;

pub fn draw(
    shown: OpenPage,
    state: &mut ListState,
    area: Rect,
    context: &Context,
    frame: &mut Frame,
) {
    let Some(table) = shown.page.table() else {
        return;
    };
    if table.rows.is_empty() {
        let style = if shown.page.layout == Layout::Welcome {
            theme::QUIET
        } else {
            theme::PLAIN
        };
        return draw::only_notice(
            frame,
            area,
            shown.page.warnings.first().unwrap_or(&table.if_empty),
            style,
        );
    }

    let (widths, is_narrow) = widths(table, area.width.saturating_sub(LIST_MARGINS).into());
    let headings = table
        .columns
        .iter()
        .map(|column| Cell::new(column.headings[usize::from(is_narrow)]));
    let headings = Row::new("", headings.collect());
    let has_headings = table
        .columns
        .iter()
        .any(|column| !column.headings[0].is_empty());
    // A row with colours of its own has only its first cell highlighted.
    let has_colors = table.rows[0]
        .cells
        .iter()
        .any(|(cell, _)| matches!(cell, Cell::Race { .. }));

    let row = |index: usize| {
        let is_marked = has_colors && shown.selected == Some(index);
        let first_style = is_marked.then_some(theme::SELECTED);
        line(table, &table.rows[index], &widths, first_style)
    };
    let list = List {
        header: has_headings.then(|| line(table, &headings, &widths, None)),
        highlight: if has_colors {
            theme::PLAIN
        } else {
            theme::SELECTED
        },
        is_spaced: !has_headings,
        ..List::new(table.rows.len(), shown.selected, &row)
    };
    list.draw(
        state,
        |index| table.rows[index].id.clone(),
        area,
        context,
        frame,
    );

    // A click on a row that cannot be chosen only selects it.
    for &(index, place) in &state.shown {
        let row = &table.rows[index];
        if row.choice.is_none() {
            context
                .targets
                .add_row(place, &[KeyAction::Row(index)], row.id.clone());
        }
    }
}

/// The width of each column, and whether they are the narrow ones.
fn widths(table: &Table, room: usize) -> (Vec<usize>, bool) {
    let fixed = |width: Width, is_narrow: bool| match width {
        Width::Fixed(_, narrow) if is_narrow => usize::from(narrow),
        Width::Fixed(wide, _) => usize::from(wide),
        Width::Rest => 0,
    };
    let rest = |is_narrow| {
        let widths = table
            .columns
            .iter()
            .map(|column| fixed(column.width, is_narrow));
        room.saturating_sub(
            widths
                .filter(|&width| width > 0)
                .map(|width| width + 1)
                .sum(),
        )
    };
    let is_narrow = rest(false) < LEAST_REST;
    let mut widths = Vec::new();
    for column in &table.columns {
        widths.push(if column.width == Width::Rest {
            rest(is_narrow)
        } else {
            fixed(column.width, is_narrow)
        });
    }
    (widths, is_narrow)
}

fn line(table: &Table, row: &Row, widths: &[usize], first_style: Option<Style>) -> Line<'static> {
    let mut line = Line::default();
    for (index, (cell, tone)) in row.cells.iter().enumerate() {
        let width = widths[index];
        if width == 0 {
            continue;
        }
        let style = match first_style {
            Some(style) if index == 0 => style,
            _ => theme::tone(*tone),
        };
        let mut spans = match cell {
            Cell::Race {
                names,
                scores,
                target,
            } => race(names, scores, *target, width),
            _ => vec![draw::span(cell.fit(width), style)],
        };
        let used: usize = spans.iter().map(Span::width).sum();
        let padding = Span::raw(" ".repeat(width.saturating_sub(used)));
        spans.insert(
            if table.columns[index].is_number {
                0
            } else {
                spans.len()
            },
            padding,
        );
        line.extend(spans);
        line.push_span(" ");
    }
    line
}

fn race(names: &[String], scores: &[u32], target: u32, mut room: usize) -> Vec<Span<'static>> {
    if names.len() * LEAST_FOR_PLAYER > room {
        room = room.saturating_sub("+99 ".len());
    }
    let shown = names.len().min(room / LEAST_FOR_PLAYER).max(1);
    let each = (room / shown).min(NAME_AND_SCORE + BAR);
    let bar = Some(each.saturating_sub(NAME_AND_SCORE))
        .filter(|&bar| bar >= BAR / 2)
        .unwrap_or(0);
    let each = each.min(NAME_AND_SCORE);

    let mut spans = Vec::new();
    for (seat, name) in names.iter().enumerate().take(shown) {
        let score = scores
            .get(seat)
            .map_or(String::new(), |score| format!(" {score}"));
        let name = text::shorten(name, each.saturating_sub(score.len() + 1));
        let rest = each.saturating_sub(text::width(&name));
        spans.push(draw::span(name, theme::STRONG.fg(theme::seat_color(seat))));
        spans.push(Span::raw(format!("{score:rest$}")));

        let length = if scores.is_empty() {
            0
        } else {
            bar.saturating_sub(2)
        };
        let points = scores.get(seat).copied().unwrap_or(0) as usize;
        let filled = (length * points / target as usize).min(length);
        spans.push(Span::styled(
            "█".repeat(filled),
            theme::shape(theme::seat_color(seat)),
        ));
        spans.push(Span::styled("·".repeat(length - filled), theme::QUIET));
        spans.push(Span::raw(" ".repeat(bar - length)));
    }
    if shown < names.len() {
        spans.push(Span::styled(
            format!("+{}", names.len() - shown),
            theme::QUIET,
        ));
    }
    spans
}
