use std::ops::Range;

use super::Solver;
use crate::game::{Action, PigGame};

/// The solver's moves, remembered turn by turn for a simulation that asks millions of times.
pub struct Policy<'a> {
    solver: &'a Solver,
    /// For each pair of scores met so far, the first run of turn totals at which to hold.
    holds: Vec<Option<Range<u32>>>,
}

impl<'a> Policy<'a> {
    pub fn new(solver: &'a Solver, target: u32) -> Policy<'a> {
        Policy { solver, holds: vec![None; (target * target) as usize] }
    }

    /// The best move in a game that the solver solves, or `None` when it is over.
    pub fn best(&mut self, game: &PigGame) -> Option<Action> {
        let target = game.rules().target;
        let score = game.current_player().score();
        let opponent = game.best_other_score(game.current_seat());
        let known = self.holds.get_mut((score * target + opponent) as usize)?;
        if known.is_none() {
            let odds = self.solver.turn(score, opponent)?;
            let first = |from, action| (from..target).find(|&total| odds(total).best == action);
            let start = first(0, Action::Hold).unwrap_or(target);
            *known = Some(start..first(start, Action::Roll).unwrap_or(target));
        }
        match known {
            Some(holds) if game.turn_total() < holds.start => Some(Action::Roll),
            Some(holds) if game.turn_total() < holds.end => Some(Action::Hold),
            _ => Some(self.solver.odds_in(game)?.best),
        }
    }
}
