//! The coach's panel.

use pig_dice::GameSolver;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::{Block, Paragraph, Widget};

use super::Scene;
use crate::ui::{draw, theme};
use crate::view::wording::coach;

/// The odds of both moves, why one is better, and what a roll puts at stake.
pub struct Coach<'a> {
    pub scene: Scene<'a>,
    pub solver: Option<&'a GameSolver>,
    /// Whether there is a decision for whoever is here to think about.
    pub is_wanted: bool,
}

impl Widget for Coach<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let block = if self.scene.is_roomy {
            draw::panel("Coach")
        } else {
            Block::new()
        };
        let lines = self.lines(block.inner(area));
        Paragraph::new(lines).block(block).render(area, buffer);
    }
}

impl Coach<'_> {
    fn lines(&self, area: Rect) -> Vec<Line<'static>> {
        let (record, game) = (self.scene.record, self.scene.record.game());
        let plain = |words: &str| draw::wrapped(words, area.width, theme::PLAIN);
        if !self.is_wanted {
            return plain("The coach waits for your turn.");
        }
        let outlook = self.solver.and_then(|solver| solver.outlook_in(game));
        let odds = outlook.map(|outlook| outlook.odds);
        let mut lines = match odds {
            Some(odds) if area.height < 4 => draw::wrapped(
                &coach::in_one_line(odds, game.turn_total()),
                area.width,
                theme::STRONG,
            ),
            Some(odds) => {
                let [chances, best] = coach::chances(odds, game.turn_total());
                [
                    plain(&chances),
                    draw::wrapped(&best, area.width, theme::STRONG),
                ]
                .concat()
            }
            None if record.solvable().is_ok() => plain("The coach is thinking..."),
            None if area.height > 3 => plain("This game has no exact odds."),
            None => Vec::new(),
        };
        let stakes = if let (Some(odds), Some(solver)) = (odds, self.solver) {
            lines.extend(plain(&coach::reason(game, odds, solver)));
            coach::risks(game)
        } else {
            coach::stakes(game)
        };
        if usize::from(area.height) > lines.len() + stakes.len() && !lines.is_empty() {
            lines.push(Line::default());
        }
        for stake in stakes {
            lines.extend(plain(&stake));
        }
        lines
    }
}
