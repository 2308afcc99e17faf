//! Any page as lines of text: for a command, or for line mode.

use super::{Block, Chart, Column, Layout, Look, Page, Table};
use crate::text;

/// The most columns that one cell takes.
const CELL_WIDTH: usize = 76;

/// What a command prints a report as.
#[derive(Clone, Copy)]
pub enum Format {
    Text(Style),
    Json,
    Csv,
}

/// How a page is printed.
#[derive(Clone, Copy)]
pub enum Style {
    /// In line mode, where a table's rows are sentences. With whether they are numbered.
    Spoken { has_numbers: bool },
    /// By a command. A pipe has no width, and `--plain` has no way to draw a chart.
    Printed {
        width: Option<usize>,
        draw_chart: Option<(DrawChart, Look)>,
    },
}

/// Draws a chart as text, in so many columns.
pub type DrawChart = fn(&Chart, u16, Look) -> Vec<String>;

pub fn lines(page: &Page, style: Style) -> Vec<String> {
    let (width, draw_chart) = match style {
        Style::Spoken { .. } => (None, None),
        Style::Printed { width, draw_chart } => (width, draw_chart),
    };
    let columns = width.unwrap_or(80).clamp(40, 80);
    // Sentences are left whole for a screen reader.
    let wrap = |words: &str| match draw_chart {
        Some(_) => text::wrap(words, columns),
        None => vec![words.to_string()],
    };

    let mut lines = Vec::new();
    for block in &page.blocks {
        match (block, style) {
            (Block::Paragraph(words, _), _) => lines.extend(wrap(words)),
            (Block::PrintedOnly(words), _) => lines.push(words.clone()),
            (Block::Gap, _) if draw_chart.is_some() || is_list(page, style) => {
                lines.push(String::new())
            }
            (Block::Gap | Block::ScreenOnly(..) | Block::Practice(_) | Block::Replay(..), _) => {}
            (Block::Table(table), _) if table.rows.is_empty() && table.words.is_none() => {
                lines.extend(table.if_empty.lines().map(String::from))
            }
            (Block::Table(table), Style::Spoken { has_numbers }) => {
                lines.extend(spoken(table, has_numbers))
            }
            (Block::Table(table), _) if is_list(page, style) => {
                lines.extend(in_columns(table, width))
            }
            (Block::Table(table), _) if draw_chart.is_none() => {
                lines.extend(table.rows.iter().map(|row| table.sentence(row)))
            }
            (Block::Table(table), _) => {
                for row in &table.rows {
                    let wrapped = text::wrap(&table.sentence(row), columns - 2);
                    lines.extend(wrapped.iter().map(|line| format!("  {line}")));
                }
            }
            (
                Block::Chart {
                    caption,
                    chart,
                    words,
                },
                _,
            ) => match draw_chart {
                Some((draw, look)) => {
                    lines.extend(wrap(caption));
                    lines.extend(draw(chart, columns as u16, look));
                }
                None => lines.extend(words.iter().cloned()),
            },
            (Block::Glossary(terms), _) => lines.extend(
                terms
                    .iter()
                    .map(|(term, meaning)| format!("{term}: {meaning}")),
            ),
        }
    }
    lines
}

fn is_list(page: &Page, style: Style) -> bool {
    matches!(
        (page.layout, style),
        (Layout::List(_), Style::Printed { .. })
    )
}

fn spoken(table: &Table, has_numbers: bool) -> Vec<String> {
    if let Some(words) = &table.words {
        return words.clone();
    }
    let mut lines = Vec::new();
    for (number, row) in (1..).zip(&table.rows) {
        if has_numbers && row.choice.is_some() {
            lines.push(format!("\t{number}. {}", table.sentence(row)));
        } else {
            lines.push(format!("\t{}", table.sentence(row)));
        }
    }
    lines
}

fn in_columns(table: &Table, width: Option<usize>) -> Vec<String> {
    let (numbers, names): (Vec<&Column>, Vec<&Column>) =
        table.columns.iter().partition(|column| column.is_number);
    let lined_up = |heading: usize, cell_width: usize| {
        let mut rows = vec![
            table
                .columns
                .iter()
                .map(|column| column.headings[heading].to_string())
                .collect(),
        ];
        for row in &table.rows {
            rows.push(
                row.cells
                    .iter()
                    .map(|(cell, _)| cell.fit(cell_width))
                    .collect(),
            );
        }
        text::table(&rows, |index| table.columns[index].is_number)
    };

    let lines = lined_up(0, CELL_WIDTH);
    match width.filter(|&width| lines.iter().any(|line| text::width(line) > width)) {
        None => lines,
        // Numbers are worth lining up, so the names give way.
        Some(width) if !numbers.is_empty() => {
            let for_numbers: usize = numbers
                .iter()
                .map(|column| column.headings[1].len() + 2)
                .sum();
            let for_name = width.saturating_sub(for_numbers) / names.len().max(1);
            lined_up(1, for_name.saturating_sub(2).max(6))
        }
        Some(width) => stacked(table, width),
    }
}

/// Each cell on a line of its own, for a narrow terminal.
fn stacked(table: &Table, width: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for row in &table.rows {
        for (index, (cell, _)) in row.cells.iter().enumerate() {
            let indent = if index == 0 { "" } else { "  " };
            lines.push(format!("{indent}{}", cell.fit(width.saturating_sub(2))));
        }
    }
    lines
}
