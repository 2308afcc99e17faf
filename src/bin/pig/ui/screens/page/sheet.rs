//! A page's blocks as lines, one below another, to scroll through.

use std::ops::Range;

use ratatui::layout::Size;
use ratatui::text::{Line, Span};

use super::{OpenPage, Position};
use crate::text;
use crate::ui::keymap::Scroll;
use crate::ui::widgets::chart;
use crate::ui::{draw, theme};
use crate::view::{Block, Look, Table};

const TERM_WIDTH: usize = 12;
const MEANING_WIDTH: usize = 26;

/// The whole page, and the lines that each row of its table has.
pub struct Sheet {
    pub lines: Vec<Line<'static>>,
    pub rows: Vec<Range<usize>>,
}

impl Sheet {
    pub fn new(shown: OpenPage, room: Size, look: Look) -> Sheet {
        // A small window needs every row for the words.
        let is_tall = room.height > 14;
        let mut sheet = Sheet {
            lines: Vec::new(),
            rows: Vec::new(),
        };
        let mut charts = Vec::new();
        for block in &shown.page.blocks {
            match block {
                Block::Paragraph(words, tone) | Block::ScreenOnly(words, tone) => sheet
                    .lines
                    .extend(draw::wrapped(words, room.width, theme::tone(*tone))),
                Block::Gap if is_tall => sheet.lines.push(Line::default()),
                Block::Gap | Block::PrintedOnly(_) | Block::Practice(_) | Block::Replay(..) => {}
                Block::Table(table) => sheet.add_rows(table, shown.selected, room.width),
                Block::Glossary(terms) => sheet.lines.extend(glossary(terms, room.width)),
                Block::Chart { caption, chart, .. } => {
                    sheet
                        .lines
                        .extend(draw::wrapped(caption, room.width, theme::STRONG));
                    charts.push((sheet.lines.len(), chart));
                }
            }
        }

        // A chart takes what is left of the page, but a window would rather scroll than flatten it.
        let least = if is_tall { 7 } else { 5 };
        let height = room
            .height
            .saturating_sub(sheet.lines.len() as u16)
            .max(least);
        // A row whose ID is a number is about that move.
        let marked = shown.row().and_then(|row| row.id.parse().ok());
        for (place, chart) in charts.into_iter().rev() {
            let lines = chart::lines(chart, marked, Size::new(room.width, height), look);
            for row in sheet.rows.iter_mut().filter(|row| row.start >= place) {
                *row = row.start + lines.len()..row.end + lines.len();
            }
            sheet.lines.splice(place..place, lines);
        }
        sheet
    }

    fn add_rows(&mut self, table: &Table, selected: Option<usize>, columns: u16) {
        for (index, row) in table.rows.iter().enumerate() {
            let start = self.lines.len();
            let is_selected = selected == Some(index);
            let style = if is_selected {
                theme::STRONG
            } else {
                theme::PLAIN
            };
            for mut line in draw::wrapped(&table.sentence(row), columns.saturating_sub(2), style) {
                let marker = if is_selected && self.lines.len() == start {
                    "> "
                } else {
                    "  "
                };
                line.spans.insert(0, Span::styled(marker, style));
                self.lines.push(line);
            }
            self.rows.push(start..self.lines.len());
        }
    }

    /// The arrows go through the rows, and scroll what is above and below them.
    pub fn scroll(&self, scroll: Scroll, height: usize, shown: OpenPage, place: &mut Position) {
        let is_step = matches!(scroll, Scroll::Up | Scroll::Down);
        let is_in_view = |row: usize, top: usize| {
            self.rows
                .get(row)
                .is_some_and(|lines| (top..top + height).contains(&lines.start))
        };

        let selected = shown.selected.unwrap_or(0);
        let next = scroll.apply(selected, 0, self.rows.len().saturating_sub(1));
        if is_step && is_in_view(selected, place.top) && next != selected {
            let lines = &self.rows[next];
            place.top = place
                .top
                .max(lines.end.saturating_sub(height))
                .min(lines.start);
            return place.pick(next, shown.rows());
        }

        place.top = scroll.apply(place.top, height, self.lines.len().saturating_sub(height));
        // After a jump, select a row that can be seen.
        if (!is_step || !is_in_view(next, place.top))
            && let Some(first) = (0..self.rows.len()).find(|&row| is_in_view(row, place.top))
        {
            place.pick(first, shown.rows());
        }
    }
}

fn glossary(terms: &[(String, String)], columns: u16) -> Vec<Line<'static>> {
    let side_by_side = (usize::from(columns) / (TERM_WIDTH + MEANING_WIDTH)).max(1);
    let mut lines = vec![Line::default(); terms.len().div_ceil(side_by_side)];
    for (index, (term, meaning)) in terms.iter().enumerate() {
        let line = index % lines.len();
        lines[line].push_span(draw::span(text::pad(term, TERM_WIDTH), theme::STRONG));
        lines[line].push_span(draw::span(text::pad(meaning, MEANING_WIDTH), theme::PLAIN));
    }
    lines
}
