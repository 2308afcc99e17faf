//! A die.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect, Size};
use ratatui::style::Style;
use ratatui::widgets::Widget;

use super::{Picture, Scene};
use crate::ui::{art, theme};

/// A solid die. It is drawn in reverse, which needs neither colour nor Unicode.
pub struct Die {
    /// `None` before the first roll of a turn.
    face: Option<u32>,
    /// A die of more than six faces shows a number instead of pips.
    faces: u32,
    style: Style,
    ascii: bool,
}

impl Die {
    /// One die of the latest roll, tumbling or at rest.
    pub fn of(scene: Scene, index: usize) -> Die {
        let faces = scene.record.game().rules().faces;
        let throw = scene.roll().and_then(|roll| roll.throw());
        // The faces on the way lead up to the last one, and never come from the game's dice.
        let turns = scene.steps_to_go * (1 + 4 * index as u32);
        let is_red = scene.pig.is_some() && scene.steps_to_go == 0;
        Die {
            face: throw.map(|throw| (throw.dice()[index] - 1 + turns) % faces + 1),
            faces,
            style: if is_red { theme::BAD } else { theme::PLAIN },
            ascii: scene.ascii,
        }
    }

    /// The largest die that fits. It is seven pips wide, counting the spaces between.
    pub fn size(room: Size, ascii: bool) -> Size {
        let mut pip = (room.width / 7).min(2 * room.height / 7);
        if ascii {
            pip -= pip % 2;
        }
        if pip < 2 {
            Size::new(7, 3)
        } else {
            Size::new(7 * pip, (7 * pip).div_ceil(2))
        }
    }
}

impl Widget for Die {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let style = self.style.reversed();
        let pips = self.face.filter(|_| self.faces <= 6).unwrap_or(0);
        let holes = if area.width < 14 {
            small_holes(pips)
        } else {
            holes(pips, area.width / 7, self.ascii)
        };
        Picture(&holes, style).render(area, buffer);

        let inscription = match self.face {
            None => "?".to_string(),
            Some(_) if pips > 0 => return,
            Some(face) => {
                let room = area.inner(Margin::new(area.width / 7, 1)).as_size();
                art::number(face, room, self.ascii).unwrap_or(face.to_string())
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
