/// The dice of one roll: one die, or two.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Throw {
    dice: [u32; 2],
    count: usize,
}

impl Throw {
    pub(crate) fn one(face: u32) -> Throw {
        Throw {
            dice: [face, 0],
            count: 1,
        }
    }

    pub(crate) fn two(first: u32, second: u32) -> Throw {
        Throw {
            dice: [first, second],
            count: 2,
        }
    }

    /// The face that each die shows, in the order thrown.
    pub fn dice(&self) -> &[u32] {
        &self.dice[..self.count]
    }
}
