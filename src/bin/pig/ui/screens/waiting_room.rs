//! A table on a server that is waiting for its players.

use std::time::Instant;

use pig_dice::Bot;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Size};
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::choices;
use super::page::{self, Page};
use super::prompt::Prompt;
use super::screen::{Response, Screen, usual_response};
use super::set_up::Form;
use crate::host::{Request, RoomView};
use crate::text;
use crate::ui::keymap::{
    self, Binding, CHOOSE, HELP, KeyAction, QUIT, REMOVE, ROWS, SIDEWAYS, TALK,
};
use crate::ui::widgets::{Selection, remark_lines};
use crate::ui::{Context, draw, theme};
use crate::wording::server;

const COLUMNS: u16 = 60;
const BOTS: [Bot; 4] = [Bot::Easy, Bot::Medium, Bot::Hard, Bot::Perfect];

/// Which row is selected, and which bot would be added.
pub struct WaitingRoom {
    selection: Selection<Item>,
    /// Until the visitor moves it, the selection is on the top row, whichever that is.
    has_moved: bool,
    bot: Bot,
}

/// One row. Only the maker has those that change the table.
#[derive(Clone, PartialEq)]
enum Item {
    Start,
    /// With the name of whoever has it.
    Seat(String),
    AddBot,
    Rules,
    Coach,
    Leave,
}

impl WaitingRoom {
    pub fn new() -> WaitingRoom {
        WaitingRoom {
            selection: Selection::new(),
            has_moved: false,
            bot: Bot::Medium,
        }
    }
}

impl Screen for WaitingRoom {
    fn keys(&self, _: &Context) -> Vec<Binding> {
        [CHOOSE, ROWS, SIDEWAYS, REMOVE, TALK, HELP, QUIT].concat()
    }

    fn handle_action(&mut self, action: KeyAction, context: &Context) -> Response {
        let Some(room) = context.view.room else {
            return Response::Nothing;
        };
        self.has_moved |= self.selection.handle_action(action, &items(room));
        let request = match (action, self.selection.item()) {
            (KeyAction::Choose, Some(Item::Start)) => Request::StartTable,
            (KeyAction::Choose, Some(Item::AddBot)) => Request::AddBot(self.bot),
            (KeyAction::Choose, Some(Item::Leave)) => Request::Lobby,
            (KeyAction::Choose | KeyAction::Next | KeyAction::Previous, Some(Item::Coach)) => {
                Request::AllowCoach(!room.options.allows_coach)
            }
            (KeyAction::Remove, Some(Item::Seat(name))) => Request::FreeSeat(name.clone()),
            (KeyAction::Next | KeyAction::Previous, Some(Item::AddBot)) => {
                self.bot = choices::cycle(&BOTS, self.bot, action == KeyAction::Next);
                return Response::Nothing;
            }
            (KeyAction::Choose, Some(Item::Rules)) => {
                return Response::Open(Box::new(Form::for_rules(&room.options.settings)));
            }
            (KeyAction::Talk, _) if room.own_name.is_some() => {
                return Response::Open(Box::new(Prompt::for_talk()));
            }
            _ => return usual_response(action, context),
        };
        Response::Request(request)
    }

    fn update(&mut self, context: &Context, _: Instant) {
        let items = context.view.room.map(items).unwrap_or_default();
        // A key that was meant for somebody who has just left must not land on their neighbour.
        if !self.selection.follow(&items) || !self.has_moved {
            self.selection.select_at(0, &items);
        }
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        let Some(room) = context.view.room else {
            return;
        };
        let selected = self.selection.item().cloned();
        let mut keys = Vec::new();
        match selected {
            Some(Item::Start) => keys.push(KeyAction::Choose.label("start")),
            Some(Item::Seat(_)) if room.is_maker => keys.push(KeyAction::Remove.label("remove")),
            Some(Item::Seat(_)) => {}
            _ => keys.push(KeyAction::Choose.label("choose")),
        }
        keys.push(keymap::scroll_label("move"));
        if room.own_name.is_some() {
            keys.push(KeyAction::Talk.label("talk").optional());
        }
        keys.extend([
            KeyAction::Help.label("help").optional(),
            KeyAction::Quit.label("quit"),
        ]);

        let page = Page {
            title: &format!("Friends type: join {}", room.code),
            size: page::room(context, COLUMNS),
            footer: &server::waiting_for_start(room),
            keys,
        };
        let lines = rules_and_talk(room, context.preferences.is_muted, page.size);
        let inside = page.draw(context, frame);
        let [above, list] = Layout::vertical([Length(lines.len() as u16), Fill(1)]).areas(inside);
        frame.render_widget(Paragraph::new(lines), above);
        let words = |item: &Item| words(item, Some(item) == selected.as_ref(), self.bot, room);
        choices::draw(
            &items(room),
            words,
            &mut self.selection,
            list,
            context,
            frame,
        );
    }
}

fn words(item: &Item, is_selected: bool, bot: Bot, room: &RoomView) -> (String, String) {
    let value = |value: &str| choices::value(value, is_selected);
    let (name, value) = match item {
        Item::Start => ("Start the game", String::new()),
        Item::Seat(name) => {
            let seat = room.players.iter().position(|player| player.name == *name);
            let note = if room.own_name.as_ref() == Some(name) {
                "you"
            } else if room.is_away(name) {
                "away"
            } else {
                ""
            };
            return (
                format!("{}  {name}", seat.unwrap_or(0) + 1),
                note.to_string(),
            );
        }
        Item::AddBot => ("Add a bot", value(&bot.to_string())),
        Item::Rules => ("Change the rules...", String::new()),
        Item::Coach if room.options.allows_coach => ("Allow the coach", value("yes")),
        Item::Coach => ("Allow the coach", value("no")),
        Item::Leave => ("Back to the lobby", String::new()),
    };
    (name.to_string(), value)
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

fn items(room: &RoomView) -> Vec<Item> {
    let seats = room
        .players
        .iter()
        .map(|player| Item::Seat(player.name.clone()));
    let mut items: Vec<Item> = seats.collect();
    if room.is_maker {
        items.insert(0, Item::Start);
        items.extend([Item::AddBot, Item::Rules, Item::Coach]);
    }
    items.push(Item::Leave);
    items
}
