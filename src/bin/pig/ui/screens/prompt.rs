//! One line to type, at the foot of another screen: talk, a name, or a code.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::widgets::{Clear, Paragraph};

use super::screen::{Layer, Response, Screen};
use super::text_field::TextField;
use crate::ui::keymap::{Binding, CHOOSE, CLOSE, EDITING, KeyAction};
use crate::ui::{Context, draw, theme};
use crate::view::wording::server;
use crate::view::{Request, RoomView};

/// A question, what has been typed, and what the answer is for.
pub struct Prompt {
    question: String,
    field: TextField,
    request: fn(String) -> Request,
}

impl Prompt {
    pub fn new(question: &str, request: fn(String) -> Request) -> Prompt {
        Prompt {
            question: question.to_string(),
            field: TextField::default(),
            request,
        }
    }

    /// With the start of its answer typed already, if that can be typed.
    pub fn with_text(mut self, text: &str) -> Prompt {
        self.field.insert(text);
        self
    }

    pub fn for_talk() -> Prompt {
        Prompt::new("Say to the table (Esc cancels):", Request::Say)
    }

    /// What the key for talk does.
    pub fn open_talk(room: &RoomView) -> Response {
        if room.can_talk() {
            Response::Open(Box::new(Prompt::for_talk()))
        } else if room.allows_talk {
            Response::Error("Spectators cannot talk.".to_string())
        } else {
            Response::Error(server::NO_TALK.to_string())
        }
    }

    pub fn for_name(why: &str) -> Prompt {
        Prompt::new(&format!("{why} {}", server::ASK_FOR_NAME), Request::Name)
    }

    pub fn for_ticket() -> Prompt {
        let question = format!(
            "A seat is waiting under your name, and its ticket opens it. {} Ticket, or Enter for the lobby:",
            server::LOST_TICKET
        );
        Prompt::new(&question, Request::Join)
    }
}

impl Screen for Prompt {
    fn keys(&self, _: &Context) -> Vec<Binding> {
        [CHOOSE, CLOSE, EDITING].concat()
    }

    fn handle_action(&mut self, action: KeyAction, _: &Context) -> Response {
        match action {
            KeyAction::Edit(edit) => {
                self.field.edit(edit);
                Response::Nothing
            }
            KeyAction::Choose if !self.field.is_blank() => {
                Response::CloseAndRequest((self.request)(self.field.text().to_string()))
            }
            KeyAction::Choose | KeyAction::Close => Response::Close,
            _ => Response::Nothing,
        }
    }

    fn handle_text(&mut self, text: &str, _: &Context) -> Response {
        self.field.insert(text)
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        let area = context.stage();
        let mut lines = Vec::new();
        if let Some(error) = context.error {
            lines = draw::wrapped(error, area.width, theme::ERROR);
        }
        lines.extend(draw::wrapped(&self.question, area.width, theme::STRONG));
        let rows = [Fill(1), Length(lines.len() as u16), Length(1)];
        let [_, question, answer] = Layout::vertical(rows).areas(area);
        frame.render_widget(Clear, question.union(answer));
        frame.render_widget(Paragraph::new(lines), question);
        let cursor = self.field.draw("", true, answer, frame.buffer_mut());
        frame.set_cursor_position(cursor);
    }

    fn layer(&self) -> Layer {
        Layer::Overlay
    }
}
