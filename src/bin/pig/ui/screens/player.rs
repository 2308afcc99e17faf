//! One player's page: their record, and what their mistakes have cost lately.

use ratatui::Frame;
use ratatui::layout::Size;
use ratatui::text::Line;

use super::page::{self, TextPage};
use super::screen::{Response, Screen};
use crate::stats::{Costs, PlayerStats, Standings};
use crate::text;
use crate::ui::keymap::{ARROWS, Binding, CLOSE, HELP, JUMPS, KeyAction, QUIT};
use crate::ui::widgets::cost_chart;
use crate::ui::{Context, draw, theme};
use crate::view::Look;
use crate::view::Needs;
use crate::view::wording::player;

const COLUMNS: u16 = 126;

/// Whose page it is. The figures come from the view, as they are worked out.
pub struct PlayerPage {
    name: String,
    text: TextPage,
}

impl PlayerPage {
    pub fn new(name: &str) -> PlayerPage {
        PlayerPage {
            name: name.to_string(),
            text: TextPage::new(COLUMNS),
        }
    }

    fn lines(&self, context: &Context) -> Vec<Line<'static>> {
        if let Some(history) = context.view.history
            && let Some(player) = history.standings.player(&self.name)
            && let Some(costs) = context.view.costs
        {
            return lines(
                player,
                &history.standings,
                costs,
                page::room(context, COLUMNS),
            );
        }
        vec![Line::raw("Thinking about every move...")]
    }
}

impl Screen for PlayerPage {
    fn keys(&self, _: &Context) -> Vec<Binding> {
        [ARROWS, JUMPS, HELP, CLOSE, QUIT].concat()
    }

    fn handle_action(&mut self, action: KeyAction, context: &Context) -> Response {
        self.text
            .handle_action(action, self.lines(context).len(), context)
    }

    fn needs(&self, _: &Context) -> Needs {
        Needs {
            history: true,
            costs: true,
            ..Needs::default()
        }
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        let title = text::shorten(&self.name, 32);
        self.text.draw(&title, self.lines(context), context, frame);
    }
}

/// The page as `pig stats NAME` prints it.
pub fn player_as_text(
    player: &PlayerStats,
    standings: &Standings,
    costs: &Costs,
    columns: u16,
    look: Look,
) -> Vec<String> {
    draw::as_text(
        &lines(player, standings, costs, Size::new(columns, 23)),
        look,
    )
}

fn lines(
    player: &PlayerStats,
    standings: &Standings,
    costs: &Costs,
    room: Size,
) -> Vec<Line<'static>> {
    let wrapped = |words: &str, style| draw::wrapped(words, room.width, style);
    let mut lines = wrapped(&player::record(player), theme::PLAIN);
    for (index, lesson) in player::lessons(player, costs).iter().enumerate() {
        // The rule stays with the lesson above it, and a small window needs every row for words.
        if room.height > 14 && index != 1 {
            lines.push(Line::default());
        }
        let style = if index == 0 {
            theme::STRONG
        } else {
            theme::PLAIN
        };
        lines.extend(wrapped(lesson, style));
    }
    if costs.mean(player).is_some() {
        let title = match player.recent.len() {
            1 => "Chance given away in that game".to_string(),
            count => format!("Chance given away in the last {count} games, oldest first"),
        };
        lines.push(Line::default());
        lines.extend(wrapped(&title, theme::STRONG));
        let rows = room
            .height
            .saturating_sub(lines.len() as u16 + 4)
            .clamp(5, 20);
        lines.extend(cost_chart(player, costs, Size::new(room.width, rows)));
    }
    if let Some(opponents) = player::opponents(player, standings) {
        lines.push(Line::default());
        lines.extend(wrapped(&opponents, theme::PLAIN));
    }
    lines
}
