use std::ops::Range;

use super::Solver;
use crate::game::{Action, PigGame};

/// The solver's moves, remembered turn by turn for a simulation that asks millions of times.
pub struct Policy<'a> {
    solver: &'a Solver,
    /// What `holds` gave for each pair of scores met so far.
    known: Vec<Option<Range<u32>>>,
}

impl<'a> Policy<'a> {
    pub fn new(solver: &'a Solver, target: u32) -> Policy<'a> {
        Policy {
            solver,
            known: vec![None; (target * target) as usize],
        }
    }

    /// The first run of turn totals at which to hold in this turn. Below it, roll; above it, ask.
    pub fn holds(&mut self, game: &PigGame) -> Option<Range<u32>> {
        let target = game.rules().target;
        let score = game.current_player().score();
        let opponent = game.best_other_score(game.current_seat());
        let known = self.known.get_mut((score * target + opponent) as usize)?;
        if known.is_none() {
            let odds = self.solver.turn(score, opponent)?;
            let first = |from, action| (from..=target).find(|&total| odds(total).best == action);
            let start = first(0, Action::Hold)?;
            *known = Some(start..first(start, Action::Roll).unwrap_or(u32::MAX));
        }
        known.clone()
    }
}
