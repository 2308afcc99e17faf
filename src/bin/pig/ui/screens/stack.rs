//! The screens that are open, one over another.

use std::time::Instant;

use ratatui::Frame;
use ratatui::layout::Rect;

use super::game::GameScreen;
use super::lobby::Lobby;
use super::screen::{Layer, Response, Screen, usual_response};
use super::set_up::SetUpScreen;
use super::starting::Starting;
use super::waiting_room::WaitingRoom;
use crate::ui::context::SMALLEST;
use crate::ui::guard::Keys;
use crate::ui::keymap::{ANYWHERE, Binding, KeyAction, QUIT};
use crate::ui::widgets::Status;
use crate::ui::{Context, draw, theme};
use crate::view::{Location, Needs, View};

/// The first screen is that of the player's location. The last is in view.
#[derive(Default)]
pub struct Stack {
    screens: Vec<Box<dyn Screen>>,
    location: Option<Location>,
    /// Goes up whenever another screen comes into view.
    id: u64,
}

impl Stack {
    pub fn open(&mut self, screen: Box<dyn Screen>) {
        self.screens.push(screen);
        self.id += 1;
    }

    /// Goes back to the screen below, if there is one.
    pub fn close(&mut self) {
        if self.screens.len() > 1 {
            self.screens.pop();
            self.id += 1;
        }
    }

    /// Which screen is in view. Nobody should play what they cannot see, so there may be none.
    fn in_view(&self, context: &Context) -> Option<usize> {
        let is_shown = !context.is_too_small() || self.screens.last()?.layer() == Layer::Alert;
        self.screens.len().checked_sub(1).filter(|_| is_shown)
    }

    pub fn keys(&self, context: &Context) -> Vec<Binding> {
        match self.in_view(context) {
            Some(top) => [&self.screens[top].keys(context), ANYWHERE].concat(),
            None => [QUIT, ANYWHERE].concat(),
        }
    }

    pub fn handle_action(&mut self, action: KeyAction, context: &Context) -> Response {
        match self.in_view(context) {
            Some(top) => self.screens[top].handle_action(action, context),
            None => usual_response(action, context),
        }
    }

    pub fn handle_text(&mut self, text: &str, context: &Context) -> Response {
        match self.in_view(context) {
            Some(top) => self.screens[top].handle_text(text, context),
            None => Response::Nothing,
        }
    }

    /// What the screen in view needs. The saved games are kept for those below it too.
    pub fn needs(&self, context: &Context) -> Needs {
        let mut needs = Needs::default();
        for screen in &self.screens {
            let own = screen.needs(context);
            needs = Needs {
                history: needs.history || own.history,
                is_following: own.is_following && !context.is_too_small(),
                ..own
            };
        }
        needs
    }

    pub fn describe_keys(&self, context: &Context) -> Keys {
        let top = self.screens.last();
        Keys {
            opened: (self.screens.len() > 1).then_some(self.id),
            is_question: top.is_some_and(|top| top.layer() == Layer::Alert),
            bindings: self.keys(context),
            subject: top.and_then(|top| top.subject()),
        }
    }

    pub fn update(&mut self, context: &Context, now: Instant) {
        if self.location != Some(context.view.location) {
            self.location = Some(context.view.location);
            // If a game starts in the middle of somebody's sentence, its letters must not become moves.
            let overlay = self.screens.pop_if(|top| top.layer() == Layer::Overlay);
            self.id += u64::from(overlay.is_none());
            self.screens = vec![first_screen(&context.view)];
            self.screens.extend(overlay);
        }
        self.screens.retain(|screen| !screen.is_done(context));
        for screen in &mut self.screens {
            screen.update(context, now);
        }
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.screens
            .iter()
            .filter_map(|screen| screen.deadline())
            .min()
    }

    pub fn is_holding_back(&self) -> bool {
        self.screens.iter().any(|screen| screen.is_holding_back())
    }

    pub fn draw(&mut self, context: &Context, frame: &mut Frame) {
        let stage = context.stage();
        context.targets.clear();
        if let Some(top) = self.in_view(context) {
            if self.screens[top].layer() == Layer::Overlay {
                let without_error = Context {
                    error: None,
                    ..*context
                };
                self.screens[top - 1].draw(&without_error, frame);
                context.targets.clear();
            }
            self.screens[top].draw(context, frame);
            context.targets.set_screen(self.id);
        } else {
            let (columns, rows) = SMALLEST;
            let words = format!("Window too small. Pig needs {columns}x{rows}.");
            draw::only_notice(frame, stage, &words, theme::STRONG);
        }
        if let Some(room) = context.view.room {
            let above = Rect {
                y: stage.y.saturating_sub(1),
                height: 1,
                ..stage
            };
            frame.render_widget(Status(room), above);
        }
    }
}

fn first_screen(view: &View) -> Box<dyn Screen> {
    match (view.location, view.set_up) {
        (Location::SetUp, Some(set_up)) => Box::new(SetUpScreen::new(set_up.clone(), false)),
        (Location::SetUp | Location::Starting, _) => Box::new(Starting),
        (Location::Game(_), _) => Box::new(GameScreen::default()),
        (Location::Lobby, _) => Box::new(Lobby::new()),
        (Location::WaitingRoom, _) => Box::new(WaitingRoom::new()),
    }
}
