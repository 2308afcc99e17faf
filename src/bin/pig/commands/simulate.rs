//! `pig simulate`

use std::io::Write;

use pig_dice::{Bot, GameSolver, HoldTable, Simulation, Tally};
use serde_json::{Value, json};

use super::progress;
use crate::cli::SimulateOptions;
use crate::error::Error;
use crate::play::{self, Computer, GameKind, RuleChoices};
use crate::text::fine_percent;
use crate::view::{Fatal, wording};
use crate::{platform, strategy_file, text};

pub fn run(options: &SimulateOptions, out: &mut dyn Write) -> Result<(), Error> {
    let choices = options.rules.over(RuleChoices::default());
    choices.check(options.bots.len())?;
    let rules = choices.rules();
    let mut computers = options.bots.clone();

    let (mut bots, mut tables) = (Vec::new(), Vec::new());
    for (index, computer) in computers.iter_mut().enumerate() {
        let warnings = strategy_file::load(computer, rules.target).map_err(Fatal::new)?;
        warnings.into_iter().for_each(platform::warn);
        if let Computer::File(_, Some(table)) = computer {
            tables.push((index, HoldTable::clone(table)));
        }
        // A table takes the place of whatever bot is here.
        bots.push(match computer {
            Computer::Bot(bot) => *bot,
            Computer::File(..) => Bot::Medium,
        });
    }

    let mut solver = None;
    if choices.fair_start || options.bots.contains(&Computer::Bot(Bot::Perfect)) {
        let kind = GameKind {
            rules,
            players: options.bots.len(),
        };
        match kind.solvable() {
            Ok(kind) => solver = Some(progress::solve(kind)?),
            Err(reason) => platform::warn(wording::rule_of_thumb(reason)),
        }
    }

    let seed = options.seed.unwrap_or_else(play::random_seed);
    let mut simulation = Simulation::new(rules, &bots, seed);
    simulation.tables = tables;
    simulation.games = options.games.into();
    if let Some(solver) = solver.as_ref().and_then(GameSolver::as_solver)
        && choices.fair_start
    {
        simulation.head_start = solver.fair_start().head_start;
    }
    let tally = simulation.run(solver.as_ref(), progress::bar("Playing"))?;
    if options.json {
        writeln!(out, "{:#}", as_json(&simulation, &computers, &tally))?;
    } else {
        writeln!(out, "{}", as_table(&simulation, &computers, &tally))?;
    }
    Ok(())
}

/// The 95% Wilson interval of a win rate, which stays honest for few games and lopsided rates.
struct Interval {
    low: f64,
    high: f64,
    /// Half of its width. The rate that was seen need not be in the middle.
    margin: f64,
}

impl Interval {
    fn new(wins: u64, games: u64) -> Interval {
        let z: f64 = 1.96;
        let (won, lost) = (wins as f64, (games - wins) as f64);
        let weight = won + lost + z * z;
        let middle = (won + z * z / 2.0) / weight;
        let margin = z * (won * lost / (won + lost) + z * z / 4.0).sqrt() / weight;
        // At the ends the sums are exactly 0 and 1, but for rounding.
        let low = if wins == 0 { 0.0 } else { middle - margin };
        let high = if wins == games { 1.0 } else { middle + margin };
        Interval { low, high, margin }
    }
}

fn as_table(simulation: &Simulation, computers: &[Computer], tally: &Tally) -> String {
    let games = simulation.games;
    let mut rows = vec![text::headings(&["Bot", "Wins", "Win rate", "95% interval"])];
    for (bot, &wins) in computers.iter().zip(&tally.wins) {
        rows.push(row(&bot.to_string(), wins, games));
    }
    rows.push(row("(whoever started)", tally.starter_wins, games));
    let table = text::table(&rows, |column| (1..4).contains(&column)).join("\n");

    let mut about = vec![text::count(games, "game")];
    about.extend(wording::rules_in_brief(simulation.rules));
    if simulation.head_start > 0 {
        about.push(format!("head start {}", simulation.head_start));
    }
    about.push(format!("seed {}", simulation.seed));
    format!("{}\n\n{table}", about.join(", "))
}

fn row(who: &str, wins: u64, games: u64) -> Vec<String> {
    let interval = Interval::new(wins, games);
    vec![
        who.to_string(),
        wins.to_string(),
        fine_percent(wins as f64 / games as f64),
        format!(
            "{} to {}",
            fine_percent(interval.low),
            fine_percent(interval.high)
        ),
    ]
}

fn as_json(simulation: &Simulation, computers: &[Computer], tally: &Tally) -> Value {
    let mut bots = Vec::new();
    for (bot, &wins) in computers.iter().zip(&tally.wins) {
        let interval = Interval::new(wins, simulation.games);
        bots.push(json!({
            "bot": bot.to_string(),
            "wins": wins,
            "low": interval.low,
            "high": interval.high,
            "margin": interval.margin,
        }));
    }
    json!({
        "games": simulation.games,
        "seed": simulation.seed,
        "starter_wins": tally.starter_wins,
        "bots": bots,
    })
}
