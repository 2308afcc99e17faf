//! The turn that is being played: whose it is, the dice, and the turn total or the pig that took it.

use pig_dice::Event;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Rect, Size};
use ratatui::style::Color;
use ratatui::widgets::{Block, Borders, Widget};

use super::dice::Die;
use super::{Picture, Scene};
use crate::ui::{art, draw, theme};
use crate::wording;

/// The whole panel, framed in the player's colour.
pub struct Turn<'a>(pub Scene<'a>);

/// The dice of the latest roll, tumbling or at rest.
struct Dice<'a>(Scene<'a>);

/// The turn total, as large as there is room for.
struct TurnTotal<'a>(Scene<'a>);

/// A dazed pig, and what it ate.
struct PigPicture(Event);

impl Widget for Turn<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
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
        Dice(scene).render(draw::centre(dice, dice.width, die.height), buffer);
        match scene.pig {
            Some(pig) => PigPicture(pig).render(total, buffer),
            None => TurnTotal(scene).render(draw::centre(total, total.width, die.height), buffer),
        }
    }
}

impl Turn<'_> {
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

impl Widget for Dice<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let scene = self.0;
        let rules = scene.record.game().rules();
        let throw = scene.roll().and_then(|roll| roll.throw());
        let is_red = scene.pig.is_some() && scene.steps_to_go == 0;
        let style = if is_red { theme::BAD } else { theme::PLAIN };

        let places = Layout::horizontal(vec![Fill(1); rules.dice_count()])
            .spacing(1)
            .split(area);
        for (index, &place) in places.iter().enumerate() {
            // The faces on the way lead up to the last one, and never come from the game's dice.
            let turns = scene.steps_to_go * (1 + 4 * index as u32);
            let face = throw.map(|throw| (throw.dice()[index] - 1 + turns) % rules.faces + 1);
            Die {
                face,
                faces: rules.faces,
                style,
                ascii: scene.ascii,
            }
            .render(place, buffer);
        }
    }
}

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
        draw::notice(buffer, label, "turn total", theme::PLAIN);
        let total = scene.record.game().turn_total();
        let digits = art::number(total, number.as_size(), scene.ascii);
        Picture(
            &digits.unwrap_or(total.to_string()),
            theme::figure(scene.color()),
        )
        .render(number, buffer);
    }
}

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
