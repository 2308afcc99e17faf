//! A game and its result: what the keys do, and what the screen remembers between them.

mod drawing;
mod key_bar;
mod notice;
mod question;
mod state;
mod suspense;

use std::time::Instant;

use pig_dice::Action;
use ratatui::Frame;

use super::menu::Menu;
use super::prompt::Prompt;
use super::review::ReviewPage;
use super::screen::{Response, Screen, usual_response};
use crate::play::{Match, WaitingFor};
use crate::ui::Context;
use crate::ui::keymap::{
    AFTER_GAME, Binding, CALL_BOT, CLOSE, COACH, GAME, HELP, KeyAction, LOG, MENU, QUIT, SIDEWAYS,
    Scroll, TALK, TOGGLE,
};
use crate::view::wording::server;
use crate::view::{Needs, Request};
pub use state::GameScreen;

impl Screen for GameScreen {
    fn keys(&self, context: &Context) -> Vec<Binding> {
        let mut groups = vec![GAME, COACH, MENU];
        if context.view.room.is_some() {
            groups.extend([TALK, CALL_BOT]);
        }
        groups.extend([AFTER_GAME, HELP, CLOSE, LOG, QUIT]);
        // Somebody who is reading the log does not mean a sideways arrow as a move.
        if self.log_top.is_some() {
            groups.insert(0, SIDEWAYS);
        }
        // A child who drums on the space bar must not throw away a win.
        if self.unconfirmed == Some(Action::Roll) {
            groups.insert(0, TOGGLE);
        }
        groups.concat()
    }

    fn handle_action(&mut self, action: KeyAction, context: &Context) -> Response {
        let view = &context.view;
        let Some(the_match) = view.the_match else {
            return Response::Nothing;
        };
        let record = the_match.record();
        self.suspense.land();
        self.has_seen_warning = view.warning.is_some();
        match action {
            KeyAction::Roll | KeyAction::Hold | KeyAction::GoOn if view.has_stand_in() => {
                Response::Request(Request::ComeBack)
            }
            KeyAction::Roll => self.try_move(Action::Roll, context, the_match),
            KeyAction::Hold => self.try_move(Action::Hold, context, the_match),
            KeyAction::GoOn => self.go_on(context, the_match),
            KeyAction::TakeBack if view.is_on_server() || !record.is_over() => {
                self.send(Request::TakeBack)
            }
            KeyAction::Scroll(scroll) => {
                self.scroll(scroll, context, the_match);
                Response::Nothing
            }
            KeyAction::Previous | KeyAction::Next => {
                let end = KeyAction::Scroll(Scroll::Bottom).key();
                Response::Error(format!("The log is scrolled back. {end} returns."))
            }
            KeyAction::Close => {
                self.log_top = None;
                self.unconfirmed = None;
                Response::Nothing
            }
            KeyAction::Menu => Response::Open(Box::new(Menu::for_game(view))),
            KeyAction::Talk if let Some(room) = view.room => Prompt::open_talk(room),
            KeyAction::CallBot => Response::Request(Request::CallBot),
            KeyAction::Coach if !view.allows_coach() => {
                Response::Error(server::NO_COACH.to_string())
            }
            KeyAction::Coach if !record.is_over() => usual_response(action, context),
            KeyAction::Review if record.is_over() => {
                Response::Open(Box::new(ReviewPage::of_result(record)))
            }
            KeyAction::Again | KeyAction::SetUp if record.is_over() => {
                usual_response(action, context)
            }
            KeyAction::Help | KeyAction::Quit | KeyAction::Toggle => {
                usual_response(action, context)
            }
            _ => self.explain(context, the_match),
        }
    }

    fn handle_text(&mut self, _: &str, context: &Context) -> Response {
        self.suspense.land();
        self.has_seen_warning = context.view.warning.is_some();
        match context.view.the_match {
            Some(the_match) => self.explain(context, the_match),
            None => Response::Nothing,
        }
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        let context = &self.shown(context);
        if let Some(the_match) = context.view.the_match {
            self.draw_match(context, the_match, frame);
        }
    }

    fn needs(&self, context: &Context) -> Needs {
        let Some(record) = self.shown(context).view.record() else {
            return Needs::default();
        };
        let preferences = context.preferences;
        let wants_odds = preferences.tutor || (preferences.coach && !record.is_over());
        Needs {
            solver: record.solvable().ok().filter(|_| wants_odds),
            history: record.is_over(),
            costs: false,
            is_following: self.log_top.is_none(),
        }
    }

    fn update(&mut self, context: &Context, now: Instant) {
        let entries = context
            .view
            .record()
            .map_or(0, |record| record.entries().len());
        if entries != self.entries_seen {
            (self.entries_seen, self.unconfirmed) = (entries, None);
        }
        if context.look.animate {
            self.suspense.follow(&context.view, now);
        }
    }

    fn deadline(&self) -> Option<Instant> {
        Some(self.suspense.animation?.next_frame())
    }

    fn is_holding_back(&self) -> bool {
        self.suspense.is_tumbling()
    }
}

impl GameScreen {
    /// A question that waits for Enter names its own keys.
    fn explain(&self, context: &Context, the_match: &Match) -> Response {
        match self.unconfirmed {
            Some(_) => Response::Nothing,
            None => explain(context, the_match),
        }
    }

    /// A move that may be a key pressed once too often waits for Enter.
    fn try_move(&mut self, action: Action, context: &Context, the_match: &Match) -> Response {
        let game = the_match.record().game();
        let is_roll = action == Action::Roll;
        if !context.view.is_our_move() {
            return explain(context, the_match);
        }
        if !is_roll && !game.can_hold() {
            return Response::Error("Roll first: nothing to bank yet.".to_string());
        }
        let throws_away_a_win = is_roll && game.holding_wins();
        let is_pass = !is_roll && game.turn_total() == 0;
        if throws_away_a_win || is_pass {
            self.unconfirmed = Some(action);
            return Response::Nothing;
        }
        self.send_move(action)
    }

    fn go_on(&mut self, context: &Context, the_match: &Match) -> Response {
        if let Some(action) = self.unconfirmed {
            return self.send_move(action);
        }
        let is_timed = matches!(
            the_match.waiting_for(),
            WaitingFor::Bot | WaitingFor::Solver
        );
        if is_timed || the_match.pig().is_some() {
            if context.view.is_seated() {
                return self.send(Request::GoOn);
            }
        } else if !context.preferences.tutor {
            // One Enter too many, to hurry a bot, must not put a hint over what the tutor says.
            return explain(context, the_match);
        }
        Response::Nothing
    }

    fn send_move(&mut self, action: Action) -> Response {
        self.send(if action == Action::Roll {
            Request::Roll
        } else {
            Request::Hold
        })
    }

    /// Whoever plays wants to see it, wherever they had scrolled to.
    fn send(&mut self, request: Request) -> Response {
        self.log_top = None;
        Response::Request(request)
    }

    fn scroll(&mut self, scroll: Scroll, context: &Context, the_match: &Match) {
        let usual = drawing::areas(context, the_match.record());
        let usual_log = usual.log;
        let area = usual.for_scrolling(context).log;
        let (page, last_top) = self.log(context, the_match.record()).extent(area);
        // A log that opens only when it is scrolled takes one step to do so.
        let following = last_top + usize::from(area != usual_log);
        let top = scroll.apply(self.log_top.unwrap_or(following), page.max(1), following);
        self.log_top = (top < following).then_some(top);
    }
}

/// Says what would do something, after a key that did not.
fn explain(context: &Context, the_match: &Match) -> Response {
    let (roll, hold) = (KeyAction::Roll.key(), KeyAction::Hold.key());
    let (go_on, again) = (KeyAction::GoOn.key(), KeyAction::Again.key());
    Response::Error(match the_match.waiting_for() {
        WaitingFor::Rematch if the_match.record().is_undecided() => {
            "This game is over, but the match goes on.".to_string()
        }
        WaitingFor::Rematch => format!("The game is over. {again} plays again."),
        // The screen says how to go on already.
        WaitingFor::PigToBeSeen => return Response::Nothing,
        WaitingFor::Bot | WaitingFor::Solver => format!("It is a bot's turn. {go_on} hurries it."),
        WaitingFor::Person(_) if !context.view.is_our_move() => "It is not your turn.".to_string(),
        WaitingFor::Person(_) => {
            format!("{roll} or the right arrow rolls. {hold} or the left arrow holds.")
        }
    })
}
