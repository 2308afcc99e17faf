//! The menu, and the smaller menus under it.

use pig_dice::Bot;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Size};
use ratatui::text::Line;
use ratatui::widgets::{List, Widget};

use super::page::Page;
use super::{
    Confirm, Form, PastGames, Response, Screen, StandingsPage, cycle, game, usual_response,
};
use crate::table::{Command, Pace, Record, Summary, Table};
use crate::ui::keymap::{self, KeyAction, Place};
use crate::ui::{Context, Key, Request, draw, theme};
use crate::{text, wording};

const COLUMNS: u16 = 52;

/// The bot that plays for somebody who has to leave.
const STAND_IN: Bot = Bot::Medium;

/// A list to choose from.
pub struct Menu {
    title: String,
    items: Vec<Item>,
    selected: usize,
    /// The ID of the saved game that the items are about, if they are.
    game: String,
}

/// One row of a menu.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Item {
    NewGame,
    BackToSetUp,
    PastGames,
    Standings,
    Coach,
    Pace,
    StandIns,
    StandIn(usize),
    Resume,
    Review,
    Replay,
    Delete,
}

impl Menu {
    fn new(title: &str, items: Vec<Item>) -> Menu {
        Menu {
            title: title.to_string(),
            items,
            selected: 0,
            game: String::new(),
        }
    }

    pub fn for_game() -> Menu {
        use Item::*;
        Menu::new(
            "Menu",
            vec![NewGame, PastGames, Standings, Coach, Pace, StandIns],
        )
    }

    pub fn for_set_up() -> Menu {
        use Item::*;
        Menu::new("Menu", vec![BackToSetUp, PastGames, Standings, Coach, Pace])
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

    pub fn press(&mut self, key: &Key, context: &mut Context, table: Option<&Table>) -> Response {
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
        table: Option<&Table>,
    ) -> Response {
        let id = self.game.clone();
        match (item, table.map(Table::record)) {
            (Item::NewGame, Some(record)) => Response::Open(Screen::SetUp(Form::after(record))),
            (Item::PastGames, _) => Response::Open(Screen::PastGames(PastGames::new())),
            (Item::Standings, _) => Response::Open(Screen::Standings(StandingsPage::default())),
            (Item::Coach, _) => game::toggle_coach(context),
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
            _ => Response::Close,
        }
    }

    pub fn draw(&self, context: &Context, table: Option<&Table>, buffer: &mut Buffer) -> Position {
        let keys = vec![
            KeyAction::Choose.label(),
            KeyAction::PreviousRow.label_with(KeyAction::NextRow, "move"),
            KeyAction::Close.label(),
            KeyAction::Quit.label().optional(),
        ];
        let count = self.items.len();
        // With room, each item has a blank row above it.
        let spacing = if context.is_roomy() && count <= 7 {
            2
        } else {
            1
        };
        let size = Size::new(COLUMNS, spacing * count as u16 + 4);
        let inside = Page {
            title: &self.title,
            size,
            keys,
        }
        .draw(context, buffer);
        let [list, advice] = Layout::vertical([Fill(1), Length(spacing + 1)]).areas(inside);

        let shown = draw::around(self.selected, count, list.height / spacing);
        let mut rows = Vec::new();
        for index in shown.clone() {
            let marker = draw::marker(index, self.selected, &shown, count);
            let words =
                self.items[index].words(index == self.selected, list.width - 1, context, table);
            let style = if index == self.selected {
                theme::PLAIN.reversed()
            } else {
                theme::PLAIN
            };
            rows.extend((1..spacing).map(|_| Line::default()));
            rows.push(Line::from(vec![marker, draw::span(words, style)]));
        }
        List::new(rows).render(list, buffer);
        if let Some(item) = self.items.get(self.selected) {
            draw::notice(buffer, advice, &item.advice(context), theme::PLAIN);
        }
        let row = (self.selected - shown.start + 1) as u16 * spacing - 1;
        Position::new(list.x, list.y + row)
    }
}

impl Item {
    /// The row's name, and its value at the right-hand end if it has one.
    fn words(
        self,
        is_selected: bool,
        columns: u16,
        context: &Context,
        table: Option<&Table>,
    ) -> String {
        let value = match self.value(context, table) {
            Some(value) if is_selected => format!("‹ {value} › "),
            Some(value) => format!("{value}   "),
            None => String::new(),
        };
        let name = match self {
            Item::NewGame | Item::BackToSetUp => "New game",
            Item::PastGames => "Past games",
            Item::Standings => "Standings",
            Item::Coach => "Coach",
            Item::Pace => "Bots' pace",
            Item::StandIns => "Let a bot play for...",
            Item::StandIn(seat) => table.map_or("", |table| table.record().name(seat)),
            Item::Resume => "Resume",
            Item::Review => "Review",
            Item::Replay => "Replay",
            Item::Delete => "Delete",
        };
        let room = usize::from(columns).saturating_sub(1 + text::width(&value));
        format!(" {}{value}", text::pad(name, room))
    }

    fn value(self, context: &Context, table: Option<&Table>) -> Option<&'static str> {
        match self {
            Item::Coach => Some(if context.coach { "on" } else { "off" }),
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
            Item::Pace => return text::sentence(wording::pace(context.pace)),
            Item::StandIns => "For somebody who has to leave, or has come back.",
            Item::StandIn(_) => "Enter hands the seat to a bot, or takes it back.",
            Item::Resume => "Go on from where this game stopped.",
            Item::Review => "See how much was luck, and how much was choice.",
            Item::Replay => "Watch it again, move by move.",
            Item::Delete => "Forget this game. You will be asked first.",
        };
        advice.to_string()
    }
}
