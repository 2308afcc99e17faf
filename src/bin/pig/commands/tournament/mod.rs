//! `pig tournament`

mod entries;
mod report;
mod strategy_file;

use std::io::Write;

use pig_dice::Tournament;

use super::progress;
use crate::cli::TournamentOptions;
use crate::error::Error;
use crate::play::RuleChoices;
use crate::{platform, text};
use entries::Entry;

pub fn run(options: &TournamentOptions, out: &mut dyn Write) -> Result<(), Error> {
    let choices = options.rules.over(RuleChoices::default());
    let rules = choices.rules();
    if choices.fair_start {
        return Err(Error::FairStartInTournament);
    }
    choices.check(2)?;
    Tournament::covers(rules)?;

    let mut faults = Vec::new();
    let entries = entries::find(&options.entries, &mut faults)?;
    let mut tournament = Tournament::new(rules)?;
    enter_all(&entries, &mut tournament, rules.target, &mut faults);
    if !faults.is_empty() {
        return Err(Error::BadEntries(faults));
    }

    let names = entries::names(&entries);
    let ratings = tournament.rate_with_progress(progress::bar("Rating"));
    if options.json {
        writeln!(out, "{:#}", report::as_json(&names, &ratings))?;
    } else {
        let columns = platform::terminal::size().0;
        writeln!(
            out,
            "{}",
            report::as_text(&names, &ratings, rules, columns).join("\n")
        )?;
    }
    Ok(())
}

/// Goes on after a bad file, so that one run names them all.
fn enter_all(
    entries: &[Entry],
    tournament: &mut Tournament,
    target: u32,
    faults: &mut Vec<String>,
) {
    let mut progress = progress::bar("Reading");
    for (index, entry) in entries.iter().enumerate() {
        match entry {
            Entry::Bot(bot) => tournament.enter_bot(*bot),
            Entry::File(path) => match strategy_file::read(path, target) {
                Ok(table) => tournament.enter(|score, opponent| table.hold_at(score, opponent)),
                Err(error) => faults.push(format!("{}: {error}", text::escape_path(path))),
            },
        }
        progress((index + 1) as f64 / entries.len() as f64);
    }
}
