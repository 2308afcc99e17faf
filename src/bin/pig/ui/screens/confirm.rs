//! A question to answer before something is lost.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;

use super::screen::{Layer, Response, Screen, usual_response};
use crate::stats::Summary;
use crate::text;
use crate::ui::keymap::{self, Binding, KeyAction, Label, QUESTION, QUIT};
use crate::ui::widgets::Buttons;
use crate::ui::{Context, draw, theme};
use crate::view::wording;
use crate::view::{Listing, Request};

/// A warning. Only a yes makes the request.
pub struct Confirm {
    title: &'static str,
    warning: String,
    /// What a yes and a no do.
    answers: [&'static str; 2],
    request: Request,
}

impl Confirm {
    pub fn losing_game(request: Request) -> Confirm {
        let (title, answers) = if request == Request::Quit {
            ("Quit?", ["quit", "play on"])
        } else {
            ("Leave this game?", ["leave it", "go back"])
        };
        Confirm {
            title,
            warning: "This game is not saved,\nand will be lost.".to_string(),
            answers,
            request: Request::Confirmed(Box::new(request)),
        }
    }

    pub fn deleting(game: &Summary) -> Confirm {
        let scores = wording::scores_within(game, 32);
        Confirm {
            title: "Delete this game?",
            warning: format!("{scores}\nIt cannot be brought back."),
            answers: ["delete", "keep it"],
            request: Request::Delete(game.id.clone()),
        }
    }

    pub fn closing(table: &Listing) -> Confirm {
        let players = text::clip(&table.players.join(", "), 32);
        Confirm {
            title: "Close this table?",
            warning: format!("{players}\nIts game is not kept."),
            answers: ["close it", "leave it"],
            request: Request::Close(table.code.clone()),
        }
    }

    pub fn giving_up() -> Confirm {
        Confirm {
            title: "Give up your seat?",
            warning: "A bot will play it,\nand you cannot take it back.".to_string(),
            answers: ["give it up", "keep it"],
            request: Request::GiveUp,
        }
    }
}

impl Screen for Confirm {
    fn keys(&self, _: &Context) -> Vec<Binding> {
        [QUESTION, QUIT].concat()
    }

    fn handle_action(&mut self, action: KeyAction, context: &Context) -> Response {
        match action {
            KeyAction::Quit if !self.request.quits() => Response::CloseAndRequest(Request::Quit),
            KeyAction::Yes | KeyAction::Quit => Response::CloseAndRequest(self.request.clone()),
            _ => usual_response(action, context),
        }
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        let area = draw::centre(context.stage(), 38, 8);
        let panel = draw::panel(self.title).border_style(theme::shape(theme::RED));
        let inside = panel.inner(area);
        frame.render_widget(panel, area);

        let [warning, answers, _] = Layout::vertical([Fill(1), Length(1), Length(1)]).areas(inside);
        draw::notice(frame.buffer_mut(), warning, &self.warning, theme::STRONG);
        let mut labels = Vec::new();
        for (binding, does) in QUESTION.iter().zip(self.answers) {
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
