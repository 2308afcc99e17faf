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
        let usual = (area.width / 2).saturating_sub(2).min(14 + 4 * area.height);
        // The faces of real dice have no words, and share the room of one button or a little more.
        let is_face = |label: &Label| label.does.is_empty();
        let for_face = ((area.width - usual) / 6)
            .saturating_sub(1)
            .min(3 + 2 * area.height);
        let widths = self
            .labels
            .iter()
            .map(|label| if is_face(label) { for_face } else { usual });
        let gap = if self.labels.iter().any(is_face) {
            1
        } else {
            4
        };
        let places = Layout::horizontal(widths)
            .flex(Flex::Center)
            .spacing(gap)
            .split(area);
        for (index, (label, &place)) in self.labels.iter().zip(places.iter()).enumerate() {
            let is_likely = match self.labels.get(self.likely) {
                Some(likely) => index == self.likely || (is_face(label) && is_face(likely)),
                None => false,
            };
            let style = if !label.is_allowed {
                theme::QUIET
            } else if is_likely {
                theme::label(self.color)
            } else {
                theme::label(theme::SLATE)
            };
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
                draw::span(words.trim_end(), style),
            );
        }
    }
}
