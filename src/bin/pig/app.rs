//! The event loop, which turns keys into moves and draws the result. Read this first.
//!
//! Say that somebody presses R.
//!
//! 1. [`App::run`] wakes with crossterm's events, and each goes to [`App::handle_event`].
//! 2. The [`Ui`], in `ui/mod.rs`, finds in `ui/keymap.rs` that R is `KeyAction::Roll`. It hands that to
//!    the screen in view, `ui/screens/game/mod.rs`, which answers with `Request::Roll`.
//! 3. The [`Host`], `LocalHost` in `local/mod.rs`, calls `Match::play` in `play/flow.rs`. That checks whose turn
//!    it is, and `Record::play` in `play/record/mod.rs` calls [`PigGame::roll`](pig_dice::PigGame::roll).
//! 4. [`App::update`] has the host save the move.
//! 5. [`App::draw`] gives the host's view to the same screen. It fills in a `Board`, and
//!    `ui/screens/board.rs` renders the four widgets: `Scoreboard`, `Die`, `TurnTotal` and `Log`.
//!    While the die tumbles, they are given the game as it was before the roll.

use std::time::Instant;

use crossterm::event::Event;
use ratatui::Frame;

use crate::clock;
use crate::error::Error;
use crate::platform::{Events, Stdout, terminal};
use crate::play::Moment;
use crate::ui::{Next, Ui};
use crate::view::{Fatal, Host};

/// A host, which has the game, and the screens that show it.
pub struct App<H> {
    pub host: H,
    pub ui: Ui,
}

impl<H: Host> App<H> {
    /// The event loop. Only this touches the terminal and the clock, so tests can call all the rest.
    pub fn run(&mut self, events: &mut Events) -> Result<(), Error> {
        let mut screen = self.ui.open_terminal(Stdout)?;
        self.update(clock::now())?;
        loop {
            terminal::set_mouse(self.host.view().preferences.mouse)?;
            screen.draw(|frame| self.draw(frame))?;

            let batch = events.wait(self.deadline())?;
            match self.handle_events(batch, clock::now())? {
                Next::Continue => continue,
                Next::Quit => return Ok(()),
                Next::Resize => {}
                Next::Repaint => terminal::set_modes_again()?,
                Next::Suspend => {
                    events.suspend()?;
                    self.ui.resize(terminal::size());
                }
            }
            screen = self.ui.open_terminal(Stdout)?;
        }
    }

    /// Handles the events that came in one read.
    pub fn handle_events(&mut self, mut events: Vec<Event>, now: Moment) -> Result<Next, Fatal> {
        self.update(now)?;
        self.ui.drop_repeats(&mut events, self.host.view());
        let mut next = Next::Continue;
        for event in events {
            next = next.max(self.handle_event(event, now)?);
            // Whatever was typed after these was meant for the shell.
            if next == Next::Suspend || next == Next::Quit {
                break;
            }
        }
        Ok(next)
    }

    pub fn handle_event(&mut self, event: Event, now: Moment) -> Result<Next, Fatal> {
        if let Some(request) = self.ui.handle_event(event, self.host.view()) {
            let reply = self.host.request(request, now)?;
            self.ui.handle_reply(reply);
        }
        let next = self.ui.take_next();
        if next != Next::Quit {
            self.update(now)?;
        }
        Ok(next)
    }

    /// Lets the host save, move its bots and fetch what the screens need, and catches up with it.
    pub fn update(&mut self, now: Moment) -> Result<(), Fatal> {
        // A change of screen can bring new needs, so this may take a second round.
        let mut is_settled = false;
        while !is_settled {
            let needs = self.ui.needs(self.host.view());
            let news = self.host.update(&needs, now)?;
            is_settled = self.ui.update(self.host.view(), news, &needs, now.instant);
        }
        // Keys that were pressed while a fair start was worked out count now.
        for event in self.ui.take_typed_ahead(self.host.view()) {
            self.handle_event(event, now)?;
        }
        Ok(())
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        self.ui.draw(self.host.view(), frame);
    }

    /// When something next moves by itself: an animation or a bot. Until then the loop sleeps.
    pub fn deadline(&self) -> Option<Instant> {
        let deadlines = [self.ui.deadline(), self.host.deadline()];
        deadlines.into_iter().flatten().min()
    }
}
