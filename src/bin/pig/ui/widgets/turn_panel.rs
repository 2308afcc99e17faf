//! The panel of the turn that is being played: whose it is, and where the dice and the turn total go.

use pig_dice::Event;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Margin, Rect, Size};
use ratatui::style::Color;
use ratatui::widgets::{Block, Borders, Widget};

use super::{Die, Scene};
use crate::ui::animation::Motion;
use crate::ui::{draw, theme};

/// A larger die would take too long to tumble over a slow link.
const MAX_DIE_ROWS: u16 = 13;

/// A frame in the player's colour.
pub struct TurnPanel<'a>(pub Scene<'a>);

impl TurnPanel<'_> {
    /// Draws the panel, and returns the places of the dice and of the turn total.
    pub fn draw(self, area: Rect, buffer: &mut Buffer) -> (Vec<Rect>, Rect) {
        let scene = self.0;
        let inside = self.frame(area, buffer);
        let count = scene.record.game().rules().dice_count() as u16;
        let for_total = match inside.height {
            ..6 => 19,
            _ => (inside.width / (count + 1)).max(17) - 1,
        };
        let for_dice = inside.width.saturating_sub(for_total + count) / count;
        let rows = inside.height - inside.height / 9;
        let die = Die::size(Size::new(for_dice, rows.min(MAX_DIE_ROWS)), scene.look);
        let widths = [Length((die.width + 1) * count - 1), Length(for_total)];
        let [dice, total] = Layout::horizontal(widths)
            .flex(Flex::SpaceEvenly)
            .areas(inside);
        let dice = Layout::horizontal(vec![Fill(1); count.into()])
            .spacing(1)
            .split(draw::centre(dice, dice.width, die.height));
        let height = if scene.pig.is_some() {
            die.height + 3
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
        let place = area.inner(Margin::new(2, 0));
        let (title, color) = self.title(place.width.saturating_sub(2));
        let block = block.border_style(theme::shape(color));
        let inside = block.inner(area);
        block.render(area, buffer);
        if scene.has_win_in_hand() {
            sprinkle_stars(area, buffer);
        }

        let title = draw::span(format!(" {title} "), theme::label(color));
        if scene.is_roomy {
            draw::line(buffer, place, title);
        } else {
            draw::centred(buffer, place, title);
        }
        inside
    }

    fn title(&self, columns: u16) -> (String, Color) {
        let (scene, record) = (self.0, self.0.record);
        let about = |seat, ending| draw::after_name(record.name(seat), &[ending], columns);
        match (scene.pig, record.game().winner()) {
            (Some(Event::Wipeout { .. }), _) => ("Wipeout!".to_string(), theme::PINK),
            (Some(_), _) => ("Pig!".to_string(), theme::PINK),
            (None, Some(winner)) => (about(winner, " wins"), theme::player(record, winner)),
            _ if scene.frame_of(Motion::Bank).is_some() => {
                (about(scene.seat(), " holds"), scene.color())
            }
            _ if scene.has_win_in_hand() => (about(scene.seat(), " can win!"), theme::GOLD),
            _ => (about(scene.seat(), "'s turn"), scene.color()),
        }
    }
}

/// Puts stars along the lines of a frame.
fn sprinkle_stars(area: Rect, buffer: &mut Buffer) {
    for position in area.positions() {
        if buffer[position].symbol() == "─" && (position.x - area.x) % 3 == 1 {
            buffer[position].set_char('★');
        }
    }
}
