//! The pig: the mascot, and what takes the turn total's place after a 1.

use pig_dice::Event;
use ratatui::buffer::Buffer;
use ratatui::layout::{Flex, Layout, Rect, Size};
use ratatui::widgets::Widget;

use super::picture::{Picture, paint};
use super::scene::Scene;
use crate::text;
use crate::ui::animation::Motion;
use crate::ui::{art, draw, theme};
use crate::view::{Look, wording};

/// One face, in pixels.
const FACE: Size = Size::new(16, 14);
const MOUTH_ROW: u16 = 11;

/// The pig's face, as large as there is room for.
pub struct Pig {
    pub look: Look,
    pub mood: Mood,
    /// It then has the mouth of a surprised pig.
    pub is_mouth_open: bool,
}

/// Which face the pig has, in the order of `assets/pig.txt`.
#[derive(Clone, Copy, PartialEq)]
pub enum Mood {
    Friendly,
    Surprised,
    Winking,
    Full,
    Sorry,
}

impl Mood {
    /// It never gloats over a loss that hurts.
    pub fn after(pig: Event) -> Mood {
        match wording::points_lost(pig) {
            0 => Mood::Surprised,
            1..10 => Mood::Winking,
            10..20 => Mood::Full,
            _ => Mood::Sorry,
        }
    }

    fn ascii_eyes(self) -> (&'static str, &'static str) {
        match self {
            Mood::Friendly | Mood::Surprised => ("O", "O"),

            Mood::Winking => ("o", "-"),
            Mood::Full => ("^", "^"),
            Mood::Sorry => (";", ";"),
        }
    }
}

/// The pig, and whose points it has eaten.
pub struct Loss<'a>(pub Scene<'a>);

impl Pig {
    pub fn mascot(look: Look) -> Pig {
        Pig {
            look,
            mood: Mood::Friendly,
            is_mouth_open: false,
        }
    }
    /// How many times the picture is enlarged. With 0, the pig is drawn in ASCII.
    fn scale(&self, room: Size) -> u16 {
        let scale = (room.width / FACE.width).min(2 * room.height / FACE.height);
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
        match self.scale(room) {
            0 => art::size(self.in_ascii(room)),
            scale => Size::new(FACE.width * scale, FACE.height * scale / 2),
        }
    }
}

impl Widget for Pig {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (scale, size) = (self.scale(area.as_size()), self.size(area.as_size()));
        if scale == 0 {
            let (left, right) = self.mood.ascii_eyes();
            let face = self
                .in_ascii(area.as_size())
                .replace('L', left)
                .replace('R', right);
            return Picture(&face, theme::PIG).render(area, buffer);
        }
        let rows: Vec<&[u8]> = art::PIG.lines().map(str::as_bytes).collect();

        let color_at = |x: u16, y: u16| {
            let (x, y) = (x / scale, y / scale);
            let is_open_mouth = self.is_mouth_open && y >= MOUTH_ROW;
            let face = if is_open_mouth {
                Mood::Surprised
            } else {
                self.mood
            };
            let column = face as u16 * (FACE.width + 1) + x;
            match rows.get(usize::from(y))?.get(usize::from(column))? {
                b'#' => Some(theme::PINK),
                b'o' => Some(theme::PIG_SKIN),
                b's' => Some(theme::PIG_SNOUT),
                b'E' => Some(theme::PIG_EYE),
                b'W' => Some(theme::WHITE),
                b't' => Some(theme::RED),
                b'b' => Some(theme::PIG_TEAR),
                _ => None,
            }
        };
        paint(
            draw::centre(area, size.width, size.height),
            buffer,
            color_at,
        );
    }
}

impl Widget for Loss<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let scene = self.0;
        let Some(event) = scene.pig else { return };
        let mood = Mood::after(event);
        let bite = scene.frame_of(Motion::Chew).filter(|_| mood != Mood::Sorry);
        let pig = Pig {
            look: scene.look,
            mood,
            is_mouth_open: bite.is_some_and(|frame| frame % 2 == 0),
        };
        let name = scene.record.name(scene.seat());
        let loses = match wording::points_lost(event) {
            0 => "gets 0".to_string(),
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
