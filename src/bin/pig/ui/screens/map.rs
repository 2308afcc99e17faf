//! The strategy map, with a cursor that reads out any position.

use std::time::Instant;

use pig_dice::{GameSolver, Solver};
use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::widgets::Widget;

use super::page::{self, Page};
use super::screen::{Response, Screen, usual_response};
use crate::play::{GameKind, Record, Role};
use crate::text;
use crate::ui::keymap::{self, Binding, CLOSE, HELP, KeyAction, MAP, QUIT, Scroll};
use crate::ui::widgets::HoldMap;
use crate::ui::{Context, draw, theme};
use crate::view::Needs;
use crate::view::wording;
use crate::view::{Colors, Look};

const COLUMNS: u16 = 140;

/// The position that the cursor is at.
pub struct MapPage {
    kind: GameKind,
    score: u32,
    opponent: u32,
    /// There is none until the solver is ready.
    map: Option<HoldMap>,
}

impl MapPage {
    pub fn new(kind: GameKind) -> MapPage {
        MapPage {
            kind,
            score: 0,
            opponent: 0,
            map: None,
        }
    }

    /// Starts at the game's own position, as this role sees it.
    pub fn of_game(record: &Record, role: &Role) -> MapPage {
        let seat = role.seat(record).unwrap_or(record.game().current_seat());
        let highest = record.game().rules().target - 1;
        MapPage {
            score: record.score(seat).min(highest),
            opponent: record.score((seat + 1) % record.seats().len()).min(highest),
            ..MapPage::new(record.kind())
        }
    }
}

impl Screen for MapPage {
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
            self.map = Some(HoldMap::new(solver, self.kind.rules.target, context.look));
        }
    }

    fn handle_action(&mut self, action: KeyAction, context: &Context) -> Response {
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
            _ => return usual_response(action, context),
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
        if self.map.is_some() {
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
        let size = page::room(context, COLUMNS);
        let inside = Page {
            title: "Strategy map",
            size,
            footer: "",
            keys,
        }
        .draw(context, frame);
        let holds = solver(context).and_then(|solver| solver.holds(self.score, self.opponent));
        let (Some(map), Some(holds)) = (&self.map, holds) else {
            return draw::only_notice(frame, inside, "Working out the map...", theme::PLAIN);
        };

        let heading = wording::map::heading(map.rule, map.is_one_color());
        let heading_rows = text::wrap(&heading, inside.width.into()).len() as u16;
        let rows = [Length(heading_rows), Fill(1), Length(1)];
        let [above, plot, below] = Layout::vertical(rows).areas(inside);
        draw::notice(frame.buffer_mut(), above, &heading, theme::STRONG);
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

/// The map as `pig policy` prints it.
pub fn map_as_text(solver: &Solver, target: u32, columns: u16, look: Look) -> Vec<String> {
    let look = Look {
        colors: Colors::None,
        ..look
    };
    let mut buffer = Buffer::empty(Rect::new(0, 0, columns, 19));
    let map = HoldMap::new(solver, target, look);
    map.render(buffer.area, &mut buffer);
    let mut lines = draw::as_text(&draw::lines_of(&buffer), look);
    let heading = wording::map::heading(map.rule, map.is_one_color());
    lines.extend(text::wrap(&heading, columns.into()));
    lines
}
