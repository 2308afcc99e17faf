/// The dice of one roll: one die, or two.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Throw {
    faces: [u32; 2],
    count: usize,
}

impl Throw {
    pub(super) fn one(face: u32) -> Throw {
        Throw { faces: [face, 0], count: 1 }
    }

    pub(super) fn two(first: u32, second: u32) -> Throw {
        Throw { faces: [first, second], count: 2 }
    }

    /// The faces, in the order thrown.
    pub fn faces(&self) -> &[u32] {
        &self.faces[..self.count]
    }
}
