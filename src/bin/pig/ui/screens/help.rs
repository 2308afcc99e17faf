//! The help page: the rules in force, and the keys of the screen that it was opened from.

use ratatui::Frame;
use ratatui::text::{Line, Span};

use super::page::{self, TextPage};
use super::screen::{Response, Screen};
use crate::play::Settings;
use crate::text;
use crate::ui::keymap::{self, ARROWS, Binding, CLOSE, HELP, JUMPS, KeyAction, QUIT};
use crate::ui::{Context, draw, theme};
use crate::view::View;
use crate::view::wording;

const COLUMNS: u16 = 76;
const KEYS_WIDTH: usize = 12;
const MEANING_WIDTH: usize = 26;

/// What there is to explain, and how far the page is scrolled.
pub struct Help {
    rules: Vec<String>,
    keys: Vec<(String, &'static str)>,
    text: TextPage,
}

impl Help {
    /// `chosen` has the rules that are being chosen, if any are.
    pub fn new(chosen: Option<Settings>, mut keys: Vec<Binding>, context: &Context) -> Help {
        if context.why_no_suspending.is_some() {
            keys.retain(|binding| binding.action != KeyAction::Suspend);
        }
        if context.view.is_on_server() && context.view.the_match.is_some() {
            keys.retain(|binding| {
                !matches!(binding.action, KeyAction::TakeBack | KeyAction::SetUp)
            });
        }
        if context.view.room.is_some_and(|room| !room.can_talk()) {
            keys.retain(|binding| binding.action != KeyAction::Talk);
        }
        Help {
            rules: rules(chosen, &context.view),
            keys: keymap::explained(&keys),
            text: TextPage::new(COLUMNS),
        }
    }

    fn lines(&self, context: &Context) -> Vec<Line<'static>> {
        let columns = page::room(context, COLUMNS).width;
        let mut lines = Vec::new();
        for rule in &self.rules {
            lines.extend(draw::wrapped(rule, columns, theme::PLAIN));
        }
        lines.extend([Line::default(), Line::styled("Keys", theme::STRONG)]);

        let side_by_side = if columns >= COLUMNS { 2 } else { 1 };
        let mut rows = vec![Line::default(); self.keys.len().div_ceil(side_by_side)];
        for (index, (names, meaning)) in self.keys.iter().enumerate() {
            let row = index % rows.len();
            rows[row].push_span(Span::styled(text::pad(names, KEYS_WIDTH), theme::STRONG));
            rows[row].push_span(text::pad(meaning, MEANING_WIDTH));
        }
        [lines, rows].concat()
    }
}

impl Screen for Help {
    fn keys(&self, _: &Context) -> Vec<Binding> {
        [ARROWS, JUMPS, HELP, CLOSE, QUIT].concat()
    }

    fn handle_action(&mut self, action: KeyAction, context: &Context) -> Response {
        if action == KeyAction::Help {
            return Response::Close;
        }
        self.text
            .handle_action(action, self.lines(context).len(), context)
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        self.text
            .draw("How to play", self.lines(context), context, frame);
    }
}

fn rules(chosen: Option<Settings>, view: &View) -> Vec<String> {
    let record = view.record().filter(|_| chosen.is_none());
    let settings = match (chosen, record, view.room) {
        (Some(chosen), ..) => chosen,
        (_, Some(record), _) => record.start.settings.clone(),
        (.., Some(room)) => room.options.settings.clone(),
        _ => Settings::default(),
    };
    let mut rules = wording::how_to_play(settings.choices.rules());
    if settings.choices.rules().may_pass {
        rules.push("You may hold at 0, which passes.".to_string());
    } else {
        rules.push("A turn starts with a roll.".to_string());
    }
    rules.extend(settings.wins_needed.map(wording::match_rule));
    if settings.choices.fair_start {
        let with_figures = record.and_then(wording::fair_start);
        rules.push(with_figures.unwrap_or(crate::play::setting::FAIR_START.to_string()));
    }
    rules
}
