//! `pig simulate`

use pig_dice::{Bot, Simulation, Solver, Tally};
use serde_json::{Value, json};

use crate::cli::SimulateOptions;
use crate::commands::progress;
use crate::failure::Failure;
use crate::platform;
use crate::table;
use crate::table::RuleChoices;
use crate::text;
use crate::wording;

pub fn run(options: &SimulateOptions) -> Result<String, Failure> {
    let choices = options.rules.over(RuleChoices::default());
    choices.check(options.bots.len())?;
    let rules = choices.rules();
    let wants_solver = choices.fair_start || options.bots.contains(&Bot::Perfect);
    let solver = match Solver::covers(rules, options.bots.len()) {
        _ if !wants_solver => None,
        Ok(()) => Some(progress::solve(rules)?),
        Err(reason) => {
            platform::warn(wording::rule_of_thumb(reason));
            None
        }
    };

    let seed = options.seed.unwrap_or_else(table::random_seed);
    let mut simulation = Simulation::new(rules, &options.bots, seed);
    simulation.games = options.games.into();
    if let Some(solver) = solver.as_ref().filter(|_| choices.fair_start) {
        simulation.head_start = solver.fair_start().head_start;
    }
    let tally = simulation
        .run(solver.as_ref(), progress::bar("Playing"))
        .map_err(|error| {
            Failure::Trouble(format!(
                "Gave up: {error}. Try bots that hold sooner, or a lower target."
            ))
        })?;
    Ok(if options.json {
        as_json(&simulation, &tally)
    } else {
        as_table(&simulation, &tally)
    })
}

/// Half the width of the 95% Wilson interval, which stays honest for few games and lopsided rates.
fn margin(wins: u64, games: u64) -> f64 {
    let (z, games) = (1.96, games as f64);
    let rate = wins as f64 / games;
    z * (rate * (1.0 - rate) * games + z * z / 4.0).sqrt() / (games + z * z)
}

fn as_table(simulation: &Simulation, tally: &Tally) -> String {
    let games = simulation.games;
    let row = |who: String, wins: u64| {
        let rate = format!("{:.2}%", 100.0 * wins as f64 / games as f64);
        vec![
            who,
            wins.to_string(),
            rate,
            format!("+/- {:.2}%", 100.0 * margin(wins, games)),
        ]
    };
    let mut rows = super::headings(&["Bot", "Wins", "Win rate", "Margin (95%)"]);
    rows.extend(
        simulation
            .bots
            .iter()
            .zip(&tally.wins)
            .map(|(bot, &wins)| row(bot.to_string(), wins)),
    );
    rows.push(row("(whoever started)".to_string(), tally.starter_wins));

    let mut about = wording::rules_in_brief(simulation.rules);
    if simulation.head_start > 0 {
        about.push(format!("head start {}", simulation.head_start));
    }
    let (games, about, seed) = (
        text::count(games, "game"),
        about.join(", "),
        simulation.seed,
    );
    format!(
        "{games}, {about}, seed {seed}\n\n{}",
        text::table(&rows, 1..4).join("\n")
    )
}

fn as_json(simulation: &Simulation, tally: &Tally) -> String {
    let bot = |(bot, &wins): (&Bot, &u64)| json!({"bot": bot.to_string(), "wins": wins, "margin": margin(wins, simulation.games)});
    let document = json!({
        "games": simulation.games,
        "seed": simulation.seed,
        "starter_wins": tally.starter_wins,
        "bots": Value::from_iter(simulation.bots.iter().zip(&tally.wins).map(bot)),
    });
    format!("{document:#}")
}
