//! A person beside the bots, by the chance to win that each gives away in a turn.

use pig_dice::{Action, Bot, Decision, GameSolver, PigGame};

/// With fewer games, too much hangs on which positions came up.
pub const GAMES_TO_GRADE: usize = 5;

/// Costs for each turn that differ by less than this are as good as the same.
const TRIFLE: f64 = 0.0001;

/// What was given away in some turns, and what the bots would give away from the same scores.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct TurnCosts {
    pub games: usize,
    pub turns: usize,
    pub own: f64,
    pub easy: f64,
    pub medium: f64,
    pub hard: f64,
    /// What the medium bot would have given away with the very same dice.
    medium_with_same_dice: f64,
}

/// Which bot somebody plays as well as.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    BelowEasy,
    Easy,
    AboveEasy,
    Medium,
    AboveMedium,
    Hard,
}

impl TurnCosts {
    /// `game` is as it stood before the turn.
    pub fn add_turn(&mut self, game: &PigGame, decisions: &[Decision], solver: &GameSolver) {
        let scores: Vec<u32> = game.players().iter().map(|player| player.score()).collect();
        let cost = |bot: Bot| {
            solver
                .cost_of_holding_at(&scores, game.current_seat(), bot.hold_at(game))
                .unwrap_or(0.0)
        };
        self.turns += 1;
        self.own += decisions.iter().map(|decision| decision.cost).sum::<f64>();
        self.easy += cost(Bot::Easy);
        self.medium += cost(Bot::Medium);
        self.hard += cost(Bot::Hard);

        let hold_at = Bot::Medium.hold_at(game);
        for decision in decisions {
            if decision.turn_total >= hold_at {
                self.medium_with_same_dice += decision.odds.cost_of(Action::Hold);
                break;
            }
            self.medium_with_same_dice += decision.odds.cost_of(Action::Roll);
        }
    }

    pub fn add_game(&mut self, game: &TurnCosts) {
        self.games += 1;
        self.turns += game.turns;
        self.own += game.own;
        self.easy += game.easy;
        self.medium += game.medium;
        self.hard += game.hard;
        self.medium_with_same_dice += game.medium_with_same_dice;
    }

    pub fn per_turn(&self, cost: f64) -> f64 {
        cost / self.turns.max(1) as f64
    }

    /// There is none with too few games.
    pub fn grade(&self) -> Option<Grade> {
        // Early pigs can hide the medium bot's mistakes, so to be better than it takes better choices too.
        let beats_medium =
            |share: f64| self.own <= share * self.medium.min(self.medium_with_same_dice);
        let is_near =
            |bot: f64, times: f64| self.per_turn(self.own) <= self.per_turn(times * bot) + TRIFLE;
        let grade = if is_near(self.hard, 2.0) && beats_medium(0.5) {
            Grade::Hard
        } else if beats_medium(0.75) {
            Grade::AboveMedium
        } else if is_near(self.medium.max(self.medium_with_same_dice), 1.5) {
            Grade::Medium
        } else if is_near(self.easy, 0.75) {
            Grade::AboveEasy
        } else if is_near(self.easy, 1.25) {
            Grade::Easy
        } else {
            Grade::BelowEasy
        };
        (self.games >= GAMES_TO_GRADE).then_some(grade)
    }
}
