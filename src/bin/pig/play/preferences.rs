//! What one person has chosen for their own terminal.

/// These belong to a terminal, and not to the game.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Preferences {
    pub coach: bool,
    pub tutor: bool,
    /// Table talk is hidden.
    pub is_muted: bool,
    /// The terminal is asked to report clicks and the wheel.
    pub mouse: bool,
}

/// The coach and the tutor as one choice.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hints {
    Off,
    /// The tutor.
    AfterMistake,
    /// The coach.
    BeforeMove,
}

impl Hints {
    pub const ALL: [Hints; 3] = [Hints::Off, Hints::AfterMistake, Hints::BeforeMove];

    pub fn name(self) -> &'static str {
        match self {
            Hints::Off => "off",
            Hints::AfterMistake => "after a mistake",
            Hints::BeforeMove => "before each move",
        }
    }
}

impl Preferences {
    /// C and the options can turn on both. That counts as the coach, who speaks first.
    pub fn hints(&self) -> Hints {
        if self.coach {
            Hints::BeforeMove
        } else if self.tutor {
            Hints::AfterMistake
        } else {
            Hints::Off
        }
    }

    pub fn set_hints(&mut self, hints: Hints) {
        self.coach = hints == Hints::BeforeMove;
        self.tutor = hints == Hints::AfterMistake;
    }
}
