//! A question to answer before something is lost.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;

use super::{Layer, Response, Screen, usual_response};
use crate::ui::keymap::{self, Binding, KeyAction, Label, QUESTION, QUIT};
use crate::ui::widgets::Buttons;
use crate::ui::{Context, draw, theme};
use crate::view::{Request, Warning};

/// A warning, with its two answers.
pub struct Confirm(pub Warning);

impl Screen for Confirm {
    fn keys(&self, _: &Context) -> Vec<Binding> {
        [QUESTION, QUIT].concat()
    }

    fn handle_action(&mut self, action: KeyAction, _: &Context) -> Response {
        let request = &self.0.request;
        match action {
            KeyAction::Quit if *request != Request::Quit => {
                Response::CloseAndRequest(Request::Quit)
            }
            KeyAction::Yes | KeyAction::Quit => {
                Response::CloseAndRequest(request.clone().confirmed())
            }
            _ => usual_response(action),
        }
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        let area = draw::centre(context.stage(), 38, 8);
        let panel = draw::panel(self.0.title).border_style(theme::shape(theme::RED));
        let inside = panel.inner(area);
        frame.render_widget(panel, area);

        let [warning, answers, _] = Layout::vertical([Fill(1), Length(1), Length(1)]).areas(inside);
        draw::notice(frame.buffer_mut(), warning, &self.0.words, theme::STRONG);
        let mut labels = Vec::new();
        for (binding, does) in QUESTION.iter().zip(self.0.answers) {
            let key = keymap::key_name(&binding.keys[0]);
            labels.push(Label {
                key,
                ..binding.action.label(does)
            });
        }
        Buttons {
            labels,
            likely: 0,
            color: theme::RED,
        }
        .draw(answers, context, frame);
        frame.set_cursor_position(answers.as_position());
    }

    fn layer(&self) -> Layer {
        Layer::Alert
    }
}
