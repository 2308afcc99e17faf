//! `pig policy`

use std::io::Write;
use std::sync::Arc;

use pig_dice::Solver;

use super::progress;
use crate::cli::PolicyOptions;
use crate::error::Error;
use crate::options::DisplayOptions;
use crate::play::{GameKind, RuleChoices};
use crate::reports;
use crate::view::print;

pub fn run(
    options: &PolicyOptions,
    display: &DisplayOptions,
    out: &mut dyn Write,
) -> Result<(), Error> {
    let choices = options.rules.over(RuleChoices::default());
    choices.check(2)?;
    let rules = choices.rules();
    Solver::covers(rules, 2).map_err(Error::NoMap)?;
    let solver = progress::solve(GameKind::for_two(rules))?;
    if let Some(solver) = solver.as_solver().filter(|_| options.csv) {
        return csv(solver, rules.target, out);
    }
    let page = reports::map::page(Arc::new(solver), rules);
    Ok(writeln!(
        out,
        "{}",
        print::lines(&page, super::style(display)).join("\n")
    )?)
}

fn csv(solver: &Solver, target: u32, out: &mut dyn Write) -> Result<(), Error> {
    writeln!(out, "score,opponent,hold_at")?;
    for score in 0..target {
        for opponent in 0..target {
            if let Some(holds) = solver.holds(score, opponent) {
                writeln!(out, "{score},{opponent},{}", holds.at)?;
            }
        }
    }
    Ok(())
}
