use super::Die;

/// One player in a [`PigGame`](super::PigGame): a name, a die and a score.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PigGamePlayer {
    pub(super) name: String,
    pub(super) die: Die,
    pub(super) score: u32,
}

impl PigGamePlayer {
    /// The player's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The player's die, showing the last face that they rolled.
    pub fn die(&self) -> Die {
        self.die
    }

    /// The points that the player has banked. The turn total is no part of it.
    pub fn score(&self) -> u32 {
        self.score
    }
}
