//! Drawing the lobby: a welcome with the ways to play, and the tables below it.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Span;

use super::table_row::Columns;
use super::{Lobby, codes};
use crate::text;
use crate::ui::keymap::{self, KeyAction, Label};
use crate::ui::screens::page;
use crate::ui::widgets::{Header, KeyBar, KeyList, LIST_MARGINS, List, Mood, Pig};
use crate::ui::{Context, draw, theme};
use crate::view::wording::server;
use crate::view::{LobbyView, Request};

/// The room for the mascot, and for a way to play before the aside that follows it.
const MASCOT_COLUMNS: u16 = 24;
const WAY_COLUMNS: u16 = 30;

impl Lobby {
    pub(super) fn draw_lobby(&mut self, lobby: &LobbyView, context: &Context, frame: &mut Frame) {
        let stage = draw::centre(context.stage(), 110, u16::MAX);
        let welcome_rows = if context.is_roomy() { 9 } else { 2 };
        let rows = [Length(1), Length(welcome_rows), Fill(1), Length(1)];
        let [header, welcome, tables, keys] = Layout::vertical(rows).areas(stage);

        let title = format!("Welcome, {}", lobby.name);
        let people = vec![
            server::people_here(lobby.people),
            format!("{} here", lobby.people),
        ];
        frame.render_widget(Header::with_aside(&title, people), header);
        if context.is_roomy() {
            draw_welcome(lobby, welcome, context, frame);
        } else {
            draw_ways_in_brief(welcome, context, frame);
        }
        KeyBar(self.key_bar(lobby)).draw(keys, context, frame);
        frame.set_cursor_position(keys.as_position());
        self.draw_tables(lobby, tables, context, frame);
    }

    fn draw_tables(&mut self, lobby: &LobbyView, area: Rect, context: &Context, frame: &mut Frame) {
        let block = if context.is_roomy() {
            draw::panel("Tables")
        } else {
            draw::rule("Tables")
        };
        let inside = block.inner(area);
        frame.render_widget(block, area);
        let rules = self
            .selected(lobby)
            .map(|table| text::sentence(server::table_rules(&table.settings)));
        let inside = page::draw_footer(&rules.unwrap_or_default(), 1, inside, context, frame);

        let codes = codes(lobby);
        if codes.is_empty() {
            let (enter, bot) = (KeyAction::Choose.key(), KeyAction::PlayBot.key());
            let words = format!(
                "No tables yet.\n{enter} makes one for others to join.\n{bot} plays the computer now."
            );
            draw::notice(frame.buffer_mut(), inside, &words, theme::QUIET);
            return;
        }
        let columns = Columns::new(lobby, inside.width.saturating_sub(LIST_MARGINS));
        let selected = self.selection.item().cloned();
        let row = |code: &String| columns.row(code, Some(code) == selected.as_ref());
        let list = List {
            highlight: theme::PLAIN,
            is_spaced: true,
            ..List::new(&codes, &row)
        };
        list.draw(&mut self.selection, inside, context, frame);
    }

    fn key_bar(&self, lobby: &LobbyView) -> Vec<Label> {
        let (request, words) = self.enter(lobby);
        let mut keys = vec![KeyAction::Choose.label(words)];
        if self.selected(lobby).is_some() {
            if lobby.is_moderator {
                keys.push(KeyAction::Remove.label("close"));
            }
            if !matches!(request, Request::Watch(_)) {
                keys.push(KeyAction::Watch.label("watch").optional());
            }
        }
        if lobby.tables().next().is_some() {
            keys.push(keymap::scroll_label("move").optional());
        }
        keys.push(KeyAction::Help.label("help").optional());
        keys.push(KeyAction::Quit.label("quit"));
        keys
    }
}

fn draw_welcome(lobby: &LobbyView, area: Rect, context: &Context, frame: &mut Frame) {
    let area = draw::centre(area, 80, 7);
    let [mascot, ways] = Layout::horizontal([Length(MASCOT_COLUMNS), Fill(1)]).areas(area);
    frame.render_widget(
        Pig {
            look: context.look,
            mood: Mood::Friendly,
        },
        mascot,
    );

    let kept = match lobby.kept_games {
        Ok(0) => String::new(),
        Ok(count) => text::count(count as u64, "game"),
        Err(why) => why.to_string(),
    };
    let labels = vec![
        KeyAction::NewTable.label("Make a table"),
        KeyAction::PlayBot.label("Play the computer"),
        KeyAction::Join.label("Type a code or a ticket"),
        KeyAction::Menu.label("Past games and standings"),
    ];
    KeyList(labels).draw(ways, context, frame);
    let [first, _, last] =
        Layout::vertical([Length(1), Fill(1), Length(1)]).areas(draw::skip(ways, WAY_COLUMNS));
    KeyBar(vec![KeyAction::NewPrivateTable.label("a private one")]).draw(first, context, frame);
    draw::line(
        frame.buffer_mut(),
        draw::skip(last, 1),
        Span::styled(kept, theme::QUIET),
    );
}

fn draw_ways_in_brief(area: Rect, context: &Context, frame: &mut Frame) {
    let bars = [
        vec![
            KeyAction::PlayBot.label("play the computer"),
            KeyAction::Menu.label("past games"),
        ],
        vec![
            KeyAction::NewTable.label("new table"),
            KeyAction::NewPrivateTable.label("private"),
            KeyAction::Join.label("code"),
        ],
    ];
    for (row, labels) in area.rows().zip(bars) {
        KeyBar(labels).draw(row, context, frame);
    }
}
