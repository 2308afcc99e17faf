//! A question to answer before something is lost or changed.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;

use super::{Layer, Response, Screen, usual_response};
use crate::ui::keymap::{Binding, CLOSE, KeyAction, QUESTION, QUIT};
use crate::ui::widgets::Buttons;
use crate::ui::{Context, draw, theme};
use crate::view::{Confirmation, Request};

/// A confirmation, with its two answers.
pub struct ConfirmationScreen(pub Confirmation);

impl Screen for ConfirmationScreen {
    fn keys(&self, _: &Context) -> Vec<Binding> {
        [QUESTION, CLOSE, QUIT].concat()
    }

    fn handle_action(&mut self, action: KeyAction, _: &Context) -> Response {
        let request = &self.0.request;
        match action {
            KeyAction::Quit if !request.is_quit() => Response::CloseAndRequest(Request::Quit),
            KeyAction::Yes | KeyAction::Quit => Response::CloseAndRequest(request.clone()),
            KeyAction::No => match self.0.otherwise.clone() {
                Some(other) => Response::CloseAndRequest(other),
                None => Response::Close,
            },
            _ => usual_response(action),
        }
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        let area = draw::centre(context.stage(), 38, 8);
        // A choice between two things to do is no danger.
        let color = if self.0.otherwise.is_some() {
            theme::PLAYERS[0]
        } else {
            theme::RED
        };
        let panel = draw::panel(self.0.title).border_style(theme::shape(color));
        let inside = panel.inner(area);
        frame.render_widget(panel, area);

        let [words, answers, _] = Layout::vertical([Fill(1), Length(1), Length(1)]).areas(inside);
        draw::notice(frame.buffer_mut(), words, &self.0.words, theme::STRONG);
        let [yes, no] = self.0.answers;
        let labels = vec![KeyAction::Yes.label(yes), KeyAction::No.label(no)];
        Buttons {
            labels,
            likely: 0,
            color,
        }
        .draw(answers, context, frame);
        frame.set_cursor_position(answers.as_position());
    }

    fn layer(&self) -> Layer {
        if self.0.request.is_quit() {
            Layer::Alert
        } else {
            Layer::Question
        }
    }
}
