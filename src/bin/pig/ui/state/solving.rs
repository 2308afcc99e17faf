//! The solver, which is asked for when it is first needed and then kept for rematches.

use pig_dice::{Rules, Solver};

#[derive(Default)]
pub struct Solving {
    asked: Option<Rules>,
    answer: Option<Solver>,
}

impl Solving {
    /// Notes that these rules are wanted. Returns true if a job has to be started for them.
    pub fn ask(&mut self, rules: Rules) -> bool {
        let is_new = self.asked != Some(rules);
        if is_new {
            *self = Solving {
                asked: Some(rules),
                answer: None,
            };
        }
        is_new
    }

    /// Keeps a solver, unless other rules have been asked for since.
    pub fn answer(&mut self, rules: Rules, solver: Solver) {
        if self.asked == Some(rules) {
            self.answer = Some(solver);
        }
    }

    pub fn get(&self, rules: Rules) -> Option<&Solver> {
        self.answer.as_ref().filter(|_| self.asked == Some(rules))
    }
}
