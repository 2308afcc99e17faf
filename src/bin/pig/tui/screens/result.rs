//! The screen of a finished game.

use ratatui::buffer::Buffer;

use crate::text::{self, Tone};
use crate::tui::app::App;
use crate::tui::controls::{AGAIN, HELP, LOG, QUIT, REVIEW, SET_UP};
use crate::tui::draw;
use crate::tui::layout::{Areas, Scale};
use crate::tui::state::play::Play;
use crate::tui::widgets::{bars, celebration, log, scoreboard};

pub fn draw(buffer: &mut Buffer, app: &App, play: &Play) {
    let record = play.record();
    let areas = Areas::new(app.window, record, app.coach, play.log.is_scrolled());
    bars::header(buffer, areas.header, record, None);
    celebration::draw(buffer, areas.banner, areas.scale, play);
    scoreboard::draw(buffer, areas.scores, areas.scale, record);

    let mut aside = areas.aside;
    if areas.scale != Scale::Small {
        aside = draw::panel(buffer, aside, "Standings", Tone::Plain);
    }
    let mut lines = Vec::new();
    lines.extend(app.evening.tally(record).map(|tally| format!("Games tonight: {tally}")));
    lines.extend(head_to_head(play).map(|record| format!("Head to head: {record}")));
    lines.push(format!("This game's seed: {}", record.start.seed));
    // Each line gets its share of the rows, however many players it names.
    let share = (usize::from(aside.height) + 1) / lines.len();
    for line in lines {
        for row in text::wrap(&line, aside.width.into()).into_iter().take(share.max(1)) {
            draw::line(buffer, &mut aside, row);
        }
    }

    log::draw(buffer, &areas, &play.log);
    bars::keys(buffer, areas.keys, &[AGAIN, REVIEW, SET_UP, LOG, HELP, QUIT]);
}

/// The winner's record against each of the others, over all saved games.
fn head_to_head(play: &Play) -> Option<String> {
    let (record, standings) = (play.record(), play.standings.as_ref()?);
    let winner = record.name(record.game().winner()?);
    let against = |other: &String| {
        let (won, lost) = standings.head_to_head(winner, other)?;
        Some(format!("{winner} {won}, {other} {lost}"))
    };
    let records: Vec<_> = record.names().iter().filter_map(against).collect();
    (!records.is_empty()).then(|| records.join("; "))
}
