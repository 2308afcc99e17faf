//! A die.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect, Size};
use ratatui::style::Color;
use ratatui::widgets::Widget;

use super::picture::{Picture, paint};
use super::scene::Scene;
use crate::ui::animation::Motion;
use crate::ui::{Look, art, theme};

/// A painted die is at least so many pixels wide.
const LEAST_SIDE: u16 = 9;

/// A 1 is left out, since it would be a false alarm.
const TUMBLING_FACES: [u32; 5] = [3, 6, 2, 5, 4];

/// In degrees, for each frame of a tumble. A change of tilt redraws the whole die, so there are few.
const TILTS: [f32; 5] = [45.0, 135.0, 20.0, 0.0, 0.0];

/// A die at rest, or in the air.
pub struct Die {
    /// `None` before the first roll of a turn.
    face: Option<u32>,
    /// A die of more than six faces shows a number instead of pips.
    faces: u32,
    is_pig: bool,
    /// How far it is turned, in degrees.
    tilt: f32,
    look: Look,
}

impl Die {
    /// One die of the latest roll.
    pub fn of(scene: Scene, index: usize) -> Die {
        let faces = scene.record.game().rules().faces;
        let mut die = Die {
            face: None,
            faces,
            is_pig: false,
            tilt: 0.0,
            look: scene.look,
        };
        if let Some(frame) = scene.frame_of(Motion::Tumble) {
            // These faces go by how far the game has come, and never by its dice.
            let step = 3 * scene.record.entries().len() + 2 * index + frame;
            let lap = (step / TUMBLING_FACES.len()) as u32;
            die.face =
                Some((TUMBLING_FACES[step % TUMBLING_FACES.len()] - 1 + 6 * lap) % faces + 1);
            die.tilt = TILTS[frame];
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
        // Measure from the middle, and undo the turn. A turned die is smaller, so that it still fits.
        let half = f32::from(side) / 2.0;
        let (x, y) = (f32::from(x) + 0.5 - half, f32::from(y) + 0.5 - half);
        let (sin, cos) = self.tilt.to_radians().sin_cos();
        let shrink = 1.0 + (sin.abs() + cos.abs() - 1.0) * 0.7;
        let (x, y) = ((x * cos + y * sin) * shrink, (y * cos - x * sin) * shrink);

        // How far the pixel is inside the outline, whose corners are round.
        let radius = half / 3.0;
        let (past_x, past_y) = (x.abs() - (half - radius), y.abs() - (half - radius));
        let depth = radius - past_x.max(0.0).hypot(past_y.max(0.0));
        if depth < 0.2 {
            return None;
        }
        if depth < shrink {
            return Some(theme::DIE_EDGE);
        }

        let pip = f32::from(pip_size(side));
        let spacing = (half * 0.55).round().max(pip + 1.0);
        let nearest = |place: f32| (place / spacing).round().clamp(-1.0, 1.0);
        let (column, row) = (nearest(x), nearest(y));
        let (x, y) = (x - column * spacing, y - row * spacing);
        let is_in_pip = x.abs().max(y.abs()) < pip / 2.0 && x.hypot(y) < (pip / 2.0 + 0.1).max(1.5);
        let has_pip = art::has_pip(self.pips(), (column + 1.0) as usize, (row + 1.0) as usize);
        Some(if is_in_pip && has_pip {
            self.ink()
        } else {
            theme::DIE_FACE
        })
    }
}

fn pip_size(side: u16) -> u16 {
    (side + 1) * 3 / 16
}

impl Widget for Die {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (pips, ascii) = (self.pips(), !self.look.has_half_blocks());
        // Without pixels it is drawn in reverse, which any terminal can do.
        let mut style = if self.is_pig {
            theme::PIG
        } else {
            theme::PLAIN
        }
        .reversed();
        if self.look.has_pixels() && area.width >= LEAST_SIDE {
            paint(area, buffer, |x, y| self.color_at(x, y, area.width));
            style = theme::STRONG.fg(self.ink()).bg(theme::DIE_FACE);
        } else if area.width < 14 {
            Picture(&small_holes(pips), style).render(area, buffer);
        } else {
            Picture(&holes(pips, area.width / 7, ascii), style).render(area, buffer);
        }

        let inscription = match self.face {
            Some(face) if self.tilt != 0.0 && pips == 0 => face.to_string(),
            None => "?".to_string(),
            Some(_) if pips > 0 => return,
            Some(face) => {
                let room = area.inner(Margin::new(area.width / 7, 1)).as_size();
                art::number(face, room, ascii).unwrap_or(face.to_string())
            }
        };
        Picture(&inscription, style).render(area, buffer);
    }
}

/// All that is not die: the pips, the rounded corners, and the rest of a last half row.
fn holes(face: u32, pip: u16, ascii: bool) -> String {
    let (pip, side) = (usize::from(pip), 7 * usize::from(pip));
    let is_hole = |x: usize, y: usize| {
        let is_corner = (x == 0 || x == side - 1) && (y == 0 || y == side - 1);
        let (column, row) = (x / pip, y / pip);
        let is_pip = column % 2 == 1 && row % 2 == 1 && art::has_pip(face, column / 2, row / 2);
        is_pip || (is_corner && !ascii) || y == side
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
