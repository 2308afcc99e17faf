//! The help page: the rules in force, and the keys.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::text::{Line, Span};

use super::page::{self, TextPage};
use super::{Response, usual_response};
use crate::play::{Record, Settings};
use crate::ui::keymap::{self, KeyAction, Place};
use crate::ui::{Context, Key, draw, theme};
use crate::{text, wording};

const COLUMNS: u16 = 76;
const KEYS_WIDTH: usize = 12;
const MEANING_WIDTH: usize = 26;

/// The rules to explain, and how far the page is scrolled.
pub struct Help {
    rules: Vec<String>,
    text: TextPage,
}

impl Help {
    pub fn new(settings: &Settings) -> Help {
        let choices = settings.choices;
        let mut rules = wording::how_to_play(choices.rules());
        let may_pass = choices.rules().may_pass;
        rules.push(
            if may_pass {
                "You may hold at 0, which passes."
            } else {
                "A turn starts with a roll."
            }
            .to_string(),
        );
        rules.extend(settings.wins_needed.map(wording::match_rule));
        if choices.fair_start {
            rules.push(wording::FAIR_START.to_string());
        }
        Help {
            rules,
            text: TextPage::new(COLUMNS),
        }
    }

    /// The same, with the figures of a game's fair start.
    pub fn for_game(record: &Record) -> Help {
        let mut help = Help::new(&record.start.settings);
        if let Some(fair_start) = wording::fair_start(record) {
            help.rules.pop();
            help.rules.push(fair_start);
        }
        help
    }

    pub fn press(&mut self, key: &Key, context: &Context) -> Response {
        match keymap::action(key, Place::Page) {
            Some(KeyAction::Scroll(scroll)) => {
                self.text.scroll(scroll, self.lines(context).len(), context);
                Response::Nothing
            }
            Some(KeyAction::Help) => Response::Close,
            action => usual_response(action, None),
        }
    }

    pub fn draw(&self, context: &Context, buffer: &mut Buffer) -> Position {
        self.text
            .draw("How to play", self.lines(context), context, buffer)
    }

    fn lines(&self, context: &Context) -> Vec<Line<'static>> {
        let columns = page::room(context, COLUMNS).width;
        let mut lines = Vec::new();
        for rule in &self.rules {
            lines.extend(draw::wrapped(rule, columns, theme::PLAIN));
        }
        lines.extend([Line::default(), Line::styled("Keys", theme::STRONG)]);

        let left_out: &[KeyAction] = if context.is_on_server() {
            &[KeyAction::TakeBack, KeyAction::SetUp, KeyAction::Suspend]
        } else {
            &[KeyAction::Talk, KeyAction::CallBot]
        };
        let keys = keymap::explained(Place::Game, left_out);
        let side_by_side = if columns >= COLUMNS { 2 } else { 1 };
        let mut rows = vec![Line::default(); keys.len().div_ceil(side_by_side)];
        for (index, (names, meaning)) in keys.into_iter().enumerate() {
            let row = index % rows.len();
            rows[row].push_span(Span::styled(
                text::pad(&names.join(" "), KEYS_WIDTH),
                theme::KEY,
            ));
            rows[row].push_span(text::pad(meaning, MEANING_WIDTH));
        }
        [lines, rows].concat()
    }
}
