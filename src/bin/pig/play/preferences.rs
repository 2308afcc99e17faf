//! What one person has chosen for their own terminal.

/// These belong to a terminal, and not to the game.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Preferences {
    /// The coach speaks before each move.
    pub coach: bool,
    /// The coach speaks after a mistake.
    pub tutor: bool,
    /// Table talk is hidden.
    pub is_muted: bool,
    /// The terminal is asked to report clicks and the wheel.
    pub mouse: bool,
}

/// When the coach speaks, as the menu has it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Coaching {
    Off,
    AfterMistake,
    BeforeMove,
}

impl Coaching {
    pub const ALL: [Coaching; 3] = [Coaching::Off, Coaching::AfterMistake, Coaching::BeforeMove];

    pub fn name(self) -> &'static str {
        match self {
            Coaching::Off => "off",
            Coaching::AfterMistake => "after a mistake",
            Coaching::BeforeMove => "before each move",
        }
    }
}

impl Preferences {
    /// C and the options can turn on both. That counts as before each move, which comes first.
    pub fn coaching(&self) -> Coaching {
        if self.coach {
            Coaching::BeforeMove
        } else if self.tutor {
            Coaching::AfterMistake
        } else {
            Coaching::Off
        }
    }

    pub fn set_coaching(&mut self, coaching: Coaching) {
        self.coach = coaching == Coaching::BeforeMove;
        self.tutor = coaching == Coaching::AfterMistake;
    }
}
