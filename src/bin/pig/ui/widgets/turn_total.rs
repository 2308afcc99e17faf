//! The turn total.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::widgets::Widget;

use super::{Picture, Scene};
use crate::ui::{art, draw, theme};

/// The points rolled so far in this turn, as large as there is room for.
pub struct TurnTotal<'a>(pub Scene<'a>);

impl Widget for TurnTotal<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let scene = self.0;
        let [label, number] = if area.height >= 5 {
            Layout::vertical([Length(1), Fill(1)])
                .spacing(1)
                .areas(area)
        } else {
            Layout::horizontal([Length(5), Fill(1)]).areas(area)
        };
        draw::notice(buffer, label, "turn total", theme::QUIET);
        let color = if scene.has_win_in_hand() {
            theme::GOLD
        } else {
            scene.color()
        };
        let (_, total) = scene.points(scene.seat());
        let digits = art::number(total, number.as_size(), scene.look);
        Picture(
            &digits.unwrap_or(total.to_string()),
            theme::STRONG.fg(color),
        )
        .render(number, buffer);
    }
}
