//! One line to type, at the foot of another screen: talk, a name, or a code.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position};
use ratatui::widgets::{Clear, Paragraph, Widget};

use super::Response;
use super::set_up::TextField;
use crate::lobby::{LobbyRequest, RoomCommand};
use crate::ui::keymap::{self, KeyAction, Place};
use crate::ui::{Context, Key, Request, draw, theme};

/// A question, what has been typed, and what the answer is for.
pub struct Prompt {
    question: String,
    field: TextField,
    request: fn(String) -> LobbyRequest,
    complaint: Option<String>,
}

impl Prompt {
    pub fn new(question: &str, request: fn(String) -> LobbyRequest) -> Prompt {
        Prompt {
            question: question.to_string(),
            field: TextField::default(),
            request,
            complaint: None,
        }
    }

    pub fn for_talk() -> Prompt {
        Prompt::new("Say to the table (Esc cancels):", |words| {
            LobbyRequest::AtTable(RoomCommand::Say(words))
        })
    }

    pub fn press(&mut self, key: &Key) -> Response {
        match keymap::action(key, Place::Form) {
            Some(KeyAction::Close) => Response::Close,
            Some(KeyAction::Choose) if self.field.is_blank() => Response::Close,
            Some(KeyAction::Choose) => {
                let request = (self.request)(self.field.text().to_string());
                Response::CloseAndAsk(Request::Server(request))
            }
            _ => {
                self.complaint = self.field.press(key).err().map(|error| error.to_string());
                Response::Nothing
            }
        }
    }

    pub fn draw(&self, context: &Context, buffer: &mut Buffer) -> Position {
        let area = context.stage();
        let lines = match &self.complaint {
            Some(complaint) => draw::wrapped(complaint, area.width, theme::BAD),
            None => draw::wrapped(&self.question, area.width, theme::KEY),
        };
        let rows = [Fill(1), Length(lines.len() as u16), Length(1)];
        let [_, question, answer] = Layout::vertical(rows).areas(area);
        Clear.render(question.union(answer), buffer);
        Paragraph::new(lines).render(question, buffer);
        self.field.draw("", true, answer, buffer)
    }
}
