use std::fmt;

use super::{GameError, Rolls};

/// A die: its number of faces, and the face showing.
///
/// ```
/// use pig_dice::{Die, Rolls};
///
/// let mut die = Die::new(20)?;
/// die.roll(&mut Rolls::seeded(125))?;
/// assert_eq!(die.to_string(), "8");
/// # Ok::<(), pig_dice::GameError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Die {
    faces: u32,
    face: u32,
}

impl Die {
    /// A die with two faces or more. It shows its highest until it is rolled.
    pub fn new(faces: u32) -> Result<Die, GameError> {
        if faces < 2 {
            return Err(GameError::TooFewFaces);
        }
        Ok(Die { faces, face: faces })
    }

    /// How many faces it has.
    pub fn faces(&self) -> u32 {
        self.faces
    }

    /// The face showing.
    pub fn face(&self) -> u32 {
        self.face
    }

    /// Rolls the die with the next of `rolls`, and returns the face now showing.
    pub fn roll(&mut self, rolls: &mut Rolls) -> Result<u32, GameError> {
        self.face = rolls.next(self.faces)?;
        Ok(self.face)
    }
}

impl Default for Die {
    /// The usual die, with six faces.
    fn default() -> Die {
        Die { faces: 6, face: 6 }
    }
}

impl fmt::Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.face.fmt(f)
    }
}
