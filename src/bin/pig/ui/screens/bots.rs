//! Picking a bot to play against, on a server.

use pig_dice::Bot;
use ratatui::Frame;

use super::choices;
use super::screen::{Response, Screen, usual_response};
use crate::text;
use crate::ui::Context;
use crate::ui::keymap::{Binding, CHOOSE, CLOSE, KeyAction, NUMBERS, QUIT, ROWS};
use crate::ui::widgets::Selection;
use crate::view::Request;

const BOTS: [(Bot, &str); 4] = [
    (Bot::Easy, "a gentle start"),
    (Bot::Medium, "steady"),
    (Bot::Hard, "watches the score"),
    (Bot::Perfect, "knows the odds"),
];

/// The four bots, and what the choice is for.
pub struct BotPicker {
    title: &'static str,
    request: fn(Bot) -> Request,
    selection: Selection<(Bot, &'static str)>,
}

impl BotPicker {
    pub fn new(title: &'static str, request: fn(Bot) -> Request) -> BotPicker {
        let mut selection = Selection::new();
        selection.select_at(1, &BOTS);
        BotPicker {
            title,
            request,
            selection,
        }
    }
}

impl Screen for BotPicker {
    fn keys(&self, _: &Context) -> Vec<Binding> {
        [CHOOSE, NUMBERS, ROWS, CLOSE, QUIT].concat()
    }

    fn handle_action(&mut self, action: KeyAction, context: &Context) -> Response {
        self.selection.handle_action(action, &BOTS);
        let chosen = match action {
            KeyAction::Choose => self.selection.item(),
            KeyAction::Number(index) => BOTS.get(index),
            _ => None,
        };
        match chosen {
            Some(&(bot, _)) => Response::CloseAndRequest((self.request)(bot)),
            None => usual_response(action, context),
        }
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        let advice = "Every bot throws the same dice as you.";
        let area = choices::draw_menu_page(self.title, BOTS.len(), advice, context, frame);
        let words = |&(bot, remark): &(Bot, &str)| {
            let index = BOTS
                .iter()
                .position(|(other, _)| *other == bot)
                .unwrap_or(0);
            let key = KeyAction::Number(index).key();
            (
                format!("{key}  {}", text::capitalise(&bot.to_string())),
                format!("{remark}  "),
            )
        };
        choices::draw(&BOTS, words, &mut self.selection, area, context, frame);
    }
}
