//! The menu, and the smaller menus under it.

use pig_dice::Rules;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Size};

use super::choices::{self, Choices};
use super::page::Page;
use super::{
    Confirm, Form, MapPage, PastGames, Response, Screen, StandingsPage, cycle, game, usual_response,
};
use crate::lobby::LobbyRequest;
use crate::play::{Command, GameKind, Match, Pace, Record, STAND_IN};
use crate::stats::Summary;
use crate::ui::keymap::{self, KeyAction, Place};
use crate::ui::{Context, Key, Request};
use crate::{text, wording};

const COLUMNS: u16 = 52;

/// A list to choose from.
pub struct Menu {
    title: String,
    items: Vec<Item>,
    selected: usize,
    /// The ID of the saved game that the items are about, if they are.
    game: String,
    /// The rules being chosen, if this is the set-up screen's menu.
    rules: Option<Rules>,
}

/// One row of a menu.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Item {
    NewGame,
    BackToSetUp,
    PastGames,
    Standings,
    Coach,
    Tutor,
    Map,
    Pace,
    StandIns,
    StandIn(usize),
    Resume,
    Review,
    Replay,
    Delete,
    Mute,
    Ticket,
    GiveUp,
    Lobby,
}

impl Menu {
    fn new(title: &str, items: Vec<Item>) -> Menu {
        Menu {
            title: title.to_string(),
            items,
            selected: 0,
            game: String::new(),
            rules: None,
        }
    }

    pub fn for_game(context: &Context) -> Menu {
        use Item::*;
        let Some(room) = &context.room else {
            return Menu::new(
                "Menu",
                vec![
                    NewGame, PastGames, Standings, Coach, Tutor, Map, Pace, StandIns,
                ],
            );
        };
        let mut items = vec![Coach, Tutor, Map, Mute, Ticket, GiveUp, Lobby];
        items.retain(|item| match item {
            Coach | Tutor | Map => room.allows_coach,
            Ticket | GiveUp => room.ticket.is_some(),
            _ => true,
        });
        Menu::new("Menu", items)
    }

    pub fn for_set_up(rules: Rules) -> Menu {
        use Item::*;
        let items = vec![BackToSetUp, PastGames, Standings, Coach, Tutor, Map, Pace];
        Menu {
            rules: Some(rules),
            ..Menu::new("Menu", items)
        }
    }

    pub fn for_saved_game(game: &Summary) -> Menu {
        let mut items = vec![Item::Resume, Item::Review, Item::Replay, Item::Delete];
        if game.winner.is_none() {
            items.retain(|&item| item != Item::Review);
        }
        let mut menu = Menu::new(&wording::scores_within(game, 32), items);
        menu.game = game.id.clone();
        menu
    }

    fn for_stand_ins(context: &Context, record: &Record) -> Menu {
        let ours = record
            .seats()
            .filter(|&seat| context.role.plays(seat, record));
        Menu::new("Let a bot play for", ours.map(Item::StandIn).collect())
    }

    pub fn press(&mut self, key: &Key, context: &mut Context, table: Option<&Match>) -> Response {
        let Some(&item) = self.items.get(self.selected) else {
            return Response::Close;
        };
        let count = self.items.len();
        let has_value = item.value(context, table).is_some();
        match keymap::action(key, Place::Form) {
            Some(KeyAction::NextRow) => self.selected = (self.selected + 1) % count,
            Some(KeyAction::PreviousRow) => self.selected = (self.selected + count - 1) % count,
            Some(KeyAction::Scroll(scroll)) => {
                self.selected = scroll.apply(self.selected, 10, count - 1)
            }
            Some(KeyAction::Choose) => return self.choose(item, true, context, table),
            Some(KeyAction::Next) if has_value => return self.choose(item, true, context, table),
            Some(KeyAction::Previous) if has_value => {
                return self.choose(item, false, context, table);
            }
            Some(KeyAction::Menu) => return Response::Close,
            _ if *key == Key::Home => self.selected = 0,
            _ if *key == Key::End => self.selected = count - 1,
            _ if *key == Key::Char(' ') => return self.choose(item, true, context, table),
            action => return usual_response(action, table),
        }
        Response::Nothing
    }

    fn choose(
        &self,
        item: Item,
        forwards: bool,
        context: &mut Context,
        table: Option<&Match>,
    ) -> Response {
        let id = self.game.clone();
        match (item, table.map(Match::record)) {
            (Item::NewGame, Some(record)) => Response::Open(Screen::SetUp(Form::after(record))),
            (Item::PastGames, _) => Response::Open(Screen::PastGames(PastGames::new())),
            (Item::Standings, _) => Response::Open(Screen::Standings(StandingsPage::default())),
            (Item::Coach, _) => game::toggle_coach(context),
            (Item::Tutor, _) => {
                context.tutor = !context.tutor;
                Response::Nothing
            }
            (Item::Map, _) if let Some(rules) = self.rules => {
                Response::Open(Screen::Map(MapPage::new(GameKind::for_two(rules))))
            }
            (Item::Map, Some(record)) => {
                Response::Open(Screen::Map(MapPage::of_game(record, &context.role)))
            }
            (Item::Pace, _) => {
                Response::Ask(Request::SetPace(cycle(&Pace::ALL, context.pace, forwards)))
            }
            (Item::StandIns, Some(record)) => {
                Response::Open(Screen::Menu(Menu::for_stand_ins(context, record)))
            }
            (Item::StandIn(seat), Some(record)) => {
                let bot = if record.stand_in(seat).is_some() {
                    None
                } else {
                    Some(STAND_IN)
                };
                Response::Ask(Request::Play(seat, Command::StandIn(bot)))
            }
            (Item::Resume, _) => Response::CloseAndAsk(Request::Resume(id)),
            (Item::Review, _) => Response::Ask(Request::Review(id)),
            (Item::Replay, _) => Response::Ask(Request::Replay(id)),
            (Item::Delete, _) => {
                Response::Open(Screen::Confirm(Confirm::deleting(&id, &self.title)))
            }
            (Item::Mute, _) => {
                context.is_muted = !context.is_muted;
                Response::Nothing
            }
            (Item::Ticket, _) => Response::Nothing,
            (Item::GiveUp, _) => Response::Open(Screen::Confirm(Confirm::giving_up())),
            (Item::Lobby, _) => Response::Ask(Request::Server(LobbyRequest::Lobby)),
            _ => Response::Close,
        }
    }

    pub fn draw(&self, context: &Context, table: Option<&Match>, buffer: &mut Buffer) -> Position {
        let keys = vec![
            KeyAction::Choose.label(),
            KeyAction::PreviousRow.label_with(KeyAction::NextRow, "move"),
            KeyAction::Close.label(),
            KeyAction::Quit.label().optional(),
        ];
        let count = self.items.len();
        let size = Size::new(COLUMNS, 2 * count as u16 + 2);
        let inside = Page {
            title: &self.title,
            size,
            keys,
        }
        .draw(context, buffer);
        let advice = self
            .items
            .get(self.selected)
            .map(|item| item.advice(context));
        let choices = Choices {
            count,
            selected: self.selected,
            advice: &advice.unwrap_or_default(),
            complaint: None,
        };
        choices.draw(inside, buffer, |index| {
            let item = self.items[index];
            let value = item
                .value(context, table)
                .map(|value| choices::value(value, index == self.selected));
            (item.name(context, table), value.unwrap_or_default())
        })
    }
}

impl Item {
    fn name(self, context: &Context, table: Option<&Match>) -> String {
        let name = match self {
            Item::NewGame | Item::BackToSetUp => "New game",
            Item::PastGames => "Past games",
            Item::Standings => "Standings",
            Item::Coach => "Coach",
            Item::Tutor => "Tutor",
            Item::Map => "Strategy map",
            Item::Pace => "Bots' pace",
            Item::StandIns => "Let a bot play for...",
            Item::StandIn(seat) => table.map_or("", |table| table.record().name(seat)),
            Item::Resume => "Resume",
            Item::Review => "Review",
            Item::Replay => "Replay",
            Item::Delete => "Delete",
            Item::Mute => "Table talk",
            Item::Ticket => {
                let ticket = context
                    .room
                    .as_ref()
                    .and_then(|room| room.ticket.as_deref());
                return format!("Your ticket {}", ticket.unwrap_or_default());
            }
            Item::GiveUp => "Give up your seat...",
            Item::Lobby => "Back to the lobby",
        };
        name.to_string()
    }

    fn value(self, context: &Context, table: Option<&Match>) -> Option<&'static str> {
        match self {
            Item::Coach => Some(if context.coach { "on" } else { "off" }),
            Item::Tutor => Some(if context.tutor { "on" } else { "off" }),
            Item::Mute => Some(if context.is_muted { "muted" } else { "shown" }),
            Item::Pace => Some(context.pace.name()),
            Item::StandIn(seat) if table?.record().stand_in(seat).is_some() => Some("a bot plays"),
            Item::StandIn(_) => Some("is here"),
            _ => None,
        }
    }

    fn advice(self, context: &Context) -> String {
        let advice = match self {
            Item::NewGame | Item::BackToSetUp => "Choose players and rules.",
            Item::PastGames => "Resume, review, replay or delete a saved game.",
            Item::Standings => "Everybody's record over the saved games.",
            Item::Coach => "Shows the odds before each move.",
            Item::Tutor => "Lets you choose, then says if you could do better.",
            Item::Map => "Where best play holds, at any two scores.",
            Item::Pace => return text::sentence(wording::pace(context.pace)),
            Item::StandIns => "For somebody who has to leave, or has come back.",
            Item::StandIn(_) => "Enter hands the seat to a bot, or takes it back.",
            Item::Resume => "Go back to this game, or to its result.",
            Item::Review => "See how much was luck, and how much was choice.",
            Item::Replay => "Watch it again, move by move.",
            Item::Delete => "Forget this game. You will be asked first.",
            Item::Mute => "Shows or hides what the players say.",
            Item::Ticket => "With your name, it opens your seat from anywhere.",
            Item::GiveUp => "The medium bot takes it for good.",
            Item::Lobby => "A seat in an unfinished game is kept.",
        };
        advice.to_string()
    }
}
