//! Drawing a live game and its result, with the keys for each moment.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::widgets::Widget;

use super::{GameScreen, hold_to_take_back, is_our_move};
use crate::play::{Command, Match, Record, WaitingFor};
use crate::ui::Context;
use crate::ui::keymap::{self, KeyAction, Label};
use crate::ui::screens::board::{Areas, Board};
use crate::ui::widgets::{Celebration, Log, Results, Scene};

pub fn areas(context: &Context, record: &Record) -> Areas {
    if record.is_over() {
        Areas::of_result(context, record)
    } else {
        Areas::of_game(context, record)
    }
}

impl GameScreen {
    pub fn draw(&self, context: &Context, table: &Match, buffer: &mut Buffer) -> Position {
        let record = table.record();
        let mut areas = areas(context, record);
        if self.is_scrolled() {
            areas = areas.for_scrolling(context);
        }
        let scene = Scene {
            record,
            pig: table.pig(),
            room: context.room.as_ref(),
            steps_to_go: self
                .animation
                .map_or(0, |animation| animation.steps_to_go()),
            ascii: !context.look.has_half_blocks(),
            is_roomy: context.is_roomy(),
        };
        let board = Board {
            scene,
            log: self.log(context, record),
            wants_advice: is_our_move(context, table),
            shows_seed: context.may_show_seed(record),
            notice: self.notice(context, table, &areas),
            question: self.question(context, table, areas.question.width - 1),
            keys: self.keys(context, table),
        };
        if !record.is_over() {
            return board.draw(&areas, context, buffer);
        }
        if !areas.stage.is_empty() {
            Celebration(scene).render(areas.stage, buffer);
            let standings = context
                .archive
                .as_ref()
                .filter(|archive| archive.is_complete);
            let standings = standings.map(|archive| &archive.standings);
            Results { scene, standings }.render(areas.scores, buffer);
        }
        board.draw_words(&areas, buffer)
    }

    pub(super) fn log<'a>(&'a self, context: &'a Context, record: &'a Record) -> Log<'a> {
        let talk = context
            .room
            .as_ref()
            .filter(|_| !context.is_muted)
            .map(|room| room.talk.as_slice());
        Log {
            record,
            warning: self.warning.as_deref(),
            talk: talk.unwrap_or_default(),
            are_dice_seeded: context.are_dice_seeded,
            top: self.log_top,
            is_roomy: context.is_roomy(),
        }
    }

    fn keys(&self, context: &Context, table: &Match) -> Vec<Label> {
        let record = table.record();
        let can_take_back = hold_to_take_back(context, record).is_some();
        let mut keys = match (table.waiting_for(), self.unconfirmed) {
            (WaitingFor::Rematch, _) => vec![
                KeyAction::Again.label_saying(if record.is_undecided() {
                    "next game"
                } else {
                    "again"
                }),
                KeyAction::Review.label(),
                KeyAction::SetUp.label().optional(),
            ],
            (WaitingFor::PigToBeSeen, _) => vec![KeyAction::GoOn.label()],
            (WaitingFor::Bot | WaitingFor::Solver, _) => {
                vec![KeyAction::GoOn.label_saying("hurry")]
            }
            (_, Some(Command::Roll)) => vec![
                KeyAction::Hold.label_saying("win"),
                KeyAction::GoOn.label_saying("roll"),
            ],
            (_, Some(_)) => vec![
                KeyAction::GoOn.label_saying("pass"),
                KeyAction::Roll.label(),
            ],
            _ if !is_our_move(context, table) => Vec::new(),
            _ if can_take_back && !record.game().can_hold() => vec![KeyAction::Roll.label()],
            _ => vec![KeyAction::Roll.label(), KeyAction::Hold.label()],
        };
        if can_take_back {
            keys.push(KeyAction::TakeBack.label());
        }
        if let Some(room) = &context.room {
            let is_seated = room.own_name.is_some();
            keys.retain(|label| *label != KeyAction::SetUp.label().optional());
            keys.retain(|label| is_seated || *label == KeyAction::Review.label());
            keys.extend((!room.late.is_empty()).then(|| KeyAction::CallBot.label()));
            keys.extend(is_seated.then(|| KeyAction::Talk.label().optional()));
        }
        keys.push(KeyAction::Menu.label().optional());
        keys.push(KeyAction::Help.label().optional());
        if !record.is_over() && context.room.as_ref().is_none_or(|room| room.allows_coach) {
            keys.push(KeyAction::Coach.label().optional());
        }
        keys.push(keymap::scroll_label("log").optional());
        keys.push(KeyAction::Quit.label());
        keys
    }
}
