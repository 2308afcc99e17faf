//! A table on a server that is waiting for its players.

use std::time::Instant;

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::bots::BotPicker;
use super::choices;
use super::menu::Menu;
use super::page::{self, Page};
use super::prompt::Prompt;
use super::screen::{Response, Screen, usual_response};
use super::set_up::SetUpScreen;
use crate::text;
use crate::ui::keymap::{
    Binding, HELP, KeyAction, Label, MAKER, MENU, QUIT, REMOVE, ROWS, TALK, WAITING,
};
use crate::ui::widgets::{KeyBar, KeyList, Selection, remark_lines};
use crate::ui::{Context, draw, theme};
use crate::view::wording::server;
use crate::view::{Request, RoomView};

const COLUMNS: u16 = 70;
const COMMAND_COLUMNS: u16 = 28;

/// Which player is selected, by their name.
pub struct WaitingRoom {
    selection: Selection<String>,
}

impl WaitingRoom {
    pub fn new() -> WaitingRoom {
        WaitingRoom {
            selection: Selection::new(),
        }
    }
}

impl Screen for WaitingRoom {
    fn keys(&self, context: &Context) -> Vec<Binding> {
        let mut groups = vec![WAITING];
        if context.view.room.is_some_and(|room| room.is_maker) {
            groups.push(MAKER);
        }
        groups.extend([ROWS, REMOVE, TALK, MENU, HELP, QUIT]);
        groups.concat()
    }

    fn handle_action(&mut self, action: KeyAction, context: &Context) -> Response {
        let Some(room) = context.view.room else {
            return Response::Nothing;
        };
        self.selection.handle_action(action, &names(room));
        match (action, self.selection.item()) {
            (KeyAction::Start, _) if room.is_maker && room.players.len() == 1 => {
                Response::Open(Box::new(BotPicker::new(
                    "Play the computer instead?",
                    Request::StartAgainst,
                )))
            }
            (KeyAction::Start, _) => Response::Request(Request::StartTable),
            (KeyAction::PlayBot, _) => {
                Response::Open(Box::new(BotPicker::new("Add a bot", Request::AddBot)))
            }
            (KeyAction::SetUp, _) => {
                let mut form = crate::view::Form::new(room.options.settings.clone());
                form.settings.seats.clear();
                form.has_seats = false;
                form.rows.retain(|row| row.word != "seed");
                Response::Open(Box::new(SetUpScreen::new(form, true)))
            }
            (KeyAction::Coach, _) => {
                Response::Request(Request::AllowCoach(!room.options.allows_coach))
            }
            (KeyAction::Remove, Some(name)) => Response::Request(Request::FreeSeat(name.clone())),
            (KeyAction::Leave, _) => Response::Request(Request::Lobby),
            (KeyAction::Menu, _) => Response::Open(Box::new(Menu::for_waiting_room(&context.view))),
            (KeyAction::Talk, _) => Prompt::open_talk(room),
            _ => usual_response(action, context),
        }
    }

    fn update(&mut self, context: &Context, _: Instant) {
        let Some(room) = context.view.room else {
            return;
        };
        // A key that was meant for somebody who has just left must not land on their neighbour.
        let is_still_there = self.selection.follow(&names(room));
        if let Some(own) = room.own_name.clone().filter(|_| !is_still_there) {
            self.selection.select(own);
        }
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        let Some(room) = context.view.room else {
            return;
        };
        let mut footer = server::waiting_for_start(room);
        if room.can_start && !room.is_maker && !room.is_starting {
            footer = server::ANYBODY_CAN_START.to_string();
        }
        let most = page::room(context, COLUMNS);
        let page = Page {
            title: &format!("Friends type: join {}", room.code),
            size: Size::new(most.width, most.height.min(24)),
            footer: &footer,
            keys: self.key_bar(room, context),
        };
        let inside = page.draw(context, frame);
        let talk = talk_lines(room, context, inside);
        if context.is_roomy() {
            self.draw_roomy(room, talk, inside, context, frame);
        } else {
            self.draw_small(room, talk, inside, context, frame);
        }
    }
}

impl WaitingRoom {
    fn draw_roomy(
        &mut self,
        room: &RoomView,
        talk: Vec<Line>,
        area: Rect,
        context: &Context,
        frame: &mut Frame,
    ) {
        let mut above = vec![
            Line::default(),
            Line::styled(
                "From their own terminal, under their own name:",
                theme::QUIET,
            ),
        ];
        above.extend(draw::wrapped(&room.invitation, area.width, theme::STRONG));
        above.extend([Line::default(), rules_line(room, area.width)]);
        let rows = [
            Length(above.len() as u16),
            Fill(1),
            Length(talk.len() as u16),
        ];
        let [top, middle, bottom] = Layout::vertical(rows).areas(area);
        frame.render_widget(Paragraph::new(above), top);
        frame.render_widget(Paragraph::new(talk), bottom);

        let [left, right] = Layout::horizontal([Fill(1), Length(COMMAND_COLUMNS)])
            .spacing(2)
            .areas(middle);
        let panel = draw::panel("Players");
        self.draw_players(room, panel.inner(left), context, frame);
        frame.render_widget(panel, left);
        let [_, right] = Layout::vertical([Length(1), Fill(1)]).areas(right);
        KeyList(commands(room)).draw(right, context, frame);
    }

    /// Talk takes the place of the invitation.
    fn draw_small(
        &mut self,
        room: &RoomView,
        talk: Vec<Line>,
        area: Rect,
        context: &Context,
        frame: &mut Frame,
    ) {
        let mut above = talk;
        if above.is_empty() && area.height > 6 {
            above = draw::wrapped(&room.invitation, area.width, theme::STRONG);
        }
        above.push(rules_line(room, area.width));
        let rows = [
            Length(above.len() as u16),
            Fill(1),
            Length(room.is_maker.into()),
        ];
        let [top, players, keys] = Layout::vertical(rows).areas(area);
        frame.render_widget(Paragraph::new(above), top);
        self.draw_players(room, players, context, frame);
        let labels = vec![
            KeyAction::PlayBot.label("add a bot"),
            KeyAction::SetUp.label("rules"),
            KeyAction::Coach.label("coach"),
        ];
        KeyBar(labels).draw(keys, context, frame);
    }

    fn draw_players(&mut self, room: &RoomView, area: Rect, context: &Context, frame: &mut Frame) {
        let names = names(room);
        let words = |name: &String| {
            let seat = names.iter().position(|other| other == name).unwrap_or(0);
            let note = if room.own_name.as_ref() == Some(name) {
                "you"
            } else if room.is_away(name) {
                "away"
            } else {
                ""
            };
            (format!("{}  {name}", seat + 1), note.to_string())
        };
        choices::draw(&names, words, &mut self.selection, area, context, frame);
    }

    fn key_bar(&self, room: &RoomView, context: &Context) -> Vec<Label> {
        let mut keys = Vec::new();
        if !context.is_roomy() {
            keys.extend(room.can_start.then(|| KeyAction::Start.label("start")));
        }
        if room.is_maker && self.selection.item() != room.own_name.as_ref() {
            keys.push(KeyAction::Remove.label("remove"));
        } else if !context.is_roomy() {
            keys.push(KeyAction::Leave.label("lobby"));
        }
        if room.is_maker && room.players.len() > 1 && context.is_roomy() {
            keys.push(KeyAction::PreviousRow.label_with(KeyAction::NextRow, "pick a player"));
        }
        keys.extend(
            room.can_talk()
                .then(|| KeyAction::Talk.label("talk").optional()),
        );
        keys.push(KeyAction::Menu.label("menu").optional());
        keys.push(KeyAction::Help.label("help").optional());
        keys.push(KeyAction::Quit.label("quit"));
        keys
    }
}

fn commands(room: &RoomView) -> Vec<Label> {
    let mut labels = Vec::from_iter(
        room.can_start
            .then(|| KeyAction::Start.label("Start the game")),
    );
    if room.is_maker {
        let coach = if room.options.allows_coach {
            "Forbid the coach"
        } else {
            "Allow the coach"
        };
        labels.push(KeyAction::PlayBot.label("Add a bot"));
        labels.push(KeyAction::SetUp.label("Set the rules"));
        labels.push(KeyAction::Coach.label(coach));
    }
    labels.push(KeyAction::Leave.label("Back to the lobby"));
    labels
}

fn rules_line(room: &RoomView, columns: u16) -> Line<'static> {
    let mut rules = server::table_rules(&room.options.settings);
    if room.options.allows_coach {
        rules += ", coach allowed";
    }
    Line::raw(text::clip(&text::sentence(rules), columns.into()))
}

/// The latest talk, in up to a quarter of the area.
fn talk_lines(room: &RoomView, context: &Context, area: Rect) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for remark in room.talk.iter().filter(|_| !context.preferences.is_muted) {
        lines.extend(remark_lines(remark, area.width));
    }
    lines.split_off(lines.len().saturating_sub(usize::from(area.height) / 4))
}

fn names(room: &RoomView) -> Vec<String> {
    room.players
        .iter()
        .map(|player| player.name.clone())
        .collect()
}
