//! What can be done with one saved game.

use ratatui::Frame;

use super::choices;
use super::confirm::Confirm;
use super::replay::Replay;
use super::review::ReviewPage;
use super::screen::{Response, Screen, usual_response};
use crate::stats::Summary;
use crate::ui::Context;
use crate::ui::keymap::{Binding, CHOOSE, CLOSE, HELP, JUMPS, KeyAction, QUIT, ROWS, TOGGLE};
use crate::ui::widgets::Selection;
use crate::view::wording;
use crate::view::{Request, View};

/// The game, and a menu for it.
pub struct SavedGameMenu {
    game: Summary,
    items: Vec<Item>,
    selection: Selection<Item>,
}

/// One row of that menu.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Item {
    Resume,
    Review,
    Replay,
    Delete,
}

impl SavedGameMenu {
    pub fn new(game: &Summary, view: &View) -> SavedGameMenu {
        let mut items = vec![Item::Resume, Item::Review, Item::Replay, Item::Delete];
        items.retain(|&item| item != Item::Review || game.winner.is_some());
        if view.is_on_server() {
            items = vec![Item::Review, Item::Replay];
        }
        let mut selection = Selection::new();
        selection.follow(&items);
        SavedGameMenu {
            game: game.clone(),
            items,
            selection,
        }
    }
}

impl Screen for SavedGameMenu {
    fn keys(&self, _: &Context) -> Vec<Binding> {
        [CHOOSE, TOGGLE, ROWS, JUMPS, HELP, CLOSE, QUIT].concat()
    }

    fn handle_action(&mut self, action: KeyAction, context: &Context) -> Response {
        self.selection.handle_action(action, &self.items);
        let (KeyAction::Choose | KeyAction::Toggle, Some(item)) = (action, self.selection.item())
        else {
            return usual_response(action, context);
        };
        let id = self.game.id.clone();
        match item {
            Item::Resume => Response::CloseAndRequest(Request::Resume(id)),
            Item::Review => Response::OpenSaved(id, |record| Box::new(ReviewPage::new(record))),
            Item::Replay => {
                Response::OpenSaved(id, |record| Box::new(Replay::new(record, 0, Vec::new())))
            }
            Item::Delete => Response::Open(Box::new(Confirm::deleting(&self.game))),
        }
    }

    fn is_done(&self, context: &Context) -> bool {
        let games = context
            .view
            .history
            .map_or(&[][..], |history| &history.games);
        !games.iter().any(|game| game.id == self.game.id)
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        let title = wording::scores_within(&self.game, 32);
        let (_, advice) = self.selection.item().map(words).unwrap_or_default();
        let area = choices::draw_menu_page(&title, self.items.len(), advice, context, frame);
        let name = |item: &Item| (words(item).0.to_string(), String::new());
        choices::draw(&self.items, name, &mut self.selection, area, context, frame);
    }
}

/// A row's name, and what it does.
fn words(item: &Item) -> (&'static str, &'static str) {
    match item {
        Item::Resume => ("Resume", "Go back to this game, or to its result."),
        Item::Review => ("Review", "See how much was luck, and how much was choice."),
        Item::Replay => ("Replay", "Watch it again, move by move."),
        Item::Delete => ("Delete", "Forget this game. You will be asked first."),
    }
}
