//! The panel of the turn that is being played: whose it is, and where the dice and the turn total go.

use pig_dice::Event;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Rect, Size};
use ratatui::style::Color;
use ratatui::widgets::{Block, Borders, Widget};

use super::{Die, Picture, Scene};
use crate::ui::{art, draw, theme};

/// A frame in the player's colour.
pub struct TurnPanel<'a>(pub Scene<'a>);

impl TurnPanel<'_> {
    /// Draws the panel, and returns the places of the dice and of the turn total.
    pub fn draw(self, area: Rect, buffer: &mut Buffer) -> (Vec<Rect>, Rect) {
        let scene = self.0;
        let mut inside = self.frame(area, buffer);
        if inside.height >= 20 {
            let [above, below] =
                Layout::vertical([Length(inside.height / 3), Fill(1)]).areas(inside);
            let room = Size::new(above.width, above.height - 1);
            if let Some(name) = art::letters(scene.record.name(scene.seat()), room, scene.ascii) {
                Picture(&name, theme::figure(scene.color())).render(above, buffer);
                inside = below;
            }
        }

        let count = scene.record.game().rules().dice_count() as u16;
        let for_total = (inside.width / (count + 1)).max(if inside.height < 5 { 17 } else { 15 });
        let room = Size::new(
            inside.width.saturating_sub(for_total + 3) / count,
            inside.height,
        );
        let die = Die::size(room, scene.ascii);
        let widths = [Length((die.width + 1) * count - 1), Length(for_total)];
        let [dice, total] = Layout::horizontal(widths)
            .flex(Flex::SpaceEvenly)
            .areas(inside);
        let dice = Layout::horizontal(vec![Fill(1); count.into()])
            .spacing(1)
            .split(draw::centre(dice, dice.width, die.height));
        let height = if scene.pig.is_some() {
            total.height
        } else {
            die.height
        };
        (dice.to_vec(), draw::centre(total, total.width, height))
    }

    /// Draws as much of a frame as there is room for, and returns the room inside it.
    fn frame(&self, area: Rect, buffer: &mut Buffer) -> Rect {
        let scene = self.0;
        let block = match area.height {
            _ if scene.is_roomy => draw::panel(""),
            4.. => Block::new().borders(Borders::TOP),
            _ => return area,
        };
        let block = block.border_style(theme::shape(scene.color()));
        let inside = block.inner(area);
        block.render(area, buffer);

        let place = Rect {
            x: area.x + 2,
            width: area.width.saturating_sub(4),
            ..area
        };
        let room = place.width.saturating_sub(2);
        let (title, color) = match (scene.pig, scene.record.game().winner()) {
            (Some(Event::Wipeout { .. }), _) => ("Wipeout!".to_string(), Color::Red),
            (Some(_), _) => ("Pig!".to_string(), Color::Red),
            (None, Some(winner)) => (
                draw::after_name(scene.record.name(winner), &[" wins"], room),
                theme::player(scene.record, winner),
            ),
            (None, None) => (
                draw::after_name(scene.record.name(scene.seat()), &["'s turn"], room),
                scene.color(),
            ),
        };
        let title = draw::span(format!(" {title} "), theme::label(color));
        if scene.is_roomy {
            draw::line(buffer, place, title);
        } else {
            draw::centred(buffer, place, title);
        }
        inside
    }
}
