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
pub mod terminal;
mod theme;
mod wide_text;
mod widgets;

use std::io::{self, Write};
use std::time::Instant;

use crossterm::event::Event;
use ratatui::backend::CrosstermBackend;
use ratatui::{Frame, Terminal};

use crate::view::{Location, Look, Needs, Reply, Request, View};
use context::{Context, Message, SMALLEST, UiState};
use guard::{InputGuard, KeyMeanings};
use keymap::{ANYWHERE, Binding, KeyAction, QUIT};
use mouse::Targets;
use screens::{Layer, Response, Screen};

#[cfg(test)]
pub use wide_text::row_text;
pub use widgets::chart::as_text as chart_as_text;

/// The most keys that are kept while a game is not ready for them.
const MAX_TYPED_AHEAD: usize = 10_000;

/// One terminal's screens, and what it remembers of its input.
pub struct Ui {
    state: UiState,
    /// Why Ctrl-Z does nothing, if it does not.
    why_no_suspending: Option<&'static str>,
    entries_seen: usize,
    /// The first is that of the player's location, and the last is in view.
    screens: Vec<Box<dyn Screen>>,
    location: Option<Location>,
    /// Goes up whenever another screen comes into view.
    screen_id: u64,
    /// What the latest event has left for the loop to do.
    next: Next,
    guard: InputGuard,
    /// What was typed while the solver picked a fair start.
    typed_ahead: Vec<Event>,
    /// True if this person caused the next change of screen, so no keys need be dropped.
    has_acted: bool,
    /// The reply to their last request is still to come.
    awaits_reply: bool,
    is_clicking: bool,
    /// The number of the last remark that came before this person's latest key.
    last_remark_read: u64,
    /// A click has asked to quit. Its release is waited for, or the shell would get it.
    is_quitting: bool,
    /// The time of the last update.
    now: Instant,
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
            state: UiState {
                window: context::window(size),
                look,
                message: None,
                targets: Targets::default(),
            },
            why_no_suspending,
            entries_seen: 0,
            screens: Vec::new(),
            location: None,
            screen_id: 0,
            next: Next::Continue,
            guard: InputGuard::default(),
            typed_ahead: Vec::new(),
            has_acted: false,
            awaits_reply: false,
            is_clicking: false,
            last_remark_read: 0,
            is_quitting: false,
            now,
        }
    }

    /// Returns what the event asks of the host, if anything.
    pub fn handle_event(&mut self, event: Event, view: View) -> Option<Request> {
        match event {
            _ if self.is_quitting => self.next = Next::Quit,
            Event::Key(_) | Event::Paste(_) => return self.handle_key(event, view),
            Event::Mouse(mouse) if view.preferences.mouse => return self.handle_mouse(mouse, view),
            Event::Resize(columns, rows) => {
                self.resize((columns, rows));
                self.next = Next::Resize;
            }
            _ => {}
        }
        None
    }

    /// Looks the key up in the table. One that has no action there is text.
    fn handle_key(&mut self, event: Event, view: View) -> Option<Request> {
        // Scripts turn animation off, and press as fast as they like.
        let is_script = !self.state.look.animate;
        if !self.guard.allows_key(&event, is_script, self.now) {
            return None;
        }
        self.is_clicking = false;
        if let Some(action) = keymap::action(&event, &self.keys(view)) {
            return self.handle_action(action, view);
        }

        self.note_act();
        let text = crate::decoder::text(&event);
        if view.location() == Location::Starting && self.typed_ahead.len() < MAX_TYPED_AHEAD {
            self.typed_ahead.push(event);
        }
        let top = self.in_view(view)?;
        let response = self.screens[top].handle_text(&text, &self.state.context(view));
        self.handle_response(response, view)
    }

    /// Gives an action to the screen in view, unless it is one that works anywhere.
    fn handle_action(&mut self, action: KeyAction, view: View) -> Option<Request> {
        self.note_act();
        match (action, self.why_no_suspending) {
            (KeyAction::QuitAtOnce, _) => self.quit(),
            (KeyAction::Repaint, _) => self.next = Next::Repaint,
            (KeyAction::Suspend, None) => self.next = Next::Suspend,
            (KeyAction::Suspend, Some(why)) => {
                let error = format!("{why} {} quits.", KeyAction::Quit.key());
                self.state.message = Some(Message::Error(error));
            }
            _ => {
                let response = match self.in_view(view) {
                    Some(top) => self.screens[top].handle_action(action, &self.state.context(view)),
                    None => screens::usual_response(action),
                };
                return self.handle_response(response, view);
            }
        }
        None
    }

    /// Does what a screen has asked for, or else passes its request on.
    fn handle_response(&mut self, response: Response, view: View) -> Option<Request> {
        match response {
            Response::Request(request) => return Some(request),
            Response::CloseAndRequest(request) => {
                self.close();
                return Some(request);
            }
            Response::Open(screen) => self.open(screen),
            Response::OpenHelp => {
                let mut keys = self.keys(view);
                if self.why_no_suspending.is_some() {
                    keys.retain(|binding| binding.action != KeyAction::Suspend);
                }
                self.open(screens::help(
                    &self.screens,
                    &keys,
                    &self.state.context(view),
                ));
            }
            Response::Close => self.close(),
            Response::Error(error) => self.state.message = Some(Message::Error(error)),
            Response::Nothing => {}
        }
        None
    }

    /// Shows what the host has answered to a request.
    pub fn handle_reply(&mut self, reply: Reply) {
        if reply == Reply::Quit {
            return self.quit();
        }
        self.awaits_reply = reply == Reply::Later;
        let is_done = matches!(reply, Reply::Done | Reply::Say(_));
        if is_done && self.screens.last_mut().is_some_and(|top| top.note_done()) {
            self.close();
        }
        self.show(reply);
    }

    pub fn take_next(&mut self) -> Next {
        std::mem::replace(&mut self.next, Next::Continue)
    }

    fn note_act(&mut self) {
        self.has_acted = true;
        self.state.message = None;
    }

    fn quit(&mut self) {
        if self.is_clicking {
            self.is_quitting = true;
        } else {
            self.next = Next::Quit;
        }
    }

    fn show(&mut self, reply: Reply) {
        match &reply {
            Reply::Say(news) => self.state.message = Some(Message::News(news.clone())),
            Reply::Refused(why) | Reply::SeatRefused(_, why) | Reply::Stuck(why) => {
                self.state.message = Some(Message::Error(why.clone()))
            }
            Reply::Ask(prompt) => self.state.message = prompt.error.clone().map(Message::Error),
            _ => {}
        }
        if let Some(screen) = screens::for_reply(reply) {
            self.open(screen);
        }
    }

    fn open(&mut self, screen: Box<dyn Screen>) {
        self.screens.push(screen);
        self.screen_id += 1;
    }

    /// Goes back to the screen below, if there is one.
    fn close(&mut self) {
        if self.screens.len() > 1 {
            self.screens.pop();
            self.screen_id += 1;
        }
    }

    /// Which screen is in view. Nobody should play what they cannot see, so there may be none.
    fn in_view(&self, view: View) -> Option<usize> {
        let is_alert = self.screens.last()?.layer() == Layer::Alert;
        let is_shown = is_alert || !self.state.context(view).is_too_small();
        is_shown.then_some(self.screens.len() - 1)
    }

    /// The keys that work now.
    fn keys(&self, view: View) -> Vec<Binding> {
        match self.in_view(view) {
            Some(top) => [&self.screens[top].keys(&self.state.context(view)), ANYWHERE].concat(),
            None => [QUIT, ANYWHERE].concat(),
        }
    }

    /// What the screen in view needs. What is slow to get again is kept for those below it too.
    pub fn needs(&self, view: View) -> Needs {
        let context = self.state.context(view);
        let mut needs = Needs::default();
        for screen in &self.screens {
            let own = screen.needs(&context);
            needs = Needs {
                solver: own.solver,
                report: own.report.or(needs.report),
                standings: own.standings || needs.standings,
                rules: own.rules.or(needs.rules),
                is_following: own.is_following && !context.is_too_small(),
            };
        }
        needs
    }

    /// Catches up with the host, which was told these `needs`. Returns false if it has to be updated again.
    pub fn update(&mut self, view: View, news: Reply, needs: &Needs, now: Instant) -> bool {
        self.now = now;
        // A message is about the game as it was.
        if self.entries_seen != view.entry_count() {
            self.entries_seen = view.entry_count();
            self.state.message = None;
        }
        if self.has_acted {
            self.last_remark_read = view.remarks.last().map_or(0, |remark| remark.number);
        }
        if self.location != Some(view.location()) {
            self.location = Some(view.location());
            // If a game starts in the middle of somebody's sentence, its letters must not become moves.
            let overlay = self.screens.pop_if(|top| top.layer() == Layer::Overlay);
            self.screen_id += u64::from(overlay.is_none());
            self.screens = vec![screens::for_view(&view)];
            self.screens.extend(overlay);
        }
        if self
            .screens
            .last()
            .is_some_and(|top| top.is_outdated(&self.state.context(view)))
        {
            self.close();
        }
        for screen in &mut self.screens {
            screen.update(&self.state.context(view), now);
        }
        let has_news = news != Reply::Done;
        self.has_acted |= has_news && std::mem::take(&mut self.awaits_reply);
        self.show(news);
        if has_news || self.needs(view) != *needs {
            return false;
        }

        let top = self.screens.last();
        let keys = KeyMeanings {
            opened: (self.screens.len() > 1).then_some(self.screen_id),
            is_question: top
                .is_some_and(|top| matches!(top.layer(), Layer::Question | Layer::Alert)),
            bindings: self.keys(view),
            subject: top.and_then(|top| top.subject()),
        };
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
        let mut keys = self.keys(view);
        // What is typed now is kept for the game.
        if view.location() == Location::Starting {
            keys.extend_from_slice(keymap::GAME);
        }
        self.guard.drop_repeats(events, &keys, self.now);
    }

    pub fn draw(&mut self, view: View, frame: &mut Frame) {
        self.draw_screen(view, frame);
        let context = self.state.context(view);
        if let Some(banner) = view.banner {
            widgets::draw_banner(banner, context.stage(), frame.buffer_mut());
        }
        let newest = view.shown_remarks().last();
        let unread = newest.filter(|remark| remark.number > self.last_remark_read);
        if let Some(remark) = unread.filter(|_| self.screens.len() == 1) {
            widgets::draw_talk(remark, &context, frame);
        }
        self.guard.note_frame(context.targets.clone(), self.now);
        self.state.look.fit(frame.buffer_mut());
        wide_text::join_phrases(frame.buffer_mut(), self.state.look.symbols);
    }

    fn draw_screen(&mut self, view: View, frame: &mut Frame) {
        let context = self.state.context(view);
        context.targets.clear();
        let Some(top) = self.in_view(view) else {
            let (columns, rows) = SMALLEST;
            let words = format!("Window too small. Pig needs {columns}x{rows}.");
            return draw::only_notice(frame, context.stage(), &words, theme::STRONG);
        };
        if self.screens[top].layer() == Layer::Overlay {
            let without_error = Context {
                message: None,
                ..context
            };
            self.screens[top - 1].draw(&without_error, frame);
            context.targets.clear();
        }
        self.screens[top].draw(&context, frame);
        context.targets.set_screen(self.screen_id);
    }

    pub fn resize(&mut self, size: (u16, u16)) {
        self.state.window = context::window(size);
    }

    /// Whether the dice are in the air, so that nothing may give their result away.
    #[cfg(feature = "serve")]
    pub fn is_holding_back(&self) -> bool {
        self.screens.iter().any(|screen| screen.is_holding_back())
    }

    /// When an animation next moves.
    pub fn deadline(&self) -> Option<Instant> {
        let deadlines = self.screens.iter().filter_map(|screen| screen.deadline());
        deadlines.min()
    }

    /// ratatui's terminal, of the window's size, over anything that takes bytes.
    pub fn open_terminal<W: Write>(
        &self,
        writer: W,
    ) -> io::Result<Terminal<CrosstermBackend<terminal::Output<W>>>> {
        terminal::open(writer, self.state.window, self.state.look)
    }
}
