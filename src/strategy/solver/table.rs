//! The chance to win at the start of a turn, for every pair of scores.

/// The chance of the player to move, by their score and then the other's.
#[derive(Debug, Clone)]
pub struct Table {
    pub target: usize,
    chances: Vec<f64>,
}

impl Table {
    /// A table that is not solved yet: every chance is a half.
    pub fn new(target: usize) -> Table {
        Table {
            target,
            chances: vec![0.5; target * target],
        }
    }

    /// The chance of the player who starts a turn with `score` against `opponent`.
    pub fn get(&self, score: usize, opponent: usize) -> f64 {
        self.row(score)[opponent]
    }

    /// The chances of a player who starts a turn with `score`, by the other player's score.
    pub fn row(&self, score: usize) -> &[f64] {
        &self.chances[score * self.target..][..self.target]
    }

    pub fn set(&mut self, score: usize, opponent: usize, chance: f64) {
        self.chances[score * self.target + opponent] = chance.clamp(0.0, 1.0);
    }

    /// Every `(score, opponent)` with this sum. Read backwards, it is the same from the other side.
    pub fn pairs(&self, sum: usize) -> Vec<(usize, usize)> {
        let highest = sum.min(self.target - 1);
        (sum - highest..=highest)
            .map(|score| (score, sum - score))
            .collect()
    }
}
