//! The full screen: it turns events into requests, and draws any view.
//!
//! Nothing here touches a file or a clock, or changes the game.

mod animation;
mod art;
mod context;
mod draw;
mod guard;
mod keymap;
mod look;
mod mouse;
mod screens;
mod scripts;
pub mod terminal;
mod theme;
mod widgets;

use std::io::{self, Write};
use std::time::Instant;

use crossterm::event::{Event, MouseButton, MouseEventKind};
use ratatui::backend::CrosstermBackend;
use ratatui::layout::Position;
use ratatui::{Frame, Terminal};

use crate::view::{Location, Look, Needs, Reply, Request, View};
use context::{Context, Message, UiState};
use guard::Guard;
use keymap::{KeyAction, Scroll};
use screens::{Response, Stack};

#[cfg(test)]
pub use scripts::row_text;
pub use widgets::chart::as_text as chart_as_text;

/// The most keys that are kept while a game is not ready for them.
const MAX_TYPED_AHEAD: usize = 10_000;

/// One terminal's screens, and what it remembers of its input.
pub struct Ui {
    state: UiState,
    screens: Stack,
    guard: Guard,
    /// What was typed while the solver picked a fair start.
    typed_ahead: Vec<Event>,
    /// True if this person caused the next change of screen, so no keys need be dropped.
    has_acted: bool,
    is_clicking: bool,
    /// The number of the last remark that came before this person's latest key.
    last_remark_read: u64,
    /// A click has asked to quit. Its release is waited for, or the shell would get it.
    is_quitting: bool,
    /// The time of the last update.
    now: Instant,
}

/// What an event comes to.
pub enum Input {
    Request(Request),
    /// The screens have dealt with it themselves.
    Handled(Next),
}

/// What the loop has to do after an event. Each includes or outranks those before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Next {
    Continue,
    /// Draw everything again, at a new size.
    Resize,
    /// The same, after setting the terminal's modes again.
    Repaint,
    Suspend,
    Quit,
}

impl Ui {
    pub fn new(
        look: Look,
        size: (u16, u16),
        why_no_suspending: Option<&'static str>,
        now: Instant,
    ) -> Ui {
        Ui {
            state: UiState::new(look, size, why_no_suspending),
            screens: Stack::default(),
            guard: Guard::default(),
            typed_ahead: Vec::new(),
            has_acted: false,
            is_clicking: false,
            last_remark_read: 0,
            is_quitting: false,
            now,
        }
    }

    pub fn handle_event(&mut self, event: Event, view: View) -> Input {
        match event {
            _ if self.is_quitting => Input::Handled(Next::Quit),
            Event::Key(_) | Event::Paste(_) => self.handle_key(event, view),
            Event::Mouse(mouse) if view.preferences.mouse => match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => {
                    self.handle_click((mouse.column, mouse.row).into(), view)
                }
                MouseEventKind::ScrollUp => self.handle_action(KeyAction::Scroll(Scroll::Up), view),
                MouseEventKind::ScrollDown => {
                    self.handle_action(KeyAction::Scroll(Scroll::Down), view)
                }
                _ => Input::Handled(Next::Continue),
            },
            Event::Resize(columns, rows) => {
                self.resize((columns, rows));
                Input::Handled(Next::Resize)
            }
            _ => Input::Handled(Next::Continue),
        }
    }

    /// Looks the key up in the table. One that has no action there is text.
    fn handle_key(&mut self, event: Event, view: View) -> Input {
        // Scripts turn animation off, and press as fast as they like.
        let is_script = !self.state.look.animate;
        if !self.guard.allows_key(&event, is_script, self.now) {
            return Input::Handled(Next::Continue);
        }
        self.is_clicking = false;
        let keys = self.screens.keys(&self.state.context(view));
        if let Some(action) = keymap::action(&event, &keys) {
            return self.handle_action(action, view);
        }

        self.note_act();
        let response = self
            .screens
            .handle_text(&crate::decoder::text(&event), &self.state.context(view));
        if view.location() == Location::Starting && self.typed_ahead.len() < MAX_TYPED_AHEAD {
            self.typed_ahead.push(event);
        }
        self.handle_response(response, view)
    }

    /// A click has the actions of what is drawn under it.
    fn handle_click(&mut self, position: Position, view: View) -> Input {
        // Much may have changed since the last frame, so another is drawn that nobody sees.
        let context = self.state.context(view);
        if let Ok(mut unseen) = self.open_terminal(io::sink()) {
            self.screens.draw(&context, &mut unseen.get_frame());
        }
        let target = context.targets.at(position);
        let is_meant = self.guard.allows_click(position, target.clone(), self.now);

        self.is_clicking = true;
        let mut input = Input::Handled(Next::Continue);
        if let Some(target) = target.filter(|_| is_meant) {
            for action in target.actions {
                input = self.handle_action(action, view);
            }
        }
        match input {
            Input::Handled(Next::Quit) => Input::Handled(self.quit()),
            input => input,
        }
    }

    /// Gives an action to the screen in view, unless it is one that works anywhere.
    fn handle_action(&mut self, action: KeyAction, view: View) -> Input {
        self.note_act();
        let context = self.state.context(view);
        let response = match (action, context.why_no_suspending) {
            (KeyAction::QuitAtOnce, _) => return Input::Handled(Next::Quit),
            (KeyAction::Repaint, _) => return Input::Handled(Next::Repaint),
            (KeyAction::Suspend, None) => return Input::Handled(Next::Suspend),
            (KeyAction::Suspend, Some(why)) => {
                Response::Error(format!("{why} {} quits.", KeyAction::Quit.key()))
            }
            _ => self.screens.handle_action(action, &context),
        };
        self.handle_response(response, view)
    }

    fn note_act(&mut self) {
        self.has_acted = true;
        self.state.message = None;
    }

    /// Does what a screen has asked for.
    fn handle_response(&mut self, response: Response, view: View) -> Input {
        match response {
            Response::Request(request) => return Input::Request(request),
            Response::CloseAndRequest(request) => {
                self.screens.close();
                return Input::Request(request);
            }
            Response::Open(screen) => self.screens.open(screen),
            Response::OpenHelp => self.screens.open_help(&self.state.context(view)),
            Response::Close => self.screens.close(),
            Response::Error(error) => self.state.message = Some(Message::Error(error)),
            Response::Nothing => {}
        }
        Input::Handled(Next::Continue)
    }

    /// Shows what the host has answered to a request.
    pub fn handle_reply(&mut self, reply: Reply) -> Next {
        match reply {
            Reply::Quit => return self.quit(),
            Reply::Done | Reply::Say(_) => self.screens.note_done(),
            _ => {}
        }
        self.show(reply);
        Next::Continue
    }

    fn quit(&mut self) -> Next {
        self.is_quitting = self.is_clicking;
        if self.is_quitting {
            Next::Continue
        } else {
            Next::Quit
        }
    }

    fn show(&mut self, reply: Reply) {
        match &reply {
            Reply::Say(news) => self.state.message = Some(Message::News(news.clone())),
            Reply::Refused(why) | Reply::Stuck(why) => {
                self.state.message = Some(Message::Error(why.clone()))
            }
            Reply::Ask(prompt) => self.state.message = prompt.error.clone().map(Message::Error),
            _ => {}
        }
        self.screens.open_for(reply);
    }

    pub fn needs(&self, view: View) -> Needs {
        self.screens.needs(&self.state.context(view))
    }

    /// Catches up with the host, which was told these `needs`. Returns false if it has to be updated again.
    pub fn update(&mut self, view: View, news: Reply, needs: &Needs, now: Instant) -> bool {
        self.now = now;
        self.state.follow(&view);
        if self.has_acted {
            self.last_remark_read = view.remarks.last().map_or(0, |remark| remark.number);
        }
        self.screens.update(&self.state.context(view), now);
        let has_news = news != Reply::Done;
        self.show(news);
        if has_news || self.needs(view) != *needs {
            return false;
        }
        let keys = self.screens.describe_keys(&self.state.context(view));
        self.guard
            .note_keys(keys, std::mem::take(&mut self.has_acted), now);
        true
    }

    /// The keys that were waiting for the game, once it has started.
    pub fn take_typed_ahead(&mut self, view: View) -> Vec<Event> {
        if view.location() == Location::Starting {
            return Vec::new();
        }
        std::mem::take(&mut self.typed_ahead)
    }

    /// A key that is held down repeats faster than anybody presses it, and must not roll a turn away.
    pub fn drop_repeats(&mut self, events: &mut Vec<Event>, view: View) {
        if !self.state.look.animate || events.is_empty() {
            return;
        }
        let mut keys = self.screens.keys(&self.state.context(view));
        // What is typed now is kept for the game.
        if view.location() == Location::Starting {
            keys.extend_from_slice(keymap::GAME);
        }
        self.guard.drop_repeats(events, &keys, self.now);
    }

    pub fn draw(&mut self, view: View, frame: &mut Frame) {
        let context = self.state.context(view);
        self.screens.draw(&context, frame);
        let newest = view.shown_remarks().last();
        if let Some(remark) = newest.filter(|remark| remark.number > self.last_remark_read) {
            self.screens.draw_talk(remark, &context, frame);
        }
        self.guard.note_frame(context.targets.clone(), self.now);
        self.state.look.fit_frame(frame.buffer_mut());
    }

    pub fn resize(&mut self, size: (u16, u16)) {
        self.state.resize(size);
    }

    /// Whether the dice are in the air, so that nothing may give their result away.
    #[cfg(feature = "serve")]
    pub fn is_holding_back(&self) -> bool {
        self.screens.is_holding_back()
    }

    /// When an animation next moves.
    pub fn deadline(&self) -> Option<Instant> {
        self.screens.deadline()
    }

    /// ratatui's terminal, of the window's size, over anything that takes bytes.
    pub fn open_terminal<W: Write>(
        &self,
        writer: W,
    ) -> io::Result<Terminal<CrosstermBackend<terminal::Output<W>>>> {
        terminal::open(writer, self.state.window, self.state.look)
    }
}
