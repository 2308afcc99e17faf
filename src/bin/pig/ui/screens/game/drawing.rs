//! Drawing a live game and its result.

use ratatui::Frame;

use super::key_bar::key_bar;
use super::state::GameScreen;
use crate::play::{Match, Record};
use crate::ui::Context;
use crate::ui::screens::board::{Areas, Board};
use crate::ui::widgets::{Celebration, Results, Scene};

pub fn areas(context: &Context, record: &Record) -> Areas {
    if record.is_over() {
        Areas::of_result(context, record)
    } else {
        Areas::of_game(context, record)
    }
}

impl GameScreen {
    pub(super) fn draw_match(&self, context: &Context, the_match: &Match, frame: &mut Frame) {
        let (view, record) = (&context.view, the_match.record());
        let mut areas = areas(context, record);
        if self.log_top.is_some() {
            areas = areas.for_scrolling(context);
        }
        let scene = Scene {
            record,
            pig: the_match.pig().filter(|_| !self.suspense.is_tumbling()),
            room: view.room,
            animation: self.suspense.animation,
            look: context.look,
            is_roomy: context.is_roomy(),
        };
        let board = Board {
            scene,
            log: self.log(context, record),
            wants_advice: view.is_our_move(),
            // A server's seeds are long, so they are left to the review's replay.
            shows_seed: !view.is_on_server(),
            notice: self.notice(context, the_match, &areas),
            question: self.question(context, the_match, &areas),
            buttons: self.buttons(view, the_match),
            keys: key_bar(view, record),
        };
        if !record.is_over() {
            return board.draw(&areas, context, frame);
        }
        if !areas.stage.is_empty() {
            let standings = view.history.map(|history| &history.standings);
            frame.render_widget(Celebration(scene), areas.stage);
            frame.render_widget(Results { scene, standings }, areas.scores);
        }
        board.draw_words(&areas, context, frame);
    }
}
