//! The help page: the rules in force, and the keys.

use ratatui::text::Line;

use crate::table::{Record, RuleChoices};
use crate::text;
use crate::ui::draw;
use crate::ui::keymap::{KeyAction, Scroll};
use crate::wording;
use crate::wording::Tone;

const KEY_WIDTH: usize = 13;

/// The keys that are explained together, and how.
const EXPLAINED: [(&[KeyAction], &str); 9] = [
    (&[KeyAction::Roll], "roll"),
    (&[KeyAction::Hold], "hold"),
    (
        &[KeyAction::GoOn],
        "go on after a pig; confirm a pass; hurry a bot",
    ),
    (
        &[
            KeyAction::Scroll(Scroll::Up),
            KeyAction::Scroll(Scroll::Down),
        ],
        "scroll the log; PgUp, PgDn, Home and End too",
    ),
    (&[KeyAction::Coach], "coach on or off"),
    (
        &[KeyAction::Again, KeyAction::Review, KeyAction::SetUp],
        "after a game: play again, review it, set-up",
    ),
    (
        &[KeyAction::Help, KeyAction::Close],
        "open and close this help",
    ),
    (&[KeyAction::Quit, KeyAction::QuitAtOnce], "quit"),
    (&[KeyAction::Suspend], "suspend; Ctrl-L repaints"),
];

pub fn lines(choices: RuleChoices, record: Option<&Record>, columns: usize) -> Vec<Line<'static>> {
    let mut rules = wording::how_to_play(choices.rules());
    rules.push(
        if choices.rules().may_pass {
            "You may hold at 0, which passes."
        } else {
            "A turn starts with a roll."
        }
        .to_string(),
    );
    match record
        .filter(|_| choices.fair_start)
        .and_then(wording::fair_start)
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
    for (actions, meaning) in EXPLAINED {
        let names: Vec<String> = actions.iter().flat_map(|action| action.keys()).collect();
        let mut keys = names.join(if names[0] == "Enter" || names[0] == "↑" {
            " "
        } else {
            "  "
        });
        for row in text::wrap(meaning, columns.saturating_sub(KEY_WIDTH)) {
            let keys = text::pad(&std::mem::take(&mut keys), KEY_WIDTH);
            lines.push(vec![draw::bold(keys, Tone::Accent), row.into()].into());
        }
    }
    lines
}
