//! What takes the turn total's place after a 1.

use pig_dice::Event;
use ratatui::buffer::Buffer;
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::widgets::Widget;

use super::Picture;
use crate::ui::{art, draw, theme};
use crate::wording;

/// A dazed pig, and what it ate.
pub struct PigPicture(pub Event);

impl Widget for PigPicture {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let loss = match wording::points_lost(self.0) {
            0 => "none lost".to_string(),
            lost if area.height < 7 => format!("{lost} lost"),
            lost => format!("{lost} points lost"),
        };
        let times = (area.width / 18).min(area.height.saturating_sub(2) / 7);
        let pig = match area.height {
            _ if times >= 2 => art::enlarge(art::LARGE_PIG, times - times % 2),
            7.. => art::PIG.to_string(),
            _ => art::SMALL_PIG.to_string(),
        };
        let size = art::size(&pig);
        let [picture, words] = if area.height >= 7 {
            Layout::vertical([size.height, 1])
                .flex(Flex::Center)
                .spacing(1)
                .areas(area)
        } else {
            Layout::horizontal([size.width, 5])
                .flex(Flex::Center)
                .spacing(1)
                .areas(area)
        };
        Picture(&pig, theme::ACCENT).render(picture, buffer);
        draw::notice(buffer, words, &loss, theme::STRONG);
    }
}
