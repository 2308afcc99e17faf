//! The list of saved games.

use std::time::Instant;

use ratatui::Frame;
use ratatui::layout::{Constraint, Rect};
use ratatui::widgets::Row;

use super::confirm::Confirm;
use super::page::{self, Page};
use super::saved_game::SavedGameMenu;
use super::screen::{Response, Screen, usual_response};
use crate::stats::{History, Summary};
use crate::text;
use crate::ui::keymap::{
    self, ARROWS, Binding, CHOOSE, CLOSE, HELP, JUMPS, KeyAction, QUIT, REMOVE,
};
use crate::ui::widgets::{List, Selection};
use crate::ui::{Context, draw, theme};
use crate::view::Needs;
use crate::view::wording;

const COLUMNS: u16 = 130;

/// Which game is selected. The games themselves come from the view, once they are read.
pub struct PastGames {
    selection: Selection<Summary>,
}

impl PastGames {
    pub fn new() -> PastGames {
        PastGames {
            selection: Selection::new(),
        }
    }

    fn draw_list(&mut self, history: &History, area: Rect, context: &Context, frame: &mut Frame) {
        // A narrow window has only the day, and marks the games that are unfinished.
        let is_wide = area.width >= 66;
        let (date_width, result_width, headings) = if is_wide {
            (
                17,
                (area.width / 4).max(18),
                ["Started", "Scores", "Result"],
            )
        } else {
            (5, 4, ["Day", "Scores", ""])
        };
        let scores_width = area.width.saturating_sub(5 + date_width + result_width);
        let row = |game: &Summary| {
            let mut date = wording::date(game.started, &history.zone);
            if !is_wide {
                date = date[date.len() - 11..][..5].to_string();
            }
            let result = match game.winner_name() {
                Some(name) if is_wide => draw::after_name(name, &[" wins"], result_width),
                Some(_) => String::new(),
                None if is_wide => wording::result(game),
                None => "open".to_string(),
            };
            let scores = wording::scores_within(game, scores_width.into());
            Row::new([date, scores, result].map(|words| draw::span(words, theme::PLAIN)))
        };
        let list = List {
            widths: Constraint::from_lengths([date_width, scores_width, result_width]),
            header: Some(Row::new(headings)),
            ..List::new(&history.games, &row)
        };
        list.draw(&mut self.selection, area, context, frame);
    }

    fn footer(&self, history: &History, columns: u16) -> String {
        let Some(index) = self.selection.position(&history.games) else {
            return String::new();
        };
        let mut footer = format!("Game {} of {}.", index + 1, history.games.len());
        if !history.problems.is_empty() {
            let files = text::count(history.problems.len() as u64, "file");
            footer += &format!(" {files} unreadable. To see why: pig history");
        }
        draw::sentences(&footer, columns)
    }
}

impl Screen for PastGames {
    fn keys(&self, context: &Context) -> Vec<Binding> {
        // A game on a server is the other players' too.
        let remove = if context.view.is_on_server() {
            &[]
        } else {
            REMOVE
        };
        [CHOOSE, remove, ARROWS, JUMPS, HELP, CLOSE, QUIT].concat()
    }

    fn handle_action(&mut self, action: KeyAction, context: &Context) -> Response {
        self.selection.handle_action(action, games(context));
        match (action, self.selection.item()) {
            (KeyAction::Choose, Some(game)) => {
                Response::Open(Box::new(SavedGameMenu::new(game, &context.view)))
            }
            (KeyAction::Remove, Some(game)) => Response::Open(Box::new(Confirm::deleting(game))),
            _ => usual_response(action, context),
        }
    }

    fn needs(&self, _: &Context) -> Needs {
        Needs {
            history: true,
            ..Needs::default()
        }
    }

    fn update(&mut self, context: &Context, _: Instant) {
        self.selection.follow(games(context));
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        let history = context
            .view
            .history
            .filter(|history| !history.games.is_empty());
        let mut keys = vec![
            KeyAction::Close.label("close"),
            KeyAction::Quit.label("quit").optional(),
        ];
        if history.is_some() {
            keys.splice(
                0..0,
                [
                    KeyAction::Choose.label("choose"),
                    keymap::scroll_label("move"),
                ],
            );
        }
        let size = page::room(context, COLUMNS);
        let footer = &history
            .map(|history| self.footer(history, size.width))
            .unwrap_or_default();
        let inside = Page {
            title: "Past games",
            size,
            footer,
            keys,
        }
        .draw(context, frame);
        match history {
            Some(history) => self.draw_list(history, inside, context, frame),
            None => {
                let words = wording::nothing_to_list(context.view.history, "No saved games yet.");
                draw::only_notice(frame, inside, &words, theme::PLAIN);
            }
        }
    }
}

fn games<'a>(context: &Context<'a>) -> &'a [Summary] {
    context.view.history.map_or(&[], |history| &history.games)
}
