//! `pig odds`

use serde_json::json;

use crate::cli::OddsOptions;
use crate::commands::progress;
use crate::failure::Failure;
use crate::table::RuleChoices;
use crate::wording;

pub fn run(options: &OddsOptions) -> Result<String, Failure> {
    let choices = options.rules.over(RuleChoices::default());
    choices.check(2)?;
    let OddsOptions {
        score,
        opponent,
        turn_total,
        ..
    } = *options;
    let over = || {
        let target = choices.target;
        Failure::WrongCall(format!(
            "That game is over: scores must be below the target, {target}."
        ))
    };
    if score.max(opponent.unwrap_or(0)) >= choices.target {
        return Err(over());
    }

    let solver = progress::solve(choices.rules())?;
    let opponent = opponent.unwrap_or(if choices.fair_start {
        solver.fair_start().head_start
    } else {
        0
    });
    let odds = solver.odds(score, opponent, turn_total).ok_or_else(over)?;
    let best = wording::action(odds.best);
    if options.json {
        return Ok(format!(
            "{:#}",
            json!({"roll": odds.roll, "hold": odds.hold, "best": best})
        ));
    }
    let rules = wording::rules_in_brief(choices.rules()).join(", ");
    let pass = if turn_total == 0 { " (a pass)" } else { "" };
    Ok(format!(
        "Score {score} against {opponent}, turn total {turn_total}; {rules}.\n\
         Chance to win if you roll: {:.4}\n\
         Chance to win if you hold: {:.4}{pass}\n\
         Best: {best}",
        odds.roll, odds.hold
    ))
}
