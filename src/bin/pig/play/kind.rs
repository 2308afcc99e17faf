//! What a solver is made for.

use pig_dice::{GameSolver, NoExactOdds, Rules};

/// The rules and the number of players. All games of one kind have the same odds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct GameKind {
    pub rules: Rules,
    pub players: usize,
}

impl GameKind {
    pub fn for_two(rules: Rules) -> GameKind {
        GameKind { rules, players: 2 }
    }

    /// Best play never passes, so it makes no difference whether that is allowed.
    pub fn has_same_odds(mut self, other: GameKind) -> bool {
        self.rules.may_pass = other.rules.may_pass;
        self == other
    }

    /// The same kind, or why it has no odds.
    pub fn solvable(self) -> Result<GameKind, NoExactOdds> {
        GameSolver::covers(self.rules, self.players)?;
        Ok(self)
    }

    pub fn solve(self) -> Result<GameSolver, NoExactOdds> {
        GameSolver::new(self.rules, self.players)
    }
}
