//! The full screen: an event loop that turns keys into moves, and draws the result. Read this first.
//!
//! Say that somebody presses R.
//!
//! 1. [`App::run`] wakes with crossterm's events, and each goes to [`App::handle_event`].
//! 2. The table in `ui/keymap.rs` says that R means `Roll`.
//! 3. The top of the `Stack` of screens, here `ui/screens/game/mod.rs`, answers with [`Request::Roll`].
//! 4. The [`Host`], `local/mod.rs`, calls `Match::play` in `play/flow.rs`. That checks whose turn it
//!    is, and `Record::play` in `play/record.rs` calls [`PigGame::roll`](pig_dice::PigGame::roll).
//! 5. [`App::update`] has the host save the move.
//! 6. [`App::draw`] draws the screen, and `ui/screens/board.rs` renders its four widgets from
//!    `ui/widgets/`: `Scoreboard`, `Die`, `TurnTotal` and `Log`.
//!
//! A visitor on a server gets this same `App` with another host. Only `run` touches the terminal, and
//! the rest is handed the time, so their connection and the tests can call it.

use std::io::{self, Write};
use std::time::Instant;

use crossterm::event::{Event, MouseButton, MouseEvent, MouseEventKind};
use ratatui::backend::CrosstermBackend;
use ratatui::{Frame, Terminal};

use crate::error::Error;
use crate::platform::{self, Events, Stdout};
use crate::play::Moment;
use crate::ui::keymap::{self, KeyAction, Scroll};
use crate::ui::screens::{Confirm, Help, Prompt, Response, SetUpScreen, Stack};
use crate::ui::terminal::Output;
use crate::ui::{self, Guard, UiState};
use crate::view::{Host, HostError, Location, Request};

/// The most keys that are kept while a game is not ready for them.
const MAX_TYPED_AHEAD: usize = 10_000;

/// One terminal's screens and preferences, and the host whose game they show.
pub struct App<H> {
    pub host: H,
    state: UiState,
    screens: Stack,
    /// What was typed while the solver picked a fair start.
    typed_ahead: Vec<Event>,
    guard: Guard,
    /// A click has asked to quit. Its release is waited for, or the shell would get it.
    is_quitting: bool,

    now: Moment,
}

/// What the loop has to do after an event.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Next {
    Continue,
    /// Draw everything again, at a new size.
    Resize,
    /// The same, after setting the terminal's modes again.
    Repaint,
    Suspend,
    Quit,
}

impl<H: Host> App<H> {
    pub fn new(host: H, state: UiState, now: Moment) -> Result<App<H>, Error> {
        let mut app = App {
            host,
            state,
            screens: Stack::default(),
            typed_ahead: Vec::new(),
            guard: Guard::default(),
            is_quitting: false,

            now,
        };
        app.update(now)?;
        Ok(app)
    }

    /// The event loop. It sets a timer only for an animation or a bot's next move.
    pub fn run(&mut self, events: &mut Events) -> Result<(), Error> {
        let mut terminal = self.open_terminal(Stdout)?;
        loop {
            platform::terminal::set_mouse(self.wants_mouse())?;
            terminal.draw(|frame| self.draw(frame))?;
            let batch = events.wait(self.deadline())?;
            self.update(crate::clock::now())?;
            match self.handle_read(batch)? {
                Next::Continue => {}
                Next::Resize => terminal = self.open_terminal(Stdout)?,
                Next::Repaint => {
                    platform::terminal::set_modes_again()?;
                    terminal = self.open_terminal(Stdout)?;
                }
                Next::Suspend => {
                    events.suspend()?;
                    self.state.resize(platform::terminal::size());
                    terminal = self.open_terminal(Stdout)?;
                }
                Next::Quit => return Ok(()),
            }
        }
    }

    /// Handles the events that came in one read.
    pub fn handle_read(&mut self, mut events: Vec<Event>) -> Result<Next, Error> {
        let mut next = Next::Continue;
        self.drop_repeats(&mut events);
        for event in events {
            match self.handle_event(event)? {
                Next::Continue => {}
                Next::Resize if next == Next::Repaint => {}
                again @ (Next::Resize | Next::Repaint) => next = again,
                // Whatever was typed after these was meant for the shell.
                leaving @ (Next::Suspend | Next::Quit) => return Ok(leaving),
            }
        }
        Ok(next)
    }

    /// A key that is held down repeats faster than anybody presses it, and must not roll a turn away.
    pub fn drop_repeats(&mut self, events: &mut Vec<Event>) {
        let mut keys = self.screens.keys(&self.state.context(self.host.view()));
        // What is typed now is kept for the game.
        if self.host.view().location == Location::Starting {
            keys.extend(keymap::GAME);
        }
        // Scripts turn animation off, and press as fast as they like.
        if self.state.look.animate && !events.is_empty() {
            self.guard.drop_repeats(events, &keys, self.now.instant);
        }
    }

    pub fn handle_event(&mut self, event: Event) -> Result<Next, Error> {
        let next = match event {
            _ if self.is_quitting => Next::Quit,
            Event::Key(_) | Event::Paste(_)
                if !self
                    .guard
                    .allows_key(&event, !self.state.look.animate, self.now.instant) =>
            {
                return Ok(Next::Continue);
            }
            Event::Key(_) | Event::Paste(_) => self.handle_key(event)?,
            Event::Mouse(mouse) if self.wants_mouse() => self.handle_mouse(mouse)?,
            Event::Resize(columns, rows) => {
                self.state.resize((columns, rows));
                Next::Resize
            }
            _ => Next::Continue,
        };
        if next != Next::Quit {
            self.catch_up(true, self.now)?;
        }
        Ok(next)
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        let context = self.state.context(self.host.view());
        self.screens.draw(&context, frame);
        self.guard
            .note_frame(context.targets.clone(), self.now.instant);
        self.state.look.fit_frame(frame.buffer_mut());
    }

    /// Looks the key up in the table. One that has no action there is text.
    fn handle_key(&mut self, event: Event) -> Result<Next, Error> {
        self.state.error = None;
        let context = self.state.context(self.host.view());
        if let Some(action) = keymap::action(&event, &self.screens.keys(&context)) {
            return self.handle_action(action);
        }
        let response = self.screens.handle_text(&keymap::text(&event), &context);
        if context.view.location == Location::Starting && self.typed_ahead.len() < MAX_TYPED_AHEAD {
            self.typed_ahead.push(event);
        }
        self.carry_out(response)
    }

    /// A click has the actions of what was drawn under it.
    fn handle_mouse(&mut self, mouse: MouseEvent) -> Result<Next, Error> {
        let actions = match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                self.click((mouse.column, mouse.row).into())?
            }
            MouseEventKind::ScrollUp => vec![KeyAction::Scroll(Scroll::Up)],
            MouseEventKind::ScrollDown => vec![KeyAction::Scroll(Scroll::Down)],
            _ => Vec::new(),
        };
        let mut next = Next::Continue;
        for action in actions {
            self.state.error = None;
            next = self.handle_action(action)?;
        }
        self.is_quitting = next == Next::Quit;
        Ok(if self.is_quitting {
            Next::Continue
        } else {
            next
        })
    }

    fn click(&mut self, position: ratatui::layout::Position) -> io::Result<Vec<KeyAction>> {
        // Much may have changed since the last frame, so another is drawn that nobody sees.
        let context = self.state.context(self.host.view());
        let mut unseen = ui::terminal::open(io::sink(), context.window, context.look)?;
        self.screens.draw(&context, &mut unseen.get_frame());
        let target = context.targets.at(position);
        let is_meant = self
            .guard
            .allows_click(position, target.clone(), self.now.instant);
        Ok(target
            .filter(|_| is_meant)
            .map_or(Vec::new(), |target| target.actions))
    }

    /// Gives an action to the screen in view, unless it is one that works anywhere.
    fn handle_action(&mut self, action: KeyAction) -> Result<Next, Error> {
        let context = self.state.context(self.host.view());
        let response = match (action, context.why_no_suspending) {
            (KeyAction::QuitAtOnce, _) => return Ok(Next::Quit),
            (KeyAction::Repaint, _) => return Ok(Next::Repaint),
            (KeyAction::Suspend, None) => return Ok(Next::Suspend),
            (KeyAction::Suspend, Some(why)) => {
                Response::Error(format!("{why} {} quits.", KeyAction::Quit.key()))
            }
            _ => self.screens.handle_action(action, &context),
        };
        self.carry_out(response)
    }

    /// Does what a screen has asked for.
    fn carry_out(&mut self, response: Response) -> Result<Next, Error> {
        let context = self.state.context(self.host.view());

        match response {
            Response::Request(request) => return self.request(request),
            Response::CloseAndRequest(request) => {
                self.screens.close();
                return self.request(request);
            }
            Response::Open(screen) => self.screens.open(screen),
            Response::OpenSaved(id, screen_for) => match self.host.load(&id) {
                Ok(record) => self.screens.open(screen_for(record)),
                Err(error) => self.report(error)?,
            },
            Response::OpenHelp(rules) => {
                let help = Help::new(rules, self.screens.keys(&context), &context);
                self.screens.open(Box::new(help));
            }
            Response::OpenNewGame | Response::OpenNextGame => {
                if let Some(record) = context.view.record() {
                    let keeps_wins = matches!(response, Response::OpenNextGame);
                    self.screens.open(Box::new(SetUpScreen::new(
                        crate::view::Form::after(record, keeps_wins),
                        true,
                    )));
                }
            }
            Response::Close => self.screens.close(),
            Response::Prefer(preferences) => self.state.preferences = preferences,
            Response::Error(error) => self.state.error = Some(error),
            Response::Nothing => {}
        }
        Ok(Next::Continue)
    }

    fn request(&mut self, request: Request) -> Result<Next, Error> {
        match self.host.request(request.clone(), self.now) {
            Ok(()) if request.quits() => return Ok(Next::Quit),
            Ok(()) => {}
            Err(error) => {
                if let Request::Say(words) = request {
                    self.screens
                        .open(Box::new(Prompt::for_talk().with_text(&words)));
                }
                self.report(error)?;
            }
        }
        Ok(Next::Continue)
    }

    fn report(&mut self, error: HostError) -> Result<(), Error> {
        match error {
            HostError::Refused(why) | HostError::Stuck(why) => self.state.error = Some(why),
            HostError::NeedsName(why) => self.screens.open(Box::new(Prompt::for_name(&why))),
            HostError::NeedsTicket(why) => {
                self.state.error = why;
                self.screens.open(Box::new(Prompt::for_ticket()));
            }
            HostError::WouldLoseGame(request) => {
                self.screens.open(Box::new(Confirm::losing_game(request)));
            }
            HostError::Fatal(error) => return Err(error),
        }
        Ok(())
    }

    /// Lets the host save, move its bots and fetch what the screens need, and then catches up with it.
    pub fn update(&mut self, now: Moment) -> Result<(), Error> {
        self.catch_up(false, now)
    }

    fn catch_up(&mut self, is_own_change: bool, now: Moment) -> Result<(), Error> {
        self.now = now;
        loop {
            let needs = self.screens.needs(&self.state.context(self.host.view()));
            let outcome = self.host.update(needs, now);
            self.state.follow(&self.host.view());
            let context = self.state.context(self.host.view());

            self.screens.update(&context, now.instant);
            // A new screen may need something else.
            let is_settled = self.screens.needs(&context) == needs;
            if let Err(error) = outcome {
                self.report(error)?;
            } else if is_settled {
                break;
            }
        }
        let keys = self
            .screens
            .describe_keys(&self.state.context(self.host.view()));
        self.guard.note_keys(keys, is_own_change, now.instant);
        if self.host.view().location != Location::Starting {
            for event in std::mem::take(&mut self.typed_ahead) {
                self.handle_event(event)?;
            }
        }
        Ok(())
    }

    pub fn wants_mouse(&self) -> bool {
        self.state.preferences.mouse
    }

    /// The turn that the bell is for, if another person's has ended and the screen shows that.
    pub fn bell_turn(&self) -> Option<(u32, usize)> {
        let turn = self.host.view().bell_turn();
        turn.filter(|_| !self.screens.is_holding_back())
    }

    /// When something next moves by itself, if anything does.
    pub fn deadline(&self) -> Option<Instant> {
        let deadlines = [self.screens.deadline(), self.host.deadline()];
        deadlines.into_iter().flatten().min()
    }

    /// ratatui's terminal, of the window's size, over standard output or a visitor's connection.
    pub fn open_terminal<W: Write>(
        &self,
        writer: W,
    ) -> io::Result<Terminal<CrosstermBackend<Output<W>>>> {
        ui::terminal::open(writer, self.state.window, self.state.look)
    }
}
