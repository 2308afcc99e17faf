//! Strategies as tables of turns. Most turns are alike, so each is worked out once and shared.

use super::turn::Turn;
use crate::game::{Action, PigGame, Rolls, Rules};
use crate::strategy::throws::Throws;
use crate::strategy::{Bot, Risk, Solver};

/// For each pair of scores, the place of a strategy's turn in [`Turns`].
pub type Places = Vec<u32>;

/// Every turn that any strategy plays under some rules.
#[derive(Debug, Clone)]
pub struct Turns {
    rules: Rules,
    /// First the turns that hold at 1, at 2 and so on up to the target. Then those of perfect
    /// play that roll again above their first hold.
    turns: Vec<Turn>,
}

/// A [`Turn`] for each pair of scores.
#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub target: usize,
    turns: &'a [Turn],
    places: &'a [u32],
}

impl Turns {
    pub fn new(rules: Rules) -> Turns {
        let throws = Throws::of(rules);
        let mut turns = Vec::new();
        for hold_at in 1..=rules.target as usize {
            turns.push(Turn::new(&throws, &vec![Action::Roll; hold_at]));
        }
        Turns { rules, turns }
    }

    /// Takes each wipeout for a pig. Timid players could otherwise take very long to work out.
    pub fn without_wipeouts(mut self) -> Turns {
        for turn in &mut self.turns {
            turn.wiped_out = 0.0;
        }
        self
    }

    pub fn holding_at(&self, hold_at: u32) -> &Turn {
        &self.turns[hold_at as usize - 1]
    }

    pub fn places(&self, mut hold_at: impl FnMut(u32, u32) -> u32) -> Places {
        let mut places = Vec::new();
        for (score, opponent) in pairs(self.rules.target) {
            let to_win = self.rules.target - score;
            places.push(hold_at(score, opponent).clamp(1, to_win) - 1);
        }
        places
    }

    /// For the bot's own rule, with no solver.
    pub fn places_of_bot(&self, bot: Bot) -> Places {
        let break_even = Risk::of(self.rules).break_even();
        self.places(|score, opponent| {
            let seats = [("", score), ("", opponent)];
            let game = PigGame::with_scores(self.rules, &seats, Rolls::given(&[]));
            game.map_or(1, |game| bot.holds_at(&game, break_even))
        })
    }

    pub fn add_perfect(&mut self, solver: &Solver) -> Places {
        let throws = Throws::of(self.rules);
        let mut places = Vec::new();
        for (score, opponent) in pairs(self.rules.target) {
            let moves = best_moves(solver, score, opponent);
            if moves.contains(&Action::Hold) {
                self.turns.push(Turn::new(&throws, &moves));
                places.push(self.turns.len() as u32 - 1);
            } else {
                places.push(moves.len() as u32 - 1);
            }
        }
        places
    }

    pub fn plan<'a>(&'a self, places: &'a [u32]) -> Plan<'a> {
        Plan {
            target: self.rules.target as usize,
            turns: &self.turns,
            places,
        }
    }
}

impl Plan<'_> {
    pub fn turn(&self, score: usize, opponent: usize) -> &Turn {
        &self.turns[self.places[score * self.target + opponent] as usize]
    }
}

/// The best move at each turn total, up to the last that is a roll.
fn best_moves(solver: &Solver, score: u32, opponent: u32) -> Vec<Action> {
    let mut moves = Vec::new();
    if let Some(odds_at) = solver.turn(score, opponent) {
        moves.extend((0..solver.rules.target - score).map(|total| odds_at(total).best));
    }
    while moves.last() == Some(&Action::Hold) {
        moves.pop();
    }
    moves
}

/// Every `(score, opponent)` below the target, by score and then by opponent.
pub fn pairs(target: u32) -> impl Iterator<Item = (u32, u32)> {
    (0..target).flat_map(move |score| (0..target).map(move |opponent| (score, opponent)))
}
