//! A throw of real dice, as it is typed.

use pig_dice::Rules;

use crate::play::Dice;
use crate::ui::keymap::{KeyAction, Label};
use crate::ui::screens::Response;
use crate::view::{Request, wording};

/// The first of two dice, or the start of a face of several digits.
#[derive(Default)]
pub struct TypedThrow(pub Option<u32>);

impl TypedThrow {
    pub fn add_digit(&mut self, digit: u32, rules: Rules) -> Response {
        let before = self.0.take();
        let face = match before {
            Some(tens) if needs_enter(rules) => 10 * tens + digit,
            _ => digit,
        };
        if !(1..=rules.faces).contains(&face) {
            // The first of two dice was right, and a number that has gone wrong is best begun again.
            self.0 = before.filter(|_| rules.dice_count() == 2);
            return Response::Error(format!(
                "There is no {face}: the faces are {}.",
                wording::face_range(rules)
            ));
        }
        match (before, rules.dice_count()) {
            (Some(first), 2) => Response::Request(Request::Throw(Dice(first, Some(face)))),
            (_, 1) if !needs_enter(rules) => Response::Request(Request::Throw(Dice(face, None))),
            _ => {
                self.0 = Some(face);
                Response::Nothing
            }
        }
    }

    /// The throw that Enter hands in, if there is one.
    pub fn finish(&mut self, rules: Rules) -> Option<Request> {
        let face = self.0.take_if(|_| needs_enter(rules))?;
        Some(Request::Throw(Dice(face, None)))
    }

    /// What is still to be typed, in a long wording and a short one.
    pub fn question(&self, rules: Rules) -> Option<[String; 2]> {
        let (face, enter) = (self.0?, KeyAction::GoOn.key());
        Some(if needs_enter(rules) {
            [
                format!(" threw {face}? Press {enter}."),
                format!(": {face}? {enter}"),
            ]
        } else {
            [
                format!(" threw {face}, and what else?"),
                format!(": {face} and?"),
            ]
        })
    }
}

fn needs_enter(rules: Rules) -> bool {
    rules.faces > 9
}

/// A button for each face if there is room for them, or else one for the key bar.
pub fn buttons(rules: Rules, has_room: bool) -> Vec<Label> {
    if has_room && rules.faces <= 6 {
        return (1..=rules.faces)
            .map(|face| KeyAction::Digit(face).label(""))
            .collect();
    }
    vec![Label {
        key: wording::face_range(rules),
        ..KeyAction::GoOn.label("throw")
    }]
}
