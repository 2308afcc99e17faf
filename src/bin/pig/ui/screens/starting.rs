//! The wait for the solver to pick a fair start.

use ratatui::Frame;

use super::{Response, Screen, usual_response};
use crate::ui::keymap::{Binding, KeyAction, QUIT};
use crate::ui::{Context, draw, theme};

/// It has only a notice.
pub struct StartingScreen;

impl Screen for StartingScreen {
    fn keys(&self, _: &Context) -> Vec<Binding> {
        QUIT.to_vec()
    }

    fn handle_action(&mut self, action: KeyAction, _: &Context) -> Response {
        usual_response(action)
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        let quit = KeyAction::Quit.key();
        let words = format!("Working out a fair start...\n{quit} quits.");
        draw::only_notice(frame, context.window, &words, theme::STRONG);
    }
}
