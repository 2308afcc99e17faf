//! Everybody's record over the saved games.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position};
use ratatui::text::Line;
use ratatui::widgets::{Cell, Row, Table as TableWidget, Widget};

use super::page::{self, Page};
use super::past_games::nothing_to_list;
use super::{PlayerPage, Response, Screen, usual_response};
use crate::play::Match;
use crate::stats::Standing;
use crate::ui::keymap::{self, KeyAction, Place};
use crate::ui::{Context, Key, draw, theme};
use crate::{text, wording};

const COLUMNS: u16 = 76;

/// The columns after the name. A narrow window has only the first three.
const HEADINGS: [&str; 5] = ["Games", "Wins", "Win rate", "Best turn", "Given away"];

/// Which player is selected.
#[derive(Default)]
pub struct StandingsPage {
    selected: usize,
}

impl StandingsPage {
    pub fn press(&mut self, key: &Key, context: &Context, table: Option<&Match>) -> Response {
        match keymap::action(key, Place::Page) {
            Some(KeyAction::Scroll(scroll)) => {
                let page = page::room(context, COLUMNS).height.saturating_sub(1);
                let last = players(context).len().saturating_sub(1);
                self.selected = scroll.apply(self.selected, page.into(), last);
                Response::Nothing
            }
            Some(KeyAction::Choose) if let Some(player) = players(context).get(self.selected) => {
                Response::Open(Screen::Player(PlayerPage::new(&player.name)))
            }
            action => usual_response(action, table),
        }
    }

    pub fn draw(&self, context: &Context, buffer: &mut Buffer) -> Position {
        let players = players(context);
        let keys = vec![
            KeyAction::Choose.label_saying("open"),
            keymap::scroll_label("move"),
            KeyAction::Close.label(),
            KeyAction::Quit.label().optional(),
        ];
        let mut size = page::room(context, COLUMNS);
        size.height = size.height.min(players.len().clamp(8, 1000) as u16 + 3);
        let area = Page {
            title: "Standings",
            size,
            keys,
        }
        .draw(context, buffer);
        if players.is_empty() {
            let words = nothing_to_list(context, "No finished games with named players yet.");
            return draw::notice(buffer, area, &words, theme::PLAIN);
        }

        let is_wide = area.width >= 60;
        let [area, footer] = Layout::vertical([Fill(1), Length(is_wide.into())]).areas(area);
        draw::centred(buffer, footer, wording::player::GIVEN_AWAY);
        let headings = &HEADINGS[..if is_wide { 5 } else { 3 }];
        let mut widths: Vec<u16> = headings
            .iter()
            .map(|heading| heading.len().max(5) as u16 + 1)
            .collect();
        let name_width = area
            .width
            .saturating_sub(2 + widths.iter().map(|width| width + 1).sum::<u16>());
        widths.splice(0..0, [1, name_width]);

        let selected = self.selected.min(players.len() - 1);
        let shown = draw::around(selected, players.len(), area.height.saturating_sub(1));
        let mut rows = Vec::new();
        for index in shown.clone() {
            let name = text::shorten(&players[index].name, name_width.into());
            let mut cells = vec![
                Cell::from(draw::marker(index, selected, &shown, players.len())),
                Cell::from(draw::span(name, theme::PLAIN)),
            ];
            cells.extend(
                figures(players[index], context)
                    .into_iter()
                    .take(headings.len())
                    .map(to_the_right),
            );
            let style = if index == selected {
                theme::PLAIN.reversed()
            } else {
                theme::PLAIN
            };
            rows.push(Row::new(cells).style(style));
        }
        let mut header = vec![Cell::from(""), Cell::from("Player")];
        header.extend(
            headings
                .iter()
                .map(|heading| to_the_right(heading.to_string())),
        );
        TableWidget::new(rows, widths)
            .header(Row::new(header).style(theme::STRONG))
            .render(area, buffer);
        Position::new(area.x, area.y + 1 + (selected - shown.start) as u16)
    }
}

fn players(context: &Context) -> Vec<&Standing> {
    match &context.archive {
        Some(archive) if archive.is_complete => archive.standings.ranked(),
        _ => Vec::new(),
    }
}

fn figures(player: &Standing, context: &Context) -> [String; 5] {
    [
        player.games.to_string(),
        player.wins.to_string(),
        text::percent(player.win_rate()),
        player.best_turn.to_string(),
        match &context.costs {
            Some(costs) => wording::player::given_away(player, costs),
            None => "...".to_string(),
        },
    ]
}

fn to_the_right(words: String) -> Cell<'static> {
    Line::from(words).right_aligned().into()
}
