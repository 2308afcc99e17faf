//! One table's row in the lobby: its code, its players with their scores, and what it is waiting for.

use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Row;

use crate::text;
use crate::ui::{draw, theme};
use crate::view::wording::server;
use crate::view::{Listing, LobbyView};

/// Players are left out to give each of the others this much.
const LEAST_FOR_PLAYER: usize = 8;
/// Room beyond the first goes to a bar, up to the second.
const NAME_AND_SCORE: usize = 16;
const BAR: usize = 20;

/// How the width of a row is shared out.
pub struct Columns<'a> {
    lobby: &'a LobbyView,
    players: usize,
    state: usize,
}

impl<'a> Columns<'a> {
    pub fn new(lobby: &'a LobbyView, width: u16) -> Columns<'a> {
        let rest = usize::from(width).saturating_sub(6);
        let state = if rest >= 50 { 22 } else { 11 };
        Columns {
            lobby,
            players: rest.saturating_sub(state),
            state,
        }
    }

    pub fn row(&self, code: &str, is_selected: bool) -> Row<'static> {
        let Some(table) = self.lobby.tables().find(|table| table.code == code) else {
            return Row::default();
        };
        // A private table's code is a secret, and this may be on a wall.
        let is_open = self.lobby.open.iter().any(|open| open.code == code);
        let shown = if is_open { code } else { "own" };
        let style = if is_selected {
            theme::SELECTED
        } else {
            theme::QUIET
        };
        let mut line = Line::from(vec![
            Span::styled(format!("{shown:4}"), style),
            Span::raw("  "),
        ]);

        let players = self.players(table);
        let used: usize = players.iter().map(Span::width).sum();
        line.extend(players);
        let (state, style) = self.state(table);
        let gap = (self.players + self.state).saturating_sub(used + text::width(&state));
        line.push_span(" ".repeat(gap));
        line.push_span(draw::span(state, style));
        Row::new([line])
    }

    fn players(&self, table: &Listing) -> Vec<Span<'static>> {
        let count = table.players.len();
        let mut room = self.players;
        if count * LEAST_FOR_PLAYER > room {
            room = room.saturating_sub("+99 ".len());
        }
        let shown = count.min(room / LEAST_FOR_PLAYER).max(1);
        let each = (room / shown).min(NAME_AND_SCORE + BAR);
        let bar = Some(each.saturating_sub(NAME_AND_SCORE))
            .filter(|&bar| bar >= BAR / 2)
            .unwrap_or(0);
        let each = each.min(NAME_AND_SCORE);

        let mut spans = Vec::new();
        for (seat, name) in table.players.iter().enumerate().take(shown) {
            let score = table
                .scores
                .get(seat)
                .map_or(String::new(), |score| format!(" {score}"));
            let name = text::shorten(name, each.saturating_sub(score.len() + 1));
            let rest = each.saturating_sub(text::width(&name));
            spans.push(draw::span(name, theme::STRONG.fg(theme::seat_color(seat))));
            spans.push(Span::raw(format!("{score:rest$}")));
            spans.extend(progress(table, seat, bar));
        }
        if shown < count {
            spans.push(Span::styled(format!("+{}", count - shown), theme::QUIET));
        }
        spans
    }

    fn after_name(&self, name: &str, ending: &str) -> String {
        text::shorten(name, self.state - ending.len()) + ending
    }

    fn state(&self, table: &Listing) -> (String, Style) {
        let own_name = self.lobby.own_name(&table.code);
        let is_their_turn = own_name.is_some() && table.to_move.as_deref() == own_name;
        let style = if is_their_turn {
            theme::STRONG.fg(theme::GOLD)
        } else if table.welcomes_newcomers() || own_name.is_some() {
            theme::STRONG
        } else {
            theme::QUIET
        };
        let whole = server::table_state(table, own_name);
        let short = match (&table.winner, &table.to_move, table.away.is_empty()) {
            (Some(name), ..) => self.after_name(name, " won"),
            (_, _, false) => self.after_name(&table.away[0], " away"),
            (_, Some(name), _) => self.after_name(name, " next"),
            _ => table.stage.name().to_string(),
        };
        (draw::fitting(&[whole, short], self.state as u16), style)
    }
}

/// How far a player is on the way to the target, and a gap after it.
fn progress(table: &Listing, seat: usize, columns: usize) -> Vec<Span<'static>> {
    let Some(&score) = table.scores.get(seat) else {
        return vec![Span::raw(" ".repeat(columns))];
    };
    let length = columns.saturating_sub(2);
    let filled = (length * score as usize / table.settings.choices.target as usize).min(length);
    vec![
        Span::styled("█".repeat(filled), theme::shape(theme::seat_color(seat))),
        Span::styled("·".repeat(length - filled), theme::QUIET),
        Span::raw(" ".repeat(columns - length)),
    ]
}
