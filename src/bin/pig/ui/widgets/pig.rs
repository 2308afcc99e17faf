//! The pig: the mascot, and what takes the turn total's place after a 1.

use ratatui::buffer::Buffer;
use ratatui::layout::{Flex, Layout, Rect, Size};
use ratatui::widgets::Widget;

use super::picture::{Picture, paint};
use super::scene::Scene;
use crate::text;
use crate::ui::animation::Motion;
use crate::ui::{art, draw, theme};
use crate::view::{Look, wording};

/// The pig's face, as large as there is room for.
pub struct Pig {
    pub look: Look,
    pub mood: Mood,
}

/// What the pig is doing.
#[derive(Clone, Copy, PartialEq)]
pub enum Mood {
    Friendly,
    Chewing,
    /// It winks, and licks its lips.
    Fed,
}

/// The pig, and whose points it has eaten.
pub struct Loss<'a>(pub Scene<'a>);

impl Pig {
    /// How many times the picture is enlarged. With 0, the pig is drawn in ASCII.
    fn scale(&self, room: Size) -> u16 {
        let pixels = art::size(art::PIG);
        let scale = (room.width / pixels.width).min(2 * room.height / pixels.height);
        if self.look.has_pixels() { scale } else { 0 }
    }

    fn in_ascii(&self, room: Size) -> &'static str {
        match self.mood {
            Mood::Friendly => art::ASCII_MASCOT,
            _ if room.height >= 5 => art::ASCII_PIG,
            _ => art::SMALL_ASCII_PIG,
        }
    }

    pub fn size(&self, room: Size) -> Size {
        let pixels = art::size(art::PIG);
        match self.scale(room) {
            0 => art::size(self.in_ascii(room)),
            scale => Size::new(pixels.width * scale, pixels.height * scale / 2),
        }
    }
}

impl Widget for Pig {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (scale, size) = (self.scale(area.as_size()), self.size(area.as_size()));
        if scale == 0 {
            return Picture(self.in_ascii(area.as_size()), theme::PIG).render(area, buffer);
        }
        let rows: Vec<&[u8]> = art::PIG.lines().map(str::as_bytes).collect();
        paint(
            draw::centre(area, size.width, size.height),
            buffer,
            |x, y| {
                let letter = *rows
                    .get(usize::from(y / scale))?
                    .get(usize::from(x / scale))?;
                // `E` and `e` are an eye, `W`, `w` and `v` the one that winks, `m` the mouth and `t` the tongue.
                match (letter, self.mood) {
                    (b'.', _) => None,
                    (b'#', _) => Some(theme::PINK),
                    (b's', _) => Some(theme::PIG_SNOUT),
                    (b't', Mood::Fed) => Some(theme::RED),
                    (b'E' | b'W', _) | (b'm', Mood::Fed) | (b'm' | b't', Mood::Chewing) => {
                        Some(theme::PIG_EYE)
                    }
                    (b'e', Mood::Friendly | Mood::Fed)
                    | (b'w', Mood::Friendly)
                    | (b'v', Mood::Fed) => Some(theme::PIG_EYE),
                    _ => Some(theme::PIG_SKIN),
                }
            },
        );
    }
}

impl Widget for Loss<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let scene = self.0;
        let mood = match scene.frame_of(Motion::Chew) {
            Some(frame) if frame % 2 == 0 => Mood::Chewing,
            _ => Mood::Fed,
        };
        let pig = Pig {
            look: scene.look,
            mood,
        };
        let name = scene.record.name(scene.seat());
        let loses = match scene.pig.map_or(0, wording::points_lost) {
            0 => "gets nothing".to_string(),
            lost => format!("loses {lost}"),
        };
        let (picture, words, loss);
        if area.height >= 6 {
            let size = pig.size(Size::new(area.width, area.height - 1));
            [picture, words] = Layout::vertical([size.height, 1])
                .flex(Flex::Center)
                .areas(area);
            loss = draw::after_name(name, &[&format!(" {loses}")], words.width);
        } else {
            let size = pig.size(Size::new(0, area.height.min(3)));
            let rest = area.width.saturating_sub(size.width + 1);
            [picture, words] = Layout::horizontal([size.width, rest])
                .spacing(1)
                .areas(draw::centre(area, area.width, 3));
            loss = format!("{}\n{loses}", text::shorten(name, rest.into()));
        }
        pig.render(picture, buffer);
        draw::notice(buffer, words, &loss, theme::STRONG);
    }
}
