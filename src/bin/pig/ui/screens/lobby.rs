//! The lobby of a server: the open tables, live, and the ways to get a seat.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::choices::Choices;
use super::page::{self, Page};
use super::{Prompt, Response, Screen, cycle, usual_response};
use crate::lobby::{Listing, LobbyRequest, Stage, TableOptions};
use crate::ui::keymap::{self, KeyAction, Place};
use crate::ui::{Context, Key, Request};
use crate::wording::server;

const COLUMNS: u16 = 76;

/// Which row is selected, once the visitor has chosen one.
#[derive(Default)]
pub struct Lobby {
    /// Until then it is the first table that is waiting, or else making one.
    selected: Option<Row<String>>,
    pub complaint: Option<String>,
}

/// One row of the lobby. A table goes by its code, so that it stays selected as the list changes.
#[derive(Clone, Copy, PartialEq)]
enum Row<Code> {
    New,
    Private,
    Code,
    Table(Code),
}

impl Lobby {
    pub fn press(&mut self, key: &Key, context: &Context) -> Response {
        self.complaint = None;
        let rows = rows(context);
        let row = self.selected(context);
        let listing = listing(row, context);
        let request = match (keymap::action(key, Place::Lobby), row, listing) {
            (Some(KeyAction::NewTable), ..) | (Some(KeyAction::Choose), Row::New, _) => {
                LobbyRequest::New(TableOptions::default())
            }
            (Some(KeyAction::Choose), Row::Private, _) => LobbyRequest::New(TableOptions {
                is_private: true,
                ..TableOptions::default()
            }),
            (Some(KeyAction::Choose), _, Some(table)) if table.stage != Stage::Waiting => {
                LobbyRequest::Watch(table.code.clone())
            }
            (Some(KeyAction::Choose | KeyAction::Join), _, Some(table)) => {
                LobbyRequest::Join(table.code.clone())
            }
            (Some(KeyAction::Watch), _, Some(table)) => LobbyRequest::Watch(table.code.clone()),
            (Some(KeyAction::Choose | KeyAction::Join), ..) => {
                return ask_for_code(server::ASK_FOR_CODE, LobbyRequest::Join);
            }
            (Some(KeyAction::Watch), ..) => {
                return ask_for_code("The code of the table to watch:", LobbyRequest::Watch);
            }
            (Some(KeyAction::NextRow), ..) => return self.select(cycle(&rows, row, true)),
            (Some(KeyAction::PreviousRow), ..) => return self.select(cycle(&rows, row, false)),
            (Some(KeyAction::Scroll(scroll)), ..) => {
                let index = rows.iter().position(|&other| other == row).unwrap_or(0);
                return self.select(rows[scroll.apply(index, 10, rows.len() - 1)]);
            }
            (Some(KeyAction::Close), ..) => return Response::Nothing,
            (action, ..) => return usual_response(action, None),
        };
        Response::Ask(Request::Server(request))
    }

    fn select(&mut self, row: Row<&str>) -> Response {
        self.selected = Some(match row {
            Row::New => Row::New,
            Row::Private => Row::Private,
            Row::Code => Row::Code,
            Row::Table(code) => Row::Table(code.to_string()),
        });
        Response::Nothing
    }

    fn selected<'a>(&self, context: &'a Context) -> Row<&'a str> {
        let find = |is_wanted: &dyn Fn(&Listing) -> bool| match tables(context)
            .iter()
            .find(|table| is_wanted(table))
        {
            Some(table) => Row::Table(table.code.as_str()),
            None => Row::New,
        };
        match &self.selected {
            None => find(&|table| table.stage == Stage::Waiting),
            Some(Row::Table(code)) => find(&|table| table.code == *code),
            Some(Row::New) => Row::New,
            Some(Row::Private) => Row::Private,
            Some(Row::Code) => Row::Code,
        }
    }

    pub fn draw(&self, context: &Context, buffer: &mut Buffer) -> Position {
        let (rows, row) = (rows(context), self.selected(context));
        let (enter, advice) = match (row, listing(row, context)) {
            (_, Some(table)) if table.stage == Stage::Waiting => {
                ("join", server::table_rules(&table.settings))
            }
            (_, Some(table)) => ("watch", server::table_rules(&table.settings)),
            (Row::New, _) => ("make", "Anybody in this lobby can join it.".to_string()),
            (Row::Private, _) => (
                "make",
                "Only those who know its code can join it.".to_string(),
            ),
            _ => (
                "type",
                "For a private table, or to get your seat back.".to_string(),
            ),
        };
        let keys = vec![
            KeyAction::Choose.label_saying(enter),
            KeyAction::NewTable.label(),
            KeyAction::Watch.label(),
            KeyAction::Join
                .label_saying(if matches!(row, Row::Table(_)) {
                    "sit"
                } else {
                    "code"
                })
                .optional(),
            KeyAction::PreviousRow
                .label_with(KeyAction::NextRow, "move")
                .optional(),
            KeyAction::Help.label().optional(),
            KeyAction::Quit.label(),
        ];
        let size = page::room(context, COLUMNS);
        let inside = Page {
            title: if context.is_roomy() {
                "Lobby of Pig, the dice game"
            } else {
                "Lobby"
            },
            size,
            keys,
        }
        .draw(context, buffer);
        let choices = Choices {
            count: rows.len(),
            selected: rows.iter().position(|&other| other == row).unwrap_or(0),
            advice: &advice,
            complaint: self.complaint.as_deref(),
        };
        choices.draw(inside, buffer, |index| {
            match index.checked_sub(ACTIONS.len()) {
                None => (ACTIONS[index].1.to_string(), String::new()),
                Some(index) => {
                    let table = &tables(context)[index];
                    (
                        format!("{}  {}", table.code, table.players.join(", ")),
                        table.stage.name().to_string(),
                    )
                }
            }
        })
    }
}

const ACTIONS: [(Row<&str>, &str); 3] = [
    (Row::New, "Make a table"),
    (Row::Private, "Make a private table"),
    (Row::Code, "Type a code or a ticket"),
];

fn tables(context: &Context) -> &[Listing] {
    context.lobby.as_deref().map_or(&[], Vec::as_slice)
}

fn rows(context: &Context) -> Vec<Row<&str>> {
    let tables = tables(context)
        .iter()
        .map(|table| Row::Table(table.code.as_str()));
    ACTIONS
        .map(|(row, _)| row)
        .into_iter()
        .chain(tables)
        .collect()
}

fn listing<'a>(row: Row<&str>, context: &'a Context) -> Option<&'a Listing> {
    tables(context)
        .iter()
        .find(|table| row == Row::Table(&table.code))
}

fn ask_for_code(question: &str, request: fn(String) -> LobbyRequest) -> Response {
    Response::Open(Screen::Prompt(Prompt::new(question, request)))
}
