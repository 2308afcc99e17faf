//! The help page: the rules in force, and the keys.

use ratatui::text::Line;

use crate::text;
use crate::ui::app::{App, Screen};
use crate::ui::{controls, draw};
use crate::wording;
use crate::wording::Tone;

const KEY_WIDTH: usize = 13;

pub fn lines(app: &App, columns: usize) -> Vec<Line<'static>> {
    let choices = match &app.screen {
        Screen::SetUp(form) => form.typed_choices().unwrap_or(form.choices),
        Screen::Preparing(settings, _) => settings.choices,
        Screen::Play(play) => play.record().start.settings.choices,
    };
    let mut rules = wording::how_to_play(choices.rules());
    rules.push(
        if choices.rules().may_pass {
            "You may hold at 0, which passes."
        } else {
            "A turn starts with a roll."
        }
        .to_string(),
    );
    match app
        .play()
        .and_then(|play| wording::fair_start(play.record()))
    {
        Some(fair_start) => rules.push(fair_start),
        None if choices.fair_start => rules.push(wording::FAIR_START.to_string()),
        None => {}
    }

    let mut lines = vec![Line::from(draw::bold("Rules", Tone::Strong))];
    lines.extend(
        rules
            .iter()
            .flat_map(|rule| text::wrap(rule, columns))
            .map(Line::raw),
    );
    lines.extend([Line::default(), draw::bold("Keys", Tone::Strong).into()]);
    for (mut keys, meaning) in controls::EXPLAINED {
        for row in text::wrap(meaning, columns.saturating_sub(KEY_WIDTH)) {
            let keys = text::pad(std::mem::take(&mut keys), KEY_WIDTH);
            lines.push(vec![draw::bold(keys, Tone::Accent), row.into()].into());
        }
    }
    lines
}
