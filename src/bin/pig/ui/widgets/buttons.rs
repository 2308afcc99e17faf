//! The buttons under the question.

use ratatui::Frame;
use ratatui::layout::{Flex, Layout, Margin, Rect};
use ratatui::style::Color;

use crate::text;
use crate::ui::keymap::Label;
use crate::ui::{Context, draw, theme};

/// What can be done now. A move keeps its place, so that a finger can stay on it.
pub struct Buttons {
    pub labels: Vec<Label>,
    /// Which of them is the likely choice, and has the colour.
    pub likely: usize,
    pub color: Color,
}

impl Buttons {
    pub fn draw(self, area: Rect, context: &Context, frame: &mut Frame) {
        let width = (area.width / 2).saturating_sub(2).min(14 + 4 * area.height);
        let places = Layout::horizontal(vec![width; self.labels.len()])
            .flex(Flex::Center)
            .spacing(4)
            .split(area);
        for (index, (label, &place)) in self.labels.iter().zip(places.iter()).enumerate() {
            let style = theme::label(if index == self.likely {
                self.color
            } else {
                theme::SLATE
            });
            let (before, after) = label.arrows();
            let words = format!(
                "{before}{}  {}{after}",
                label.key,
                text::capitalise(&label.does)
            );
            // A finger is wider than a row.
            context
                .targets
                .add(place.outer(Margin::new(1, 1)), &label.actions);
            frame.buffer_mut().set_style(place, style);
            draw::centred(
                frame.buffer_mut(),
                draw::centre(place, place.width, 1),
                draw::span(words, style),
            );
        }
    }
}
