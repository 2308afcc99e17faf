//! The screen of a finished game.

use ratatui::buffer::Buffer;

use crate::text;
use crate::ui::draw;
use crate::ui::keymap::{self, KeyAction};
use crate::ui::layout::{self, Areas, Scale};
use crate::ui::screens::Play;
use crate::ui::viewer::Context;
use crate::ui::widgets::{bars, celebration, log, scoreboard};
use crate::wording;
use crate::wording::Tone;

pub fn draw(buffer: &mut Buffer, app: &Context, play: &Play) {
    let record = play.record();
    let areas = Areas::new(app.window, record, app.coach, play.log.is_scrolled());
    bars::header(buffer, areas.header, record, &[]);
    celebration::draw(buffer, areas.banner, areas.scale, play);
    scoreboard::draw(buffer, areas.scores, areas.scale, record);

    let mut aside = areas.aside;
    if areas.scale != Scale::Small {
        aside = draw::panel(buffer, aside, "Standings", Tone::Plain);
    }
    let name_width = (usize::from(aside.width).saturating_sub(18) / 2).max(10);
    let mut seed = layout::take_bottom(&mut aside, 1);
    let lists = [
        (
            "Games tonight",
            wording::tally_entries(record, name_width),
            ", ",
        ),
        ("Head to head", head_to_head(app, play, name_width), "; "),
    ];
    // Each list has half of the rows, and shows as many whole entries as fit them.
    let (columns, share) = (
        usize::from(aside.width),
        usize::from(aside.height / 2).max(1),
    );
    for (label, entries, gap) in lists {
        let first = |count: usize| {
            let more = if count < entries.len() { " .." } else { "" };
            format!("{label}: {}{more}", entries[..count].join(gap))
        };
        let fits = |line: &String| text::wrap(line, columns).len() <= share;
        if let Some(line) = (1..=entries.len().min(20)).rev().map(first).find(fits) {
            draw::paragraph(buffer, &mut aside, &line, Tone::Plain);
        }
    }
    seed.y = aside.y;
    draw::line(
        buffer,
        &mut seed,
        format!("This game's seed: {}", record.start.seed),
    );

    log::draw(buffer, &areas, play.log);
    bars::keys(
        buffer,
        areas.keys,
        &[
            KeyAction::Again.label(),
            KeyAction::Review.label(),
            KeyAction::SetUp.label(),
            keymap::scroll_label("log"),
            KeyAction::Help.label(),
            KeyAction::Quit.label(),
        ],
    );
}

/// The winner's record against each of the others, over all saved games.
fn head_to_head(app: &Context, play: &Play, name_width: usize) -> Vec<String> {
    let record = play.record();
    let against = |other: &String| {
        let winner = record.name(record.game().winner()?);
        let (won, lost) = app
            .archive
            .as_ref()?
            .standings
            .head_to_head(winner, other)?;
        let [winner, other] = [winner, other].map(|name| text::shorten(name, name_width));
        Some(format!("{winner} {won}, {other} {lost}"))
    };
    record.names().iter().filter_map(against).collect()
}
