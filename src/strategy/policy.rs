use std::ops::Range;

use super::GameSolver;
use super::game_solver::scores_in;
use crate::game::PigGame;

/// The solver's moves, a turn at a time, for a simulation that asks millions of times.
pub struct Policy<'a> {
    solver: &'a GameSolver,
    /// For two players without even turns: what `holds` gave for each pair of scores met so far.
    known: Vec<Option<Range<u32>>>,
}

impl<'a> Policy<'a> {
    pub fn new(solver: &'a GameSolver, target: u32) -> Policy<'a> {
        Policy {
            solver,
            known: vec![None; (target * target) as usize],
        }
    }

    /// The first run of turn totals at which to hold in this turn. Below it, roll; above it, ask.
    pub fn holds(&mut self, game: &PigGame) -> Option<Range<u32>> {
        let Some(solver) = self.solver.as_solver() else {
            let first = self
                .solver
                .hold_at(&scores_in(game), game.current_seat(), 0)?;
            return Some(first..first + 1);
        };
        let score = game.current_player().score();
        let opponent = game.best_other_score(game.current_seat());
        let known = self
            .known
            .get_mut((score * game.rules().target + opponent) as usize)?;
        if known.is_none() {
            let holds = solver.holds(score, opponent)?;
            *known = Some(holds.at..holds.rolls_again_at.unwrap_or(u32::MAX));
        }
        known.clone()
    }
}
