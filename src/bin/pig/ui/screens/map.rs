//! The strategy map, with a cursor that reads out any position.

use std::time::Instant;

use pig_dice::{GameSolver, Solver};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Size};

use super::frame::{self, PageFrame};
use super::{Response, Screen, usual_response};
use crate::play::GameKind;
use crate::text;
use crate::ui::keymap::{self, Binding, CLOSE, HELP, KeyAction, MAP, QUIT, Scroll};
use crate::ui::widgets::HoldMap;
use crate::ui::{Context, draw, theme};
use crate::view::{Needs, wording};

const COLUMNS: u16 = 140;

/// The position that the cursor is at.
pub struct MapScreen {
    kind: GameKind,
    score: u32,
    opponent: u32,
    /// There is none until the solver is ready.
    map: Option<HoldMap>,
    /// The rule to remember, in a long wording and a short one.
    rule: [String; 2],
    /// Best play rolls for the win everywhere, so there is nothing to draw.
    is_empty: bool,
}

impl MapScreen {
    pub fn new(kind: GameKind, score: u32, opponent: u32) -> MapScreen {
        MapScreen {
            kind,
            score,
            opponent,
            map: None,
            rule: Default::default(),
            is_empty: false,
        }
    }
}

impl Screen for MapScreen {
    fn keys(&self, _: &Context) -> Vec<Binding> {
        [MAP, HELP, CLOSE, QUIT].concat()
    }

    fn needs(&self, _: &Context) -> Needs {
        let solver = Some(self.kind);
        Needs {
            solver,
            ..Needs::default()
        }
    }

    fn update(&mut self, context: &Context, _: Instant) {
        if let (None, Some(solver)) = (&self.map, solver(context)) {
            self.is_empty = wording::map::is_all_for_the_win(solver, self.kind.rules.target);
            self.rule = context
                .view
                .solver
                .map(wording::habits::rule)
                .unwrap_or_default();
            self.map = Some(HoldMap::new(solver, self.kind.rules.target, context.look));
        }
    }

    fn handle_action(&mut self, action: KeyAction, _: &Context) -> Response {
        let target = self.kind.rules.target;
        let leap = (target / 10).max(1) as i32;
        let (across, up) = match action {
            KeyAction::Next => (1, 0),
            KeyAction::Previous => (-1, 0),
            KeyAction::Scroll(Scroll::Up) => (0, 1),
            KeyAction::Scroll(Scroll::Down) => (0, -1),
            KeyAction::Scroll(Scroll::PageUp) => (0, leap),
            KeyAction::Scroll(Scroll::PageDown) => (0, -leap),
            KeyAction::Scroll(Scroll::Bottom) => (leap, 0),
            KeyAction::Scroll(Scroll::Top) => (-leap, 0),
            _ => return usual_response(action),
        };
        self.score = self.score.saturating_add_signed(across).min(target - 1);
        self.opponent = self.opponent.saturating_add_signed(up).min(target - 1);
        Response::Nothing
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        let mut keys = vec![
            KeyAction::Close.label("close"),
            KeyAction::Quit.label("quit").optional(),
        ];
        if self.map.is_some() && !self.is_empty {
            let mut leaps = keymap::scroll_label("leap").optional();
            let scrolls = [
                Scroll::Top,
                Scroll::Bottom,
                Scroll::PageUp,
                Scroll::PageDown,
            ];
            leaps.key = scrolls
                .map(|scroll| KeyAction::Scroll(scroll).key())
                .join(" ");
            keys.splice(
                0..0,
                [
                    KeyAction::Previous.label_with(KeyAction::Next, "yours"),
                    keymap::scroll_label("theirs"),
                    leaps,
                ],
            );
        }
        let size = if self.is_empty {
            Size::new(56, 5)
        } else {
            frame::room(context, COLUMNS)
        };
        let inside = PageFrame {
            title: "Strategy map",
            size,
            footer: "",
            keys,
        }
        .draw(context, frame);
        if self.is_empty {
            return draw::only_notice(frame, inside, wording::map::ALL_FOR_THE_WIN, theme::STRONG);
        }
        let holds = solver(context).and_then(|solver| solver.holds(self.score, self.opponent));
        let (Some(map), Some(holds)) = (&self.map, holds) else {
            return draw::only_notice(frame, inside, "Working out the map...", theme::PLAIN);
        };

        let heading = &self.rule[usize::from(!context.is_roomy())];
        let heading_rows = text::wrap(heading, inside.width.into()).len() as u16;
        let rows = [Length(heading_rows), Fill(1), Length(1)];
        let [above, plot, below] = Layout::vertical(rows).areas(inside);
        draw::notice(frame.buffer_mut(), above, heading, theme::STRONG);
        frame.render_widget(map, plot);
        map.mark(self.score, self.opponent, plot, frame.buffer_mut());
        let advice = wording::map::advice(holds, self.score, self.opponent, self.kind.rules.target);
        draw::only_notice(
            frame,
            below,
            &draw::fitting(&advice, below.width),
            theme::PLAIN,
        );
    }
}

fn solver<'a>(context: &Context<'a>) -> Option<&'a Solver> {
    context.view.solver.and_then(GameSolver::as_solver)
}
