//! Whole screens. Each takes keys and draws itself, and says where the cursor rests: on its question
//! or its selected row, where a braille display follows it.

mod board;
mod choices;
mod confirm;
mod game;
mod help;
mod lobby;
mod map;
mod menu;
mod page;
mod past_games;
mod player;
mod prompt;
mod replay;
mod review;
mod set_up;
mod standings;
mod waiting_room;

use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::keymap::{self, KeyAction, Place};
use super::{Context, Key, Request, draw, theme};
use crate::play::{Match, Settings};
pub use confirm::Confirm;
pub use game::GameScreen;
use help::Help;
pub use lobby::Lobby;
use map::MapPage;
pub use map::map_as_text;
use menu::Menu;
pub use past_games::PastGames;
use player::PlayerPage;
pub use player::player_as_text;
pub use prompt::Prompt;
pub use replay::Replay;
pub use review::{ReviewPage, review_as_text};
pub use set_up::{Form, Offer};
use standings::StandingsPage;
pub use waiting_room::WaitingRoom;

/// One layer of a viewer's stack.
pub enum Screen {
    SetUp(Box<Form>),
    /// The solver is picking a fair start.
    Waiting,
    /// A game, or its result.
    Game(GameScreen),
    Menu(Menu),
    Help(Help),
    PastGames(PastGames),
    Standings(StandingsPage),
    Player(PlayerPage),
    Review(Box<ReviewPage>),
    Replay(Box<Replay>),
    Map(MapPage),
    Confirm(Confirm),
    // These three are only ever seen on a server.
    Lobby(Lobby),
    WaitingRoom(WaitingRoom),
    Prompt(Prompt),
}

/// What a screen makes of a key.
pub enum Response {
    Nothing,
    /// Open another screen over this one.
    Open(Screen),
    Close,
    Ask(Request),
    CloseAndAsk(Request),
}

impl Screen {
    pub fn press(&mut self, key: &Key, context: &mut Context, table: Option<&Match>) -> Response {
        match (self, table) {
            (Screen::Game(game), Some(table)) => game.press(key, context, table),
            (Screen::SetUp(form), _) => form.press(key),
            (Screen::Menu(menu), _) => menu.press(key, context, table),
            (Screen::Help(help), _) => help.press(key, context),
            (Screen::PastGames(list), _) => list.press(key, context, table),
            (Screen::Standings(page), _) => page.press(key, context, table),
            (Screen::Player(page), _) => page.press(key, context, table),
            (Screen::Review(page), _) => page.press(key, context, table),
            (Screen::Replay(replay), _) => replay.press(key, context, table),
            (Screen::Map(page), _) => page.press(key, table),
            (Screen::Confirm(confirm), _) => confirm.press(key),
            (Screen::Lobby(lobby), _) => lobby.press(key, context),
            (Screen::Prompt(prompt), _) => prompt.press(key),
            (Screen::WaitingRoom(screen), _) if let Some(room) = &context.room => {
                screen.press(key, room)
            }
            _ => match keymap::action(key, Place::Page) {
                Some(KeyAction::Quit) => Response::Ask(Request::Quit),
                _ => Response::Nothing,
            },
        }
    }

    pub fn draw(&self, context: &Context, table: Option<&Match>, buffer: &mut Buffer) -> Position {
        match (self, table) {
            (Screen::Game(game), Some(table)) => game.draw(context, table, buffer),
            (Screen::SetUp(form), _) => form.draw(context, buffer),
            (Screen::Menu(menu), _) => menu.draw(context, table, buffer),
            (Screen::Help(help), _) => help.draw(context, buffer),
            (Screen::PastGames(list), _) => list.draw(context, buffer),
            (Screen::Standings(page), _) => page.draw(context, buffer),
            (Screen::Player(page), _) => page.draw(context, buffer),
            (Screen::Review(page), _) => page.draw(context, buffer),
            (Screen::Replay(replay), _) => replay.draw(context, buffer),
            (Screen::Map(page), _) => page.draw(context, buffer),
            (Screen::Confirm(confirm), _) => confirm.draw(context, buffer),
            (Screen::Lobby(lobby), _) => lobby.draw(context, buffer),
            (Screen::Prompt(prompt), _) => prompt.draw(context, buffer),
            (Screen::WaitingRoom(screen), _) if let Some(room) = &context.room => {
                screen.draw(context, room, buffer)
            }
            _ => {
                let words = format!(
                    "Working out a fair start...\n{} quits.",
                    KeyAction::Quit.key()
                );
                draw::notice(buffer, context.window, &words, theme::STRONG)
            }
        }
    }
}

/// What help, Esc and Q do on any screen that has no use of its own for them.
fn usual_response(action: Option<KeyAction>, table: Option<&Match>) -> Response {
    match action {
        Some(KeyAction::Help) => Response::Open(Screen::Help(match table {
            Some(table) => Help::for_game(table.record()),
            None => Help::new(&Settings::default()),
        })),
        Some(KeyAction::Close) => Response::Close,
        Some(KeyAction::Quit) => Response::Ask(Request::Quit),
        _ => Response::Nothing,
    }
}

/// The item after `current`, or before it, going round at the ends.
fn cycle<T: Copy + PartialEq>(items: &[T], current: T, forwards: bool) -> T {
    let index = items.iter().position(|&item| item == current).unwrap_or(0);
    let step = if forwards { 1 } else { items.len() - 1 };
    items[(index + step) % items.len()]
}
