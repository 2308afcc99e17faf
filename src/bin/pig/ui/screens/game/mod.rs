//! A game and its result: what the keys do, and what is drawn.

mod animator;
mod call_outs;
mod sentences;
mod throw;

use std::time::Instant;

use pig_dice::Action;
use ratatui::Frame;

use super::areas::Areas;
use super::board::Board;
use super::{Response, Screen, find_offer, take_offer, usual_response};
use crate::play::{Record, WaitingFor};
use crate::ui::Context;
use crate::ui::keymap::{
    self, Binding, CLOSE, DIGITS, GAME, HELP, KeyAction, LOG, Label, MENU, QUIT, REAL_DICE,
    SIDEWAYS, Scroll, TOGGLE,
};
use crate::ui::widgets::{Celebration, Log, Results, Scene};
use crate::view::offers::UNDO_KEY;
use crate::view::{GameView, Key, Needs, Offer, Place, Request};
use animator::Animator;
use throw::TypedThrow;

/// One terminal's side of a game.
#[derive(Default)]
pub struct GameScreen {
    /// The log's first line in view, or `None` while it follows the game.
    log_top: Option<usize>,
    /// A key has been pressed since the warning that the game is not being saved.
    has_seen_warning: bool,
    /// A move that waits for Enter.
    unconfirmed: Option<Action>,
    typed: TypedThrow,
    animator: Animator,
    entries_seen: usize,
}

impl Screen for GameScreen {
    fn keys(&self, context: &Context) -> Vec<Binding> {
        let offered = keymap::of_offers(context.view.offers);
        let has_real_dice = context.view.record().is_some_and(Record::has_real_dice);
        let moves = if has_real_dice {
            [REAL_DICE, DIGITS].concat()
        } else {
            GAME.to_vec()
        };
        let mut groups = vec![&moves, &offered, MENU, HELP, CLOSE, LOG, QUIT];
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
        let Some(game) = context.view.game() else {
            return Response::Nothing;
        };
        let offers = context.view.offers;
        self.animator.land();
        self.has_seen_warning = game.warning.is_some();

        match action {
            // An offer for Enter has to be taken before this person can play.
            KeyAction::Roll | KeyAction::Hold | KeyAction::GoOn
                if find_offer(Key::Enter, offers).is_some() =>
            {
                take_offer(Key::Enter, offers)
            }
            KeyAction::Roll => self.roll(game),
            KeyAction::Digit(digit) if game.wants_throw() => {
                (self.log_top, self.unconfirmed) = (None, None);
                self.typed.add_digit(digit, game.record().game().rules())
            }
            KeyAction::Digit(_) => self.explain(game),
            // Half of a throw is finished or rubbed out before anything else is entered.
            KeyAction::Hold if self.typed.0.is_some() => Response::Error(format!(
                "Finish the throw, or {} rubs it out.",
                KeyAction::Close.key()
            )),
            KeyAction::Remove | KeyAction::Offer(UNDO_KEY) if self.typed.0.take().is_some() => {
                Response::Nothing
            }
            KeyAction::Remove => take_offer(UNDO_KEY, offers),
            KeyAction::Hold => self.hold(game),
            KeyAction::GoOn => self.go_on(context, game),
            KeyAction::Offer(key) => {
                self.log_top = None;
                take_offer(key, offers)
            }
            KeyAction::Scroll(scroll) => {
                self.scroll(scroll, context, game);
                Response::Nothing
            }
            KeyAction::Previous | KeyAction::Next => {
                let end = KeyAction::Scroll(Scroll::Bottom).key();
                Response::Error(format!("The log is scrolled back. {end} returns."))
            }
            KeyAction::Close => {
                (self.log_top, self.unconfirmed, self.typed.0) = (None, None, None);
                Response::Nothing
            }
            _ => usual_response(action),
        }
    }

    fn handle_text(&mut self, _: &str, context: &Context) -> Response {
        let Some(game) = context.view.game() else {
            return Response::Nothing;
        };
        self.animator.land();
        self.has_seen_warning = game.warning.is_some();
        self.explain(game)
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        // What is drawn gives nothing away while the dice are in the air.
        let context = &Context {
            view: self.animator.shown(context.view),
            ..*context
        };
        let Some(game) = context.view.game() else {
            return;
        };
        let (record, is_tumbling) = (game.record(), self.animator.is_tumbling());
        let mut areas = areas(context, record);
        if self.log_top.is_some() {
            areas = areas.for_scrolling(context);
        }
        let scene = Scene {
            record,
            pig: game.the_match.pig().filter(|_| !is_tumbling),
            seat_notes: game.seat_notes,
            waits_at_a_pig: game.the_match.waits_at_a_pig(),
            animation: self.animator.animation,
            look: context.look,
            is_roomy: context.is_roomy(),
        };
        let unseen = GameView {
            warning: game.warning.filter(|_| !self.has_seen_warning),
            ..game
        };
        let board = Board {
            scene,
            log: self.log(context, game),
            wants_advice: game.is_our_move(),
            notice: sentences::notice(context, unseen, &areas, is_tumbling),
            question: sentences::question(game, &areas, is_tumbling, self.unconfirmed, &self.typed),
            buttons: self.buttons(game, context.view.offers, !areas.buttons.is_empty()),
            keys: key_bar(context.view.offers),
        };
        if !record.is_over() {
            return board.draw(&areas, context, frame);
        }
        if !areas.stage.is_empty() {
            frame.render_widget(Celebration(scene), areas.stage);
            frame.render_widget(
                Results {
                    scene,
                    standings: game.standings,
                },
                areas.scores,
            );
        }
        frame.render_widget(board.log, areas.log);
        board.draw_words(&areas, context, frame);
    }

    fn needs(&self, context: &Context) -> Needs {
        let Some(record) = self.animator.shown(context.view).record() else {
            return Needs::default();
        };
        let preferences = context.view.preferences;
        let wants_odds = preferences.tutor || (preferences.coach && !record.is_over());
        Needs {
            solver: record.solvable().ok().filter(|_| wants_odds),
            standings: record.is_over(),
            is_following: self.log_top.is_none(),
            ..Needs::default()
        }
    }

    fn update(&mut self, context: &Context, now: Instant) {
        let entries = context.view.entry_count();
        if entries != self.entries_seen {
            (self.entries_seen, self.unconfirmed, self.typed.0) = (entries, None, None);
        }
        if context.look.animate {
            self.animator.follow(&context.view, now);
        }
    }

    fn deadline(&self) -> Option<Instant> {
        Some(self.animator.animation?.next_frame())
    }

    #[cfg(feature = "serve")]
    fn is_holding_back(&self) -> bool {
        self.animator.is_tumbling()
    }
}

impl GameScreen {
    /// A roll that would throw away a win may be a key pressed once too often, so it waits for Enter.
    fn roll(&mut self, view: GameView) -> Response {
        if !view.is_our_move() {
            self.explain(view)
        } else if view.record().game().holding_wins() {
            self.unconfirmed = Some(Action::Roll);
            Response::Nothing
        } else {
            self.send(Request::Roll)
        }
    }

    /// So does a hold that would only pass the turn.
    fn hold(&mut self, view: GameView) -> Response {
        let game = view.record().game();
        if !view.is_our_move() {
            self.explain(view)
        } else if !game.can_hold() {
            Response::Error("Roll first: nothing to bank yet.".to_string())
        } else if game.turn_total() == 0 {
            self.unconfirmed = Some(Action::Hold);
            Response::Nothing
        } else {
            self.send(Request::Hold)
        }
    }

    fn go_on(&mut self, context: &Context, game: GameView) -> Response {
        match self.unconfirmed {
            Some(Action::Roll) => return self.send(Request::Roll),
            Some(_) => return self.send(Request::Hold),
            None => {}
        }
        if let Some(throw) = self.typed.finish(game.record().game().rules()) {
            return self.send(throw);
        }
        let is_timed = matches!(
            game.the_match.waiting_for(),
            WaitingFor::Bot | WaitingFor::Solver
        );
        if is_timed || (game.the_match.pig().is_some() && !game.wants_throw()) {
            if game.is_seated() {
                return self.send(Request::GoOn);
            }
        } else if !context.view.preferences.tutor {
            // One Enter too many, to hurry a bot, must not put a hint over what the coach says.
            return self.explain(game);
        }
        Response::Nothing
    }

    /// Whoever plays wants to see it, wherever they had scrolled to.
    fn send(&mut self, request: Request) -> Response {
        self.log_top = None;
        Response::Request(request)
    }

    /// A question that waits for Enter names its own keys.
    fn explain(&self, game: GameView) -> Response {
        match self.unconfirmed {
            None => Response::Error(sentences::hint(game)),
            Some(_) => Response::Nothing,
        }
    }

    fn scroll(&mut self, scroll: Scroll, context: &Context, game: GameView) {
        let usual = areas(context, game.record());
        let usual_log = usual.log;
        let area = usual.for_scrolling(context).log;
        let (page, last_top) = self.log(context, game).extent(area);
        // A log that opens only when it is scrolled takes one step to do so.
        let following = last_top + usize::from(area != usual_log);
        let top = scroll.apply(self.log_top.unwrap_or(following), page.max(1), following);
        self.log_top = (top < following).then_some(top);
    }

    fn log<'a>(&self, context: &Context<'a>, game: GameView<'a>) -> Log<'a> {
        Log {
            record: game.record(),
            warning: game.warning,
            remarks: context.view.shown_remarks(),
            announcement: game.announcement.map(|[long, _]| long),
            top: self.log_top,
            is_roomy: context.is_roomy(),
        }
    }

    /// The answers to the question. Hold is on the left, as its arrow key is.
    fn buttons(&self, view: GameView, offers: &[Offer], has_room: bool) -> Vec<Label> {
        let offered = keymap::labels(offers, |place| matches!(place, Place::Button(_)));
        if !offered.is_empty() || !view.is_seated() {
            return offered;
        }
        let game = view.record().game();
        let mut hold = KeyAction::Hold.label(&match game.turn_total() {
            _ if game.holding_wins() => "hold to win".to_string(),
            0 => "hold".to_string(),
            total => format!("hold {total}"),
        });
        hold.is_allowed = game.can_hold() && view.is_our_move();
        let roll = if view.wants_throw() {
            throw::buttons(game.rules(), has_room)
        } else {
            vec![KeyAction::Roll.label("roll")]
        };
        match (view.the_match.waiting_for(), self.unconfirmed) {
            (WaitingFor::PigToBeSeen, _) => vec![KeyAction::GoOn.label("go on")],
            (WaitingFor::Bot | WaitingFor::Solver, _) => vec![KeyAction::GoOn.label("hurry")],
            (_, Some(Action::Roll)) => vec![hold, KeyAction::GoOn.label("roll")],
            (_, Some(_)) => [vec![KeyAction::GoOn.label("pass")], roll].concat(),
            _ if view.is_our_move() || view.wants_throw() => [vec![hold], roll].concat(),
            _ => Vec::new(),
        }
    }
}

fn areas(context: &Context, record: &Record) -> Areas {
    if record.is_over() {
        Areas::of_result(context, record)
    } else {
        Areas::of_game(context, record)
    }
}

/// From the most useful key to the least. What only changes a preference comes after the help.
fn key_bar(offers: &[Offer]) -> Vec<Label> {
    let (preferences, others): (Vec<Offer>, Vec<Offer>) = offers
        .iter()
        .filter(|offer| offer.key.is_some())
        .cloned()
        .partition(|offer| offer.choice.is_some());

    let mut keys = keymap::in_key_bar(&others);
    keys.push(KeyAction::Menu.label("menu").optional());
    keys.push(KeyAction::Help.label("help").optional());
    keys.extend(keymap::in_key_bar(&preferences));
    keys.push(keymap::scroll_label("log").optional());
    keys.push(KeyAction::Quit.label("quit"));
    keys
}
