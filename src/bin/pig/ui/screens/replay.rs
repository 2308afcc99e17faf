//! A saved game on the game screen, one move at a time.

use std::time::Instant;

use pig_dice::{Action, Decision};
use ratatui::Frame;

use super::areas::Areas;
use super::board::Board;
use super::{Response, Screen, take_offer, usual_response};
use crate::play::{Entry, Record, Settings};
use crate::ui::keymap::{self, Binding, CLOSE, HELP, JUMPS, KeyAction, QUIT, SIDEWAYS};
use crate::ui::widgets::{Log, Scene};
use crate::ui::{Context, draw, theme};
use crate::view::{Block, Needs, Offer, Report, offers, wording};

/// How many moves the page keys go.
const PAGE: usize = 10;

/// A replay that has been asked for, and its game once the host has it.
pub struct ReplayScreen {
    report: Report,
    position: Option<Position>,
}

/// A game, and how far into it the replay is.
struct Position {
    moves: Vec<Entry>,
    /// The game after so many of them.
    shown: Record,
    played: usize,
    mistakes: Vec<Decision>,
}

impl ReplayScreen {
    pub fn new(report: Report) -> ReplayScreen {
        ReplayScreen {
            report,
            position: None,
        }
    }
}

impl Screen for ReplayScreen {
    fn keys(&self, context: &Context) -> Vec<Binding> {
        [
            SIDEWAYS,
            JUMPS,
            &keymap::of_offers(&coach(context)),
            HELP,
            CLOSE,
            QUIT,
        ]
        .concat()
    }

    fn handle_action(&mut self, action: KeyAction, context: &Context) -> Response {
        match (action, &mut self.position) {
            (KeyAction::Next, Some(position)) => position.go_to(position.played + 1),
            (KeyAction::Previous, Some(position)) => {
                position.go_to(position.played.saturating_sub(1))
            }
            (KeyAction::Scroll(scroll), Some(position)) => {
                position.go_to(scroll.apply(position.played, PAGE, position.moves.len()))
            }
            (KeyAction::Offer(key), _) => return take_offer(key, &coach(context)),
            _ => return usual_response(action),
        }
        Response::Nothing
    }

    fn needs(&self, context: &Context) -> Needs {
        let kind = self
            .position
            .as_ref()
            .and_then(|position| position.shown.solvable().ok());
        Needs {
            solver: kind.filter(|_| context.view.preferences.coach),
            report: Some(self.report.clone()),
            ..Needs::default()
        }
    }

    fn update(&mut self, context: &Context, _: Instant) {
        if self.position.is_none()
            && let Report::Replay { mistake, .. } = self.report
            && let Some(Ok(page)) = context.view.page_of(&self.report)
            && let Some(Block::Replay(record, mistakes)) = page.blocks.first()
        {
            let index = mistake.unwrap_or(0);
            self.position = Some(Position::new(record, index, mistakes.clone()));
        }
    }

    fn rules(&self, _: &Context) -> Option<Settings> {
        Some(self.position.as_ref()?.shown.start.settings.clone())
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        match &self.position {
            Some(position) => position.draw(context, frame),
            None => super::page::draw_unready(&self.report, context, frame),
        }
    }
}

/// The host's offer of the coach, whose key works here even where there is no game in play.
fn coach(context: &Context) -> Vec<Offer> {
    let offer = context.view.offer("coach").cloned();
    Vec::from_iter(offer.map(|offer| offer.key(offers::COACH_KEY)))
}

impl Position {
    /// Opens just before the move with this index.
    fn new(record: &Record, index: usize, mistakes: Vec<Decision>) -> Position {
        let moves = record.events().iter().filter_map(Entry::of_move).collect();
        let mut position = Position {
            shown: record.at_start(),
            moves,
            played: 0,
            mistakes,
        };
        position.go_to(index);
        position
    }

    fn go_to(&mut self, index: usize) {
        if index < self.played {
            self.shown = self.shown.at_start();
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

    fn draw(&self, context: &Context, frame: &mut Frame) {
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
                seat_notes: &[],
                waits_at_a_pig: true,
                animation: None,
                look: context.look,
                is_roomy,
            },
            log: Log {
                record,
                warning: None,
                remarks: &[],
                announcement: None,
                top: None,
                is_roomy,
            },
            wants_advice: !record.is_over() && pig.is_none(),
            notice: context
                .message
                .map(|message| message.words().to_string())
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
                KeyAction::Offer(offers::COACH_KEY)
                    .label("coach")
                    .optional(),
                KeyAction::Quit.label("quit").optional(),
            ],
        };
        board.draw(&areas, context, frame);
    }
}
