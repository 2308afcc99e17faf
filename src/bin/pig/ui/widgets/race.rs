//! The two scores of a question in practice.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Span;
use ratatui::widgets::Widget;

use super::{Picture, score_bar};
use crate::ui::{art, draw, theme};
use crate::view::Look;

/// Your score and theirs, each with a bar to the target.
pub struct Race {
    pub scores: [u32; 2],
    /// The turn total that you mean to hold at.
    pub aim: u32,
    pub target: u32,
    pub look: Look,
}

impl Widget for Race {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let halves = Layout::vertical([Fill(1); 2]).areas::<2>(area);
        let digits = (self.target - 1).to_string().len().max(2) as u16;
        for (seat, (name, half)) in ["You", "They"].into_iter().zip(halves).enumerate() {
            let (score, color) = (self.scores[seat], theme::PLAYERS[seat]);
            let large = if half.height >= 3 { 4 * digits + 1 } else { 0 };
            // A lower block keeps the bars of neighbouring rows from running together.
            let block = if half.height > 1 { "█" } else { "▆" };
            let widths = [Length(6 + digits), Fill(1), Length(large)];
            let [label, bar, number] = Layout::horizontal(widths).areas(half);
            let middle = |column: Rect| draw::centre(column, column.width, 1);

            let words = format!("{name:4} {score}");
            draw::line(
                buffer,
                middle(label),
                Span::styled(words, theme::STRONG.fg(color)),
            );
            let aim = if seat == 0 {
                self.aim.min(self.target)
            } else {
                0
            };
            draw::line(
                buffer,
                middle(bar),
                score_bar((score, aim), self.target, bar.width, block, color),
            );
            if let Some(picture) = art::number(score, number.as_size(), self.look) {
                Picture(&picture, theme::shape(color)).render(number, buffer);
            }
        }
    }
}
