//! Everybody's record over the saved games.

use std::time::Instant;

use ratatui::Frame;
use ratatui::layout::Constraint;
use ratatui::text::Line;
use ratatui::widgets::{Cell, Row};

use super::page::{self, Page};
use super::player::PlayerPage;
use super::screen::{Response, Screen, usual_response};
use crate::text;
use crate::ui::keymap::{self, ARROWS, Binding, CHOOSE, CLOSE, HELP, JUMPS, KeyAction, QUIT};
use crate::ui::widgets::{LIST_MARGINS, List, Selection};
use crate::ui::{Context, draw, theme};
use crate::view::wording;
use crate::view::{Needs, View};

const COLUMNS: u16 = 76;

/// The columns after the name. A narrow window has only the first three.
const HEADINGS: [&str; 5] = ["Games", "Wins", "Win rate", "Best turn", "Given away"];

/// Which player is selected, by name.
pub struct StandingsPage {
    selection: Selection<String>,
}

impl StandingsPage {
    pub fn new() -> StandingsPage {
        StandingsPage {
            selection: Selection::new(),
        }
    }
}

impl Screen for StandingsPage {
    fn keys(&self, _: &Context) -> Vec<Binding> {
        [CHOOSE, ARROWS, JUMPS, HELP, CLOSE, QUIT].concat()
    }

    fn handle_action(&mut self, action: KeyAction, context: &Context) -> Response {
        self.selection.handle_action(action, &names(&context.view));
        match (action, self.selection.item()) {
            (KeyAction::Choose, Some(name)) => Response::Open(Box::new(PlayerPage::new(name))),
            _ => usual_response(action, context),
        }
    }

    fn needs(&self, _: &Context) -> Needs {
        Needs {
            history: true,
            costs: true,
            ..Needs::default()
        }
    }

    fn update(&mut self, context: &Context, _: Instant) {
        self.selection.follow(&names(&context.view));
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        let names = names(&context.view);
        let mut size = page::room(context, COLUMNS);
        size.height = size.height.min(names.len().clamp(8, 1000) as u16 + 3);
        let is_wide = size.width >= 60 && !names.is_empty();
        let page = Page {
            title: "Standings",
            size,
            footer: if is_wide {
                wording::player::GIVEN_AWAY
            } else {
                ""
            },
            keys: vec![
                KeyAction::Choose.label("open"),
                keymap::scroll_label("move"),
                KeyAction::Close.label("close"),
                KeyAction::Quit.label("quit").optional(),
            ],
        };
        let area = page.draw(context, frame);
        if names.is_empty() {
            let usual = "No finished games with named players yet.";
            let words = wording::nothing_to_list(context.view.history, usual);
            return draw::only_notice(frame, area, &words, theme::PLAIN);
        }

        let headings = &HEADINGS[..if is_wide { 5 } else { 3 }];
        let mut header = vec![Cell::from("Player")];
        let mut widths = vec![area.width.saturating_sub(LIST_MARGINS)];
        for heading in headings {
            let width = heading.len().max(5) as u16 + 1;
            header.push(to_the_right(heading.to_string()));
            widths[0] = widths[0].saturating_sub(width + 1);
            widths.push(width);
        }
        let row = |name: &String| {
            let mut cells = vec![Cell::from(draw::span(
                text::shorten(name, widths[0].into()),
                theme::PLAIN,
            ))];
            let figures = figures(name, &context.view).unwrap_or_default();
            cells.extend(figures.into_iter().take(headings.len()).map(to_the_right));
            Row::new(cells)
        };
        let list = List {
            widths: Constraint::from_lengths(widths.clone()),
            header: Some(Row::new(header)),
            ..List::new(&names, &row)
        };
        list.draw(&mut self.selection, area, context, frame);
    }
}

fn names(view: &View) -> Vec<String> {
    let ranked = view.history.map(|history| history.standings.ranked());
    ranked
        .into_iter()
        .flatten()
        .map(|player| player.name.clone())
        .collect()
}

fn figures(name: &str, view: &View) -> Option<[String; 5]> {
    let player = view.history?.standings.player(name)?;
    Some([
        player.games.to_string(),
        player.wins.to_string(),
        text::percent(player.win_rate()),
        player.best_turn.to_string(),
        match view.costs {
            Some(costs) => wording::player::given_away(player, costs),
            None => "...".to_string(),
        },
    ])
}

fn to_the_right(words: String) -> Cell<'static> {
    Line::from(words).right_aligned().into()
}
