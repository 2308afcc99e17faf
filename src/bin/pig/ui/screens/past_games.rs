//! The list of saved games.

use jiff::tz::TimeZone;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::widgets::{Cell, Row, Table as TableWidget, Widget};

use super::page::{self, Page};
use super::{Confirm, Menu, Response, Screen, usual_response};
use crate::play::Match;
use crate::stats::{History, Summary};
use crate::ui::keymap::{self, KeyAction, Place};
use crate::ui::{Context, Key, draw, theme};
use crate::{text, wording};

const COLUMNS: u16 = 130;

/// Which game is selected. The games themselves come from the context, as they are read.
pub struct PastGames {
    selected: usize,
    /// The selected game's ID, which keeps its place when the list grows.
    selected_id: Option<String>,
    /// Why the last thing that was asked for failed.
    pub complaint: Option<String>,
}

impl PastGames {
    pub fn new() -> PastGames {
        PastGames {
            selected: 0,
            selected_id: None,
            complaint: None,
        }
    }

    pub fn press(&mut self, key: &Key, context: &Context, table: Option<&Match>) -> Response {
        self.complaint = None;
        let games = games(context);
        match (keymap::action(key, Place::Page), games.get(self.selected)) {
            (Some(KeyAction::Scroll(scroll)), Some(_)) => {
                let page = page::room(context, COLUMNS).height.saturating_sub(2);
                self.selected = scroll.apply(self.selected, page.into(), games.len() - 1);
                self.selected_id = Some(games[self.selected].id.clone());
                Response::Nothing
            }
            (Some(KeyAction::Choose), Some(game)) => {
                Response::Open(Screen::Menu(Menu::for_saved_game(game)))
            }
            (Some(KeyAction::Remove), Some(game)) => Response::Open(Screen::Confirm(
                Confirm::deleting(&game.id, &wording::scores_within(game, 32)),
            )),
            (action, _) => usual_response(action, table),
        }
    }

    /// Follows the selected game into a list that has been read afresh.
    pub fn update(&mut self, context: &Context) {
        let games = games(context);
        let is_selected = |game: &Summary| Some(&game.id) == self.selected_id.as_ref();
        if self.selected_id.is_some() && !games.get(self.selected).is_some_and(is_selected) {
            self.selected = games.iter().position(is_selected).unwrap_or(self.selected);
        }
        self.selected = self.selected.min(games.len().saturating_sub(1));
    }

    pub fn draw(&self, context: &Context, buffer: &mut Buffer) -> Position {
        let games = games(context);
        let mut keys = vec![KeyAction::Close.label(), KeyAction::Quit.label().optional()];
        if !games.is_empty() {
            keys.splice(
                0..0,
                [KeyAction::Choose.label(), keymap::scroll_label("move")],
            );
        }
        let size = page::room(context, COLUMNS);
        let inside = Page {
            title: "Past games",
            size,
            keys,
        }
        .draw(context, buffer);
        let Some(archive) = context.archive.as_deref().filter(|_| !games.is_empty()) else {
            return draw::notice(
                buffer,
                inside,
                &nothing_to_list(context, "No saved games yet."),
                theme::PLAIN,
            );
        };

        let footer = match &self.complaint {
            Some(complaint) => draw::wrapped(complaint, inside.width, theme::BAD),
            None => vec![draw::span(self.footer(archive, inside.width), theme::PLAIN).into()],
        };
        let rows = (footer.len() as u16).min(inside.height / 2);
        let [list, below] = Layout::vertical([Fill(1), Length(rows)]).areas(inside);
        for (row, line) in below.rows().zip(footer) {
            draw::centred(buffer, row, line);
        }
        self.draw_list(games, &context.zone, list, buffer)
    }

    fn draw_list(
        &self,
        games: &[Summary],
        zone: &TimeZone,
        area: Rect,
        buffer: &mut Buffer,
    ) -> Position {
        let shown = draw::around(self.selected, games.len(), area.height.saturating_sub(1));
        // A narrow window has only the day, and marks the games that are unfinished.
        let is_wide = area.width >= 66;
        let (date_width, result_width) = if is_wide {
            (17, (area.width / 4).max(18))
        } else {
            (5, 4)
        };
        let scores_width = area.width.saturating_sub(4 + date_width + result_width);

        let mut rows = Vec::new();
        for index in shown.clone() {
            let game = &games[index];
            let date = wording::date(game.started, zone);
            let result = match game.winner_name() {
                Some(name) if is_wide => draw::after_name(name, &[" wins"], result_width),
                Some(_) => String::new(),
                None if is_wide => wording::result(game),
                None => "open".to_string(),
            };
            let cells = [
                Cell::from(draw::marker(index, self.selected, &shown, games.len())),
                Cell::from(if is_wide {
                    date
                } else {
                    date[date.len() - 11..][..5].to_string()
                }),
                Cell::from(draw::span(
                    wording::scores_within(game, scores_width.into()),
                    theme::PLAIN,
                )),
                Cell::from(draw::span(result, theme::PLAIN)),
            ];
            let style = if index == self.selected {
                theme::PLAIN.reversed()
            } else {
                theme::PLAIN
            };
            rows.push(Row::new(cells).style(style));
        }
        let headings = if is_wide {
            ["", "Started", "Scores", "Result"]
        } else {
            ["", "Day", "Scores", ""]
        };
        let table = TableWidget::new(rows, [1, date_width, scores_width, result_width]);
        table
            .header(Row::new(headings).style(theme::STRONG))
            .render(area, buffer);
        Position::new(area.x, area.y + 1 + (self.selected - shown.start) as u16)
    }

    fn footer(&self, archive: &History, columns: u16) -> String {
        let (number, count) = (self.selected + 1, archive.games.len());
        let mut footer = match archive.is_complete {
            true => format!("{number} of {}.", text::count(count as u64, "saved game")),
            false => "Reading older games...".to_string(),
        };
        if !archive.problems.is_empty() {
            let files = text::count(archive.problems.len() as u64, "file");
            footer += &format!(" {files} unreadable. To see why: pig history");
        }
        draw::sentences(&footer, columns)
    }
}

fn games(context: &Context) -> &[Summary] {
    context
        .archive
        .as_ref()
        .map_or(&[], |archive| &archive.games)
}

/// Why a page about the saved games is empty.
pub fn nothing_to_list(context: &Context, usual_reason: &str) -> String {
    match context
        .archive
        .as_deref()
        .filter(|archive| archive.is_complete)
    {
        None => "Reading the saved games...".to_string(),
        Some(archive) if archive.games.is_empty() && !archive.problems.is_empty() => {
            archive.problems[0].clone()
        }
        Some(_) => usual_reason.to_string(),
    }
}
