//! One player's page: their record, and what their mistakes have cost lately.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Size};
use ratatui::text::Line;

use super::page::{self, TextPage};
use super::{Response, usual_response};
use crate::play::Match;
use crate::stats::{Costs, Standing, Standings};
use crate::text;
use crate::ui::keymap::{self, KeyAction, Place};
use crate::ui::widgets::cost_chart;
use crate::ui::{Context, Key, Look, draw, theme};
use crate::wording::player;

const COLUMNS: u16 = 126;

/// Whose page it is. The figures come from the context, as they are worked out.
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

    pub fn press(&mut self, key: &Key, context: &Context, table: Option<&Match>) -> Response {
        match keymap::action(key, Place::Page) {
            Some(KeyAction::Scroll(scroll)) => {
                self.text.scroll(scroll, self.lines(context).len(), context);
                Response::Nothing
            }
            action => usual_response(action, table),
        }
    }

    pub fn draw(&self, context: &Context, buffer: &mut Buffer) -> Position {
        self.text.draw(
            &text::shorten(&self.name, 32),
            self.lines(context),
            context,
            buffer,
        )
    }

    fn lines(&self, context: &Context) -> Vec<Line<'static>> {
        if let Some(archive) = &context.archive
            && let Some(player) = archive.standings.player(&self.name)
            && let Some(costs) = &context.costs
        {
            return lines(
                player,
                &archive.standings,
                costs,
                page::room(context, COLUMNS),
            );
        }
        vec![Line::raw("Thinking about every move...")]
    }
}

/// The page as `pig stats NAME` prints it.
pub fn player_as_text(
    player: &Standing,
    standings: &Standings,
    costs: &Costs,
    columns: u16,
    look: Look,
) -> Vec<String> {
    draw::as_text(
        &lines(player, standings, costs, Size::new(columns, 19)),
        look,
    )
}

fn lines(
    player: &Standing,
    standings: &Standings,
    costs: &Costs,
    room: Size,
) -> Vec<Line<'static>> {
    let wrapped = |words: &str, style| draw::wrapped(words, room.width, style);
    let mut lines = wrapped(&player::record(player), theme::KEY);
    lines.extend(wrapped(&player::verdict(player, costs), theme::PLAIN));
    if costs.mean(player).is_some() {
        let title = match player.recent.len() {
            1 => "Chance given away in that game".to_string(),
            count => format!("Chance given away in the last {count} games, oldest first"),
        };
        lines.push(Line::default());
        lines.extend(wrapped(&title, theme::STRONG));
        let rows = room.height.saturating_sub(11).clamp(5, 20);
        lines.extend(cost_chart(player, costs, Size::new(room.width, rows)));
    }
    if let Some(opponents) = player::opponents(player, standings) {
        lines.push(Line::default());
        lines.extend(wrapped(&opponents, theme::PLAIN));
    }
    lines
}
