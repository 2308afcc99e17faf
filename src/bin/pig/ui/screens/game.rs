//! What the keys do during a game and after it, and what one viewer remembers between them.

use std::time::Instant;

use jiff::Timestamp;

use super::{Page, Response, Screen};
use crate::table::{Command, Record, Settings, Table, WaitingFor};
use crate::text;
use crate::ui::Key;
use crate::ui::keymap::{self, KeyAction, Place, Scroll};
use crate::ui::layout::Areas;
use crate::ui::state::animation::Animation;
use crate::ui::state::form::Form;
use crate::ui::state::log::Log;
use crate::ui::viewer::{Context, Request};
use crate::wording::{self, Tone};

/// One viewer's side of a game.
pub struct GameScreen {
    pub log: Log,
    /// The answer to the last key, if it did nothing.
    pub hint: Option<String>,
    /// Why saving has stopped, until the next key. The log keeps it after that.
    pub warning: Option<String>,
    /// Holding at 0 may be a key pressed once too often, so it needs Enter.
    pub is_confirming_pass: bool,
    pub animation: Option<Animation>,
    /// What tells this game from the next.
    game: (Timestamp, i64),
    events_seen: usize,
}

impl GameScreen {
    pub fn new(record: &Record) -> GameScreen {
        let mut log = Log::default();
        let names = text::list(&record.names());
        log.push(Tone::Accent, format!("Hello {names}, welcome to Pig!"));
        for line in wording::how_to_play(record.game().rules())
            .into_iter()
            .chain(wording::notes(record))
        {
            log.push(Tone::Plain, line);
        }
        let mut screen = GameScreen {
            log,
            hint: None,
            warning: None,
            is_confirming_pass: false,
            animation: None,
            game: (record.start.time, record.start.seed),
            events_seen: 0,
        };
        screen.write_up(record);
        screen
    }

    pub fn press(&mut self, key: &Key, context: &mut Context, table: &Table) -> Response {
        self.hint = None;
        // A pig takes the warning's place on the screen, so the warning waits for it.
        if table.waiting_for() != WaitingFor::PigToBeSeen {
            self.warning = None;
        }
        let is_over = table.record().is_over();
        match keymap::action(key, Place::Game) {
            Some(KeyAction::Roll) => self.try_move(Command::Roll, key, context, table),
            Some(KeyAction::Hold) => self.try_move(Command::Hold, key, context, table),
            Some(KeyAction::GoOn) => self.go_on(context, table),
            Some(KeyAction::Scroll(scroll)) => self.scroll(scroll, context, table),
            Some(KeyAction::Close) => {
                self.log.follow();
                self.is_confirming_pass = false;
                Response::Nothing
            }
            Some(KeyAction::Coach) if !is_over => {
                context.coach = !context.coach;
                Response::Nothing
            }
            Some(KeyAction::Help) => Response::Open(Screen::Page(Page::help(
                table.record().start.settings.choices,
            ))),
            Some(KeyAction::Quit) => Response::Ask(Request::Quit),
            Some(action @ (KeyAction::Again | KeyAction::Review | KeyAction::SetUp)) if is_over => {
                after_the_game(action, context, table)
            }
            _ => self.explain(context, table),
        }
    }

    fn try_move(
        &mut self,
        command: Command,
        key: &Key,
        context: &Context,
        table: &Table,
    ) -> Response {
        let game = table.record().game();
        if !is_our_move(context, table) {
            return self.explain(context, table);
        }
        if self.log.is_scrolled() && matches!(key, Key::Left | Key::Right) {
            self.hint = Some("The log is scrolled back. End returns.".to_string());
        } else if command == Command::Hold && !game.can_hold() {
            self.hint = Some("Roll first: there is nothing to bank yet.".to_string());
        } else if command == Command::Hold && game.turn_total() == 0 {
            self.is_confirming_pass = true;
        } else {
            self.log.follow();
            return ask(command, context, table);
        }
        Response::Nothing
    }

    fn go_on(&mut self, context: &Context, table: &Table) -> Response {
        if self.is_confirming_pass {
            self.log.follow();
            return ask(Command::Hold, context, table);
        }
        let has_nothing_to_skip = matches!(
            table.waiting_for(),
            WaitingFor::Person(_) | WaitingFor::Rematch
        );
        if has_nothing_to_skip && table.pig().is_none() {
            return self.explain(context, table);
        }
        self.animation = None;
        self.log.follow();
        ask(Command::GoOn, context, table)
    }

    fn scroll(&mut self, scroll: Scroll, context: &Context, table: &Table) -> Response {
        let areas = Areas::new(context.window, table.record(), context.coach, true);
        let pops_up = areas.dice.is_empty() && areas.scores.is_empty();
        self.log.scroll(scroll, areas.log_lines(), pops_up);
        Response::Nothing
    }

    /// Says what would do something, after a key that did not.
    fn explain(&mut self, context: &Context, table: &Table) -> Response {
        let [roll, hold, go_on, again] = [
            KeyAction::Roll,
            KeyAction::Hold,
            KeyAction::GoOn,
            KeyAction::Again,
        ]
        .map(KeyAction::key);
        self.hint = Some(match table.waiting_for() {
            WaitingFor::Rematch => format!("The game is over. {again} plays again."),
            WaitingFor::PigToBeSeen => format!("Press {go_on} or Space to go on."),
            WaitingFor::Bot | WaitingFor::Solver => {
                format!("It is a bot's turn. {go_on} hurries it.")
            }
            WaitingFor::Person(_) if is_our_move(context, table) => {
                format!("{roll} or the right arrow rolls. {hold} or the left arrow holds.")
            }
            WaitingFor::Person(_) => "It is not your turn.".to_string(),
        });
        Response::Nothing
    }

    pub fn warn(&mut self, warning: String) {
        self.log.push(Tone::Bad, warning.clone());
        self.warning = Some(warning);
    }

    pub fn is_of(&self, record: &Record) -> bool {
        self.game == (record.start.time, record.start.seed)
    }

    pub fn update(&mut self, table: &Table, animate: bool, now: Instant) {
        let record = table.record();
        self.animation = self.animation.and_then(|animation| animation.at(now));
        if self.events_seen == record.events().len() {
            return;
        }
        self.write_up(record);
        self.hint = None;
        self.is_confirming_pass = false;
        let has_rolled = record
            .last_move()
            .is_some_and(|event| event.throw().is_some());
        self.animation = match () {
            _ if !animate => None,
            _ if record.is_over() => Some(Animation::confetti(now)),
            _ => has_rolled.then(|| Animation::tumble(now)),
        };
    }

    fn write_up(&mut self, record: &Record) {
        for &event in &record.events()[self.events_seen..] {
            let (tone, entry) = wording::event(event, record, usize::MAX);
            self.log.push(tone, entry);
        }
        self.events_seen = record.events().len();
        if record.is_over() {
            // One entry for a crowd could be taller than the log.
            for scores in wording::each_score(record).chunks(4) {
                self.log
                    .push(Tone::Plain, format!("Final scores: {}.", scores.join(", ")));
            }
        }
    }
}

/// The keys of the result screen, which work in its review too.
pub fn after_the_game(action: KeyAction, context: &Context, table: &Table) -> Response {
    match action {
        KeyAction::Again => ask(Command::Rematch, context, table),
        KeyAction::Review => Response::Open(Screen::Page(Page::review())),
        _ => {
            let settings = Settings {
                seed: None,
                ..table.record().start.settings.clone()
            };
            Response::Replace(Screen::SetUp(Box::new(Form::new(&settings, None))))
        }
    }
}

fn is_our_move(context: &Context, table: &Table) -> bool {
    match table.waiting_for() {
        WaitingFor::Person(seat) => context.role.plays(seat, table.record()),
        _ => false,
    }
}

/// Sends a command from this viewer's seat. A spectator has none.
fn ask(command: Command, context: &Context, table: &Table) -> Response {
    match context.role.seat(table.record()) {
        Some(seat) => Response::Ask(Request::Play(seat, command)),
        None => Response::Nothing,
    }
}
