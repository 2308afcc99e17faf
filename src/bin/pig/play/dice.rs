//! The faces of one throw, and reading them as people type them.

use pig_dice::Rules;

use crate::text;

/// The faces of one die or two.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Dice(pub u32, pub Option<u32>);

impl Dice {
    pub fn new(faces: &[u32]) -> Option<Dice> {
        match *faces {
            [only] => Some(Dice(only, None)),
            [first, second] => Some(Dice(first, Some(second))),
            _ => None,
        }
    }

    /// Reads "5", or two dice as "3 4", "3,4", "3+4" or "34". It is for the rules to refuse a face.
    pub fn parse(typed: &str, rules: Rules) -> Option<Dice> {
        let mut faces = Vec::new();
        let typed = text::fold(typed);
        for word in typed
            .split([' ', '\t', ',', '+'])
            .filter(|word| !word.is_empty())
        {
            faces.push(word.parse::<u32>().ok()?);
        }
        match faces[..] {
            [both @ 10..=99] if rules.dice_count() == 2 => Some(Dice(both / 10, Some(both % 10))),
            _ => Dice::new(&faces),
        }
    }

    pub fn faces(self) -> Vec<u32> {
        let mut faces = vec![self.0];
        faces.extend(self.1);
        faces
    }
}
