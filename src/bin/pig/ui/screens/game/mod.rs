//! A game and its result: what the keys do, and what one viewer remembers between them.

mod animation;
mod notice;
mod question;
mod view;

use std::time::Instant;

use jiff::Timestamp;

use super::{Form, Menu, Prompt, Response, ReviewPage, Screen, usual_response};
use crate::lobby::{LobbyRequest, Refusal, RoomCommand, RoomView};
use crate::play::{Command, Entry, Match, Record, WaitingFor};
use crate::ui::keymap::{self, KeyAction, Place, Scroll};
use crate::ui::{Context, Key, Request};
use crate::wording::server;
use animation::Animation;

/// One viewer's side of a game.
pub struct GameScreen {
    /// The log's first line in view, or `None` while it follows the game.
    log_top: Option<usize>,
    /// The answer to the last key, if it did nothing.
    pub hint: Option<String>,
    /// Why the game is not being saved, and whether that is still news.
    warning: Option<String>,
    is_warning_new: bool,
    /// A move that may be a key pressed once too often, and so waits for Enter.
    unconfirmed: Option<Command>,
    animation: Option<Animation>,
    /// What tells this game from the next.
    game: (Timestamp, i64),
    entries_seen: usize,
}

impl GameScreen {
    pub fn new(record: &Record) -> GameScreen {
        GameScreen {
            log_top: None,
            hint: None,
            warning: None,
            is_warning_new: false,
            unconfirmed: None,
            animation: None,
            game: (record.start.time, record.start.seed),
            entries_seen: record.entries().len(),
        }
    }

    pub fn press(&mut self, key: &Key, context: &mut Context, table: &Match) -> Response {
        self.hint = None;
        self.is_warning_new = false;
        let record = table.record();
        let action = keymap::action(key, Place::Game);
        if let Some(room) = &context.room
            && let Some(response) = self.press_on_server(action, room, record)
        {
            return response;
        }
        match action {
            Some(KeyAction::Roll) => self.try_move(Command::Roll, key, context, table),
            Some(KeyAction::Hold) => self.try_move(Command::Hold, key, context, table),
            // A child who drums on the space bar must not throw away a win.
            Some(KeyAction::GoOn)
                if self.unconfirmed == Some(Command::Roll) && *key != Key::Enter =>
            {
                Response::Nothing
            }
            Some(KeyAction::GoOn) => self.go_on(context, table),
            Some(KeyAction::TakeBack) => self.take_back(context, table),
            Some(KeyAction::Scroll(scroll)) => self.scroll(scroll, context, table),
            Some(KeyAction::Close) => self.cancel(),
            Some(KeyAction::Menu) => Response::Open(Screen::Menu(Menu::for_game(context))),
            Some(KeyAction::Coach) if !record.is_over() => toggle_coach(context),
            Some(KeyAction::Review) if record.is_over() => {
                Response::Open(Screen::Review(ReviewPage::of_table(record)))
            }
            action @ Some(KeyAction::Again | KeyAction::SetUp) if record.is_over() => {
                play_again(action, context, table)
            }
            action @ Some(KeyAction::Help | KeyAction::Quit) => usual_response(action, Some(table)),
            _ => self.explain(context, table),
        }
    }

    /// The keys that mean something else at a table on a server.
    fn press_on_server(
        &mut self,
        action: Option<KeyAction>,
        room: &RoomView,
        record: &Record,
    ) -> Option<Response> {
        let at_table = |command| Response::Ask(Request::Server(LobbyRequest::AtTable(command)));
        Some(match action? {
            KeyAction::Roll | KeyAction::Hold | KeyAction::GoOn if has_stand_in(room, record) => {
                at_table(RoomCommand::ComeBack)
            }
            KeyAction::Talk if room.own_name.is_some() => {
                Response::Open(Screen::Prompt(Prompt::for_talk()))
            }
            KeyAction::CallBot => at_table(RoomCommand::CallBot),
            KeyAction::Coach if !room.allows_coach => self.give_hint(server::NO_COACH.to_string()),
            KeyAction::TakeBack => self.give_hint(Refusal::NoTakingBack.to_string()),
            KeyAction::SetUp => Response::Nothing,
            _ => return None,
        })
    }

    fn try_move(
        &mut self,
        command: Command,
        key: &Key,
        context: &Context,
        table: &Match,
    ) -> Response {
        let game = table.record().game();
        let is_roll = command == Command::Roll;
        if !is_our_move(context, table) {
            return self.explain(context, table);
        }
        if self.log_top.is_some() && matches!(key, Key::Left | Key::Right) {
            let end = KeyAction::Scroll(Scroll::Bottom).key();
            return self.give_hint(format!("The log is scrolled back. {end} returns."));
        }
        if !is_roll && !game.can_hold() {
            return self.give_hint("Roll first: nothing to bank yet.".to_string());
        }
        let throws_away_a_win = is_roll && game.holding_wins();
        let is_pass = !is_roll && game.turn_total() == 0;
        if throws_away_a_win || is_pass {
            self.unconfirmed = Some(command);
            return Response::Nothing;
        }
        self.send(command, context, table)
    }

    fn go_on(&mut self, context: &Context, table: &Match) -> Response {
        if let Some(command) = self.unconfirmed {
            return self.send(command, context, table);
        }
        let is_timed = matches!(table.waiting_for(), WaitingFor::Bot | WaitingFor::Solver);
        if !is_timed && table.pig().is_none() {
            // One Enter too many, to hurry a bot, must not put a hint over what the tutor says.
            return if context.tutor {
                Response::Nothing
            } else {
                self.explain(context, table)
            };
        }
        self.animation = None;
        self.send(Command::GoOn, context, table)
    }

    fn take_back(&mut self, context: &Context, table: &Match) -> Response {
        match hold_to_take_back(context, table.record()) {
            Some(seat) => {
                self.log_top = None;
                Response::Ask(Request::Play(seat, Command::TakeBack))
            }
            None if table.record().is_over() => self.explain(context, table),
            None => self.give_hint("Undo is for a hold, until the next roll.".to_string()),
        }
    }

    /// Whoever plays wants to see it, wherever they had scrolled to.
    fn send(&mut self, command: Command, context: &Context, table: &Match) -> Response {
        self.log_top = None;
        ask(command, context, table)
    }

    fn scroll(&mut self, scroll: Scroll, context: &Context, table: &Match) -> Response {
        let usual = view::areas(context, table.record());
        let usual_log = usual.log;
        let area = usual.for_scrolling(context).log;
        let (page, last_top) = self.log(context, table.record()).extent(area);
        // A log that opens only when it is scrolled takes one step to do so.
        let following = last_top + usize::from(area != usual_log);
        let top = scroll.apply(self.log_top.unwrap_or(following), page.max(1), following);
        self.log_top = (top < following).then_some(top);
        Response::Nothing
    }

    fn cancel(&mut self) -> Response {
        self.log_top = None;
        self.unconfirmed = None;
        Response::Nothing
    }

    /// Says what would do something, after a key that did not.
    fn explain(&mut self, context: &Context, table: &Match) -> Response {
        let (roll, hold) = (KeyAction::Roll.key(), KeyAction::Hold.key());
        let (go_on, again) = (KeyAction::GoOn.key(), KeyAction::Again.key());
        self.give_hint(match table.waiting_for() {
            WaitingFor::Rematch if table.record().is_undecided() => {
                "This game is over, but the match goes on.".to_string()
            }
            WaitingFor::Rematch => format!("The game is over. {again} plays again."),
            WaitingFor::PigToBeSeen => format!("{go_on} or Space goes on."),
            WaitingFor::Bot | WaitingFor::Solver => {
                format!("It is a bot's turn. {go_on} hurries it.")
            }
            WaitingFor::Person(_) if !is_our_move(context, table) => {
                "It is not your turn.".to_string()
            }
            WaitingFor::Person(_) => {
                format!("{roll} or the right arrow rolls. {hold} or the left arrow holds.")
            }
        })
    }

    fn give_hint(&mut self, hint: String) -> Response {
        self.hint = Some(hint);
        Response::Nothing
    }

    pub fn warn_not_saved(&mut self, warning: String) {
        self.warning = Some(warning);
        self.is_warning_new = true;
    }

    pub fn is_of(&self, record: &Record) -> bool {
        self.game == (record.start.time, record.start.seed)
    }

    pub fn is_scrolled(&self) -> bool {
        self.log_top.is_some()
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.animation.map(Animation::next_step)
    }

    /// Catches up with the time, and with whatever anybody has done.
    pub fn update(&mut self, record: &Record, animate: bool, now: Instant) {
        self.animation = self.animation.and_then(|animation| animation.at(now));
        if self.entries_seen == record.entries().len() {
            return;
        }
        self.entries_seen = record.entries().len();
        self.hint = None;
        self.unconfirmed = None;
        self.animation = match record.entries().last() {
            Some(Entry::Move(_)) if animate && record.is_over() => Some(Animation::confetti(now)),
            Some(Entry::Move(event)) if animate && event.throw().is_some() => {
                Some(Animation::tumble(now))
            }
            _ => None,
        };
    }
}

/// The two ways on from a result, which work in its review too.
pub fn play_again(action: Option<KeyAction>, context: &Context, table: &Match) -> Response {
    if action == Some(KeyAction::Again) {
        ask(Command::Rematch, context, table)
    } else if context.is_on_server() {
        Response::Nothing
    } else {
        Response::Open(Screen::SetUp(Form::after(table.record())))
    }
}

pub fn toggle_coach(context: &mut Context) -> Response {
    context.coach = !context.coach;
    Response::Nothing
}

fn is_our_move(context: &Context, table: &Match) -> bool {
    match table.waiting_for() {
        WaitingFor::Person(seat) => context.role.plays(seat, table.record()),
        _ => false,
    }
}

fn hold_to_take_back(context: &Context, record: &Record) -> Option<usize> {
    record
        .hold_to_take_back()
        .filter(|&seat| context.role.plays(seat, record) && !context.is_on_server())
}

/// Whether a bot has been called to play for this visitor.
fn has_stand_in(room: &RoomView, record: &Record) -> bool {
    let seat = room.own_name.as_ref().and_then(|name| record.seat_of(name));
    seat.is_some_and(|seat| record.stand_in(seat).is_some()) && !record.is_over()
}

/// Sends a command from this viewer's seat. A spectator has none.
fn ask(command: Command, context: &Context, table: &Match) -> Response {
    match context.role.seat(table.record()) {
        Some(seat) => Response::Ask(Request::Play(seat, command)),
        None => Response::Nothing,
    }
}
