//! A saved game on the game screen, one move at a time.

use pig_dice::{Action, Decision};
use ratatui::Frame;

use super::board::{Areas, Board};
use super::screen::{Response, Screen, usual_response};
use crate::play::{Entry, Record};
use crate::ui::keymap::{Binding, CLOSE, COACH, HELP, JUMPS, KeyAction, QUIT, SIDEWAYS};
use crate::ui::widgets::{Log, Scene};
use crate::ui::{Context, draw, theme};
use crate::view::Needs;
use crate::view::wording;

/// How many moves the page keys go.
const PAGE: usize = 10;

/// A game, and the position in it that is on show.
pub struct Replay {
    /// The game before its first move.
    opening: Record,
    moves: Vec<Entry>,
    /// The game after so many of them.
    shown: Record,
    played: usize,
    mistakes: Vec<Decision>,
}

impl Replay {
    /// Opens just before the move with this index.
    pub fn new(record: Record, index: usize, mistakes: Vec<Decision>) -> Replay {
        let opening = record.at_start();
        let mut replay = Replay {
            shown: opening.clone(),
            opening,
            moves: record.events().iter().filter_map(Entry::of_move).collect(),
            played: 0,
            mistakes,
        };
        replay.go_to(index);
        replay
    }

    fn go_to(&mut self, index: usize) {
        if index < self.played {
            self.shown = self.opening.clone();
            self.played = 0;
        }
        while self.played < index.min(self.moves.len())
            && self.shown.apply(self.moves[self.played]).is_ok()
        {
            self.played += 1;
        }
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

impl Screen for Replay {
    fn keys(&self, _: &Context) -> Vec<Binding> {
        [SIDEWAYS, JUMPS, COACH, HELP, CLOSE, QUIT].concat()
    }

    fn handle_action(&mut self, action: KeyAction, context: &Context) -> Response {
        match action {
            KeyAction::Next => self.go_to(self.played + 1),
            KeyAction::Previous => self.go_to(self.played.saturating_sub(1)),
            KeyAction::Scroll(scroll) => {
                self.go_to(scroll.apply(self.played, PAGE, self.moves.len()))
            }
            KeyAction::Help => return Response::OpenHelp(Some(self.shown.start.settings.clone())),
            _ => return usual_response(action, context),
        }
        Response::Nothing
    }

    fn needs(&self, context: &Context) -> Needs {
        let solver = self
            .shown
            .solvable()
            .ok()
            .filter(|_| context.preferences.coach);
        Needs {
            solver,
            ..Needs::default()
        }
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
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
                animation: None,
                look: context.look,
                is_roomy,
            },
            log: Log {
                record,
                warning: None,
                talk: &[],
                are_dice_seeded: context.view.are_dice_seeded,
                top: None,
                is_roomy,
            },
            wants_advice: !record.is_over() && pig.is_none(),
            shows_seed: context.view.may_show_seed(record),
            notice: context
                .error
                .map(String::from)
                .or(self.comment(areas.notice.width))
                .map(|comment| draw::span(comment, theme::STRONG)),
            question: draw::span(
                draw::fitting(&question, areas.question.width),
                theme::STRONG,
            )
            .into(),
            buttons: vec![
                KeyAction::Previous.label("back"),
                KeyAction::Next.label("forward"),
            ],
            keys: vec![
                KeyAction::Close.label("close"),
                KeyAction::Coach.label("coach").optional(),
                KeyAction::Quit.label("quit").optional(),
            ],
        };
        board.draw(&areas, context, frame);
    }
}
