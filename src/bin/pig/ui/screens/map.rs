//! The strategy map, with a cursor that reads out any position.

use std::time::Instant;

use pig_dice::{GameSolver, Solver};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Size};

use super::page::{self, Page};
use super::screen::{Response, Screen, usual_response};
use crate::host::Needs;
use crate::play::{GameKind, Record, Role};
use crate::ui::keymap::{self, Binding, CLOSE, HELP, KeyAction, MAP, QUIT, Scroll};
use crate::ui::widgets::HoldMap;
use crate::ui::{Context, Look, draw, theme};
use crate::wording;

const COLUMNS: u16 = 160;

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

    fn why_no_map(&self) -> Option<String> {
        Solver::covers(self.kind.rules, self.kind.players)
            .err()
            .map(wording::map::no_map)
    }
}

impl Screen for MapPage {
    fn keys(&self, _: &Context) -> Vec<Binding> {
        [MAP, HELP, CLOSE, QUIT].concat()
    }

    fn needs(&self, _: &Context) -> Needs {
        let solver = self.why_no_map().is_none().then_some(self.kind);
        Needs {
            solver,
            ..Needs::default()
        }
    }

    fn update(&mut self, context: &Context, _: Instant) {
        let mut size = page::room(context, COLUMNS);
        size.height = size.height.saturating_sub(rows_of_words(size));
        if let Some(solver) = solver(context)
            && self.map.as_ref().is_none_or(|map| map.size != size)
        {
            self.map = Some(HoldMap::new(solver, self.kind.rules.target, size));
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
            let words = self
                .why_no_map()
                .unwrap_or("Working out the map...".to_string());
            return draw::only_notice(frame, inside, &words, theme::PLAIN);
        };

        let [above, plot] = Layout::vertical([Length(rows_of_words(size)), Fill(1)]).areas(inside);
        frame.render_widget(map, plot);
        map.mark(self.score, self.opponent, plot, frame.buffer_mut());
        let words = wording::map::advice(holds, self.score, self.opponent, self.kind.rules.target);
        draw::only_notice(frame, above, &words, theme::STRONG);
    }
}

fn solver<'a>(context: &Context<'a>) -> Option<&'a Solver> {
    context.view.solver.and_then(GameSolver::as_solver)
}

fn rows_of_words(room: Size) -> u16 {
    if room.width < 60 { 2 } else { 1 }
}

/// The map as `pig policy` prints it.
pub fn map_as_text(solver: &Solver, target: u32, columns: u16, look: Look) -> Vec<String> {
    let map = HoldMap::new(solver, target, Size::new(columns, 20));
    draw::as_text(&map.lines(), look)
}
