//! The keys that are worth naming at each moment of a game.

use pig_dice::Action;

use super::state::GameScreen;
use crate::play::{Match, Record, WaitingFor};
use crate::ui::keymap::{self, KeyAction, Label};
use crate::view::View;

impl GameScreen {
    /// The answers to the question. Hold is on the left, as its arrow key is.
    pub(super) fn buttons(&self, view: &View, the_match: &Match) -> Vec<Label> {
        let (record, game) = (the_match.record(), the_match.record().game());
        let (roll, review) = (
            KeyAction::Roll.label("roll"),
            KeyAction::Review.label("review"),
        );
        let win = KeyAction::Hold.label("hold to win");
        match (the_match.waiting_for(), self.unconfirmed) {
            (WaitingFor::Rematch, _) if !view.is_seated() => vec![review],
            (WaitingFor::Rematch, _) if record.is_undecided() => {
                vec![KeyAction::Again.label("next game"), review]
            }
            (WaitingFor::Rematch, _) => vec![KeyAction::Again.label("again"), review],
            _ if !view.is_seated() => Vec::new(),
            _ if view.has_stand_in() => vec![KeyAction::GoOn.label("I'm back")],
            (WaitingFor::PigToBeSeen, _) => vec![KeyAction::GoOn.label("go on")],
            (WaitingFor::Bot | WaitingFor::Solver, _) => vec![KeyAction::GoOn.label("hurry")],
            (_, Some(Action::Roll)) => vec![win, KeyAction::GoOn.label("roll")],
            (_, Some(_)) => vec![KeyAction::GoOn.label("pass"), roll],
            _ if !view.is_our_move() => Vec::new(),
            _ if game.holding_wins() => vec![win, roll],
            _ if game.turn_total() > 0 => vec![
                KeyAction::Hold.label(&format!("hold {}", game.turn_total())),
                roll,
            ],
            _ => vec![KeyAction::Hold.label("hold"), roll],
        }
    }
}

pub fn key_bar(view: &View, record: &Record) -> Vec<Label> {
    let mut keys = Vec::new();
    if record.hold_to_take_back().is_some() && !view.is_on_server() {
        keys.push(KeyAction::TakeBack.label("undo"));
    }
    if let Some(room) = view.room {
        keys.extend((!room.late.is_empty()).then(|| KeyAction::CallBot.label("call bot")));
        keys.extend(
            room.can_talk()
                .then(|| KeyAction::Talk.label("talk").optional()),
        );
    } else if record.is_over() {
        keys.push(KeyAction::SetUp.label("set-up").optional());
    }
    keys.push(KeyAction::Menu.label("menu").optional());
    keys.push(KeyAction::Help.label("help").optional());
    if !record.is_over() && view.allows_coach() {
        keys.push(KeyAction::Coach.label("coach").optional());
    }
    keys.push(keymap::scroll_label("log").optional());
    keys.push(KeyAction::Quit.label("quit"));
    keys
}
