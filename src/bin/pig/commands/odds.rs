//! `pig odds`

use std::io::Write;

use serde_json::json;

use super::progress;
use crate::cli::OddsOptions;
use crate::error::Error;
use crate::play::{GameKind, RuleChoices};
use crate::text;
use crate::view::wording;

pub fn run(options: &OddsOptions, out: &mut dyn Write) -> Result<(), Error> {
    let choices = options.rules.over(RuleChoices::default());
    let (rules, players) = (choices.rules(), 1 + options.opponent.len().max(1));
    choices.check(players)?;
    let kind = GameKind { rules, players }.solvable()?;

    // The mover's score comes first, as it was asked for.
    let mut scores = [&[options.score], options.opponent.as_slice()].concat();
    if !rules.even_turns && scores.iter().any(|&score| score >= rules.target) {
        return Err(Error::ScoreAtTarget(rules.target));
    }
    let solver = progress::solve(kind)?;
    if options.opponent.is_empty() {
        let for_fair_start = solver.as_solver().filter(|_| choices.fair_start);
        scores.push(for_fair_start.map_or(0, |solver| solver.fair_start().head_start));
    }

    let seat = options.seat.map_or(0, |seat| seat as usize - 1);
    let mut by_seat = scores.clone();
    by_seat.rotate_right(seat);
    let outlook = solver.outlook(&by_seat, seat, options.turn_total);
    let outlook = outlook.ok_or(Error::RoundDecided(rules.target))?;
    let mut chances = outlook.chances(outlook.odds.best).to_vec();
    chances.rotate_left(seat);

    let odds = outlook.odds;
    let best = wording::action(odds.best);
    if options.json {
        let document =
            json!({"roll": odds.roll, "hold": odds.hold, "best": best, "chances": chances});
        return Ok(writeln!(out, "{document:#}")?);
    }

    let (score, turn_total) = (options.score, options.turn_total);
    let others: Vec<String> = scores[1..].iter().map(u32::to_string).collect();
    let mut about = wording::rules_in_brief(rules);
    if rules.even_turns {
        about.push(format!("seat {}", seat + 1));
    }
    let (others, about) = (text::list(&others), about.join(", "));
    let pass = if turn_total == 0 { " (a pass)" } else { "" };
    writeln!(
        out,
        "Score {score} against {others}, turn total {turn_total}; {about}."
    )?;
    writeln!(out, "Chance to win if you roll: {:.4}", odds.roll)?;
    writeln!(out, "Chance to win if you hold: {:.4}{pass}", odds.hold)?;
    writeln!(out, "Best: {best}")?;
    if let [own, next, third] = chances[..] {
        writeln!(
            out,
            "Chances then: you {own:.4}, the next player {next:.4}, the third {third:.4}"
        )?;
    }
    Ok(())
}
