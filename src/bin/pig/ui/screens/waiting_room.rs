//! A table on a server that is waiting for its players.

use pig_dice::Bot;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Size};
use ratatui::text::Line;

use super::choices::{self, Choices};
use super::page::{self, Page};
use super::{Form, Help, Prompt, Response, Screen, cycle, usual_response};
use crate::lobby::{LobbyRequest, RoomCommand, RoomView};
use crate::text;
use crate::ui::keymap::{self, KeyAction, Place};
use crate::ui::widgets::remark_lines;
use crate::ui::{Context, Key, Request, draw, theme};
use crate::wording::server;

const COLUMNS: u16 = 60;
const BOTS: [Bot; 4] = [Bot::Easy, Bot::Medium, Bot::Hard, Bot::Perfect];

/// Which row is selected, and which bot would be added.
pub struct WaitingRoom {
    /// At first the top row, whichever that is.
    selected: Option<Row>,
    bot: Bot,
    pub complaint: Option<String>,
}

/// One row. Only the maker has those that change the table.
#[derive(Clone, Copy, PartialEq)]
enum Row {
    Start,
    Seat(usize),
    AddBot,
    Rules,
    Coach,
    Leave,
}

impl WaitingRoom {
    pub fn new() -> WaitingRoom {
        WaitingRoom {
            selected: None,
            bot: Bot::Medium,
            complaint: None,
        }
    }

    fn selected(&self, rows: &[Row]) -> Row {
        self.selected
            .filter(|row| rows.contains(row))
            .unwrap_or(rows[0])
    }

    pub fn press(&mut self, key: &Key, room: &RoomView) -> Response {
        self.complaint = None;
        let rows = rows(room);
        let row = self.selected(&rows);
        let command = match (keymap::action(key, Place::Form), row) {
            (Some(KeyAction::Choose), Row::Start) => RoomCommand::Start,
            (Some(KeyAction::Choose), Row::AddBot) => RoomCommand::AddBot(self.bot),
            (Some(KeyAction::Choose), Row::Rules) => {
                return Response::Open(Screen::SetUp(Form::for_rules(&room.options.settings)));
            }
            (Some(KeyAction::Choose), Row::Leave) => {
                return Response::Ask(Request::Server(LobbyRequest::Lobby));
            }
            (Some(KeyAction::Choose | KeyAction::Next | KeyAction::Previous), Row::Coach) => {
                RoomCommand::AllowCoach(!room.options.allows_coach)
            }
            (Some(KeyAction::Remove), Row::Seat(seat)) => {
                RoomCommand::Remove(room.players[seat].name.clone())
            }
            (Some(KeyAction::Talk), _) if room.own_name.is_some() => {
                return Response::Open(Screen::Prompt(Prompt::for_talk()));
            }
            (Some(KeyAction::Help), _) => {
                return Response::Open(Screen::Help(Help::new(&room.options.settings)));
            }
            (action @ Some(KeyAction::Quit), _) => return usual_response(action, None),
            (action, _) => return self.move_about(action, row, &rows),
        };
        Response::Ask(Request::Server(LobbyRequest::AtTable(command)))
    }

    fn move_about(&mut self, action: Option<KeyAction>, row: Row, rows: &[Row]) -> Response {
        match action {
            Some(KeyAction::NextRow) => self.selected = Some(cycle(rows, row, true)),
            Some(KeyAction::PreviousRow) => self.selected = Some(cycle(rows, row, false)),
            Some(KeyAction::Next) if row == Row::AddBot => self.bot = cycle(&BOTS, self.bot, true),
            Some(KeyAction::Previous) if row == Row::AddBot => {
                self.bot = cycle(&BOTS, self.bot, false)
            }
            _ => {}
        }
        Response::Nothing
    }

    pub fn draw(&self, context: &Context, room: &RoomView, buffer: &mut Buffer) -> Position {
        let rows = rows(room);
        let row = self.selected(&rows);
        let mut keys = vec![KeyAction::PreviousRow.label_with(KeyAction::NextRow, "move")];
        match row {
            Row::Start => keys.insert(0, KeyAction::Choose.label_saying("start")),
            Row::Seat(_) if room.is_maker => keys.insert(0, KeyAction::Remove.label()),
            Row::Seat(_) => {}
            _ => keys.insert(0, KeyAction::Choose.label()),
        }
        keys.extend(
            room.own_name
                .as_ref()
                .map(|_| KeyAction::Talk.label().optional()),
        );
        keys.extend([KeyAction::Help.label().optional(), KeyAction::Quit.label()]);

        let title = format!("Friends type: join {}", room.code);
        let inside = Page {
            title: &title,
            size: page::room(context, COLUMNS),
            keys,
        }
        .draw(context, buffer);
        let lines = rules_and_talk(room, context.is_muted, inside.as_size());
        let [above, list] = Layout::vertical([Length(lines.len() as u16), Fill(1)]).areas(inside);
        for (place, line) in above.rows().zip(lines) {
            draw::line(buffer, place, line);
        }

        let choices = Choices {
            count: rows.len(),
            selected: rows.iter().position(|&other| other == row).unwrap_or(0),
            advice: &server::waiting_for_start(room),
            complaint: self.complaint.as_deref(),
        };
        choices.draw(list, buffer, |index| {
            self.words(rows[index], rows[index] == row, room)
        })
    }

    fn words(&self, row: Row, is_selected: bool, room: &RoomView) -> (String, String) {
        let value = |value: &str| choices::value(value, is_selected);
        let (name, value) = match row {
            Row::Start => ("Start the game", String::new()),
            Row::Seat(seat) => {
                let player = &room.players[seat];
                let is_own = room.own_name.as_ref() == Some(&player.name);
                let note = if is_own {
                    "you"
                } else if player.is_away {
                    "away"
                } else {
                    ""
                };
                return (format!("{}  {}", seat + 1, player.name), note.to_string());
            }
            Row::AddBot => ("Add a bot", value(&self.bot.to_string())),
            Row::Rules => ("Change the rules...", String::new()),
            Row::Coach => (
                "Allow the coach",
                value(if room.options.allows_coach {
                    "yes"
                } else {
                    "no"
                }),
            ),
            Row::Leave => ("Back to the lobby", String::new()),
        };
        (name.to_string(), value)
    }
}

/// The rules in a row, and the latest talk in up to a third of the room.
fn rules_and_talk(room: &RoomView, is_muted: bool, size: Size) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for remark in room.talk.iter().filter(|_| !is_muted) {
        lines.extend(remark_lines(remark, size.width));
    }
    lines.drain(..lines.len().saturating_sub(usize::from(size.height) / 3));
    let rules = text::sentence(server::table_rules(&room.options.settings));
    lines.insert(
        0,
        draw::span(text::clip(&rules, size.width.into()), theme::PLAIN).into(),
    );
    lines
}

fn rows(room: &RoomView) -> Vec<Row> {
    let mut rows: Vec<Row> = (0..room.players.len()).map(Row::Seat).collect();
    if room.is_maker {
        rows.insert(0, Row::Start);
        rows.extend([Row::AddBot, Row::Rules, Row::Coach]);
    }
    rows.push(Row::Leave);
    rows
}
