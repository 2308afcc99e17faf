//! The menu, and the list of people whom a bot can play for.

use std::time::Instant;

use pig_dice::{Rules, Solver};
use ratatui::Frame;

use super::choices;
use super::confirm::Confirm;
use super::map::MapPage;
use super::past_games::PastGames;
use super::screen::{Response, Screen, usual_response};
use super::standings::StandingsPage;
use crate::play::{GameKind, Hints, Pace, Record, STAND_IN};
use crate::text;
use crate::ui::Context;
use crate::ui::keymap::{
    Binding, CHOOSE, CLOSE, HELP, JUMPS, KeyAction, MENU, QUIT, ROWS, SIDEWAYS, TOGGLE,
};
use crate::ui::widgets::Selection;
use crate::view::wording;
use crate::view::{Request, View};

/// A list to choose from.
pub struct Menu {
    title: &'static str,
    items: Vec<Item>,
    selection: Selection<Item>,
    /// The rules being chosen, if this is the set-up screen's menu.
    rules: Option<Rules>,
}

/// One row of a menu.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Item {
    NewGame,
    PastGames,
    Standings,
    Hints,
    Map,
    Pace,
    StandIns,
    StandIn(usize),
    Mouse,
    Mute,
    Ticket,
    GiveUp,
    Lobby,
}

impl Menu {
    fn new(title: &'static str, items: Vec<Item>) -> Menu {
        Menu {
            title,
            items,
            selection: Selection::new(),
            rules: None,
        }
    }

    pub fn for_game(view: &View) -> Menu {
        use Item::*;
        let Some(room) = view.room else {
            let items = vec![
                NewGame, PastGames, Standings, Hints, Mouse, Map, Pace, StandIns,
            ];
            return Menu::new("Menu", items);
        };
        let mut items = vec![
            Hints, Map, Mute, Mouse, PastGames, Standings, Ticket, GiveUp, Lobby,
        ];
        items.retain(|item| match item {
            Ticket | GiveUp => room.ticket.is_some(),
            Mute => room.allows_talk,
            _ => true,
        });
        Menu::new("Menu", items)
    }

    pub fn for_lobby() -> Menu {
        Menu::new("Menu", vec![Item::PastGames, Item::Standings, Item::Mouse])
    }

    pub fn for_waiting_room(view: &View) -> Menu {
        let mut menu = Menu::for_game(view);
        menu.items.retain(|item| {
            matches!(
                item,
                Item::Mute | Item::Mouse | Item::PastGames | Item::Standings | Item::Ticket
            )
        });
        menu
    }

    pub fn for_set_up(rules: Rules) -> Menu {
        use Item::*;
        let items = vec![NewGame, PastGames, Standings, Hints, Mouse, Map, Pace];
        Menu {
            rules: Some(rules),
            ..Menu::new("Menu", items)
        }
    }

    fn for_stand_ins(record: &Record) -> Menu {
        let people = record.seats().filter(|&seat| record.is_person(seat));
        Menu::new("Let a bot play for", people.map(Item::StandIn).collect())
    }

    /// Why a row does not apply to this game, if it does not.
    fn why_not(&self, item: Item, view: &View) -> Option<String> {
        // In set-up the players are not known yet.
        let record = view.record().filter(|_| self.rules.is_none());
        let kind = self
            .rules
            .map(GameKind::for_two)
            .or(record.map(Record::kind))?;
        let has_no_bot =
            record.is_some_and(|record| record.seats().all(|seat| record.bot(seat).is_none()));
        match item {
            Item::Hints | Item::Map if !view.allows_coach() => {
                Some(wording::server::NO_COACH.to_string())
            }
            Item::PastGames | Item::Standings if !view.keeps_games => {
                Some(wording::NO_SAVING.to_string())
            }
            Item::Map => Solver::covers(kind.rules, kind.players)
                .err()
                .map(wording::map::no_map),
            Item::Pace if has_no_bot => Some("No bot is playing in this game.".to_string()),
            _ => None,
        }
    }

    fn choose(&self, item: Item, forwards: bool, context: &Context) -> Response {
        let (view, mut preferences) = (&context.view, context.preferences);
        match (item, view.record(), self.rules) {
            (Item::Hints, ..) => {
                preferences.set_hints(crate::ui::keymap::cycle(
                    &Hints::ALL,
                    preferences.hints(),
                    forwards,
                ));
            }
            (Item::Mouse, ..) => preferences.mouse = !preferences.mouse,
            (Item::Mute, ..) => preferences.is_muted = !preferences.is_muted,
            (Item::NewGame, _, Some(_)) => return Response::Close,
            (Item::NewGame, ..) => return Response::OpenNewGame,
            (Item::PastGames, ..) => return Response::Open(Box::new(PastGames::new())),
            (Item::Standings, ..) => return Response::Open(Box::new(StandingsPage::new())),
            (Item::Map, _, Some(rules)) => {
                return Response::Open(Box::new(MapPage::new(GameKind::for_two(rules))));
            }
            (Item::Map, Some(record), _) => {
                return Response::Open(Box::new(MapPage::of_game(record, view.role)));
            }
            (Item::Pace, ..) => {
                let pace = crate::ui::keymap::cycle(&Pace::ALL, view.pace, forwards);
                return Response::Request(Request::SetPace(pace));
            }
            (Item::StandIns, Some(record), _) => {
                return Response::Open(Box::new(Menu::for_stand_ins(record)));
            }
            (Item::StandIn(seat), Some(record), _) => {
                let bot = record.stand_in(seat).is_none().then_some(STAND_IN);
                return Response::Request(Request::StandIn(seat, bot));
            }
            (Item::GiveUp, ..) => return Response::Open(Box::new(Confirm::giving_up())),
            (Item::Lobby, ..) => return Response::Request(Request::Lobby),
            _ => {}
        }
        Response::Prefer(preferences)
    }
}

impl Screen for Menu {
    fn keys(&self, _: &Context) -> Vec<Binding> {
        [
            CHOOSE, TOGGLE, ROWS, SIDEWAYS, JUMPS, MENU, HELP, CLOSE, QUIT,
        ]
        .concat()
    }

    fn handle_action(&mut self, action: KeyAction, context: &Context) -> Response {
        self.selection.handle_action(action, &self.items);
        let Some(&item) = self.selection.item() else {
            return Response::Close;
        };
        let has_value = item.value(context).is_some();
        match action {
            KeyAction::Choose | KeyAction::Toggle | KeyAction::Next | KeyAction::Previous
                if self.why_not(item, &context.view).is_some() =>
            {
                Response::Nothing
            }
            KeyAction::Choose | KeyAction::Toggle => self.choose(item, true, context),
            KeyAction::Next if has_value => self.choose(item, true, context),
            KeyAction::Previous if has_value => self.choose(item, false, context),
            KeyAction::Menu => Response::Close,
            _ => usual_response(action, context),
        }
    }

    fn update(&mut self, _: &Context, _: Instant) {
        self.selection.follow(&self.items);
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        let selected = self.selection.item().copied();
        let why_not = selected.and_then(|item| self.why_not(item, &context.view));
        let advice = why_not
            .or(selected.map(|item| item.advice(context)))
            .unwrap_or_default();
        let area = choices::draw_menu_page(self.title, self.items.len(), &advice, context, frame);
        let mut unavailable = self.items.clone();
        unavailable.retain(|&item| self.why_not(item, &context.view).is_some());
        let words = |&item: &Item| {
            let value = match item.value(context) {
                _ if unavailable.contains(&item) => choices::UNAVAILABLE.to_string(),
                Some(value) => choices::value(value, Some(item) == selected),
                None => String::new(),
            };
            (item.name(&context.view), value)
        };
        choices::draw(
            &self.items,
            words,
            &mut self.selection,
            area,
            context,
            frame,
        );
    }
}

impl Item {
    fn name(self, view: &View) -> String {
        let name = match self {
            Item::NewGame => "New game",
            Item::PastGames => "Past games",
            Item::Standings => "Standings",
            Item::Hints => "Hints",
            Item::Map => "Strategy map",
            Item::Pace => "Bots' pace",
            Item::StandIns => "Let a bot play for...",
            Item::StandIn(seat) => view.record().map_or("", |record| record.name(seat)),
            Item::Mouse => "Mouse and touch",
            Item::Mute => "Table talk",
            Item::Ticket => {
                let ticket = view.room.and_then(|room| room.ticket.as_deref());
                return format!("Your ticket {}", ticket.unwrap_or_default());
            }
            Item::GiveUp => "Give up your seat...",
            Item::Lobby => "Back to the lobby",
        };
        name.to_string()
    }

    fn value(self, context: &Context) -> Option<&'static str> {
        let (view, preferences) = (&context.view, context.preferences);
        match self {
            Item::Hints => Some(preferences.hints().name()),
            Item::Mouse => Some(text::on_or_off(preferences.mouse)),
            Item::Mute if preferences.is_muted => Some("muted"),
            Item::Mute => Some("shown"),
            Item::Pace => Some(view.pace.name()),
            Item::StandIn(seat) if view.record()?.stand_in(seat).is_some() => Some("a bot plays"),
            Item::StandIn(_) => Some("is here"),
            _ => None,
        }
    }

    fn advice(self, context: &Context) -> String {
        let advice = match self {
            Item::NewGame => "Choose players and rules.",
            Item::PastGames if context.view.is_on_server() => {
                "Review or replay a game that you have played here."
            }
            Item::PastGames => "Resume, review, replay or delete a saved game.",
            Item::Standings => "Everybody's record over the saved games.",
            Item::Hints => match context.preferences.hints() {
                Hints::Off => "Help to play better, before or after you move.",
                Hints::AfterMistake => "Says what was better, where there are odds.",
                Hints::BeforeMove => "The coach shows the odds, the best move, and why.",
            },
            Item::Map => "Where best play holds, at any two scores.",
            Item::Pace => return text::sentence(context.view.pace.about()),
            Item::StandIns => "For somebody who has to leave, or has come back.",
            Item::StandIn(_) => "Enter hands the seat to a bot, or takes it back.",
            Item::Mouse => "Lets a click or a tap work the buttons and rows.",
            Item::Mute => "Shows or hides what the players say.",
            Item::Ticket => "With your name, it opens your seat from anywhere.",
            Item::GiveUp => "The medium bot takes it for good.",
            Item::Lobby => "A seat in an unfinished game is kept.",
        };
        advice.to_string()
    }
}
