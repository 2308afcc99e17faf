use super::Bot;
use crate::game::PigGame;

/// A strategy of your own: the turn total to hold at, for each pair of scores below a target.
///
/// ```
/// use pig_dice::{HoldTable, PigGame, Rolls, Rules};
///
/// let table = HoldTable::new(100, |score, opponent| if opponent > score { 28 } else { 20 });
/// let mut game = PigGame::new(Rules::classic(), &["Ann", "Bob"], Rolls::seeded(1))?;
/// while game.winner().is_none() {
///     game.play(table.bot_for(&game).choose(&game, None))?;
/// }
/// # Ok::<(), pig_dice::GameError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct HoldTable {
    target: u32,
    /// By score and then by opponent.
    holds: Vec<u32>,
}

impl HoldTable {
    /// Asks `hold_at` once about each pair of scores, the player's own first, in rising order. An
    /// answer of 0 holds after one roll, and one of the target or more rolls for the win.
    pub fn new(target: u32, mut hold_at: impl FnMut(u32, u32) -> u32) -> HoldTable {
        let target = target.max(1);
        let mut holds = Vec::new();
        for score in 0..target {
            for opponent in 0..target {
                holds.push(hold_at(score, opponent).clamp(1, target));
            }
        }
        HoldTable { target, holds }
    }

    /// The target that it was made for.
    pub fn target(&self) -> u32 {
        self.target
    }

    /// From 1 up to the target, which means to roll for the win. A score at or past the target
    /// counts as the last one below it.
    pub fn hold_at(&self, score: u32, opponent: u32) -> u32 {
        let last = self.target - 1;
        self.holds[score.min(last) as usize * self.target as usize + opponent.min(last) as usize]
    }

    /// The bot that plays the current turn as this table says. Its opponent is the best of the others.
    pub fn bot_for(&self, game: &PigGame) -> Bot {
        let opponent = game.best_other_score(game.current_seat());
        match self.hold_at(game.current_player().score(), opponent) {
            // With even turns, the win can take more than the target.
            total if total == self.target => Bot::HoldAt(u32::MAX),
            total => Bot::HoldAt(total),
        }
    }
}

/// Either way in which the computer can play.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy<'a> {
    /// By a rule that is built in.
    Bot(Bot),
    /// By a table.
    Table(&'a HoldTable),
}

impl Strategy<'_> {
    /// The bot that plays the current turn in this way.
    pub fn bot_for(self, game: &PigGame) -> Bot {
        match self {
            Strategy::Bot(bot) => bot,
            Strategy::Table(table) => table.bot_for(game),
        }
    }
}
