//! What every screen does.

use std::time::Instant;

use ratatui::Frame;

use crate::play::{Preferences, Record, Settings};
use crate::ui::Context;
use crate::ui::keymap::{Binding, KeyAction};
use crate::view::{Needs, Request};

/// One page, and its own state. All else that it shows is in the [`Context`].
pub trait Screen: Send {
    /// The keys that work now, from the table of keys.
    fn keys(&self, context: &Context) -> Vec<Binding>;

    fn handle_action(&mut self, action: KeyAction, context: &Context) -> Response;

    /// Takes a paste, or a key that has no action. The text is empty if the key types nothing.
    fn handle_text(&mut self, _text: &str, _context: &Context) -> Response {
        Response::Nothing
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame);

    /// What it wants the host to fetch.
    fn needs(&self, _context: &Context) -> Needs {
        Needs::default()
    }

    /// Catches up with the view and the time, even while another screen hides this one.
    fn update(&mut self, _context: &Context, _now: Instant) {}

    /// The row that the person has picked, if others can take it away.
    fn subject(&self) -> Option<String> {
        None
    }

    /// When an animation next moves.
    fn deadline(&self) -> Option<Instant> {
        None
    }

    /// Whether it is keeping the result of a roll back, which nothing else may then give away.
    fn is_holding_back(&self) -> bool {
        false
    }

    /// Whether it has lost what it was about, and so has to close.
    fn is_done(&self, _context: &Context) -> bool {
        false
    }

    fn layer(&self) -> Layer {
        Layer::Page
    }
}

/// How a screen lies over the one below it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layer {
    Page,
    /// It leaves that one in view, and stays open if that one is replaced.
    Overlay,
    /// It is shown even in a window that is too small to play in.
    Alert,
}

/// What a screen makes of a key.
pub enum Response {
    Nothing,
    Request(Request),
    CloseAndRequest(Request),
    /// Open another screen over this one.
    Open(Box<dyn Screen>),
    /// The same, for the saved game with this ID.
    OpenSaved(String, fn(Record) -> Box<dyn Screen>),
    /// With the rules that are being chosen or reviewed, or else for those in force.
    OpenHelp(Option<Settings>),
    /// Set up a game that starts afresh, over the one in play.
    OpenNewGame,
    /// The same, but the players keep their wins.
    OpenNextGame,
    Close,
    Prefer(Preferences),
    /// Say why the key did nothing.
    Error(String),
}

/// What these keys do on every screen that has them.
pub fn usual_response(action: KeyAction, context: &Context) -> Response {
    match action {
        KeyAction::Help => Response::OpenHelp(None),
        KeyAction::Coach => Response::Prefer(Preferences {
            coach: !context.preferences.coach,
            ..context.preferences
        }),
        KeyAction::Again if context.view.is_seated() => Response::Request(Request::Rematch),
        KeyAction::SetUp if !context.view.is_on_server() => Response::OpenNextGame,
        KeyAction::Close => Response::Close,
        KeyAction::Quit => Response::Request(Request::Quit),
        _ => Response::Nothing,
    }
}
