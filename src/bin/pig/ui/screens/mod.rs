//! Whole screens. Each takes actions and draws itself, and leaves the cursor on its question or its
//! selected row, where a braille display follows it.
//!
//! Start reading at [`Screen`], and then `game/`.

mod areas;
mod board;
mod confirmation;
mod frame;
mod game;
mod map;
mod menu;
mod page;
mod practice;
mod prompt;
mod replay;
mod set_up;
mod text_field;

use std::time::Instant;

use ratatui::Frame;

use crate::play::Settings;
use crate::ui::keymap::{self, Binding, KeyAction};
use crate::ui::{Context, draw, theme};
use crate::view::{
    Block, Content, Key, Needs, Offer, Page, Reply, Report, Request, Tone, View, wording,
};
use confirmation::ConfirmationScreen;
use game::GameScreen;
use map::MapScreen;
use menu::MenuScreen;
use page::{PageScreen, Source};
use practice::PracticeScreen;
use prompt::PromptScreen;
use replay::ReplayScreen;
use set_up::SetUpScreen;

/// One page, and its own state. All else that it shows is in the [`Context`].
pub trait Screen: Send {
    /// The keys that work now, from the table of keys.
    fn keys(&self, _context: &Context) -> Vec<Binding> {
        keymap::QUIT.to_vec()
    }

    fn handle_action(&mut self, action: KeyAction, _context: &Context) -> Response {
        usual_response(action)
    }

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

    /// Whether what it asks no longer applies, so that it has to close.
    fn is_outdated(&self, _context: &Context) -> bool {
        false
    }

    /// The row that the person has picked, if others can take it away.
    fn subject(&self) -> Option<String> {
        None
    }

    /// When an animation next moves.
    fn deadline(&self) -> Option<Instant> {
        None
    }

    /// Whether it is keeping the result of a roll back, which nothing else may then give away.
    #[cfg(feature = "serve")]
    fn is_holding_back(&self) -> bool {
        false
    }

    /// Hears that its last request has been carried out, and returns whether to close.
    fn note_done(&mut self) -> bool {
        false
    }

    /// The rules to explain in its help, if they are not those of the game in play.
    fn rules(&self, _context: &Context) -> Option<Settings> {
        None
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
    /// It asks before something is lost or changed.
    Question,
    /// The same, and it is shown even in a window that is too small to play in.
    Alert,
}

/// What a screen makes of a key.
pub enum Response {
    Nothing,
    Request(Request),
    CloseAndRequest(Request),
    /// Open another screen over this one.
    Open(Box<dyn Screen>),
    OpenHelp,
    Close,
    /// Say why the key did nothing.
    Error(String),
}

/// The wait for the solver to pick a fair start.
struct StartingScreen;

impl Screen for StartingScreen {
    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        let quit = KeyAction::Quit.key();
        let words = format!("Working out a fair start...\n{quit} quits.");
        draw::only_notice(frame, context.window, &words, theme::STRONG);
    }
}

/// The screen that lies under all others.
pub fn for_view(view: &View) -> Box<dyn Screen> {
    match view.content {
        Content::SetUp(form) => Box::new(SetUpScreen::new(form.clone())),
        Content::Starting => Box::new(StartingScreen),
        Content::Game(_) => Box::new(GameScreen::default()),
        Content::Page(..) => Box::new(PageScreen::new(Source::View)),
    }
}

/// The screen that a reply asks for, if it asks for one.
pub fn for_reply(reply: Reply) -> Option<Box<dyn Screen>> {
    Some(match reply {
        Reply::Show(Report::Map {
            kind,
            score,
            opponent,
        }) => Box::new(MapScreen::new(kind, score, opponent)),
        Reply::Show(report @ Report::Replay { .. }) => Box::new(ReplayScreen::new(report)),
        Reply::Show(report @ Report::Practice(_)) => Box::new(PracticeScreen::new(report)),
        Reply::Show(report) => Box::new(PageScreen::new(Source::Report(report, None))),
        Reply::MainMenu => Box::new(MenuScreen::main()),
        Reply::Menu(menu) => Box::new(MenuScreen::new(menu)),
        Reply::SetUp(form) => Box::new(SetUpScreen::new(*form)),
        Reply::Confirm(confirmation) => Box::new(ConfirmationScreen(confirmation)),
        Reply::Ask(prompt) => Box::new(PromptScreen::new(prompt)),
        Reply::Done
        | Reply::Say(_)
        | Reply::Refused(_)
        | Reply::SeatRefused(..)
        | Reply::Stuck(_)
        | Reply::Later
        | Reply::Quit => {
            return None;
        }
    })
}

/// The rules that the open screens are about, and the keys that work on the last.
pub fn help(open: &[Box<dyn Screen>], keys: &[Binding], context: &Context) -> Box<dyn Screen> {
    let chosen = open.iter().rev().find_map(|screen| screen.rules(context));
    let record = context.view.record().filter(|_| chosen.is_none());
    let settings = chosen
        .or(record.map(|record| record.start.settings.clone()))
        .unwrap_or_default();

    let mut page = Page {
        title: "How to play".to_string(),
        ..Page::default()
    };
    for rule in wording::all_rules(&settings, record) {
        page.add(rule, Tone::Plain);
    }
    page.blocks.push(Block::Gap);
    page.add("Keys", Tone::Strong);
    page.blocks.push(Block::Glossary(keymap::explained(keys)));
    Box::new(PageScreen::new(Source::Help(page.into())))
}

/// What these keys do on every screen that has them.
pub fn usual_response(action: KeyAction) -> Response {
    match action {
        KeyAction::Help => Response::OpenHelp,
        KeyAction::Menu => Response::Request(Request::Menu),
        KeyAction::Close => Response::Close,
        KeyAction::Quit => Response::Request(Request::Quit),
        _ => Response::Nothing,
    }
}

fn find_offer(key: Key, offers: &[Offer]) -> Option<&Offer> {
    offers.iter().find(|offer| offer.key == Some(key))
}

/// Takes the offer that has this key.
fn take_offer(key: Key, offers: &[Offer]) -> Response {
    match find_offer(key, offers) {
        Some(Offer {
            why_not: Some(why), ..
        }) => Response::Error(why.clone()),
        Some(offer) => Response::Request(offer.request.clone()),
        None => Response::Nothing,
    }
}

/// Makes a request about what was typed, or about a row.
fn request_with(request: &Request, argument: &str) -> Response {
    match request.with(argument) {
        Ok(request) => Response::Request(request),
        Err(why) => Response::Error(why.to_string()),
    }
}
