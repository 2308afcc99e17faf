//! A person beside the bots, by the chance to win that each gives away in a turn.

use pig_dice::{Action, Bot, Decision, GameSolver, PigGame};

/// With fewer games, too much hangs on which positions came up.
pub const GAMES_TO_GRADE: usize = 5;

/// Costs for each turn that differ by less than this are as good as the same.
const TRIFLE: f64 = 0.0001;

/// What was given away in some turns, and what the bots would have with the same dice.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct TurnCosts {
    pub games: usize,
    pub turns: usize,
    pub own: f64,
    pub easy: f64,
    pub medium: f64,
    pub hard: f64,
}

/// Which bot somebody plays as well as.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    BelowEasy,
    Easy,
    AboveEasy,
    Medium,
    /// In these games, those two would have done much alike.
    MediumOrHard,
    AboveMedium,
    Hard,
}

impl TurnCosts {
    /// `game` is as it stood before the turn.
    pub fn add_turn(&mut self, game: &PigGame, decisions: &[Decision], solver: &GameSolver) {
        self.turns += 1;
        self.own += decisions.iter().map(|decision| decision.cost).sum::<f64>();
        self.easy += cost_in_their_place(Bot::Easy, game, decisions, solver);
        self.medium += cost_in_their_place(Bot::Medium, game, decisions, solver);
        self.hard += cost_in_their_place(Bot::Hard, game, decisions, solver);
    }

    pub fn add_game(&mut self, game: &TurnCosts) {
        self.games += 1;
        self.turns += game.turns;
        self.own += game.own;
        self.easy += game.easy;
        self.medium += game.medium;
        self.hard += game.hard;
    }

    pub fn per_turn(&self, cost: f64) -> f64 {
        cost / self.turns.max(1) as f64
    }

    /// There is none with too few games.
    pub fn grade(&self) -> Option<Grade> {
        let [own, easy, medium, hard] =
            [self.own, self.easy, self.medium, self.hard].map(|cost| self.per_turn(cost));
        let grade = if own <= 1.5 * hard + TRIFLE && own + TRIFLE < 0.5 * medium {
            Grade::Hard
        } else if hard + TRIFLE >= 0.5 * medium && own <= 1.5 * medium.max(hard) + TRIFLE {
            Grade::MediumOrHard
        } else if own <= 0.75 * medium {
            Grade::AboveMedium
        } else if own <= 1.5 * medium + TRIFLE {
            Grade::Medium
        } else if own <= 0.75 * easy {
            Grade::AboveEasy
        } else if own <= 1.25 * easy {
            Grade::Easy
        } else {
            Grade::BelowEasy
        };
        (self.games >= GAMES_TO_GRADE).then_some(grade)
    }
}

/// A bot has the person's dice, so that whoever plays just as it does gives away just as much. If it
/// would roll on where they held, the rest of its turn counts at its average.
fn cost_in_their_place(
    bot: Bot,
    game: &PigGame,
    decisions: &[Decision],
    solver: &GameSolver,
) -> f64 {
    let (hold_at, mut cost) = (bot.hold_at(game), 0.0);
    for decision in decisions {
        if decision.turn_total >= hold_at {
            return cost + decision.odds.cost_of(Action::Hold);
        }
        if decision.played == Action::Hold {
            let scores: Vec<u32> = game.players().iter().map(|player| player.score()).collect();
            let rest =
                solver.cost_of_rolling_on(&scores, decision.seat, decision.turn_total, hold_at);
            return cost + rest.unwrap_or(0.0);
        }
        cost += decision.odds.cost_of(Action::Roll);
    }
    cost
}
