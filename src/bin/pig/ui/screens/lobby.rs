//! The lobby of a server: the open tables, live, and the ways to get a seat.

use std::time::Instant;

use ratatui::Frame;

use super::choices;
use super::page::{self, Page};
use super::prompt::Prompt;
use super::screen::{Response, Screen, usual_response};
use crate::host::{Listing, Request, Stage, TableOptions};
use crate::ui::Context;
use crate::ui::keymap::{self, Binding, CHOOSE, HELP, JUMPS, KeyAction, LOBBY, QUIT, ROWS};
use crate::ui::widgets::Selection;
use crate::wording::server;

const COLUMNS: u16 = 76;

/// Which row is selected.
pub struct Lobby {
    selection: Selection<Choice>,
    /// Until the visitor moves it, the selection is on the first table that is waiting.
    has_moved: bool,
}

/// One row of the lobby.
#[derive(Clone, PartialEq)]
enum Choice {
    New,
    Private,
    Code,
    /// With its code.
    Table(String),
}

impl Lobby {
    pub fn new() -> Lobby {
        Lobby {
            selection: Selection::new(),
            has_moved: false,
        }
    }

    fn choice(&self) -> &Choice {
        self.selection.item().unwrap_or(&Choice::New)
    }
}

impl Screen for Lobby {
    fn keys(&self, _: &Context) -> Vec<Binding> {
        [CHOOSE, LOBBY, ROWS, JUMPS, HELP, QUIT].concat()
    }

    fn handle_action(&mut self, action: KeyAction, context: &Context) -> Response {
        if self.selection.handle_action(action, &choices(context)) {
            self.has_moved = true;
        }
        let request = match (action, self.choice(), listing(self.choice(), context)) {
            (KeyAction::NewTable, ..) | (KeyAction::Choose, Choice::New, _) => {
                Request::NewTable(TableOptions::default())
            }
            (KeyAction::Choose, Choice::Private, _) => Request::NewTable(TableOptions {
                is_private: true,
                ..TableOptions::default()
            }),
            (KeyAction::Choose, _, Some(table)) if table.stage != Stage::Waiting => {
                Request::Watch(table.code.clone())
            }
            (KeyAction::Choose | KeyAction::Join, _, Some(table)) => {
                Request::Join(table.code.clone())
            }
            (KeyAction::Watch, _, Some(table)) => Request::Watch(table.code.clone()),
            (KeyAction::Choose | KeyAction::Join, ..) => {
                return Response::Open(Box::new(Prompt::new(server::ASK_FOR_CODE, Request::Join)));
            }
            (KeyAction::Watch, ..) => {
                let question = "The code of the table to watch:";
                return Response::Open(Box::new(Prompt::new(question, Request::Watch)));
            }
            _ => return usual_response(action, context),
        };
        Response::Request(request)
    }

    fn update(&mut self, context: &Context, _: Instant) {
        let mut tables = context.view.tables.iter();
        if !self.has_moved
            && let Some(table) = tables.find(|table| table.stage == Stage::Waiting)
        {
            self.selection.select(Choice::Table(table.code.clone()));
        } else if !self.has_moved || !self.selection.follow(&choices(context)) {
            self.selection.select(Choice::New);
        }
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        let selected = listing(self.choice(), context);
        let (enter, advice) = match (self.choice(), selected) {
            (_, Some(table)) if table.stage == Stage::Waiting => {
                ("join", server::table_rules(&table.settings))
            }
            (_, Some(table)) => ("watch", server::table_rules(&table.settings)),
            (Choice::New, _) => ("make", "Anybody in this lobby can join it.".to_string()),
            (Choice::Private, _) => (
                "make",
                "Only those who know its code can join it.".to_string(),
            ),
            _ => (
                "type",
                "For a private table, or to get your seat back.".to_string(),
            ),
        };
        let join = if selected.is_some() { "sit" } else { "code" };
        let page = Page {
            title: if context.is_roomy() {
                "Lobby of Pig, the dice game"
            } else {
                "Lobby"
            },
            size: page::room(context, COLUMNS),
            footer: &advice,
            keys: vec![
                KeyAction::Choose.label(enter),
                KeyAction::NewTable.label("new"),
                KeyAction::Watch.label("watch"),
                KeyAction::Join.label(join).optional(),
                keymap::scroll_label("move").optional(),
                KeyAction::Help.label("help").optional(),
                KeyAction::Quit.label("quit"),
            ],
        };
        let inside = page.draw(context, frame);
        let words = |choice: &Choice| match (choice, listing(choice, context)) {
            (_, Some(table)) => {
                let players = table.players.join(", ");
                (
                    format!("{}  {players}", table.code),
                    table.stage.name().to_string(),
                )
            }
            (Choice::New, _) => ("Make a table".to_string(), String::new()),
            (Choice::Private, _) => ("Make a private table".to_string(), String::new()),
            _ => ("Type a code or a ticket".to_string(), String::new()),
        };
        choices::draw(
            &choices(context),
            words,
            &mut self.selection,
            inside,
            context,
            frame,
        );
    }
}

fn choices(context: &Context) -> Vec<Choice> {
    let mut choices = vec![Choice::New, Choice::Private, Choice::Code];
    for table in context.view.tables {
        choices.push(Choice::Table(table.code.clone()));
    }
    choices
}

fn listing<'a>(choice: &Choice, context: &Context<'a>) -> Option<&'a Listing> {
    let Choice::Table(code) = choice else {
        return None;
    };
    context.view.tables.iter().find(|table| table.code == *code)
}
