//! A question to answer before something is lost.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::widgets::Widget;

use super::Response;
use crate::lobby::{LobbyRequest, RoomCommand};
use crate::ui::keymap::{self, KeyAction, Place};
use crate::ui::{Context, Key, Request, draw, theme};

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
        let is_quit = request == Request::Quit;
        Confirm {
            title: if is_quit { "Quit?" } else { "Leave this game?" },
            warning: "This game is not saved,\nand will be lost.".to_string(),
            answers: if is_quit {
                ["quit", "play on"]
            } else {
                ["leave it", "go back"]
            },
            request: Request::Confirmed(Box::new(request)),
        }
    }

    pub fn deleting(id: &str, scores: &str) -> Confirm {
        Confirm {
            title: "Delete this game?",
            warning: format!(
                "{}\nIt cannot be brought back.",
                crate::text::clip(scores, 34)
            ),
            answers: ["delete", "keep it"],
            request: Request::Delete(id.to_string()),
        }
    }

    pub fn giving_up() -> Confirm {
        Confirm {
            title: "Give up your seat?",
            warning: "A bot will play it,\nand you cannot take it back.".to_string(),
            answers: ["give it up", "keep it"],
            request: Request::Server(LobbyRequest::AtTable(RoomCommand::GiveUp)),
        }
    }

    pub fn press(&self, key: &Key) -> Response {
        let is_about_quitting = self.request == Request::Confirmed(Box::new(Request::Quit));
        match keymap::action(key, Place::Question) {
            Some(KeyAction::Yes) => Response::CloseAndAsk(self.request.clone()),
            Some(KeyAction::Quit) if is_about_quitting => {
                Response::CloseAndAsk(self.request.clone())
            }
            Some(KeyAction::Quit) => Response::CloseAndAsk(Request::Quit),
            Some(KeyAction::No | KeyAction::Close) => Response::Close,
            _ => Response::Nothing,
        }
    }

    pub fn draw(&self, context: &Context, buffer: &mut Buffer) -> Position {
        let area = draw::centre(context.stage(), 38, 8);

        let panel = draw::panel(self.title).border_style(theme::BAD);
        let inside = panel.inner(area);
        panel.render(area, buffer);

        let [yes, no] = self.answers;
        let (y, n) = (KeyAction::Yes.key(), KeyAction::No.key());
        let words = format!("{}\n\n{y} {yes}    {n} {no}", self.warning);
        draw::notice(buffer, inside, &words, theme::STRONG)
    }
}
