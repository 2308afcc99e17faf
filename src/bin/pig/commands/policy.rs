//! `pig policy`

use std::io::Write;
use std::sync::Arc;

use pig_dice::{GameSolver, HoldTable, Rules, Solver, Tournament};

use super::progress;
use crate::cli::PolicyOptions;
use crate::error::Error;
use crate::options::DisplayOptions;
use crate::play::{GameKind, RuleChoices};
use crate::strategy_file::{self, StrategyFile};
use crate::view::wording::{self, habits};
use crate::view::{Block, Fatal, Page, Tone, print};
use crate::{platform, reports, text};

pub fn run(
    options: &PolicyOptions,
    display: &DisplayOptions,
    out: &mut dyn Write,
) -> Result<(), Error> {
    let choices = options.rules.over(RuleChoices::default());
    choices.check(2)?;
    let rules = choices.rules();
    Solver::covers(rules, 2).map_err(Error::NoMap)?;
    let file = options
        .file
        .as_ref()
        .map(|path| strategy_file::read(path, rules.target))
        .transpose()
        .map_err(Fatal::new)?;
    file.iter()
        .flat_map(|file| &file.warnings)
        .for_each(platform::warn);
    let solver = Arc::new(progress::solve(GameKind::for_two(rules))?);
    let page = match (solver.as_solver(), options.file.as_ref().zip(file)) {
        (Some(_), file) if options.csv => {
            return csv(&solver, file.map(|(_, file)| file.table), rules.target, out);
        }
        (Some(for_two), Some((path, file))) => {
            critique(&text::escape_path(path), &file, for_two, rules)
        }
        _ => reports::map::page(solver, rules),
    };
    Ok(writeln!(
        out,
        "{}",
        print::lines(&page, super::style(display)).join("\n")
    )?)
}

/// Where a strategy differs from best play, what that costs, and what to do about it.
fn critique(name: &str, file: &StrategyFile, solver: &Solver, rules: Rules) -> Page {
    let mut page = Page::default();
    page.blocks.extend([
        reports::map::differences(name, &file.table, solver),
        Block::Gap,
    ]);
    let mut tournament = match Tournament::new(rules) {
        Ok(tournament) => tournament,
        Err(why) => {
            page.add(
                format!(
                    "There is no rating or advice, since {why}. With --csv, each turn has its cost."
                ),
                Tone::Plain,
            );
            return page;
        }
    };
    tournament.enter(|score, opponent| file.table.hold_at(score, opponent));
    let rating = &tournament.rate()[0];
    for line in habits::rating(name, rating, &wording::rules_in_brief(rules).join(", ")) {
        page.add(line, Tone::Plain);
    }
    page.blocks.push(Block::Gap);
    let advice = tournament.advise(&file.table);
    page.add(
        habits::row_to_add(
            name,
            rating.against_perfect,
            advice.as_ref().map(|advice| advice.gain),
        ),
        Tone::Plain,
    );
    page.blocks
        .extend(advice.map(|advice| Block::PrintedOnly(file.heading.row(&advice, rules.target))));
    page
}

/// Best play, or else a strategy with best play and the cost of each turn beside it.
fn csv(
    solver: &GameSolver,
    table: Option<HoldTable>,
    target: u32,
    out: &mut dyn Write,
) -> Result<(), Error> {
    let more = if table.is_some() { ",best,cost" } else { "" };
    writeln!(out, "score,opponent,hold_at{more}")?;
    for score in 0..target {
        for opponent in 0..target {
            let best = solver.hold_at(&[score, opponent], 0, 0).unwrap_or_default();
            let Some(table) = &table else {
                writeln!(out, "{score},{opponent},{best}")?;
                continue;
            };
            let own = table.hold_at(score, opponent).min(target - score);
            let cost = solver
                .cost_of_holding_at(&[score, opponent], 0, own)
                .unwrap_or_default();
            writeln!(out, "{score},{opponent},{own},{best},{cost:.6}")?;
        }
    }
    Ok(())
}
