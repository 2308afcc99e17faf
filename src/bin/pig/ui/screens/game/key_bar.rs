//! The keys that are worth naming at each moment of a game.

use pig_dice::Action;

use super::state::GameScreen;
use crate::host::View;
use crate::play::{Match, WaitingFor};
use crate::ui::keymap::{self, KeyAction, Label};

impl GameScreen {
    pub(super) fn key_bar(&self, view: &View, the_match: &Match) -> Vec<Label> {
        let record = the_match.record();
        let can_take_back = record.hold_to_take_back().is_some() && !view.is_on_server();
        let (roll, hold) = (KeyAction::Roll.label("roll"), KeyAction::Hold.label("hold"));
        let review = KeyAction::Review.label("review");
        let mut keys = match (the_match.waiting_for(), self.unconfirmed) {
            (WaitingFor::Rematch, _) if !view.is_seated() => vec![review],
            (WaitingFor::Rematch, _) if record.is_undecided() => {
                vec![KeyAction::Again.label("next game"), review]
            }
            (WaitingFor::Rematch, _) => vec![KeyAction::Again.label("again"), review],
            _ if !view.is_seated() => Vec::new(),
            (WaitingFor::PigToBeSeen, _) => vec![KeyAction::GoOn.label("go on")],
            (WaitingFor::Bot | WaitingFor::Solver, _) => vec![KeyAction::GoOn.label("hurry")],
            (_, Some(Action::Roll)) => {
                vec![KeyAction::Hold.label("win"), KeyAction::GoOn.label("roll")]
            }
            (_, Some(_)) => vec![KeyAction::GoOn.label("pass"), roll],
            _ if !view.is_our_move() => Vec::new(),
            _ if can_take_back && !record.game().can_hold() => vec![roll],
            _ => vec![roll, hold],
        };
        if can_take_back {
            keys.push(KeyAction::TakeBack.label("undo"));
        }
        if let Some(room) = view.room {
            keys.extend((!room.late.is_empty()).then(|| KeyAction::CallBot.label("call bot")));
            keys.extend(
                view.is_seated()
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
}
