//! A die.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect, Size};
use ratatui::style::Color;
use ratatui::widgets::Widget;

use super::picture::{Picture, paint};
use super::scene::Scene;
use crate::ui::animation::Motion;
use crate::ui::{art, theme};
use crate::view::Look;

/// A painted die is at least so many pixels wide.
const LEAST_SIDE: u16 = 9;

/// A 1 is left out, since it would be a false alarm.
const TUMBLING_FACES: [u32; 5] = [3, 6, 2, 5, 4];

/// The die is on its corner for so many frames of a tumble. Turning it means sending all of it again.
const FRAMES_ON_CORNER: usize = 3;
/// So dice that are wider than this together only change their faces, and a slow link keeps up.
const MAX_TURNING_WIDTH: u16 = 28;

/// A die at rest, or in the air.
pub struct Die {
    /// `None` before the first roll of a turn.
    face: Option<u32>,
    /// A die of more than six faces shows a number instead of pips.
    faces: u32,
    is_pig: bool,
    is_on_corner: bool,
    /// How far across and down each pip is from the middle, once the die's size is known.
    pip_places: Vec<(f32, f32)>,
    /// How many dice there are.
    count: u16,
    look: Look,
}

impl Die {
    /// One die of the latest roll.
    pub fn of(scene: Scene, index: usize) -> Die {
        let faces = scene.record.game().rules().faces;
        let count = scene.record.game().rules().dice_count() as u16;
        let mut die = Die {
            face: None,
            faces,
            is_pig: false,
            is_on_corner: false,
            pip_places: Vec::new(),
            count,
            look: scene.look,
        };
        if let Some(frame) = scene.frame_of(Motion::Tumble) {
            // These faces go by how far the game has come, and never by its dice.
            let step = 3 * scene.record.entries().len() + 2 * index + frame;
            let lap = (step / TUMBLING_FACES.len()) as u32;
            die.face =
                Some((TUMBLING_FACES[step % TUMBLING_FACES.len()] - 1 + 6 * lap) % faces + 1);
            die.is_on_corner = frame < FRAMES_ON_CORNER;
        } else if let Some(throw) = scene.roll().and_then(|roll| roll.throw()) {
            die.face = Some(throw.dice()[index]);
            die.is_pig = scene.pig.is_some() && die.face == Some(1);
        }
        die
    }

    /// The largest die that fits.
    pub fn size(room: Size, look: Look) -> Size {
        let mut side = room.width.min(2 * room.height);
        if look.has_pixels() && side >= LEAST_SIDE {
            // The middle pip has to be in the very middle.
            while !(side - pip_size(side)).is_multiple_of(2) {
                side -= 1;
            }
            return Size::new(side, side.div_ceil(2));
        }
        // A plain die is seven pips wide, counting the spaces between.
        let mut pip = side / 7;
        if !look.has_half_blocks() {
            pip -= pip % 2;
        }
        if pip < 2 {
            Size::new(7, 3)
        } else {
            Size::new(7 * pip, (7 * pip).div_ceil(2))
        }
    }

    fn pips(&self) -> u32 {
        self.face.filter(|_| self.faces <= 6).unwrap_or(0)
    }

    fn ink(&self) -> Color {
        if self.is_pig {
            theme::RED
        } else {
            theme::DIE_PIP
        }
    }

    /// The colour at a pixel of a die that is `side` pixels wide.
    fn color_at(&self, x: u16, y: u16, side: u16) -> Option<Color> {
        // Measure from the middle. A spare half row goes on top, to keep the die off the title.
        let half = f32::from(side) / 2.0;
        let x = f32::from(x) + 0.5 - half;
        let y = f32::from(y) + 0.5 - half - f32::from(side % 2);

        // How far the pixel is inside the outline, whose corners are cut off.
        let from_side = half - x.abs().max(y.abs());
        let from_corner = if self.is_on_corner {
            half + 1.0
        } else {
            2.0 * half - 1.5
        } - x.abs()
            - y.abs();
        match from_side.min(from_corner) {
            ..=0.0 => None,
            ..=1.0 => Some(theme::DIE_EDGE),
            _ if self.is_in_pip(x, y, side) => Some(self.ink()),
            _ => Some(theme::DIE_FACE),
        }
    }

    fn is_in_pip(&self, x: f32, y: f32, side: u16) -> bool {
        // A die on its corner is a little smaller, so that it still fits.
        let size = f32::from(pip_size(side) - u16::from(self.is_on_corner)).max(1.0);
        let within = -size / 2.0..size / 2.0;
        for (across, down) in &self.pip_places {
            let (x, y) = (x - across, y - down);
            // The corners of a large pip are rounded too.
            let is_corner = size >= 5.0 && x.abs().min(y.abs()) > size / 2.0 - 1.0;
            if within.contains(&x) && within.contains(&y) && !is_corner {
                return true;
            }
        }
        false
    }

    /// Where the pips go on a die that is `side` pixels wide.
    fn place_pips(&self, side: u16) -> Vec<(f32, f32)> {
        let spacing = (f32::from(side) / 4.0).round();
        let mut places = Vec::new();
        for (column, row) in (0..9).map(|place| (place % 3, place / 3)) {
            let (mut across, mut down) = (
                (column as f32 - 1.0) * spacing,
                (row as f32 - 1.0) * spacing,
            );
            if self.is_on_corner {
                (across, down) = ((across - down) * 0.45, (across + down) * 0.45);
            }
            if art::has_pip(self.pips(), column, row) {
                places.push((across.round(), down.round()));
            }
        }
        places
    }
}

fn pip_size(side: u16) -> u16 {
    (side + 1) * 3 / 16
}

impl Widget for Die {
    fn render(mut self, mut area: Rect, buffer: &mut Buffer) {
        self.is_on_corner &= self.count * area.width <= MAX_TURNING_WIDTH;
        let pips = self.pips();
        // Without pixels it is drawn in reverse, which any terminal can do.
        let mut style = if self.is_pig {
            theme::PIG
        } else {
            theme::PLAIN
        }
        .reversed();
        if self.look.has_pixels() && area.width >= LEAST_SIDE {
            self.pip_places = self.place_pips(area.width);
            paint(area, buffer, |x, y| self.color_at(x, y, area.width));
            style = theme::STRONG.fg(self.ink()).bg(theme::DIE_FACE);
            // Any writing goes in the middle of the face, which starts below the edge.
            area.y += 1;
            area.height -= 1;
        } else if area.width < 14 {
            Picture(&small_holes(pips), style).render(area, buffer);
        } else {
            Picture(&holes(pips, area.width / 7, self.look), style).render(area, buffer);
        }

        let inscription = match self.face {
            Some(face) if self.is_on_corner && pips == 0 => face.to_string(),
            None => "?".to_string(),
            Some(_) if pips > 0 => return,
            Some(face) => {
                let room = area.inner(Margin::new(area.width / 7, 1)).as_size();
                art::number(face, room, self.look).unwrap_or(face.to_string())
            }
        };
        Picture(&inscription, style).render(area, buffer);
    }
}

/// All that is not die: the pips, the rounded corners, and the rest of a last half row.
fn holes(face: u32, pip: u16, look: Look) -> String {
    let (pip, side) = (usize::from(pip), 7 * usize::from(pip));
    let is_hole = |x: usize, y: usize| {
        let is_corner = (x == 0 || x == side - 1) && (y == 0 || y == side - 1);
        let (column, row) = (x / pip, y / pip);
        let is_pip = column % 2 == 1 && row % 2 == 1 && art::has_pip(face, column / 2, row / 2);
        is_pip || (is_corner && look.has_half_blocks()) || y == side
    };
    art::from_pixels(side as u16, side.next_multiple_of(2) as u16, 1, is_hole)
}

fn small_holes(face: u32) -> String {
    let mut picture = String::new();
    for row in 0..3 {
        for column in 0..3 {
            picture += if art::has_pip(face, column, row) {
                " ●"
            } else {
                "  "
            };
        }
        picture += " \n";
    }
    picture
}
