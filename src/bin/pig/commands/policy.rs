//! `pig policy`

use std::io::Write;

use pig_dice::Solver;

use super::progress;
use crate::cli::{DisplayOptions, PolicyOptions};
use crate::error::Error;
use crate::play::RuleChoices;
use crate::ui;
use crate::view::wording;

pub fn run(
    options: &PolicyOptions,
    display: &DisplayOptions,
    out: &mut dyn Write,
) -> Result<(), Error> {
    let choices = options.rules.over(RuleChoices::default());
    choices.check(2)?;
    let (rules, target) = (choices.rules(), choices.target);
    let solver = Solver::with_progress(rules, progress::bar("Solving")).map_err(Error::NoMap)?;
    if options.csv {
        return csv(&solver, target, out);
    }

    let about = wording::rules_in_brief(rules).join(", ");
    writeln!(out, "The turn total at which best play holds; {about}.")?;
    let columns = super::columns();
    let mut lines = in_words(&solver, target);
    if !display.plain {
        lines = ui::screens::map_as_text(&solver, target, columns, display.local_look());
    }
    Ok(writeln!(out, "{}", lines.join("\n"))?)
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

/// Five scores against five, for a screen reader.
fn in_words(solver: &Solver, target: u32) -> Vec<String> {
    let scores = || (0..target).step_by(target.div_ceil(5) as usize);
    let mut lines = vec![wording::habits::rule(solver.simple_rule())];
    for score in scores() {
        for opponent in scores() {
            if let Some(holds) = solver.holds(score, opponent) {
                let [advice, _] = wording::map::advice(holds, score, opponent, target);
                lines.push(advice);
            }
        }
    }
    lines.push("For any other position, use pig odds or pig policy --csv.".to_string());
    lines
}
