//! A saved game on the game screen, one move at a time.

use pig_dice::{Action, Decision};
use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::board::{Areas, Board};
use super::{Response, game, usual_response};
use crate::play::{GameKind, Match, Record};
use crate::ui::keymap::{self, KeyAction, Place};
use crate::ui::widgets::{Log, Scene};
use crate::ui::{Context, Key, draw, theme};
use crate::wording;

/// How many moves the page keys go.
const PAGE: usize = 10;

/// A game, and the position in it that is on show.
pub struct Replay {
    /// The game before its first move.
    opening: Record,
    moves: Vec<Action>,
    /// The game after so many of them.
    shown: Record,
    played: usize,
    mistakes: Vec<Decision>,
}

impl Replay {
    /// Opens just before the move with this index.
    pub fn new(record: Record, index: usize, mistakes: Vec<Decision>) -> Box<Replay> {
        let opening = record.at_start();
        let mut replay = Replay {
            shown: opening.clone(),
            opening,
            moves: record.moves(),
            played: 0,
            mistakes,
        };
        replay.go_to(index);
        Box::new(replay)
    }

    fn go_to(&mut self, index: usize) {
        if index < self.played {
            self.shown = self.opening.clone();
            self.played = 0;
        }
        while self.played < index.min(self.moves.len())
            && self.shown.play(self.moves[self.played]).is_ok()
        {
            self.played += 1;
        }
    }

    pub fn press(&mut self, key: &Key, context: &mut Context, table: Option<&Match>) -> Response {
        match keymap::action(key, Place::Replay) {
            Some(KeyAction::Next) => self.go_to(self.played + 1),
            Some(KeyAction::Previous) => self.go_to(self.played.saturating_sub(1)),
            Some(KeyAction::Scroll(scroll)) => {
                self.go_to(scroll.apply(self.played, PAGE, self.moves.len()))
            }
            Some(KeyAction::Coach) => return game::toggle_coach(context),
            action => return usual_response(action, table),
        }
        Response::Nothing
    }

    pub fn solver_wanted(&self, context: &Context) -> Option<GameKind> {
        self.shown.solvable().ok().filter(|_| context.coach)
    }

    pub fn draw(&self, context: &Context, buffer: &mut Buffer) -> Position {
        let record = &self.shown;
        let areas = Areas::of_game(context, record);
        let is_roomy = context.is_roomy();
        let pig = record.last_move().filter(|last| last.is_pig());
        let (played, count) = (self.played, self.moves.len());
        let question = [
            format!("Replay: move {played} of {count}"),
            format!("Move {played} of {count}"),
        ];
        let board = Board {
            scene: Scene {
                record,
                pig,
                room: None,
                steps_to_go: 0,
                ascii: !context.look.has_half_blocks(),
                is_roomy,
            },
            log: Log {
                record,
                warning: None,
                talk: &[],
                are_dice_seeded: context.are_dice_seeded,
                top: None,
                is_roomy,
            },
            wants_advice: !record.is_over() && pig.is_none(),
            shows_seed: context.may_show_seed(record),
            notice: self
                .comment(areas.notice.width)
                .map(|comment| draw::span(comment, theme::KEY)),
            question: draw::span(
                draw::fitting(&question, areas.question.width),
                theme::STRONG,
            )
            .into(),
            keys: vec![
                KeyAction::Previous.label_saying("back"),
                KeyAction::Next.label_saying("forward"),
                KeyAction::Close.label(),
                KeyAction::Coach.label().optional(),
                KeyAction::Quit.label().optional(),
            ],
        };
        board.draw(&areas, context, buffer)
    }

    /// What was wrong with the move that comes next, if anything was.
    fn comment(&self, columns: u16) -> Option<String> {
        let made = self
            .mistakes
            .iter()
            .find(|made| made.index == self.played)?;
        let name = self.shown.game().current_player().name();
        let did = if made.played == Action::Roll {
            "rolled"
        } else {
            "held"
        };
        let better = wording::better_move(made.played, made.cost);
        Some(draw::fitting(
            &[format!("Here {name} {did}. {better}"), better],
            columns,
        ))
    }
}
