//! The turn total.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::widgets::Widget;

use super::{Picture, Scene};
use crate::text;
use crate::ui::{art, draw, theme};

/// The width of the label, where it is beside the number.
const SIDE_LABEL: u16 = 7;

/// The points rolled so far in this turn, or just banked, as large as there is room for.
pub struct TurnTotal<'a>(pub Scene<'a>);

impl Widget for TurnTotal<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let scene = self.0;
        let is_tall = area.height >= 5;
        let (words, figures, color) = match scene.hold() {
            Some((seat, banked)) => {
                let room = if is_tall {
                    area.width.saturating_sub(6)
                } else {
                    SIDE_LABEL
                };
                let name = text::shorten(scene.record.name(seat), room.into());
                let gap = if is_tall { ' ' } else { '\n' };
                (
                    format!("{name}{gap}holds"),
                    format!("+{banked}"),
                    theme::player(scene.record, seat),
                )
            }
            None => {
                let total = scene.record.in_hand(scene.seat());
                let color = if scene.has_win_in_hand() {
                    theme::GOLD
                } else {
                    scene.color()
                };
                ("turn total".to_string(), total.to_string(), color)
            }
        };

        let [label, number] = if is_tall {
            Layout::vertical([Length(1), Fill(1)])
                .spacing(1)
                .areas(area)
        } else {
            Layout::horizontal([Length(SIDE_LABEL), Fill(1)]).areas(area)
        };
        draw::notice(buffer, label, &words, theme::QUIET);
        let digits = art::number(&figures, number.as_size(), scene.look);
        Picture(&digits.unwrap_or(figures), theme::STRONG.fg(color)).render(number, buffer);
    }
}
