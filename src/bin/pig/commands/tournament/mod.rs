//! `pig tournament`

mod entries;
mod report;

use std::io::Write;

use pig_dice::Tournament;
use serde_json::json;

use super::progress;
use crate::cli::TournamentOptions;
use crate::error::Error;
use crate::play::RuleChoices;
use crate::strategy_file::{self, StrategyFile};
use crate::view::wording::habits;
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
    let mut files = enter_all(&entries, &mut tournament, rules.target, &mut faults);
    if !faults.is_empty() {
        return Err(Error::BadEntries(faults));
    }

    let names = entries::names(&entries);
    let ratings = tournament.rate_with_progress(progress::bar("Rating"));
    // Advice is for somebody who is working on one file, and not for a class.
    let own = files.pop().filter(|_| files.is_empty());
    let advice = own.map(|(index, file)| {
        let advice = tournament.advise(&file.table);
        (
            index,
            advice.map(|advice| (file.heading.row(&advice, rules.target), advice.gain)),
        )
    });

    if options.json {
        let mut json = report::as_json(&names, &ratings);
        if let Some((index, Some((row, gain)))) = advice {
            json["entries"][index]["advice"] = json!({"row": row, "gain": gain});
        }
        writeln!(out, "{json:#}")?;
    } else if options.csv {
        writeln!(out, "{}", report::as_csv(&names, &ratings))?;
    } else {
        let columns = match platform::terminal::size().0 {
            0 => report::PIPED_COLUMNS,
            columns => columns.into(),
        };
        let mut lines = report::as_text(&names, &ratings, rules, columns);
        if let Some((index, advice)) = advice {
            let words = habits::row_to_add(
                &names[index],
                ratings[index].against_perfect,
                advice.as_ref().map(|(_, gain)| *gain),
            );
            lines.extend(text::wrap(&format!("\n{words}"), columns));
            lines.extend(advice.map(|(row, _)| row));
        }
        writeln!(out, "{}", lines.join("\n"))?;
    }
    Ok(())
}

/// Goes on after a bad file, so that one run names them all. Returns the first two files, with their places.
fn enter_all(
    entries: &[Entry],
    tournament: &mut Tournament,
    target: u32,
    faults: &mut Vec<String>,
) -> Vec<(usize, StrategyFile)> {
    let (mut files, mut progress) = (Vec::new(), progress::bar("Reading"));
    for (index, entry) in entries.iter().enumerate() {
        match entry {
            Entry::Bot(bot) => tournament.enter_bot(*bot),
            Entry::File(path) => match strategy_file::read(path, target) {
                Ok(file) => {
                    file.warnings.iter().for_each(platform::warn);
                    tournament.enter(|score, opponent| file.table.hold_at(score, opponent));
                    files.push((index, file));
                    files.truncate(2);
                }
                Err(fault) => faults.push(fault.to_string()),
            },
        }
        progress((index + 1) as f64 / entries.len() as f64);
    }
    files
}
