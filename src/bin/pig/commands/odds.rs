//! `pig odds`

use std::io::Write;

use serde_json::json;

use super::progress;
use crate::cli::OddsOptions;
use crate::error::Error;
use crate::table::RuleChoices;
use crate::wording;

pub fn run(options: &OddsOptions, out: &mut dyn Write) -> Result<(), Error> {
    let choices = options.rules.over(RuleChoices::default());
    choices.check(2)?;
    let (score, turn_total) = (options.score, options.turn_total);
    if score.max(options.opponent.unwrap_or(0)) >= choices.target {
        return Err(Error::ScoreAtTarget(choices.target));
    }

    let solver = progress::solve(choices.rules())?;
    let opponent = match options.opponent {
        Some(opponent) => opponent,
        None if choices.fair_start => solver.fair_start().head_start,
        None => 0,
    };
    let Some(odds) = solver.odds(score, opponent, turn_total) else {
        return Err(Error::ScoreAtTarget(choices.target));
    };
    let best = wording::action(odds.best);
    if options.json {
        let document = json!({"roll": odds.roll, "hold": odds.hold, "best": best});
        return Ok(writeln!(out, "{document:#}")?);
    }
    let rules = wording::rules_in_brief(choices.rules()).join(", ");
    let pass = if turn_total == 0 { " (a pass)" } else { "" };
    writeln!(
        out,
        "Score {score} against {opponent}, turn total {turn_total}; {rules}."
    )?;
    writeln!(out, "Chance to win if you roll: {:.4}", odds.roll)?;
    writeln!(out, "Chance to win if you hold: {:.4}{pass}", odds.hold)?;
    Ok(writeln!(out, "Best: {best}")?)
}
