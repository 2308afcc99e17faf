//! One line to type, at the foot of another screen.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::widgets::{Clear, Paragraph};

use super::text_field::TextField;
use super::{Layer, Response, Screen};
use crate::ui::keymap::{Binding, CHOOSE, CLOSE, EDITING, KeyAction};
use crate::ui::{Context, draw, theme};
use crate::view::Prompt;

/// A prompt, and what has been typed.
pub struct PromptScreen {
    prompt: Prompt,
    field: TextField,
}

impl PromptScreen {
    pub fn new(prompt: Prompt) -> PromptScreen {
        let mut field = TextField::default();
        field.insert(prompt.text.as_deref().unwrap_or_default());
        PromptScreen { prompt, field }
    }
}

impl Screen for PromptScreen {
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
                match self.prompt.request.with(self.field.text().trim()) {
                    Ok(request) => Response::CloseAndRequest(request),
                    Err(why) => Response::Error(why.to_string()),
                }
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
        if let Some(message) = context.message {
            lines = draw::wrapped(message.words(), area.width, theme::ERROR);
        }
        let question = format!(
            "{} {}",
            self.prompt.preface.as_deref().unwrap_or_default(),
            self.prompt.question
        );
        lines.extend(draw::wrapped(question.trim(), area.width, theme::STRONG));
        let rows = [Fill(1), Length(lines.len() as u16), Length(1)];
        let [_, question, answer] = Layout::vertical(rows).areas(area);
        frame.render_widget(Clear, question.union(answer));
        frame.render_widget(Paragraph::new(lines), question);
        let masked = self.prompt.is_secret.then(|| self.field.masked());
        let field = masked.as_ref().unwrap_or(&self.field);
        let cursor = field.draw_focused("", answer, frame.buffer_mut());
        frame.set_cursor_position(cursor);
    }

    fn layer(&self) -> Layer {
        Layer::Overlay
    }
}
