//! The lobby of a server: the ways to get a seat, and what each key does there.

mod drawing;
mod table_row;

use std::sync::Arc;
use std::time::Instant;

use ratatui::Frame;

use super::bots::BotPicker;
use super::confirm::Confirm;
use super::menu::Menu;
use super::prompt::Prompt;
use super::screen::{Response, Screen, usual_response};
use crate::ui::Context;
use crate::ui::keymap::{
    Binding, CHOOSE, CLOSE, HELP, JUMPS, KeyAction, LOBBY, MENU, QUIT, REMOVE, ROWS,
};
use crate::ui::widgets::Selection;
use crate::view::wording::server;
use crate::view::{Listing, LobbyView, Request, Stage, TableOptions};

/// Which table is selected, by its code.
pub struct Lobby {
    selection: Selection<String>,
    /// Until the visitor moves it, the selection is on the table that Enter is likely to go to.
    has_moved: bool,
}

impl Lobby {
    pub fn new() -> Lobby {
        Lobby {
            selection: Selection::new(),
            has_moved: false,
        }
    }

    fn selected<'a>(&self, lobby: &'a LobbyView) -> Option<&'a Arc<Listing>> {
        lobby
            .tables()
            .find(|table| Some(&table.code) == self.selection.item())
    }

    /// What Enter asks for, and its words in the key bar.
    fn enter(&self, lobby: &LobbyView) -> (Request, &'static str) {
        let Some(table) = self.selected(lobby) else {
            return (Request::AnySeat, "take a seat");
        };
        let code = table.code.clone();
        if lobby.own_name(&code).is_some() {
            (Request::Join(code), "go back")
        } else if !self.has_moved {
            // By the time that the key arrives, that table may be full.
            (Request::AnySeat, "take a seat")
        } else if table.stage == Stage::Waiting {
            (Request::Join(code), "sit here")
        } else {
            (Request::Watch(code), "watch")
        }
    }
}

impl Screen for Lobby {
    fn keys(&self, context: &Context) -> Vec<Binding> {
        let mut groups = vec![CHOOSE, LOBBY, MENU, ROWS, JUMPS, HELP, CLOSE, QUIT];
        if context.view.lobby.is_some_and(|lobby| lobby.is_moderator) {
            groups.push(REMOVE);
        }
        groups.concat()
    }

    fn handle_action(&mut self, action: KeyAction, context: &Context) -> Response {
        let Some(lobby) = context.view.lobby else {
            return usual_response(action, context);
        };
        self.has_moved |= self.selection.handle_action(action, &codes(lobby));
        let new_table = |is_private| {
            Response::Request(Request::NewTable(TableOptions {
                is_private,
                ..TableOptions::default()
            }))
        };
        match (action, self.selected(lobby)) {
            (KeyAction::Choose, _) => Response::Request(self.enter(lobby).0),
            (KeyAction::NewTable, _) => new_table(false),
            (KeyAction::NewPrivateTable, _) => new_table(true),
            (KeyAction::PlayBot, _) => {
                let request = |bot| Request::NewTable(TableOptions::against(bot));
                Response::Open(Box::new(BotPicker::new("Play the computer", request)))
            }
            (KeyAction::Join, _) => {
                Response::Open(Box::new(Prompt::new(server::ASK_FOR_CODE, Request::Join)))
            }
            (KeyAction::Watch, Some(table)) => {
                Response::Request(Request::Watch(table.code.clone()))
            }
            (KeyAction::Watch, None) => {
                let question = "The code of the table to watch:";
                Response::Open(Box::new(Prompt::new(question, Request::Watch)))
            }
            (KeyAction::Menu, _) => Response::Open(Box::new(Menu::for_lobby())),
            (KeyAction::Remove, Some(table)) => Response::Open(Box::new(Confirm::closing(table))),
            (KeyAction::Close, _) => {
                self.has_moved = false;
                Response::Nothing
            }
            _ => usual_response(action, context),
        }
    }

    /// Whatever else is typed or pasted is the start of a code.
    fn handle_text(&mut self, text: &str, _: &Context) -> Response {
        if !text.contains(char::is_alphanumeric) {
            return Response::Nothing;
        }
        let prompt = Prompt::new(server::ASK_FOR_CODE, Request::Join);
        Response::Open(Box::new(prompt.with_text(text)))
    }

    fn subject(&self) -> Option<String> {
        self.selection.item().filter(|_| self.has_moved).cloned()
    }

    fn update(&mut self, context: &Context, _: Instant) {
        let Some(lobby) = context.view.lobby else {
            return;
        };
        self.has_moved &= self.selected(lobby).is_some();
        if !self.has_moved {
            let waiting = lobby
                .open
                .first()
                .filter(|table| table.welcomes_newcomers());
            self.selection = Selection::new();
            if let Some(table) = lobby.own_table().or(waiting) {
                self.selection.select(table.code.clone());
            }
        }
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        if let Some(lobby) = context.view.lobby {
            self.draw_lobby(lobby, context, frame);
        }
    }
}

fn codes(lobby: &LobbyView) -> Vec<String> {
    lobby.tables().map(|table| table.code.clone()).collect()
}
