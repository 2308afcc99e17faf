//! The standings after a game.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Cell, Row, Table, Widget};

use super::Scene;
use crate::stats::Standings;
use crate::text;
use crate::ui::{draw, theme};
use crate::view::wording;

/// The players from the winner down: their scores, their wins, and their record against the winner.
pub struct Results<'a> {
    pub scene: Scene<'a>,
    /// Over all saved games, once they have been read.
    pub standings: Option<&'a Standings>,
}

impl Widget for Results<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let record = self.scene.record;
        let block = if self.scene.is_roomy {
            draw::panel("Standings")
        } else {
            Block::new()
        };
        let inside = block.inner(area);
        let ranking = record.ranking();
        let has_headings = usize::from(inside.height) > ranking.len().min(5);
        let shown = draw::around(
            0,
            ranking.len(),
            inside.height.saturating_sub(has_headings.into()),
        );

        let gap = if self.scene.is_roomy { 3 } else { 2 };
        let wins_width = if has_headings { 4 } else { 7 };
        let longest = record
            .seats()
            .map(|seat| text::width(&self.label(seat)))
            .max();
        let name_width = (longest.unwrap_or(0) as u16)
            .max(6)
            .min(inside.width.saturating_sub(7 + wins_width + 3 * gap))
            + 2;
        let rest = inside
            .width
            .saturating_sub(name_width + 5 + wins_width + 3 * gap);
        let rest = if rest < 12 { 0 } else { rest };

        let mut rows = Vec::new();
        for place in shown.clone() {
            let seat = ranking[place];
            let style = if place == 0 {
                theme::STRONG
            } else {
                theme::PLAIN
            };
            let name = text::shorten(&self.label(seat), usize::from(name_width) - 2);
            let lead = match place + 1 == shown.end && shown.end < ranking.len() {
                true => Span::raw("↓"),
                false => Span::styled("▌", theme::shape(theme::player(record, seat))),
            };
            let wins = record.games_won(seat);
            let wins = if has_headings {
                wins.to_string()
            } else {
                text::count(wins.into(), "win")
            };
            rows.push(Row::new([
                Cell::from(Line::from(vec![
                    lead,
                    draw::span(name, theme::STRONG.fg(theme::player(record, seat))),
                ])),
                Cell::from(Line::styled(record.score(seat).to_string(), style).right_aligned()),
                Cell::from(Line::styled(wins, style).right_aligned()),
                Cell::from(draw::span(self.head_to_head(seat, rest), theme::PLAIN)),
            ]));
        }
        let mut table = Table::new(rows, [name_width, 5, wins_width, rest])
            .column_spacing(gap)
            .block(block);
        if has_headings {
            let is_known = ranking
                .iter()
                .any(|&seat| !self.head_to_head(seat, rest).is_empty());
            let last = if is_known { "Head to head" } else { "" };
            table = table.header(Row::new([" Player", "Score", "Wins", last]).style(theme::QUIET));
        }
        table.render(area, buffer);
    }
}

impl Results<'_> {
    /// A player's name, and any note that the host has on them.
    fn label(&self, seat: usize) -> String {
        let name = self.scene.record.name(seat);
        match self.scene.note(seat) {
            Some(note) => format!("{name} ({note})"),
            None => wording::with_head_start(name, self.scene.record.start.head_start(seat)),
        }
    }

    /// "3-1 against Ann": a player's games won and lost against the winner.
    fn head_to_head(&self, seat: usize, columns: u16) -> String {
        let record = self.scene.record;
        let winner = record.name(record.game().winner().unwrap_or(seat));
        let known = self
            .standings
            .and_then(|all| all.head_to_head(record.name(seat), winner));
        match known {
            Some((won, lost)) => draw::fitting(
                &[
                    format!("{won}-{lost} against {winner}, over all games"),
                    format!("{won}-{lost} against {winner}"),
                    format!("{won}-{lost} in all"),
                ],
                columns,
            ),
            None => String::new(),
        }
    }
}
