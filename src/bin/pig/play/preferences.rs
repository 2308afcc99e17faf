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

impl Preferences {
    /// A table on a server may forbid the coach, and with it the tutor.
    pub fn limit_to(&mut self, allows_coach: bool) {
        self.coach &= allows_coach;
        self.tutor &= allows_coach;
    }
}
