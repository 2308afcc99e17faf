//! What one terminal sees of a table.

use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::widgets::Widget;

use super::context::SMALLEST;
use super::keymap::{self, KeyAction, Place};
use super::screens::{
    Confirm, Form, GameScreen, Lobby, Offer, Prompt, Replay, Response, ReviewPage, Screen,
    WaitingRoom,
};
use super::widgets::Status;
use super::{Context, Key, Request, Symbols, draw, scripts, theme};
use crate::lobby::LobbyRequest;
use crate::play::{GameKind, Match, Record, Settings};

/// One terminal's screens. It changes nothing outside itself: it asks, with a [`Request`].
pub struct Viewer {
    /// The last one is in view, and closing it shows the one before.
    screens: Vec<Screen>,
    pub context: Context,
}

impl Viewer {
    /// A viewer with nothing to show yet.
    pub fn new(context: Context) -> Viewer {
        Viewer {
            screens: Vec::new(),
            context,
        }
    }

    pub fn press(&mut self, key: &Key, table: Option<&Match>) -> Option<Request> {
        let is_hidden = self.is_hidden();
        let screen = self.screens.last_mut()?;
        let response = match keymap::action(key, Place::Question) {
            Some(KeyAction::QuitAtOnce) => {
                return Some(Request::Confirmed(Box::new(Request::Quit)));
            }
            Some(KeyAction::Suspend) => return Some(Request::Suspend),
            Some(KeyAction::Repaint) => return Some(Request::Repaint),
            // Nobody should play what they cannot see, but they can always leave.
            action if is_hidden => {
                return (action == Some(KeyAction::Quit)).then_some(Request::Quit);
            }
            _ => screen.press(key, &mut self.context, table),
        };
        if matches!(response, Response::Close | Response::CloseAndAsk(_)) {
            self.screens.pop();
        }
        match response {
            Response::Nothing | Response::Close => {}
            Response::Open(screen) => self.screens.push(screen),
            Response::Ask(request) | Response::CloseAndAsk(request) => return Some(request),
        }
        None
    }

    /// Catches up with the table, the time and the context, whoever has changed them.
    pub fn update(&mut self, table: Option<&Match>, now: Instant) {
        if let (Some(Screen::Game(game)), Some(table)) = (self.screens.first_mut(), table) {
            if game.is_of(table.record()) {
                game.update(table.record(), self.context.look.animate, now);
            } else {
                self.show_game(table);
            }
        }
        match self.screens.last_mut() {
            Some(Screen::Review(page)) => page.update(&self.context),
            Some(Screen::Map(page)) => page.update(&self.context),
            Some(Screen::PastGames(list)) => list.update(&self.context),
            _ => {}
        }
    }

    /// Draws the frame, and returns where the cursor rests.
    pub fn draw(&self, table: Option<&Match>, buffer: &mut Buffer) -> Position {
        let context = &self.context;
        if let [.., below, Screen::Prompt(_)] = self.screens.as_slice()
            && !self.is_hidden()
        {
            below.draw(context, table, buffer);
        }
        let cursor = match self.screens.last() {
            Some(screen) if !self.is_hidden() => screen.draw(context, table, buffer),
            _ => {
                let (columns, rows) = SMALLEST;
                let words = format!("Window too small. Pig needs {columns}x{rows}.");
                draw::notice(buffer, context.stage(), &words, theme::STRONG)
            }
        };
        if let Some(room) = &context.room {
            let stage = context.stage();
            Status(room).render(
                Rect {
                    y: stage.y.saturating_sub(1),
                    height: 1,
                    ..stage
                },
                buffer,
            );
        }
        context.look.fit(buffer);
        scripts::join_phrases(buffer, context.look.symbols == Symbols::Ascii);
        cursor
    }

    pub fn show_set_up(&mut self, settings: &Settings, offer: Option<Offer>) {
        self.screens = vec![Screen::SetUp(Form::new(settings, offer))];
    }

    pub fn show_waiting(&mut self) {
        self.screens = vec![Screen::Waiting];
    }

    pub fn show_game(&mut self, table: &Match) {
        // If the game starts in the middle of somebody's sentence, its letters must not become moves.
        let prompt = self
            .screens
            .pop_if(|screen| matches!(screen, Screen::Prompt(_)));
        self.screens = vec![Screen::Game(GameScreen::new(table.record()))];
        self.screens.extend(prompt);
    }

    /// On a server, shows the lobby, the table that is waiting or the game, as the context has it.
    pub fn go_where_the_visitor_is(&mut self, table: Option<&Match>) {
        match (&self.context.room, table, self.screens.first()) {
            (None, _, Some(Screen::Lobby(_)))
            | (Some(_), None, Some(Screen::WaitingRoom(_)))
            | (Some(_), Some(_), Some(Screen::Game(_))) => {}
            (None, ..) => self.screens = vec![Screen::Lobby(Lobby::default())],
            (Some(_), None, _) => self.screens = vec![Screen::WaitingRoom(WaitingRoom::new())],
            (Some(_), Some(table), _) => self.show_game(table),
        }
    }

    pub fn ask(&mut self, question: &str, request: fn(String) -> LobbyRequest) {
        self.screens
            .push(Screen::Prompt(Prompt::new(question, request)));
    }

    pub fn open_review(&mut self, record: Record) {
        self.screens.push(Screen::Review(ReviewPage::new(record)));
    }

    pub fn open_replay(&mut self, record: Record) {
        self.screens
            .push(Screen::Replay(Replay::new(record, 0, Vec::new())));
    }

    /// Asks whether a request is worth the loss of a game that is not saved.
    pub fn confirm(&mut self, request: Request) {
        self.screens
            .push(Screen::Confirm(Confirm::losing_game(request)));
    }

    /// Says why a request failed, on the nearest screen that has a place for it.
    pub fn complain(&mut self, complaint: String) {
        loop {
            let place = match self.screens.last_mut() {
                Some(Screen::SetUp(form)) => &mut form.complaint,
                Some(Screen::PastGames(list)) => &mut list.complaint,
                Some(Screen::Game(game)) => &mut game.hint,
                Some(Screen::Lobby(lobby)) => &mut lobby.complaint,
                Some(Screen::WaitingRoom(room)) => &mut room.complaint,
                Some(Screen::Waiting) | None => return,
                Some(_) => {
                    self.screens.pop();
                    continue;
                }
            };
            *place = Some(complaint);
            return;
        }
    }

    pub fn warn_not_saved(&mut self, warning: String) {
        if let Some(Screen::Game(game)) = self.screens.first_mut() {
            game.warn_not_saved(warning);
        }
    }

    pub fn explain_no_suspending(&mut self, why: &str) {
        if let Some(Screen::Game(game)) = self.screens.last_mut() {
            let quit = KeyAction::Quit.key();
            game.hint = Some(format!("{why} {quit} quits."));
        }
    }

    /// Goes back to the list of past games after one is deleted. If that was the game in play, the
    /// set-up screen takes its place, filled in with its `settings`.
    pub fn forget_game(&mut self, id: &str, settings: Option<&Settings>) {
        self.screens
            .pop_if(|screen| matches!(screen, Screen::Menu(_)));
        if let Some(settings) = settings {
            let list = self.screens.pop();
            self.show_set_up(settings, None);
            self.screens.extend(list);
        }
        if let Some(Screen::SetUp(form)) = self.screens.first_mut() {
            form.forget_game(id);
        }
    }

    /// A window that is too small shows no screen, but for the question before a quit.
    fn is_hidden(&self) -> bool {
        self.context.is_too_small() && !matches!(self.screens.last(), Some(Screen::Confirm(_)))
    }

    /// The game screen, if nothing hides it.
    fn game_in_view(&self) -> Option<&GameScreen> {
        match self.screens.last() {
            Some(Screen::Game(game)) if !self.context.is_too_small() => Some(game),
            _ => None,
        }
    }

    /// Whether a move made now would be seen.
    pub fn is_following(&self) -> bool {
        self.game_in_view().is_some_and(|game| !game.is_scrolled())
    }

    /// When an animation next moves.
    pub fn deadline(&self) -> Option<Instant> {
        self.game_in_view()?.deadline()
    }

    /// The kind of game whose odds the screen in view would show.
    pub fn solver_wanted(&self, table: Option<&Match>) -> Option<GameKind> {
        match self.screens.last()? {
            Screen::Review(page) => page.solver_wanted(),
            Screen::Map(page) => page.solver_wanted(),
            Screen::Replay(replay) => replay.solver_wanted(&self.context),
            Screen::Game(_) => {
                let record = table?.record();
                let is_wanted = self.context.tutor || (self.context.coach && !record.is_over());
                record.solvable().ok().filter(|_| is_wanted)
            }
            _ => None,
        }
    }

    /// Whether any screen that is open shows something of the saved games.
    pub fn wants_archive(&self, table: Option<&Match>) -> bool {
        let is_over = table.is_some_and(|table| table.record().is_over());
        is_over || self.is_listing_games() || self.is_showing_standings()
    }

    pub fn is_showing_standings(&self) -> bool {
        self.screens
            .iter()
            .any(|screen| matches!(screen, Screen::Standings(_)))
    }

    pub fn is_listing_games(&self) -> bool {
        self.screens
            .iter()
            .any(|screen| matches!(screen, Screen::PastGames(_)))
    }
}
